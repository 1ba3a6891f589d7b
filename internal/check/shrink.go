package check

import (
	"slices"
	"time"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/interpreter"
)

const (
	// shrinkSteps bounds the search for a shorter trail, and shrinkTime does where steps are slow.
	shrinkSteps = 300_000
	shrinkTime  = 10 * time.Second
	// triesPerMove is how long the search goes on without a gain.
	triesPerMove = 200
)

// shrinker plays variations of a failing trail, and keeps those that fail alike and no later.
type shrinker struct {
	*subject
	best   *Finding
	chance kernel.Stream
	budget int
	began  time.Time
}

// hasLeft reports whether more than a share of the effort is left.
func (k *shrinker) hasLeft(share float64) bool {
	return min(float64(k.budget)/shrinkSteps, 1-float64(time.Since(k.began))/float64(shrinkTime)) > share
}

// shrink cuts ever smaller stretches out of a finding's trail, and then changes it at random.
func (s *subject) shrink(found *Finding) *Finding {
	k := &shrinker{s, found, kernel.Stream(s.Seed), shrinkSteps, time.Now()}
	for size := (found.Moves() + 1) / 2; size > 0; size /= 2 {
		for at := k.best.Moves() - size; at >= 0 && k.hasLeft(0.3); at = min(at, k.best.Moves()) - size {
			t := k.best.trail
			t.steps = slices.Concat(t.steps[:at], t.steps[at+size:])
			k.try(t, false)
		}
	}
	for tries := 0; tries < triesPerMove*k.best.Moves() && k.hasLeft(0); tries++ {
		moves, varied := k.best.Moves(), k.vary(k.best.trail)
		for len(varied.steps) > 0 && k.chance.Below(2) == 0 {
			varied = k.vary(varied) // One change often needs another to make up for it.
		}
		if k.try(varied, true); k.best.Moves() < moves {
			tries = 0
		}
	}
	return k.best
}

// vary changes a trail. A step of no seat stands for any move, and nil draws for any chance.
func (k *shrinker) vary(t trail) trail {
	t.steps = slices.Clone(t.steps)
	at := k.chance.Below(len(t.steps))
	switch k.chance.Below(8) {
	case 0:
		t.seed, t.opening = uint64(k.chance.Branch(k.budget)), nil
	case 1:
		t.steps = t.steps[:at]
	case 2, 3:
		t.steps[at] = step{}
	case 4, 5:
		t.steps[at].draws = slices.Clone(t.steps[at].draws)
		if draws := t.steps[at].draws; len(draws) > 0 {
			// Sixes and ones are the usual short cuts. A result that the die lacks is rolled anew.
			i := k.chance.Below(len(draws))
			draws[i] = 1 + k.chance.Below(draws[i]+6)
		}
	default:
		t.steps = slices.Delete(t.steps, at, at+1+k.chance.Below(min(len(t.steps)-at, 2*k.Players()+2)))
	}
	return t
}

// try follows a trail as far as it fits, leaving out moves that are no longer legal. It may improvise
// in their place, and after the trail's end.
func (k *shrinker) try(t trail, improvise bool) {
	p, fault := begin(k.Game.Game, t.seed, t.opening)
	goesOn := improvise && (k.best.finder == nil || !k.best.finder.atEnd)
	for i := 0; fault == nil; i++ {
		d, waiting := p.Next()
		last := !waiting || !k.hasLeft(0) || len(p.steps) >= k.best.Moves() || i >= len(t.steps) && !goesOn
		if fault = k.look(p, last); fault != nil || last {
			break
		}
		next := step{seat: d.Seat()}
		switch {
		case i < len(t.steps) && t.steps[i].seat != 0 && d.Allows(t.steps[i].move):
			next.move, next.draws = t.steps[i].move, t.steps[i].draws
		case improvise:
			next.move = d.At(k.chance.Below(d.Len()))
		default:
			continue
		}
		k.budget--
		if fault = p.advance(next); fault.isMisdrawn() {
			p.steps, next.draws = p.steps[:len(p.steps)-1], nil
			fault = p.advance(next)
		}
	}
	if fault != nil && fault.Kind == Endless && fault.finder == nil {
		k.budget -= interpreter.MaxIdleSteps / 4 // The flow has spun for that long.
	}
	if fault.isLike(k.best.Fault) {
		k.best = k.finding(fault, p.trail)
	}
}

func (k *shrinker) look(p *position, last bool) *Fault {
	fault, finder := faultOf(p.CheckInvariants()), k.best.finder
	if fault != nil || finder == nil || finder.atEnd && !last {
		return fault
	}
	return k.examine(p, finder)
}
