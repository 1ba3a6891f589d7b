package actions

import (
	"math"

	"github.com/turnrun/turnrun/actions/internal/compiler"
	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// intrinsic is a function of the script API, with the way to compile a call of it.
type intrinsic struct {
	function *lua.LFunction
	write    func(*hookCompiler, *compiler.Unit, compiler.Call) compiler.List
}

func (m *machine) newIntrinsic(function lua.LGFunction, write func(*hookCompiler, *compiler.Unit, compiler.Call) compiler.List) *lua.LFunction {
	m.intrinsics = append(m.intrinsics, intrinsic{m.vm.L.NewFunction(function), write})
	return m.intrinsics[len(m.intrinsics)-1].function
}

// scopeLength has room for the turn's seat, the current one, and all that a spec can nest around it.
const scopeLength = 3 + interpreter.MaxNesting

// defineIntrinsics is hookCalls for compiled code.
func (h *hookCompiler) defineIntrinsics() {
	players := int64(h.m.Players)
	seat := func(c *compiler.Unit, call compiler.Call) native.Value { return c.Whole(call.Get(1), 1, players) }
	for name, write := range map[string]func(*compiler.Unit, compiler.Call) compiler.Value{
		"roll": func(c *compiler.Unit, call compiler.Call) compiler.Value {
			needActing(c, state.DrawBytes)
			sides := c.Whole(call.Get(1), 1, math.MaxInt32)
			_, most := c.Range(sides)
			return c.Int(c.Assume(c.Call(h.Draw, sides, native.Int(1))[0], 1, most))
		},
		"seat_after": func(c *compiler.Unit, call compiler.Call) compiler.Value {
			steps := whole(c, call.Get(2), 1)
			return c.Int(c.Assume(c.Kernel(kernel.SeatAfter, seat(c, call), steps, h.m.Players)[0], 1, players))
		},
		"seats_from": func(c *compiler.Unit, call compiler.Call) compiler.Value {
			first, seats := seat(c, call), c.NewTable(nil)
			c.Charge(h.m.Players, 16*h.m.Players)
			c.Count(native.Int(players), func(i native.Value, _ native.Label) {
				c.Append(seats, i, c.Int(c.Assume(c.Kernel(kernel.SeatAfter, first, i, h.m.Players)[0], 1, players)))
			})
			return seats
		},
		"seat_name": func(c *compiler.Unit, call compiler.Call) compiler.Value {
			return c.Pure(c.Library(call, compiler.AnyText), c.Int(seat(c, call))).Get(1)
		},
		"turn_seat": func(c *compiler.Unit, _ compiler.Call) compiler.Value { return h.inScope(c, native.Int(0)) },
		"outer_seat": func(c *compiler.Unit, call compiler.Call) compiler.Value {
			return h.inScope(c, c.Min(c.Max(whole(c, call.Get(1), 1), native.Int(0)).Plus(1), native.Int(scopeLength-1)))
		},
		"may_see": func(c *compiler.Unit, call compiler.Call) compiler.Value {
			seat(c, call)
			return c.Constant(lua.LTrue)
		},
	} {
		h.define(name, func(c *compiler.Unit, call compiler.Call) compiler.List { return compiler.ListOf(write(c, call)) })
	}
	h.define("offer", func(c *compiler.Unit, call compiler.Call) compiler.List {
		c.Charge(1, moveBytes)
		h.offer(c, call.List)
		return compiler.ListOf()
	})
	h.define("say", h.speak)
	h.define("tell", func(c *compiler.Unit, call compiler.Call) compiler.List {
		seat(c, call)
		return h.speak(c, call)
	})
	for _, i := range h.m.intrinsics {
		h.program.Intrinsics[i.function] = func(c *compiler.Unit, call compiler.Call) compiler.List { return i.write(h, c, call) }
	}
}

func (h *hookCompiler) define(name string, write compiler.Intrinsic) {
	h.program.Intrinsics[h.m.provided[name].(*lua.LFunction)] = write
}

func needActing(c *compiler.Unit, bytes int) {
	if c.Charge(1, bytes); !c.Acting {
		c.Bail()
	}
}

// whole reads an optional argument.
func whole(c *compiler.Unit, v compiler.Value, otherwise int) native.Value {
	return c.Whole(c.Either(compiler.IsNil(v), func() compiler.Value { return c.Int(native.Int(otherwise)) },
		func() compiler.Value { return v }), math.MinInt32, math.MaxInt32)
}

func (h *hookCompiler) inScope(c *compiler.Unit, i native.Value) compiler.Value {
	_, last := c.Range(i)
	h.hook.Scope = max(h.hook.Scope, int(min(last+1, scopeLength)))
	return c.Int(c.Load(h.Scope.Holding(0, int64(h.m.Players)), i))
}

func (h *hookCompiler) heardNow(c *compiler.Unit) native.Cond {
	return native.Holds(c.Call(h.Heard)[0])
}

func (h *hookCompiler) speak(c *compiler.Unit, call compiler.Call) compiler.List {
	needActing(c, eventBytes)
	c.If(h.heardNow(c), func() { c.CallSandbox(call.Function, call.List) })
	return compiler.ListOf()
}

func (h *hookCompiler) addRow(c *compiler.Unit, call compiler.Call, columns int) compiler.List {
	needActing(c, eventBytes+32*columns)
	if !c.IsFunction(call.Get(1)) {
		c.Require(native.Equal(call.Count, native.Int(columns)))
		c.Require(c.NoFunction(call.Get(1)))
		return h.speak(c, call)
	}
	c.If(h.heardNow(c), func() {
		c.Acting = false
		row := c.InvokeAll(call.Get(1), c.From(call.List, 2))
		c.Acting = true
		c.Require(c.NoFunction(row.Get(1)))
		c.CallSandbox(call.Function, row)
	})
	return compiler.ListOf()
}
