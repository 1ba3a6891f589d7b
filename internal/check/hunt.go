package check

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/interpreter"
)

const (
	// firstMatches show how long a game is. They are also resumed from their records, and sampled.
	firstMatches = 4
	// mostMatches grows with the effort, unless every position has been seen already.
	mostMatches = 1000
	// thoroughEvery is the mean distance between the positions of a match that get the slow probes.
	thoroughEvery   = 16
	samplesPerMatch = 16
	// answersEvery thins those out again for queries, which may do much work.
	answersEvery = 8
)

// hunt plays matches at random: as many as planned, or else about so many decisions' worth.
func (s *subject) hunt(decisions int, covered *Coverage) *Finding {
	var matches, moves, examined, unfinished atomic.Int64
	play := func(number int) *Finding {
		h := hunter{subject: s, number: number, seen: map[situation]bool{}}
		p, fault := h.play()
		if fault == nil && !p.Over() {
			// Where every position was explored, an end is known to be in reach.
			if covered.Positions == 0 && !s.AllowUnfinished {
				return s.explainLength(p)
			}
			unfinished.Add(1)
		}
		matches.Add(1)
		moves.Add(int64(len(p.steps)))
		examined.Add(int64(h.examined))
		return s.finding(fault, p.trail)
	}
	total := s.Matches
	if total == 0 {
		total = firstMatches
	}
	first := min(total, firstMatches)
	found := s.firstFinding(0, first, play)
	if found == nil {
		if s.Matches == 0 {
			total = min(decisions*first/max(int(moves.Load()), 1), mostMatches*s.ease()/s.bulk())
			if covered.Positions > 0 {
				total = min(total, mostMatches)
			}
		}
		found = s.firstFinding(first, total, play)
	}
	covered.Matches, covered.Decisions = int(matches.Load()), int(moves.Load())
	covered.Examined, covered.Unfinished = int(examined.Load()), int(unfinished.Load())
	return found
}

// hunter plays one match.
type hunter struct {
	*subject
	number   int
	chance   kernel.Stream
	seen     map[situation]bool
	examined int
}

// situation tells the rare turns of a game from the common ones, so that they get the slow probes too.
type situation struct {
	line, column int
	after        int32
}

func (h *hunter) play() (*position, *Fault) {
	seed := kernel.Stream(h.Seed).Branch(h.number)
	h.chance = seed.Branch(0)
	p, fault := begin(h.Game.Game, uint64(seed), nil)
	for fault == nil {
		d, waiting := p.Next()
		last := !waiting || len(p.steps) >= h.MaxMoves
		if fault = h.look(p, last); fault != nil || last {
			break
		}
		var move interpreter.Move
		if move, fault = h.choose(p, d); fault == nil {
			fault = p.advance(step{seat: d.Seat(), move: move})
		}
	}
	return p, fault
}

func (h *hunter) look(p *position, last bool) *Fault {
	if fault := faultOf(p.CheckInvariants()); fault != nil {
		return fault
	}
	n, here := len(p.steps), situation{}
	if d, waiting := p.Next(); waiting && n > 0 {
		here = situation{d.Where().Line, d.Where().Column, p.steps[n-1].move.Action}
	}
	// A very long match repeats itself, so it is looked at ever more rarely: the sooner, the more a look costs.
	if !last && h.seen[here] && h.chance.Below(max(thoroughEvery, n/100*h.bulk())) > 0 {
		return nil
	}
	h.seen[here] = true
	h.examined++
	probes := slices.Clip(thorough)
	if h.examined == 1 || h.chance.Below(answersEvery/h.ease()) == 0 {
		probes = append(probes, answers)
	}
	if h.number < firstMatches && last {
		probes = append(probes, resumption)
	}
	// A sampler may be very slow, so it gets the first positions and then ever fewer.
	if h.number < firstMatches && (h.examined <= samplesPerMatch/2 || bits.OnesCount(uint(h.examined)) == 1) {
		probes = append(probes, samples)
	}
	return h.examine(p, probes...)
}

// choose varies the style by match, as each reaches what the others rarely do: every move is equally
// likely, or every action is, or the script's bots play with a slip now and then.
func (h *hunter) choose(p *position, d interpreter.Decision) (interpreter.Move, *Fault) {
	const slipEvery = 8
	switch style := h.number % firstMatches; {
	case style == 1:
		offers := d.Offers()
		if i := h.chance.Below(len(offers) + 1); i == len(offers) && d.CanPass() {
			return interpreter.Pass(), nil
		} else if i < len(offers) && !offers[i].Admin {
			return offers[i].Move(h.chance.Below(offers[i].Count)), nil
		}
	case style == 3 && len(h.bots) > 0 && h.chance.Below(slipEvery) > 0:
		move, fault := askBot(d, h.bots[(h.number/firstMatches+d.Seat())%len(h.bots)], p.chance())
		if fault != nil {
			fault.finder = scriptBots
		}
		return move, fault
	}
	return d.At(h.chance.Below(d.Len())), nil
}
