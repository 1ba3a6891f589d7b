package gpio

import (
	"errors"
	"slices"
)

// levels has a bit for each line of an output group, the first lowest.
type levels uint

func levelsOf(high bool) levels {
	if high {
		return 1
	}
	return 0
}

// An outputGroup is lines that are written together, in one transfer to each of their chips.
type outputGroup struct {
	parts []*outputPart
	start levels
}

type outputPart struct {
	bank            *bank
	offsets, places []int // on the chip, and in the group
	request         request
}

func (p *outputPart) pick(all levels) []int {
	picked := make([]int, len(p.places))
	for i, place := range p.places {
		picked[i] = int(all >> place & 1)
	}
	return picked
}

func newOutputGroup(lines []line, start levels) (*outputGroup, error) {
	var parts []*outputPart
	for place, l := range lines {
		i := slices.IndexFunc(parts, func(p *outputPart) bool { return p.bank == l.bank })
		if i < 0 {
			i, parts = len(parts), append(parts, &outputPart{bank: l.bank})
		}
		parts[i].offsets, parts[i].places = append(parts[i].offsets, l.offset), append(parts[i].places, place)
	}
	g := &outputGroup{start: start}
	for _, p := range parts {
		var err error
		if p.request, err = p.bank.chip.outputs(p.offsets, p.pick(start)); err != nil {
			g.close()
			return nil, explainClaim(p.bank.chip, p.offsets, err)
		}
		g.parts = append(g.parts, p)
	}
	return g, nil
}

// set loses the board if it fails.
func (g *outputGroup) set(all levels) error {
	if err := g.write(all); err != nil {
		return g.parts[0].bank.life.end(err)
	}
	return nil
}

// write goes on after a failure, so that coils on a sound chip can still be turned off.
func (g *outputGroup) write(all levels) (err error) {
	for _, p := range g.parts {
		if failure := p.request.SetValues(p.pick(all)); failure != nil {
			err = errors.Join(err, p.bank.explainLoss(failure))
		}
	}
	return err
}

func (g *outputGroup) close() {
	for _, p := range g.parts {
		p.request.Close()
	}
}

type output struct{ group *outputGroup }

func (out output) Set(high bool) error { return out.group.set(levelsOf(high)) }
