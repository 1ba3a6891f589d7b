package actions

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// hookCalls are the functions that rule hooks use.
func (m *machine) hookCalls() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"force_roll": m.forceRoll, "seats_from": m.seatsFrom, "seat_name": m.seatName,
		"say": func(*lua.LState) int { return m.speak("say", interpreter.Public, 1) },
		"tell": func(l *lua.LState) int {
			return m.speak("tell", interpreter.Viewer(m.needSeat(l.Get(1))), 2)
		},
		"seat_after": func(l *lua.LState) int {
			seat, steps := m.needSeat(l.Get(1)), 1
			if l.Get(2) != lua.LNil {
				steps = m.NeedWhole("the number of steps", l.Get(2), math.MinInt32, math.MaxInt32)
			}
			l.Push(sandbox.Int(kernel.SeatAfter(seat, steps, m.Players)))
			return 1
		},
		"turn_seat": func(l *lua.LState) int {
			l.Push(sandbox.Int(m.needContext("turn_seat").TurnSeat()))
			return 1
		},
		"outer_seat": func(l *lua.LState) int {
			l.Push(sandbox.Int(m.needContext("outer_seat").OuterSeat(l.OptInt(1, 1))))
			return 1
		},
	}
}

func (m *machine) needContext(what string) *interpreter.Context {
	if m.Context == nil {
		m.fail("%s cannot be used while the script loads; use it inside setup(…) or another hook", what)
	}
	return m.Context
}

func (m *machine) needActing(what string) *interpreter.Context {
	if !m.needContext(what).Acting() {
		m.fail("%s can only be used in apply and setup", what)
	}
	return m.Context
}

func (m *machine) needSeat(value lua.LValue) int { return m.NeedWhole("a seat", value, 1, m.Players) }

func (m *machine) check(err error) {
	if err != nil {
		m.fail("%v", err)
	}
}

func (m *machine) roll(args sandbox.Args) lua.LValue {
	m.vm.Charge(1, state.DrawBytes)
	result, err := m.needActing("roll").Roll(m.NeedWhole("the number of sides", args.Get(1), 1, math.MaxInt32))
	m.check(err)
	return sandbox.Int(result)
}

func (m *machine) forceRoll(l *lua.LState) int {
	m.check(m.needActing("force_roll").Force(m.readRolls(l)...))
	return 0
}

func (m *machine) readRolls(l *lua.LState) []int {
	results := make([]int, l.GetTop())
	for i := range results {
		results[i] = m.NeedWhole("a forced roll", l.Get(i+1), 1, math.MaxInt32)
	}
	return results
}

// moveBytes is what an offered move is charged.
const moveBytes = 64

func (m *machine) offer(args sandbox.Args) lua.LValue {
	m.vm.Charge(1, moveBytes)
	move := m.readArgs(m.needListing(), args)
	m.check(m.Context.Offer(move))
	return nil
}

func (m *machine) offerEach(t *state.Type, values []int32) {
	action := m.needListing()
	m.checkArgCount(action, 1)
	m.vm.Charge(len(values), len(values)*moveBytes)
	if action.args[0].SharesCells(t) {
		m.check(m.Context.OfferEach(values))
		return
	}
	for _, value := range values {
		m.check(m.Context.Offer(m.readArgs(action, []lua.LValue{t.ToLua(value)})))
	}
}

func (m *machine) needListing() *actionHooks {
	if m.listing == nil {
		m.fail("moves can only be offered in an action's moves function")
	}
	return m.listing
}

// readMove takes an action's arguments as hooks have them, or as text as typed.
func (m *machine) readMove(name string, values []lua.LValue) interpreter.Move {
	index := m.needAction(name)
	action := m.actions[index]
	for i, value := range values[:min(len(values), len(action.args))] {
		if typed, ok := value.(lua.LString); ok {
			if cell, ok := m.described.Actions[index].Params[i].Parse(string(typed)); ok {
				values[i] = action.args[i].ToLua(cell)
			}
		}
	}
	return interpreter.Move{Action: int32(index), Args: m.readArgs(action, values)}
}

func (m *machine) needAction(name string) int {
	index, known := m.actionIndex[name]
	if !known {
		m.fail("no action %q has been declared%s", name, text.Suggest(name, slices.Sorted(maps.Keys(m.actionIndex))))
	}
	return index
}

func (m *machine) readArgs(action *actionHooks, values []lua.LValue) (args interpreter.Args) {
	m.checkArgCount(action, len(values))
	for i, value := range values {
		var ok bool
		if args[i], ok = action.args[i].FromLua(value); !ok {
			m.fail("argument %d of %q %s", i+1, action.name, action.args[i].Refusal(value))
		}
	}
	return args
}

func (m *machine) checkArgCount(action *actionHooks, given int) {
	if given != len(action.args) {
		m.fail("action %q declares %s in args, but this move has %d", action.name, text.Count(len(action.args), "argument"), given)
	}
}

// eventBytes is what a message or a row is charged, besides its text.
const eventBytes = 400

func (m *machine) speak(call string, audience interpreter.Viewer, first int) int {
	c := m.needActing(call)
	m.vm.Charge(1, eventBytes)
	if c.Heard() {
		c.Say(audience, m.format(first))
	}
	return 0
}

// format is string.format over the arguments from first on, except that a lone one is not a pattern.
func (m *machine) format(first int) string {
	if m.vm.L.GetTop() > first {
		return m.vm.Format(first)
	}
	return m.label(m.vm.L.Get(first))
}

// label returns a value as text for people.
func (m *machine) label(value lua.LValue) string {
	switch value.Type() {
	case lua.LTString, lua.LTNumber, lua.LTBool:
		label := sandbox.ToString(value)
		m.vm.Charge(1, len(label))
		return label
	}
	m.fail("a string or a number is needed here, not %s", state.Quote(value))
	return ""
}

// seatsFrom lists every seat clockwise, beginning with the given one.
func (m *machine) seatsFrom(l *lua.LState) int {
	first := m.needSeat(l.Get(1))
	m.vm.Charge(m.Players, 100+16*m.Players)
	seats := l.CreateTable(m.Players, 0)
	for i := range m.Players {
		seats.Append(sandbox.Int(kernel.SeatAfter(first, i, m.Players)))
	}
	l.Push(seats)
	return 1
}

func (m *machine) seatName(l *lua.LState) int {
	if seat, names := m.needSeat(l.Get(1)), m.described.SeatNames; seat <= len(names) {
		l.Push(lua.LString(names[seat-1]))
	} else {
		l.Push(lua.LString("Seat " + strconv.Itoa(seat)))
	}
	return 1
}
