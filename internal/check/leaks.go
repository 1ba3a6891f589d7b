package check

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/interpreter"
)

// twinsOfAsked is how often the secrets are rearranged for the seat to move, which has most to learn.
const twinsOfAsked = 4

// lookForLeaks compares a position with twins that differ only in what one seat may not see.
func lookForLeaks(_ *subject, p *position, chance kernel.Stream) *Fault {
	if !p.Game().Hides() {
		return nil
	}
	seats, twin := p.someSeats(chance), &interpreter.Match{}
	for range twinsOfAsked - 1 {
		seats = append(seats, seats[0])
	}
	for i, seat := range seats {
		var leak string
		d, asked := p.Decision(seat)
		switch err := twin.Scramble(p.Match, seat, chance.Below); {
		case err == nil:
			leak = difference(p.Match, twin, seat, chance, i < len(seats)-twinsOfAsked+1)
		case !errors.Is(err, interpreter.ErrMisfit):
			return faultOf(err)
		case asked && strings.Contains(err.Error(), fmt.Sprintf("%s: dead end: seat %d ", d.Where(), seat)):
			return leakf(seat, nil, "%s: it has moves here, but none when the secrets are rearranged", d.Where())
		}
		if leak != "" {
			return leakf(seat, twin, "%s", leak)
		}
	}
	return nil
}

func leakf(seat int, twin *interpreter.Match, format string, args ...any) *Fault {
	fault := faultf(Leak, "seat %d can tell apart two positions that differ only in what it may not see", seat).while(format, args...)
	fault.Twin = twin
	return fault
}

// difference says how a seat can tell a match from its twin, or returns "". Views and answers are
// slow and well guarded, so they are compared only if asked for.
func difference(m, twin *interpreter.Match, seat int, chance kernel.Stream, withViews bool) string {
	d, waiting := m.Decision(seat)
	if !waiting {
		d, waiting = m.Next()
	}
	other, alike := interpreter.Decision{}, false
	if waiting {
		other, alike = twin.Decision(d.Seat())
		alike = alike && other.Where() == d.Where()
	}
	if alike && (d.Seat() == seat || !d.Private() && !d.Sealed()) {
		if move, found := firstMissing(d, other); found {
			return fmt.Sprintf("%s: %q is legal here, but not when the secrets are rearranged%s", d.Where(), m.Game().Format(move), whereToLook(m.Game(), move))
		} else if move, found := firstMissing(other, d); found {
			return fmt.Sprintf("%s: %q is not legal here, but is when the secrets are rearranged%s", d.Where(), m.Game().Format(move), whereToLook(m.Game(), move))
		}
	}
	if alike && d.Seat() != seat && !d.Sealed() && askedOnlyHere(d, other) {
		return fmt.Sprintf("%s: seat %d is asked here, but would be skipped with the secrets rearranged; "+
			"it can pass, so ask it always and put the condition in the action's moves", d.Where(), d.Seat())
	}
	if !withViews {
		return ""
	}
	for _, viewer := range []interpreter.Viewer{interpreter.Viewer(seat), interpreter.Public} {
		if !same(m, twin, func(m *interpreter.Match) (interpreter.View, error) { return m.View(viewer) }) {
			return fmt.Sprintf("the view for %s changes when the secrets are rearranged", viewerName(viewer))
		}
		if m.Game().HasLook() && !same(m, twin, func(m *interpreter.Match) (interpreter.Scene, error) { return m.Scene(viewer) }) {
			return fmt.Sprintf("the look for %s changes when the secrets are rearranged", viewerName(viewer))
		}
	}
	if !same(m, twin, (*interpreter.Match).Outputs) {
		return "the outputs change when the secrets are rearranged"
	}
	if alike && d.Seat() == seat {
		for _, q := range questions(m.Game(), d, chance) {
			if !same(m, twin, func(m *interpreter.Match) (interpreter.View, error) { return q.ask(m, seat) }) {
				return fmt.Sprintf("the answer to %q changes when the secrets are rearranged", q.line)
			}
		}
	}
	return ""
}

// whereToLook places the action of a move whose legality tells a secret.
func whereToLook(game *interpreter.Game, move interpreter.Move) string {
	name, _ := game.Describe(move)
	for _, action := range game.Playable() {
		if action.Name == name && action.At.Line > 0 {
			return fmt.Sprintf("\n  %s: this action's moves, or an if on its step, reads what the seat may not see", action.At)
		}
	}
	return ""
}

func same[T any](a, b *interpreter.Match, get func(*interpreter.Match) (T, error)) bool {
	first, errFirst := get(a)
	second, errSecond := get(b)
	return (errFirst == nil) == (errSecond == nil) && reflect.DeepEqual(first, second)
}

// firstMissing returns a move of one decision that another lacks.
func firstMissing(from, in interpreter.Decision) (interpreter.Move, bool) {
	others := map[string]interpreter.Offer{}
	for _, offer := range in.Offers() {
		others[offer.Name] = offer
	}
	for _, offer := range from.Offers() {
		other := others[offer.Name]
		// Both lists are in the same order, so one pass finds each move.
		for i, at := 0, 0; i < offer.Count && !other.Unrestricted; i++ {
			move := offer.Move(i)
			for at < other.Count && other.Move(at) != move {
				at++
			}
			if at == other.Count {
				return move, true
			}
		}
	}
	return interpreter.Move{}, false
}

func askedOnlyHere(here, there interpreter.Decision) bool {
	avoidable, holds, err := here.Avoidable()
	if !avoidable || !holds || err != nil {
		return false
	}
	_, holds, err = there.Avoidable()
	return !holds && err == nil
}

// lookAtSample tries the script's own sampler, which must make up positions that could be the real one.
func lookAtSample(s *subject, p *position, chance kernel.Stream) *Fault {
	d, waiting := p.Next()
	if !waiting || !p.Game().Refines() {
		return nil
	}
	sample := &interpreter.Match{}
	err := sample.Sample(p.Match, d.Seat(), chance.Below)
	if errors.Is(err, interpreter.ErrMisfit) {
		s.misfits.Add(1)
		return nil
	}
	fault := faultOf(err)
	if fault == nil {
		if fault = faultOf(sample.CheckInvariants()); fault == nil {
			leak := difference(p.Match, sample, d.Seat(), chance, true)
			if leak == "" {
				return nil
			}
			fault = faultf(Sample, "%s", leak)
		}
		fault.Twin = sample
	}
	fault.Kind = Sample
	return fault.while("in a sample for seat %d", d.Seat())
}
