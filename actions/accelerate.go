package actions

import (
	"errors"
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/turnrun/turnrun/actions/internal/compiler"
	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/abi"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// code is what the machines of one game share of its compiled hooks. Each part is made when first needed.
type code struct {
	owners []int

	compiling sync.Once
	script    *compiledScript

	linking sync.Once
	module  *native.Module
	exports map[*abi.Hook]export

	// idle is how much more the VM may spend before compiling is worth its time.
	idle atomic.Int64
}

// export is a hook in the module, with the cells of the state that it may change.
type export struct{ number, first, last int }

// warmUp is about what the VM spends in the time that it takes to compile a line of a script.
const warmUp = 3000

func (k *code) compiled(m *machine) *compiledScript {
	k.compiling.Do(func() { k.script = m.compile(k.owners) })
	return k.script
}

// linked returns the module in which each hook is called by itself, or nil.
func (k *code) linked(m *machine) *native.Module {
	k.linking.Do(func() {
		s := k.compiled(m)
		var funcs []*native.Func
		k.exports = map[*abi.Hook]export{}
		for _, hook := range s.hooks {
			first, last := hook.Changes(s.State)
			k.exports[hook], funcs = export{len(funcs), first, last}, append(funcs, hook.Func)
		}
		k.module, _ = native.Compile(s.Memory, native.Plan{Exports: funcs}) // Where machine code is not allowed, the VM serves.
	})
	return k.module
}

// haste is a machine's way to run compiled hooks.
type haste struct {
	// code is nil if all runs on the VM.
	code     *code
	instance *native.Instance
	runner   *compiler.Runner
	// These are views of the instance's memory.
	cells, scope []int32
	heard, noted *int64

	// hasty says that this call on a match may use the instance.
	hasty bool
	// synced is the first cell of the state that the instance has a copy of, if any.
	synced *int32
}

// Hasten implements [abi.Runtime].
func (m *machine) Hasten() {
	if m.instance == nil && !m.instantiate() {
		return
	}
	m.hasty, m.synced, *m.instance.Fuel = true, nil, sandbox.Fuel
	m.vm.RefillHalf()
	m.runner.Tidy()
}

func (m *machine) instantiate() bool {
	if m.code == nil || m.code.idle.Load() > 0 || m.code.linked(m) == nil {
		return false
	}
	s := m.code.script
	instance, runner, err := s.program.Instantiate(m.code.module, host{func() *machine { return m }})
	if err != nil {
		m.code = nil
		return false
	}
	m.instance, m.runner, m.cells, m.scope = instance, runner, instance.Cells(s.State), instance.Cells(s.Scope)
	m.heard, m.noted = &instance.Words(s.heard)[0], &instance.Words(s.secrets)[0]
	return true
}

// warm counts what the last call on a match cost on the VM.
func (m *machine) warm() {
	if m.code != nil && m.instance == nil {
		m.code.idle.Add(-int64(m.vm.Spent()))
	}
}

// Retry implements [abi.Runtime].
func (m *machine) Retry() bool {
	hasty, printed := m.hasty, m.printer.written
	m.Begin()
	m.printer.repeated = printed
	return hasty
}

// CompiledRules implements [abi.Runtime].
func (m *machine) CompiledRules() *abi.Rules {
	if m.code == nil || !m.code.compiled(m).whole {
		return nil
	}
	m.code.idle.Store(0) // Whoever plays out is busy.
	s := m.code.script
	rules := s.Rules
	rules.Instantiate = func(module *native.Module, borrow func() any) (*native.Instance, func(), error) {
		instance, runner, err := s.program.Instantiate(module, host{func() *machine {
			borrowed, _ := borrow().(*machine)
			return borrowed
		}})
		return instance, runner.Tidy, err
	}
	return &rules
}

// host implements [compiler.Host].
type host struct{ machine func() *machine }

func (h host) Sandbox() *sandbox.VM {
	if m := h.machine(); m != nil {
		return m.vm
	}
	return nil
}

func (h host) Container(layout compiler.Layout, offset int) lua.LValue {
	return h.machine().Container(layout, offset)
}

func (h host) Share(call func()) {
	m := h.machine()
	copy(m.Context.State, m.cells)
	call()
	copy(m.cells, m.Context.State)
}

func (h host) Call(what, sides int64) int64 {
	c, result := h.machine().Context, 0
	if what == callRoll {
		result, _ = c.Roll(int(sides))
	} else {
		result, _ = c.Pick(int(sides))
	}
	return int64(result) // An error leaves 0, which bails.
}

// errBailed is never seen, as the step that it ends is run again on the VM.
var errBailed = errors.New("compiled code gave up")

// hurried returns the machine that serves a hook, and its compiled script if that may be used now.
func hurried(c *interpreter.Context) (*machine, *compiledScript) {
	m := c.Runtime.(*machine)
	if !m.hasty {
		return m, nil
	}
	return m, m.code.script
}

// run calls a compiled hook, whose arguments after the seat are on the instance's stack.
func (m *machine) run(c *interpreter.Context, hook *abi.Hook, seat int) (result uint64, err error) {
	if m.Context = c; len(c.State) > 0 && m.synced != &c.State[0] {
		m.synced = &c.State[0]
		copy(m.cells, c.State)
	}
	for i := range hook.Scope {
		if m.scope[i] = int32(c.OuterSeat(i - 1)); i == 0 {
			m.scope[i] = int32(c.TurnSeat())
		}
	}
	*m.heard, *m.noted, m.instance.Stack[0] = int64(kernel.Flag(c.Heard())), 0, uint64(seat)
	e := m.code.exports[hook]
	if !m.instance.Call(e.number) {
		return 0, errBailed
	}
	if e.first <= e.last {
		copy(c.State[e.first:e.last+1], m.cells[e.first:])
	}
	if *m.noted != 0 {
		c.NoteSecret(int(*m.noted))
	}
	return m.instance.Stack[0], nil
}

// accelerate has each of the rules' hooks use its compiled code where it can.
func (m *machine) accelerate(rules *interpreter.Rules) {
	if m.settings.Engine == VM || !native.Supported {
		return
	}
	m.code = &code{owners: rules.Secrets.Owners}
	if m.settings.Engine != Compiled {
		for _, lines := range m.files.lines {
			m.code.idle.Add(warmUp * int64(len(lines)))
		}
	}
	if slow := rules.Setup; slow != nil {
		rules.Setup = func(c *interpreter.Context) error {
			if m, s := hurried(c); s != nil && s.Setup != nil {
				_, err := m.run(c, s.Setup, 0)
				return err
			}
			return slow(c)
		}
	}
	if slow := rules.Score; slow != nil {
		rules.Score = func(c *interpreter.Context, seat int) (float64, error) {
			if m, s := hurried(c); s != nil && s.Score != nil {
				score, err := m.run(c, s.Score, seat)
				return math.Float64frombits(score), err
			}
			return slow(c, seat)
		}
	}
	for i := range rules.Tests {
		accelerateTest(&rules.Tests[i], func(s *compiledScript) *abi.Hook { return s.Tests[i] })
	}
	for i := range rules.Invariants {
		accelerateTest(&rules.Invariants[i], func(s *compiledScript) *abi.Hook { return s.invariants[i] })
	}
	for i := range rules.Seats {
		accelerateSeats(&rules.Seats[i], i)
	}
	for i := range rules.Actions {
		accelerateMoves(&rules.Actions[i], i)
		accelerateApply(&rules.Actions[i], i)
	}
}

func accelerateTest(test *interpreter.Test, hook func(*compiledScript) *abi.Hook) {
	slow := test.Ask
	test.Ask = func(c *interpreter.Context, seat int) (bool, error) {
		if m, s := hurried(c); s != nil && hook(s) != nil {
			answer, err := m.run(c, hook(s), seat)
			return answer != 0, err
		}
		return slow(c, seat)
	}
}

func accelerateSeats(list *interpreter.SeatList, i int) {
	slow := list.List
	list.List = func(c *interpreter.Context, seat int, seats []int32) ([]int32, error) {
		if m, s := hurried(c); s != nil && s.Seats[i] != nil {
			length, err := m.run(c, s.Seats[i], seat)
			return append(seats, m.instance.Cells(s.SeatList)[:length]...), err
		}
		return slow(c, seat, seats)
	}
}

func accelerateApply(action *interpreter.Action, i int) {
	slow := action.Apply
	if slow == nil {
		return
	}
	action.Apply = func(c *interpreter.Context, seat int, args interpreter.Args) error {
		m, s := hurried(c)
		if s == nil || s.Actions[i].Apply == nil {
			return slow(c, seat, args)
		}
		for i, arg := range args[:len(s.Actions[i].Keys)] {
			m.instance.Stack[1+i] = uint64(arg)
		}
		_, err := m.run(c, s.Actions[i].Apply, seat)
		return err
	}
}

func accelerateMoves(action *interpreter.Action, i int) {
	slow := action.Moves
	if slow == nil {
		return
	}
	action.Moves = func(c *interpreter.Context, seat int) error {
		m, s := hurried(c)
		if s == nil || s.Actions[i].Moves == nil {
			return slow(c, seat)
		}
		compiled := &s.Actions[i]
		m.listing = m.actions[i] // A function on the VM may offer moves too.
		offered, err := m.run(c, compiled.Moves, seat)
		if m.listing = nil; compiled.Keys.Few() {
			for ; offered != 0 && err == nil; offered &= offered - 1 {
				err = offerKey(c, compiled.Keys, int64(bits.TrailingZeros64(offered)))
			}
			return err
		}
		for _, key := range m.instance.Words(compiled.List)[:offered] {
			if err := offerKey(c, compiled.Keys, key); err != nil {
				return err
			}
		}
		return err
	}
}

func offerKey(c *interpreter.Context, keys abi.Keys, key int64) error {
	var args interpreter.Args
	for i, field := range keys {
		args[i] = int32(field.Min + kernel.Field(key, field.Shift, field.Width))
	}
	return c.Offer(args)
}
