package check

import (
	"slices"
	"sort"

	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// explainLength says why a match did not end: for certain, if it is caught among few positions.
func (s *subject) explainLength(p *position) *Finding {
	fault := s.examine(p, traps)
	if fault == nil {
		return s.finding(s.unfinished(p, s.usageOf(p.trail)), p.trail)
	}
	// What is trapped stays so. The search doubles first, as a trap is usually sprung early.
	trapAt := func(n int) *Fault {
		if earlier, failure := follow(s.Game.Game, p.upTo(n)); failure == nil {
			return s.examine(earlier, traps)
		}
		return nil
	}
	high := 1
	for high < len(p.steps) && trapAt(high) == nil {
		high *= 2
	}
	n := sort.Search(min(high, len(p.steps)), func(n int) bool { return trapAt(n) != nil })
	if earliest := trapAt(n); earliest != nil {
		return s.finding(earliest, p.upTo(n))
	}
	return s.finding(fault, p.trail)
}

func (s *subject) unfinished(p *position, usage *interpreter.Usage) *Fault {
	d, _ := p.Next()
	fault := faultf(Unfinished, "%s: the match has not ended after %s", d.Where(), text.Count(s.MaxMoves, "move"))
	const mostListed = 5
	gaps := slices.DeleteFunc(s.Unreached(usage.Reaches()), func(gap interpreter.Gap) bool { return !gap.NeverTrue })
	for _, gap := range gaps[:min(len(gaps), mostListed)] {
		fault = fault.while("%s: %s was never true", gap.At, gap.Element)
	}
	return fault.
		while("This is no proof: the game may be endless, or random play too poor to end it.").
		while("Raise --max-moves, give an option a playtest value that shortens the game, or use --allow-unfinished.")
}

// usageOf plays a trail again, and counts what it does.
func (s *subject) usageOf(t trail) *interpreter.Usage {
	usage := s.NewUsage()
	match, err := s.NewMatch(interpreter.Start{Seed: t.seed, Draws: t.opening, Quiet: true, Usage: usage})
	for i := 0; i < len(t.steps) && err == nil; i++ {
		err = match.Replay(t.steps[i].seat, t.steps[i].move, t.steps[i].draws)
	}
	return usage
}
