package table

import (
	"slices"

	"github.com/turnrun/turnrun/interpreter"
)

// mostAwaited keeps a sealed turn of many seats from sending each a state after every other's move.
const mostAwaited = 8

// asked returns the seats being asked. Of sealed turns it has only the visitor's own, as how long
// another seat's takes may depend on its secrets.
func (v *visitor) asked(match *interpreter.Match) []int {
	seats := []int{}
	for d := range match.Pending() {
		if !d.Sealed() || slices.Contains(v.mine, d.Seat()) {
			seats = append(seats, d.Seat())
		}
	}
	return seats
}

// awaited is asked for the live match, with the last seats of a sealed turn if that betrays nothing.
func (v *visitor) awaited() []int {
	match, seats := v.now.session.Match(), []int{}
	for d := range match.Pending() {
		if seats = append(seats, d.Seat()); len(seats) > mostAwaited || d.Sealed() && !v.game.sealsEvenly() {
			return v.asked(match)
		}
	}
	return seats
}

// sealsEvenly reports whether the spec alone fixes who plays each sealed turn, and with how many
// decisions. Then it tells nothing that a seat is done.
func sealsEvenly(step *interpreter.Step) bool {
	if step.Sealed {
		_, fixed := decisionsOf(step)
		return fixed
	}
	if step.Order == "simultaneous" && step.By != "" {
		return false
	}
	return !slices.ContainsFunc(step.Children, func(child *interpreter.Step) bool { return !sealsEvenly(child) })
}

// decisionsOf counts those of one seat in a part of a sealed turn, unless play can change their number.
func decisionsOf(step *interpreter.Step) (count int, fixed bool) {
	if step.Tag == "test" || step.If != "" || step.Unless != "" {
		return 0, false
	}
	for i, child := range step.Children {
		n, fixed := decisionsOf(child)
		switch isChoice := step.Tag == "choice"; {
		case !fixed || isChoice && i > 0 && n != count:
			return 0, false
		case isChoice:
			count = n
		default:
			count += n
		}
	}
	if step.Tag == "action" && !step.Automatic {
		count++
	}
	// A pass is one decision too.
	return count * step.Max, step.Min == step.Max || step.Passable && step.Max == 1 && count == 1
}
