package actions

import (
	"errors"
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
	// changes has, for each hook, the cells of the state that it may change.
	changes []cellRange

	// idle is how much more the VM may spend before compiling is worth its time.
	idle atomic.Int64
	// patient machines wait for the module. Otherwise the first that wants it makes it, while the others go on.
	patient      bool
	begun, ready atomic.Bool
}

type cellRange struct{ first, last int }

// warmUp is about what the VM spends in the time that it takes to compile a byte of a script.
const warmUp = 60

func (k *code) compiled(m *machine) *compiledScript {
	k.compiling.Do(func() { k.script = m.compile(k.owners) })
	return k.script
}

// linked returns the module in which each hook is called by itself, or nil.
func (k *code) linked(m *machine) *native.Module {
	k.linking.Do(func() {
		s := k.compiled(m)
		var funcs []*native.Func
		for _, hook := range s.hooks {
			first, last := hook.Changes(s.State)
			k.changes, funcs = append(k.changes, cellRange{first, last}), append(funcs, hook.Func)
		}
		k.module, _ = native.Compile(s.Memory, native.Plan{Exports: funcs}) // Where machine code is not allowed, the VM serves.
		k.ready.Store(true)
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
	// strain rises with each step that is run twice, and falls with each call.
	strain int
}

// Where more than one call in retryStrain has to be run again, some go straight to the VM.
const (
	retryStrain = 8
	mostStrain  = 64
)

// Hasten implements [abi.Runtime].
func (m *machine) Hasten() {
	if m.strain = max(m.strain-1, 0); m.strain > mostStrain || m.instance == nil && !m.instantiate() {
		return
	}
	m.hasty, m.synced, *m.instance.Fuel = true, nil, sandbox.Fuel
	m.vm.RefillHalf()
	m.runner.Tidy()
}

func (m *machine) instantiate() bool {
	k := m.code
	if k == nil || k.idle.Load() > 0 || !k.patient && k.begun.Swap(true) && !k.ready.Load() || k.linked(m) == nil {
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
	if hasty {
		m.strain += retryStrain
	}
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
	if !m.instance.Call(hook.Number) {
		return 0, errBailed
	}
	if e := m.code.changes[hook.Number]; e.first <= e.last {
		copy(c.State[e.first:e.last+1], m.cells[e.first:])
	}
	if *m.noted != 0 {
		c.NoteSecret(int(*m.noted))
	}
	return m.instance.Stack[0], nil
}
