package actions

import (
	"fmt"

	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// declarations are what a script has declared. The hooks run parallel to the entries of described.
type declarations struct {
	// described is the rules without their functions.
	described interpreter.Rules
	// gameFile is the file that called game { … }.
	gameFile string
	// claimed has the names that must be unique, each with the call that declared it.
	claimed map[[2]string]bool

	actions                      []*actionHooks
	actionIndex                  map[string]int
	queries                      []queryHooks
	tests, seats, bots           []*lua.LFunction
	invariants                   []*lua.LFunction
	setup, score, shows, outputs *lua.LFunction
	sample, look                 *lua.LFunction
	// dealer is made when a search first needs it.
	dealer *state.Dealer
	// intrinsics has the functions that declarations have returned, for the compiler.
	intrinsics []intrinsic
	// functions is every hook, for the sandbox to freeze.
	functions []lua.LValue
}

type actionHooks struct {
	name                 string
	luaName              lua.LValue
	args                 []*state.Type
	moves, apply, whyNot *lua.LFunction
}

type queryHooks struct {
	args   []*state.Type
	answer *lua.LFunction
}

func (m *machine) declarationCalls() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"game": m.declareGame, "option": m.declareOption, "action": m.declareAction,
		"query": m.declareQuery, "bot": m.declareBot, "statistic": m.declareStatistic,
		"device": m.declareDevice, "trigger": m.declareTrigger,
		"outputs": m.declareSingle("outputs", &m.outputs),
		"setup":   m.declareSingle("setup", &m.setup),
		"score":   m.declareSingle("score", &m.score),
		"sample":  m.declareSingle("sample", &m.sample),
		"look":    m.declareSingle("look", &m.look),
		"view":    m.declareSingle("view", &m.shows),
		"test": m.declareNamed("test", &m.tests, func(e interpreter.Entry) {
			m.described.Tests = append(m.described.Tests, interpreter.Test{Entry: e})
		}),
		"seats": m.declareNamed("seats", &m.seats, func(e interpreter.Entry) {
			m.described.Seats = append(m.described.Seats, interpreter.SeatList{Entry: e})
		}),
		"invariant": m.declareNamed("invariant", &m.invariants, func(e interpreter.Entry) {
			m.described.Invariants = append(m.described.Invariants, interpreter.Test{Entry: e})
		}),
	}
}

// declareNamed returns a declaration that takes a name and a function.
func (m *machine) declareNamed(call string, hooks *[]*lua.LFunction, describe func(interpreter.Entry)) lua.LGFunction {
	return func(l *lua.LState) int {
		entry, hook := m.entry(call, l), m.needHook("the second argument of "+call, l.Get(2))
		describe(entry)
		m.checkReturns(fmt.Sprintf("%s %q", call, entry.Name), hook)
		*hooks = append(*hooks, hook)
		l.Push(l.Get(2))
		return 1
	}
}

// entryBytes is what a declaration is charged.
const entryBytes = 1000

// entry reads the name that a declaration begins with.
func (m *machine) entry(call string, l *lua.LState) interpreter.Entry {
	name, ok := l.Get(1).(lua.LString)
	m.vm.Charge(len(name), entryBytes+len(name))
	if !ok || text.Name(string(name)) == "" {
		m.fail("%s needs a name first, as in %[1]s(\"name\", …), not %s", call, state.Quote(l.Get(1)))
	}
	file, line := m.vm.Where()
	return interpreter.Entry{Name: text.Name(string(name)), At: m.files.position(file, line, 0)}
}

// claim refuses a second declaration of a name, in the form in which such names compare.
func (m *machine) claim(call, name, form string) {
	if m.claimed[[2]string{call, form}] {
		m.fail("%s %q is declared twice", call, name)
	}
	m.claimed[[2]string{call, form}] = true
}

func (m *machine) arguments(table *lua.LTable) (types []*state.Type, params []interpreter.Param) {
	value := table.RawGetString("args")
	if value == lua.LNil {
		return nil, nil
	}
	list, ok := value.(*lua.LTable)
	if !ok || list.Len() > interpreter.MaxArgs {
		m.fail("args must be a list of at most %d types, such as { range(1, 6) }", interpreter.MaxArgs)
	}
	for key, item := list.Next(lua.LNil); key != lua.LNil; key, item = list.Next(key) {
		t := state.AsType(item)
		if item.Type() == lua.LTFunction {
			m.fail("args must be types, not functions; call each, as in { cell(S.board), any_seat() }")
		} else if t == nil || key != lua.LNumber(len(types)+1) {
			m.fail("args must be a plain list of types, such as { range(1, 6), any_seat() }")
		}
		param, ok := t.Param()
		if !ok {
			m.fail("argument %d must be a single value's type, without optional, hidden or private; secret = true hides an action's arguments", len(types)+1)
		}
		types, params = append(types, t), append(params, param)
	}
	if names := table.RawGetString("arg_names"); names != lua.LNil {
		for i, name := range m.NeedNames("arg_names", names) {
			if i == len(params) {
				m.fail("arg_names has more names than there are args")
			}
			params[i].Name = name
		}
	}
	return types, params
}

func (m *machine) declareGame(l *lua.LState) int {
	if m.gameFile != "" {
		m.fail("game { … } is already declared in %s", m.gameFile)
	}
	m.gameFile, _ = m.vm.Where()
	table, rules := m.table("game", l.Get(1), "title", "players", "about", "seat_names"), &m.described
	rules.Title, rules.About = m.words(table, "title"), m.words(table, "about")
	if names := table.RawGetString("seat_names"); names != lua.LNil {
		rules.SeatNames = m.NeedNames("seat_names", names)
	}
	if players := table.RawGetString("players"); players != lua.LNil {
		m.declarePlayers(players)
	}
	return 0
}

func (m *machine) declarePlayers(value lua.LValue) {
	fewest, most, usual := value, value, value
	if value.Type() == lua.LTTable {
		table := m.table("players", value, "min", "max", "default")
		fewest, most, usual = table.RawGetString("min"), table.RawGetString("max"), table.RawGetString("default")
	}
	rules := &m.described
	rules.MinPlayers = m.NeedWhole("the number of players, or its min,", fewest, 1, interpreter.MaxPlayers)
	rules.MaxPlayers = m.NeedWhole("the max of players", most, rules.MinPlayers, interpreter.MaxPlayers)
	players := rules.MinPlayers
	if usual != lua.LNil {
		players = m.NeedWhole("the default of players", usual, rules.MinPlayers, rules.MaxPlayers)
	}
	if m.settings.Players != 0 {
		players = m.settings.Players
	}
	if players < rules.MinPlayers || players > rules.MaxPlayers {
		m.refuse("the game is for %s, not %d", text.Span(rules.MinPlayers, rules.MaxPlayers, "player"), players)
	}
	if m.Sized {
		m.fail("game { … } must come before any type that depends on the number of players")
	}
	m.setPlayers(players)
}

// refuse stops loading because of the settings, not the script.
func (m *machine) refuse(format string, args ...any) {
	m.refusal = &SettingError{fmt.Sprintf(format, args...)}
	m.fail("%s", m.refusal.Reason)
}

func (m *machine) declareSingle(call string, hook **lua.LFunction) lua.LGFunction {
	return func(l *lua.LState) int {
		if *hook != nil {
			m.fail("%s(…) is declared twice", call)
		}
		*hook = m.needHook("the argument of "+call, l.Get(1))
		l.Push(*hook)
		return 1
	}
}

func (m *machine) declareAction(l *lua.LState) int {
	entry := m.entry("action", l)
	table := m.table("action", l.Get(2), "apply", "args", "moves", "auto", "secret", "admin", "quiet", "help", "why_not", "arg_names")
	hooks := &actionHooks{
		name: entry.Name, luaName: lua.LString(entry.Name),
		moves: m.optionalHook(table, "moves"), apply: m.optionalHook(table, "apply"), whyNot: m.optionalHook(table, "why_not"),
	}
	action := interpreter.Action{
		Entry: entry, Help: m.words(table, "help"),
		Auto: m.flag(table, "auto"), Secret: m.flag(table, "secret"), Admin: m.flag(table, "admin"), Quiet: m.flag(table, "quiet"),
	}
	hooks.args, action.Params = m.arguments(table)
	m.checkSeatParameter(hooks)
	m.actionIndex[entry.Name] = len(m.actions)
	m.actions, m.described.Actions = append(m.actions, hooks), append(m.described.Actions, action)
	l.Push(table)
	return 1
}

func (m *machine) declareQuery(l *lua.LState) int {
	name := m.entry("query", l).Name
	m.claim("query", name, name)
	table := m.table("query", l.Get(2), "answer", "args", "arg_names", "help")
	query, hooks := interpreter.Query{Name: name, Help: m.words(table, "help")}, queryHooks{answer: m.needHook("answer", table.RawGetString("answer"))}
	hooks.args, query.Params = m.arguments(table)
	m.queries, m.described.Queries = append(m.queries, hooks), append(m.described.Queries, query)
	return 0
}
