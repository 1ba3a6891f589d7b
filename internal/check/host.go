package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/interpreter"
)

const (
	// movesAfterHost is how far a match is played on from what the host did.
	movesAfterHost = 8
	// farthestSetting keeps an option that declares no bounds from being tried at 32 bits' ends.
	farthestSetting = 1_000_000
)

// lookAtHost tries admin moves and live options, each on a copy. They may bend the rules at will, so
// only a step that fails is a fault, not a broken invariant or a match without end.
func lookAtHost(_ *subject, p *position, chance kernel.Stream) *Fault {
	d, waiting := p.Next()
	if !waiting {
		return nil
	}
	game := p.Game()
	for _, offer := range d.Offers() {
		if !offer.Admin {
			continue
		}
		for _, pick := range someArguments([]interpreter.Param{interpreter.Range(0, int32(offer.Count-1))}, &chance) {
			m, move := p.Clone(), offer.Move(int(pick[0]))
			if fault := playOn(m, m.Apply(d.Seat(), move), &chance, "seat %d makes the admin move %q", d.Seat(), game.Format(move)); fault != nil {
				return fault
			}
		}
	}
	for _, option := range game.Options() {
		for _, value := range someSettings(option) {
			m := p.Clone()
			if fault := playOn(m, m.SetOption(option.Name, value), &chance, "the host sets %s=%s", option.Name, value); fault != nil {
				return fault
			}
		}
	}
	return nil
}

// someSettings returns the bounds of a live option, and the values next to its own.
func someSettings(option interpreter.Option) (values []string) {
	if !option.Live {
		return nil
	}
	own, low, high := int64(option.Value), int64(option.Param.Min), int64(option.Param.Max)
	for _, value := range slices.Compact([]int64{low, max(own-1, low), min(own+1, high), high}) {
		if max(value-own, own-value) <= farthestSetting {
			values = append(values, option.Param.Format(int32(value)))
		}
	}
	return values
}

// playOn makes a few moves at random after what the host did, unless that failed.
func playOn(m *interpreter.Match, err error, chance *kernel.Stream, format string, args ...any) *Fault {
	var moves []string
	for d, waiting := m.Next(); err == nil && waiting && len(moves) < movesAfterHost; d, waiting = m.Next() {
		move := d.At(chance.Below(d.Len()))
		moves, err = append(moves, m.Game().Format(move)), m.Apply(d.Seat(), move)
	}
	if err == nil {
		return nil
	}
	did := fmt.Sprintf(format, args...)
	if len(moves) > 0 {
		did += ", and play goes on with: " + strings.Join(moves, "; ")
	}
	return faultOf(err).while("when %s", did)
}
