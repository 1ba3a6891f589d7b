package check

import (
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/interpreter"
)

func coverage(t *testing.T, games []turnrun.Sources, plan Plan) (covered Coverage) {
	t.Helper()
	found, err := Run(games, plan, func(c Coverage) { covered = c })
	if err != nil {
		t.Fatal(err)
	} else if found != nil {
		t.Fatalf("after %d moves: %s", found.Moves(), found.Message)
	}
	return covered
}

func TestSmallGamesAreExplored(t *testing.T) {
	for _, game := range []struct {
		name    string
		options map[string]string
		want    int
	}{
		{"tic-tac-toe", nil, 5478},
		// Six deals, each with four decisions (none, check, bet, check-bet so far) and five ends.
		{"kuhn-poker", nil, 6 * (4 + 5)},
		// The start and three ties, each before and after the three first throws; six decisive pairs.
		{"rock-paper-scissors", nil, (1+3)*(1+3) + 6},
		// A seat may roll on for ever, so the pot has no bound.
		{"pig", map[string]string{"goal": "1"}, 0},
	} {
		plan := Plan{Jobs: 2, Matches: 1, Positions: 6000, MaxMoves: 1000}
		if got := coverage(t, builtIn(t, game.name, game.options), plan).Positions; got != game.want {
			t.Errorf("%s has %d positions, want %d", game.name, got, game.want)
		}
	}
}

func TestBuiltInGamesPass(t *testing.T) {
	for _, name := range turnrun.BuiltIn() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			coverage(t, builtIn(t, name, nil), Plan{Jobs: 1, Matches: 1, MaxMoves: 70, AllowUnfinished: true})
		})
	}
}

func TestJobsDoNotChangeARun(t *testing.T) {
	games, plan := builtIn(t, "aloft", nil), Plan{Seed: 7, Jobs: 1, Matches: 6, MaxMoves: 1000}
	alone := coverage(t, games, plan)
	if plan.Jobs = 5; !reflect.DeepEqual(alone, coverage(t, games, plan)) || alone.Matches != 6 {
		t.Errorf("one job covers %+v, and five something else", alone)
	}
}

// A script cannot keep state of its own or draw a secret, so those faults are planted in Go rules.
func TestFaultsOfGoRules(t *testing.T) {
	var calls atomic.Int32
	for _, planted := range []struct {
		kind  Kind
		words string
		plant func(rules *interpreter.Rules, reloaded bool)
	}{
		{Divergence, `after "go", a clone differs from the match in its state`, func(rules *interpreter.Rules, _ bool) {
			rules.Actions[0].Apply = func(c *interpreter.Context, _ int, _ interpreter.Args) error {
				c.State[0] = calls.Add(1)
				return nil
			}
		}},
		{Divergence, "a restored snapshot differs from the match in its events", func(rules *interpreter.Rules, reloaded bool) {
			rules.Actions[0].Apply = func(c *interpreter.Context, _ int, _ interpreter.Args) error {
				if reloaded {
					c.Say(interpreter.Public, "new here")
				}
				return nil
			}
		}},
		{Divergence, "resumed from its record differs", func(rules *interpreter.Rules, _ bool) {
			rules.Setup = func(c *interpreter.Context) error {
				c.State[0] = calls.Add(1)
				return nil
			}
		}},
		{Leak, "the view for seat 1 changes", func(rules *interpreter.Rules, _ bool) {
			rules.View = func(c *interpreter.Context, _ interpreter.Viewer) (interpreter.View, error) {
				return make(interpreter.View, c.State[1]), nil
			}
		}},
		{Leak, "the look for seat 1 changes", func(rules *interpreter.Rules, _ bool) {
			rules.Scene = func(c *interpreter.Context, _ interpreter.Viewer) (interpreter.Scene, error) {
				return interpreter.Scene{Parts: make([]interpreter.Part, c.State[1])}, nil
			}
		}},
		{Leak, `the answer to "peek" changes`, func(rules *interpreter.Rules, _ bool) {
			rules.Queries = []interpreter.Query{{Name: "peek", Answer: func(c *interpreter.Context, _ int, _ interpreter.Args) (interpreter.View, error) {
				return make(interpreter.View, c.State[1]), nil
			}}}
		}},
	} {
		build := func(reloaded bool) *interpreter.Game {
			rules := &interpreter.Rules{Players: 2, State: []int32{0, 0}, Actions: []interpreter.Action{{Name: "go"}}}
			rules.Secrets.Owners = []int{0, interpreter.Nobody}
			rules.Secrets.Scramble = func(c *interpreter.Context, _ int, random func(int) int) { c.State[1] = int32(random(100)) }
			planted.plant(rules, reloaded)
			spec, _ := interpreter.Parse("g.xml", []byte(`<round maxOccurs="3"><turn><action type="go"/></turn></round>`))
			game, findings := interpreter.NewGame(spec, rules)
			if game == nil {
				t.Fatal(findings)
			}
			return game
		}
		s := &subject{Game: &turnrun.Game{Game: build(false)}, reloaded: build(true), Jobs: 1, Matches: 1, MaxMoves: 100}
		if _, found := s.check(0, 0); found == nil {
			t.Errorf("no fault is found, but %s", planted.words)
		} else if found.Kind != planted.kind || !strings.Contains(found.Message, planted.words) || found.Moves() > 0 {
			t.Errorf("found %s after %d moves, but %s at once", found.Message, found.Moves(), planted.words)
		}
	}
}
