package actions

import (
	"math"
	"math/bits"

	"github.com/turnrun/turnrun/actions/internal/compiler"
	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/internal/abi"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// compiledScript is a script's hooks as code. A hook that stays on the VM is nil.
type compiledScript struct {
	abi.Rules
	invariants []*abi.Hook
	program    *compiler.Program
	// hooks lists all that are compiled, out of those attempted.
	hooks     []*abi.Hook
	attempted int
	// whole says that play needs no function of the script on the VM.
	whole bool
	// heard and secrets are a word each, for the hooks' own Heard and NoteSecret.
	heard, secrets native.Slice
}

// hookCompiler compiles the hooks of one machine.
type hookCompiler struct {
	*compiledScript
	m     *machine
	state *state.Compiled

	// These describe the hook being compiled.
	hook    *abi.Hook
	listing *abi.Action
	args    []*state.Type
}

// compile needs the machine to itself, and leaves it as it was.
func (m *machine) compile(owners []int) *compiledScript {
	defer func(c *interpreter.Context) { m.Context = c }(m.Context)
	m.Context = nil
	p := compiler.NewProgram(m.vm)
	s := &compiledScript{program: p, whole: true, heard: p.Memory.Words(1), secrets: p.Memory.Words(1)}
	s.Rules = abi.Rules{Memory: p.Memory, Fuel: sandbox.Fuel, SeatList: p.Memory.Cells(m.Players), Scope: p.Memory.Cells(scopeLength), Offered: p.Memory.Words(1)}
	s.definePorts()
	h := &hookCompiler{compiledScript: s, m: m, state: m.Compile(p, owners, s.NoteSecret)}
	h.state.Offers, h.state.Draw, s.State = h, s.Draw, h.state.Cells
	h.defineIntrinsics()

	s.Setup, s.Score = h.apply(m.setup, nil), h.score()
	for _, test := range m.tests {
		s.Tests = append(s.Tests, h.test(test))
	}
	for _, seats := range m.seats {
		s.Seats = append(s.Seats, h.seats(seats))
	}
	for i, action := range m.actions {
		s.Actions = append(s.Actions, h.action(action, m.described.Actions[i].Params))
	}
	whole := s.whole
	for _, invariant := range m.invariants {
		s.invariants = append(s.invariants, h.test(invariant))
	}
	s.whole = whole
	return s
}

// The calls of the host that compiled code makes for its chance.
const (
	callPick = -1 - iota
	callRoll
)

// definePorts gives the hooks the code that they have when the interpreter runs the flow.
func (s *compiledScript) definePorts() {
	word := native.Int(0)
	s.Draw = s.Memory.Define(&native.Func{Params: 2, Results: 1, Inline: true}, func(b *native.Builder, params []native.Value) {
		result := b.Call(native.Host, b.Do(native.Sub, native.Int(callPick), params[1]), params[0])[0]
		b.Require(native.Less(native.Int(0), result))
		b.Return(result)
	})
	s.Heard = s.Memory.Define(&native.Func{Results: 1, Inline: true, Pure: true}, func(b *native.Builder, _ []native.Value) {
		b.Return(b.Load(s.heard, word))
	})
	s.NoteSecret = s.Memory.Define(&native.Func{Params: 1, Inline: true}, func(b *native.Builder, params []native.Value) {
		b.Store(s.secrets, word, b.Kernel(kernel.JoinOwners, b.Load(s.secrets, word), params[0])[0])
		b.Return()
	})
}

// compileHook compiles a hook that takes the seat, and then some arguments as cells.
func (h *hookCompiler) compileHook(fn *lua.LFunction, acting bool, args []*state.Type, results int, body func(c *compiler.Unit, hook compiler.Value, args compiler.List)) *abi.Hook {
	if fn == nil {
		return nil
	}
	h.hook = &abi.Hook{Number: len(h.hooks)}
	h.attempted++
	compiled := h.program.Compile(fn, acting, 1+len(args), results, func(c *compiler.Unit, params []native.Value) {
		values := []compiler.Value{c.Int(c.Assume(params[0], 0, int64(h.m.Players)))}
		for i, t := range args {
			values = append(values, t.ValueOf(c, params[1+i]))
		}
		body(c, c.Constant(fn), compiler.ListOf(values...))
	})
	if h.whole = h.whole && compiled != nil && !compiled.CallsSandbox; compiled == nil {
		return nil
	}
	h.hook.Func, h.hooks = compiled.Func, append(h.hooks, h.hook)
	return h.hook
}

func (h *hookCompiler) apply(fn *lua.LFunction, types []*state.Type) *abi.Hook {
	return h.compileHook(fn, true, types, 0, func(c *compiler.Unit, hook compiler.Value, args compiler.List) {
		c.Invoke(hook, args, 0)
		c.Return()
	})
}

func (h *hookCompiler) test(fn *lua.LFunction) *abi.Hook {
	return h.compileHook(fn, false, nil, 1, func(c *compiler.Unit, hook compiler.Value, args compiler.List) {
		to := compiler.Fork{Yes: c.NewLabel(), No: c.NewLabel(), Strict: true}
		c.Ask(hook, args, to)
		c.Bind(to.Yes)
		c.Return(native.Int(1))
		c.Bind(to.No)
		c.Return(native.Int(0))
	})
}

func (h *hookCompiler) score() *abi.Hook {
	return h.compileHook(h.m.score, false, nil, 1, func(c *compiler.Unit, hook compiler.Value, args compiler.List) {
		c.Return(c.Float(c.Invoke(hook, args, 1).Get(1)))
	})
}

func (h *hookCompiler) seats(fn *lua.LFunction) *abi.Hook {
	return h.compileHook(fn, false, nil, 1, func(c *compiler.Unit, hook compiler.Value, args compiler.List) {
		list, players := c.RequireList(c.Invoke(hook, args, 1).Get(1)), int64(h.m.Players)
		length := c.Whole(c.Length(list), 0, players)
		c.Count(length, func(i native.Value, _ native.Label) {
			c.Store(h.SeatList, i, c.Whole(c.Index(list, c.Int(i.Plus(1))), 1, players))
		})
		c.Return(length)
	})
}

// mostListed is the most moves of one action that compiled code keeps in a list.
const mostListed = 4096

func (h *hookCompiler) action(action *actionHooks, params []interpreter.Param) abi.Action {
	compiled := abi.Action{Apply: h.apply(action.apply, action.args)}
	for _, param := range params {
		compiled.Keys = compiled.Keys.Add(param.Min, param.Max)
	}
	if action.moves != nil && !compiled.Keys.Few() {
		compiled.List = h.Memory.Words(1 << min(compiled.Keys.Width(), bits.Len(mostListed)-1))
	}
	h.listing, h.args = &compiled, action.args
	compiled.Moves = h.compileHook(action.moves, false, nil, 1, func(c *compiler.Unit, hook compiler.Value, args compiler.List) {
		if compiled.Keys.Width() > 62 {
			c.Refuse("its moves have too many possible arguments")
		}
		c.Store(h.Offered, native.Int(0), native.Int(0))
		to := compiler.Fork{Yes: c.NewLabel(), No: c.NewLabel()}
		c.Ask(hook, args, to)
		c.Bind(to.No)
		c.Return(h.loadOffered(c))
		c.Bind(to.Yes)
	})
	h.listing = nil
	return compiled
}

func (h *hookCompiler) loadOffered(c *compiler.Unit) native.Value {
	switch keys := h.listing.Keys; {
	case !keys.Few():
		return c.Load(h.Offered.Holding(0, mostListed), native.Int(0))
	case keys.Last() < 63:
		return c.Load(h.Offered.Holding(0, math.MaxInt64>>(62-keys.Last())), native.Int(0))
	}
	return c.Load(h.Offered, native.Int(0))
}

// Begin implements [state.Offers].
func (h *hookCompiler) Begin(c *compiler.Unit, most int) {
	if c.Charge(most, most*moveBytes); h.listing == nil || len(h.args) != 1 {
		c.Bail()
	}
}

// Offer implements [state.Offers].
func (h *hookCompiler) Offer(c *compiler.Unit, v compiler.Value) { h.offer(c, compiler.ListOf(v)) }

// OfferMask implements [state.Offers].
func (h *hookCompiler) OfferMask(c *compiler.Unit, mask native.Value) bool {
	if !c.Live() || !h.listing.Keys.Few() || !h.args[0].IsNumber() || h.listing.Keys[0].Min != 1 {
		return !c.Live()
	}
	c.Require(native.Between(mask, 0, math.MaxInt64>>max(63-h.listing.Keys[0].Max, 0)))
	c.Store(h.Offered, native.Int(0), c.Do(native.Or, h.loadOffered(c), mask))
	return true
}

func (h *hookCompiler) offer(c *compiler.Unit, args compiler.List) {
	if h.listing == nil {
		c.Bail()
		return
	}
	key := native.Int(0)
	for i, v := range c.Exactly(args, len(h.args)) {
		field := h.listing.Keys[i]
		key = c.Do(native.Add, key, c.Do(native.Mul, h.args[i].CellOf(c, v).Plus(-field.Min), native.Int(int64(1)<<field.Shift)))
	}
	offered := h.loadOffered(c)
	if h.listing.Keys.Few() {
		offered = c.Do(native.Or, offered, c.Do(native.Shl, native.Int(1), key))
	} else {
		c.Require(native.Less(offered, h.listing.List.Len))
		offered = c.Kernel(kernel.Insert, h.listing.List, offered, key)[0]
	}
	c.Store(h.Offered, native.Int(0), offered)
}
