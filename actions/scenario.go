package actions

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"

	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// Scenario is one of an author's tests: it sets a position, makes moves and checks what follows.
type Scenario struct {
	interpreter.Entry
	// Settings are those that the game must be loaded with.
	Settings Settings

	// tester makes the machine that the scenario runs in.
	tester func(Settings) (*tester, error)
	number int
	seed   uint64
}

// tester is a machine that has loaded a file of scenarios after the game's script, so that they
// can use its modules. The match's hooks run elsewhere.
type tester struct {
	*machine
	scenarios []Scenario
	bodies    []*lua.LFunction

	match *interpreter.Match
	// synced is the state as the match has it, to tell whether the scenario has changed its draft.
	synced []int32
	// staged says that the scenario has set a position, which need not keep the invariants.
	staged bool
}

// LoadScenarios reads a file of scenarios for a script. The error is [interpreter.Findings].
func LoadScenarios(script Script, file File, settings Settings) ([]Scenario, error) {
	files := newLibrary(script)
	chunk := files.compileWithModules(file)
	// A loaded machine is frozen, so the scenarios with the same settings can take turns in one.
	made := map[string]*tester{}
	newTester := func(settings Settings) (*tester, error) {
		key := fmt.Sprintf("%d %q", settings.Players, settings.Options)
		if t := made[key]; t != nil {
			return t, nil
		}
		t := &tester{machine: newMachine(files, settings)}
		t.define("scenario", t.whileLoading("scenario", t.declareScenario))
		for name, function := range t.scenarioCalls() {
			t.define(name, t.whilePlaying(name, function))
		}
		t.globals = append(t.globals, "S")
		if _, err := t.loadChecked(files.main, chunk); err != nil {
			return nil, err
		}
		t.vm.SetGlobal("S", t.Everything())
		for _, test := range t.described.Tests {
			if test.At.File == file.Name {
				files.findings.Errorf(test.At, "script", "test(…) declares a test for the spec, and would never run here; write scenario(%q, …)", test.Name)
			}
		}
		if err := files.findings.Err(); err != nil {
			return nil, err
		}
		made[key] = t
		return t, nil
	}
	t, err := newTester(settings)
	if err != nil {
		return nil, err
	}
	for i := range t.scenarios {
		t.scenarios[i].tester = newTester
	}
	return t.scenarios, nil
}

func (t *tester) declareScenario(l *lua.LState) int {
	s := Scenario{Entry: t.entry("scenario", l), Settings: t.settings, number: len(t.scenarios)}
	s.Settings.Options = map[string]string{}
	maps.Copy(s.Settings.Options, t.settings.Options)
	if l.GetTop() > 2 {
		t.readSettings(&s, t.table("scenario", l.Get(2), "players", "set", "seed"))
	}
	t.scenarios, t.bodies = append(t.scenarios, s), append(t.bodies, t.needHook("the last argument of scenario", l.Get(l.GetTop())))
	return 0
}

func (t *tester) readSettings(s *Scenario, table *lua.LTable) {
	if players := table.RawGetString("players"); players != lua.LNil {
		s.Settings.Players = t.NeedWhole("players", players, 1, interpreter.MaxPlayers)
	}
	if seed := table.RawGetString("seed"); seed != lua.LNil {
		s.seed = uint64(t.NeedWhole("seed", seed, 0, math.MaxInt32))
	}
	switch options := table.RawGetString("set").(type) {
	case *lua.LTable:
		options.ForEach(func(name, value lua.LValue) { s.Settings.Options[text.Key(t.label(name))] = t.label(value) })
	case *lua.LNilType:
	default:
		t.fail("set needs a table of options, such as { goal = 20 }, not %s", state.Quote(options))
	}
}

// Run plays the scenario in a new match of the game, loaded with the scenario's Settings. The scenarios
// of one file must not run at the same time.
func (s Scenario) Run(game *interpreter.Game) error {
	t, err := s.tester(s.Settings)
	if err != nil {
		return err
	}
	if s.number >= len(t.scenarios) || t.scenarios[s.number].Name != s.Name {
		return errors.New("the file's scenarios must not depend on the game's settings")
	}
	if t.match, err = game.NewMatch(interpreter.Start{Seed: s.seed}); err != nil {
		return err
	}
	t.random = rand.New(rand.NewPCG(s.seed, 0)).IntN
	t.staged = false
	t.redraft()
	t.vm.Refill()
	t.vm.L.Push(t.bodies[s.number])
	if fault := t.vm.Call(0, 0); fault != nil {
		return &scriptError{fault, fault.Message, t.hint(fault)}
	}
	return nil
}
