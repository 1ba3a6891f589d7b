package bots

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/turnrun/turnrun/internal/search"
	"github.com/turnrun/turnrun/interpreter"
)

func TestBudgets(t *testing.T) {
	for typed, want := range map[string]search.Budget{
		"5000": {Simulations: 5000}, "200ms": {Time: 200 * time.Millisecond}, "1.5s": {Time: 1500 * time.Millisecond},
		"": {}, "0": {}, "-3": {}, "0s": {}, "-1s": {}, "1.5": {}, "11m": {}, "many": {}, "99999999999999999999": {},
	} {
		if got, err := parseBudget(typed); got != want || (err != nil) != (want == search.Budget{}) {
			t.Errorf("%q: got %+v and %v, want %+v", typed, got, err, want)
		}
	}
}

func TestASearchEndsWithItsContext(t *testing.T) {
	// The wider decision begins with a look for an outright win.
	for _, moves := range []int32{2, 1000} {
		ctx, cancel := context.WithCancel(t.Context())
		simulations := 0
		spec, _ := interpreter.Parse("g.xml", []byte(`<round><turn><action type="a"/></turn></round>`))
		game, _ := interpreter.NewGame(spec, &interpreter.Rules{Players: 1, Actions: []interpreter.Action{{
			Name: "a", Params: []interpreter.Param{interpreter.Range(1, moves)},
			Apply: func(*interpreter.Context, int, interpreter.Args) error {
				if simulations++; simulations == 10 {
					cancel()
				}
				return nil
			},
		}}})
		bot, _ := New(ctx, game, "MCTS : 5 000")
		m, _ := game.NewMatch(interpreter.Start{})
		d, _ := m.Next()
		if _, err := bot(d, 1); !errors.Is(err, context.Canceled) || simulations > 11 {
			t.Errorf("%d moves: got %v after %d simulations", moves, err, simulations)
		}
		cancel()
	}
}
