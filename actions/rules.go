package actions

import (
	"fmt"
	"sync/atomic"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// rules completes the declarations with functions that call the hooks on whichever machine serves the match.
func (m *machine) rules() *interpreter.Rules {
	rules := m.described
	rules.Players, rules.State = m.Players, m.Initial
	rules.Private = m.Private || m.files.reads("tell")
	rules.Secrets = m.secrets()
	identity := fmt.Append(nil, m.files.lines)
	for _, option := range rules.Options {
		identity = fmt.Append(identity, " ", option.Value)
	}
	rules.Identity = string(identity)
	rules.NewRuntime, rules.View, rules.Scene = m.runtimes(), viewHook, sceneHook
	rules.DerivedScene, rules.Impartial = m.look == nil, m.isImpartial()
	if m.setup != nil {
		rules.Setup = func(c *interpreter.Context) error {
			m := running(c)
			_, err := m.ask(m.setup, 0)
			return err
		}
	}
	if m.score != nil {
		rules.Score = scoreHook
	}
	if m.outputs != nil {
		rules.Cabinet.Outputs = outputsHook
	}
	for i, hooks := range m.actions {
		m.markBorrowed(&rules.Actions[i].Entry)
		if hooks.moves != nil {
			rules.Actions[i].Moves = movesHook(i)
		}
		if hooks.whyNot != nil {
			rules.Actions[i].WhyNot = whyNotHook(i)
		}
		if hooks.apply != nil {
			rules.Actions[i].Apply = applyHook(i)
		}
	}
	for i := range rules.Tests {
		m.markBorrowed(&rules.Tests[i].Entry)
		rules.Tests[i].Ask = func(c *interpreter.Context, seat int) (bool, error) {
			m := running(c)
			return m.askTruth(m.tests[i], seat, m.described.Tests[i].Name)
		}
	}
	for i := range rules.Invariants {
		rules.Invariants[i].Ask = func(c *interpreter.Context, seat int) (bool, error) {
			m := running(c)
			return m.askTruth(m.invariants[i], seat, m.described.Invariants[i].Name)
		}
	}
	for i := range rules.Seats {
		m.markBorrowed(&rules.Seats[i].Entry)
		rules.Seats[i].List = seatsHook(i, rules.Seats[i].Name)
	}
	for i := range rules.Queries {
		rules.Queries[i].Answer = queryHook(i)
	}
	for i := range rules.Bots {
		rules.Bots[i].Choose = botHook(i)
	}
	m.accelerate(&rules)
	return &rules
}

// markBorrowed spares the entries of a whole game that the script requires: it need not use them all.
func (m *machine) markBorrowed(entry *interpreter.Entry) {
	main := m.files.main.File
	entry.Spare = m.gameFile != "" && m.gameFile != main && entry.At.File != main
}

// runtimes hands out this machine first, and then fresh ones.
func (m *machine) runtimes() func() (interpreter.Runtime, error) {
	var taken atomic.Bool
	return func() (interpreter.Runtime, error) {
		if !taken.Swap(true) {
			return m, nil
		}
		fresh := newMachine(m.files, m.settings)
		fresh.code = m.code
		if fault := fresh.load(nil, m.files.main); fault != nil {
			return nil, &scriptError{fault: fault, safe: fault.Message}
		}
		return fresh, nil
	}
}

func movesHook(i int) func(*interpreter.Context, int) error {
	return func(c *interpreter.Context, seat int) error {
		m := running(c)
		m.listing = m.actions[i]
		returned, err := m.ask(m.listing.moves, seat)
		if m.listing = nil; err == nil && lua.LVAsBool(returned) {
			return m.resultError(m.actions[i].moves, "moves returns nothing; it calls offer(…) once for each legal move")
		}
		return err
	}
}

func applyHook(i int) func(*interpreter.Context, int, interpreter.Args) error {
	return func(c *interpreter.Context, seat int, args interpreter.Args) error {
		m := running(c)
		_, err := m.call(m.actions[i].apply, seat, m.actions[i].args, &args)
		return err
	}
}

func whyNotHook(i int) func(*interpreter.Context, int, interpreter.Args) (string, error) {
	return func(c *interpreter.Context, seat int, args interpreter.Args) (string, error) {
		m := running(c)
		answer, err := m.call(m.actions[i].whyNot, seat, m.actions[i].args, &args)
		reason, ok := answer.(lua.LString)
		if err == nil && !ok && lua.LVAsBool(answer) {
			err = m.resultError(m.actions[i].whyNot, "why_not must return a string or nothing, not %s", state.Quote(answer))
		}
		return string(reason), err
	}
}

func (m *machine) askTruth(hook *lua.LFunction, seat int, name string) (bool, error) {
	answer, err := m.ask(hook, seat)
	if err != nil || answer == lua.LNil {
		return false, err
	}
	if truth, ok := answer.(lua.LBool); ok {
		return bool(truth), nil
	}
	return false, m.resultError(hook, "%q must return true, false or nil, not %s; even zero counts as true in Lua, so compare it", name, state.Quote(answer))
}

func seatsHook(i int, name string) func(*interpreter.Context, int, []int32) ([]int32, error) {
	return func(c *interpreter.Context, seat int, seats []int32) ([]int32, error) {
		m := running(c)
		answer, err := m.ask(m.seats[i], seat)
		if err != nil {
			return nil, err
		}
		length, item := asList(answer)
		if item == nil {
			return nil, m.resultError(m.seats[i], "seats %q must return a list of seats, such as { seat } or { }, not %s", name, state.Quote(answer))
		}
		for place := 1; place <= min(length, m.Players+1); place++ {
			listed, ok := state.Whole(item(place))
			if !ok || listed < 1 || listed > m.Players {
				return nil, m.resultError(m.seats[i], "seats %q lists %s, but the seats are 1 to %d", name, state.Quote(item(place)), m.Players)
			}
			seats = append(seats, int32(listed))
		}
		return seats, nil
	}
}

// asList reads a Lua list or a list of the state. The function is nil for anything else.
func asList(value lua.LValue) (length int, item func(int) lua.LValue) {
	switch value := value.(type) {
	case *lua.LTable:
		return value.Len(), value.RawGetInt
	case *lua.LUserData:
		if sequence, ok := value.Value.(sandbox.Sequence); ok {
			return sequence.Len(), sequence.Item
		}
	}
	return 0, nil
}

func scoreHook(c *interpreter.Context, seat int) (float64, error) {
	m := running(c)
	answer, err := m.ask(m.score, seat)
	score, ok := answer.(lua.LNumber)
	if err == nil && !ok {
		err = m.resultError(m.score, "score must return a number, not %s%s", state.Quote(answer), m.wholeHint(answer))
	}
	return float64(score), err
}
