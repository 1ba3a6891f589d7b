package interpreter_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func TestEachOutcome(t *testing.T) {
	outcomes := func(setup func(c *interpreter.Context) error) (all []string) {
		spec, _ := interpreter.Parse("g.xml", []byte(`<round><turn><action type="go"/></turn></round>`))
		game, _ := interpreter.NewGame(spec, &interpreter.Rules{Players: 1, Actions: []interpreter.Action{action("go")}, Setup: setup})
		for attempt := range interpreter.EachOutcome(func(draws []int) interpreter.Attempt {
			return game.TryStart(interpreter.Start{Draws: draws})
		}) {
			if errors.Is(attempt.Err, interpreter.ErrUncountable) {
				return append(all, "uncountable")
			}
			all = append(all, fmt.Sprint(attempt.Draws, attempt.Err == nil))
		}
		return all
	}
	equal(t, "no chance", outcomes(nil), []string{"[] true"})
	equal(t, "a die chooses the next", outcomes(func(c *interpreter.Context) error {
		sides, err := c.Roll(3)
		if err != nil || sides == 1 {
			return err
		}
		second, err := c.Roll(sides)
		if second == 2 {
			return errors.New("unlucky")
		}
		return err
	}), []string{"[1] true", "[2 1] true", "[2 2] false", "[3 1] true", "[3 2] false", "[3 3] true"})
	equal(t, "orders of five cards", len(outcomes(func(c *interpreter.Context) error { return c.Shuffle(5, func(int, int) {}) })), 120)
	equal(t, "a whole pack", outcomes(func(c *interpreter.Context) error { return c.Shuffle(52, func(int, int) {}) }), []string{"uncountable"})
}
