package actions_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/native"
	"github.com/turnrun/turnrun/interpreter"
)

var engineMoves = flag.Int("engine-moves", 1500, "how many moves of each game to compare on the two engines")

// watched is a game whose hooks are observed.
type watched struct {
	*interpreter.Game
	refusals []actions.Refusal
	// cost is that of the last step, and onVM counts the hooks that ran in a step that was not compiled.
	cost, onVM int
}

func watch(t testing.TB, sources turnrun.Sources, engine actions.Engine) *watched {
	t.Helper()
	if !native.Supported {
		t.Skip("this processor has only the VM")
	}
	script := actions.Script{Name: sources.Script.Name, Data: []byte(sources.Script.Text), Module: func(name string) (actions.File, error) {
		return actions.File{Name: sources.Modules[name].Name, Data: []byte(sources.Modules[name].Text)}, nil
	}}
	settings := actions.Settings{Players: sources.Players, Options: sources.Options, Engine: engine}
	rules, findings, err := actions.Load(script, settings)
	if err != nil || findings.Err() != nil {
		t.Fatalf("%v%v\n%s", err, findings.Err(), sources.Script.Text)
	}
	w := &watched{}
	if engine != actions.VM {
		w.refusals = actions.Examine(rules).Refusals
	}
	note := func(c *interpreter.Context) {
		cost, compiled := actions.Spent(c)
		if w.cost = cost; !compiled {
			w.onVM++
		}
	}
	for i, test := range rules.Tests {
		rules.Tests[i].Ask = func(c *interpreter.Context, seat int) (bool, error) { defer note(c); return test.Ask(c, seat) }
	}
	for i, action := range rules.Actions {
		if action.Moves != nil {
			rules.Actions[i].Moves = func(c *interpreter.Context, seat int) error { defer note(c); return action.Moves(c, seat) }
		}
		if action.Apply != nil {
			rules.Actions[i].Apply = func(c *interpreter.Context, seat int, args interpreter.Args) error {
				defer note(c)
				return action.Apply(c, seat, args)
			}
		}
	}
	spec, _ := interpreter.Parse(sources.Spec.Name, []byte(sources.Spec.Text))
	if w.Game, findings = interpreter.NewGame(spec, rules); w.Game == nil {
		t.Fatal(findings)
	}
	return w
}

// observe returns all that can be seen of a match's last step.
func observe(m *interpreter.Match, err error) []any {
	if m == nil {
		return []any{err.Error()}
	}
	position, _ := m.Snapshot()
	seen := []any{fmt.Sprint(err), string(position[32:]), m.Events(interpreter.Everything), fmt.Sprint(m.Draws()), m.Revealed(), fmt.Sprint(m.CheckInvariants())}
	for d := range m.Pending() {
		seen = append(seen, d.Private(), d.Len())
		for _, offer := range d.Offers() {
			for i := range min(offer.Count, 200) {
				seen = append(seen, offer.Move(i))
			}
		}
	}
	return seen
}

// playAlike plays one random match on both engines, and returns its length and its error, if any.
func playAlike(t *testing.T, vm, compiled *watched, seed uint64, limit int) (moves int, fault error) {
	t.Helper()
	start, random := interpreter.Start{Seed: seed, Quiet: seed%2 == 1}, rand.New(rand.NewPCG(seed, 0))
	slow, slowErr := vm.NewMatch(start)
	fast, fastErr := compiled.NewMatch(start)
	for ; ; moves++ {
		if slowErr == nil && compiled.onVM == 0 && len(compiled.refusals) == 0 && compiled.cost < vm.cost {
			t.Fatalf("seed %d, move %d: compiled code paid %d for what cost the VM %d", seed, moves, compiled.cost, vm.cost)
		}
		if want, got := observe(slow, slowErr), observe(fast, fastErr); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d, move %d:\ncompiled %v\n      vm %v", seed, moves, got, want)
		}
		if slowErr != nil || slow.Over() || moves == limit {
			return moves, slowErr
		}
		d, _ := slow.Next()
		seat, move := d.Seat(), d.At(random.IntN(d.Len()))
		if offers := d.Offers(); len(offers) > 0 && random.IntN(10) == 0 {
			move = offers[random.IntN(len(offers))].Move(0) // This may be an admin's.
		}
		vm.cost, compiled.cost = 0, 0
		slowErr, fastErr = slow.Apply(seat, move), fast.Apply(seat, move)
	}
}

// playOutAlike compares playouts from the start, and from a little way in.
func playOutAlike(t *testing.T, vm, compiled *watched, seeds, limit int) {
	t.Helper()
	outcomes := func(game *watched) (seen []string) {
		p := game.NewPlayout()
		for seed := range uint64(seeds) {
			outcome, err := p.FromStart(seed, limit)
			seen = append(seen, fmt.Sprint(outcome, err))
			if err == nil {
				seen = append(seen, fmt.Sprintf("%d %d %d %d", p.Usage().Moves(1), p.Usage().Moves(game.Players()), p.Usage().Branching(), p.Usage().Reaches()))
			}
			m, err := game.NewMatch(interpreter.Start{Seed: seed})
			for i := uint64(0); err == nil && i < seed*5%17 && !m.Over(); i++ {
				d, _ := m.Next()
				err = m.Apply(d.Seat(), d.At(int(seed)%d.Len()))
			}
			if err == nil {
				seen = append(seen, fmt.Sprint(p.From(m, seed, limit-int(seed))))
			}
		}
		return seen
	}
	want, got := outcomes(vm), outcomes(compiled)
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("playout %d:\ncompiled %s\n      vm %s", i, got[i], want[i])
		}
	}
}

func TestEnginesAgreeOnEveryGame(t *testing.T) {
	settings := map[string]map[string]string{"madn": {"admin": "yes"}, "4wheels": {"discs": "random"}}
	for _, name := range turnrun.BuiltIn() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game, err := turnrun.Load(name, turnrun.Settings{Playtest: true, Options: settings[name]})
			if err != nil {
				t.Fatal(err)
			}
			vm, compiled := watch(t, game.Sources, actions.VM), watch(t, game.Sources, actions.Compiled)
			if len(compiled.refusals) > 0 {
				t.Errorf("not compiled: %v", compiled.refusals)
			}
			seeds := 0
			for moves := 0; moves < *engineMoves || seeds < 2; seeds++ {
				n, err := playAlike(t, vm, compiled, uint64(seeds), max(*engineMoves/2, 100))
				if moves += n; err != nil {
					t.Fatal(err)
				}
			}
			playOutAlike(t, vm, compiled, min(seeds, *engineMoves/10), max(*engineMoves/2, 200))
			if compiled.onVM > 0 {
				t.Errorf("%d hooks fell back on the VM", compiled.onVM)
			}
		})
	}
}
