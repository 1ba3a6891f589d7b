package actions

import (
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// machine is one Lua state with the script loaded. Every goroutine that plays has its own. Loading
// is deterministic, so entry number i means the same in all of them.
type machine struct {
	*state.Store
	declarations
	vm       *sandbox.VM
	files    *library
	settings Settings
	// chosen is the settings' options, by key.
	chosen  map[string]string
	globals []string
	// provided has the functions that the globals began as, whatever the script has put in their place.
	provided map[string]lua.LValue
	printer  switchWriter

	// findings and refusal are what loading found wrong with the script and with the settings.
	findings interpreter.Findings
	refusal  *SettingError

	// What the running hook is doing, where that matters to a script's calls.
	listing  *actionHooks
	canvas   *interpreter.View
	easel    *easel
	driving  *interpreter.Outputs
	choosing *interpreter.Decision
	random   func(n int) int

	haste

	values [1 + interpreter.MaxArgs]lua.LValue
}

// defaultPlayers is the number of seats of a script that does not say.
const defaultPlayers = 2

func newMachine(files *library, settings Settings) *machine {
	m := &machine{files: files, settings: settings, chosen: byKey(settings.Options), provided: map[string]lua.LValue{}}
	m.claimed, m.actionIndex = map[[2]string]bool{}, map[string]int{}
	m.vm = sandbox.New(sandbox.Config{Print: &m.printer, Require: files.require})
	m.Store = state.NewStore(m.vm, defaultPlayers)
	m.Offer = m.offerEach
	m.setPlayers(defaultPlayers)
	if settings.Players != 0 {
		m.setPlayers(settings.Players)
	}
	for _, functions := range []map[string]lua.LGFunction{m.Declarations(), m.declarationCalls()} {
		for _, name := range slices.Sorted(maps.Keys(functions)) {
			m.define(name, m.whileLoading(name, functions[name]))
		}
	}
	for _, functions := range []map[string]lua.LGFunction{m.hookCalls(), m.viewCalls(), m.lookCalls(), m.botCalls(), m.outputCalls()} {
		for _, name := range slices.Sorted(maps.Keys(functions)) {
			m.define(name, functions[name])
		}
	}
	m.setGlobal("roll", m.vm.NewPrimitive(m.roll))
	m.setGlobal("offer", m.vm.NewPrimitive(m.offer))
	m.globals = append(m.globals, "players")
	return m
}

func (m *machine) define(name string, function lua.LGFunction) {
	m.setGlobal(name, m.vm.L.NewFunction(function))
}

func (m *machine) setGlobal(name string, value lua.LValue) {
	m.vm.SetGlobal(name, value)
	m.globals, m.provided[name] = append(m.globals, name), value
}

func (m *machine) setPlayers(n int) {
	m.Players = n
	m.vm.SetGlobal("players", sandbox.Int(n))
}

func (m *machine) whileLoading(name string, function lua.LGFunction) lua.LGFunction {
	return func(l *lua.LState) int {
		if m.Context != nil {
			m.fail("%s(…) is a declaration: it belongs at the top of the script, not in a hook", name)
		}
		return function(l)
	}
}

// load runs the script's declarations, sending what they print to the given writer.
func (m *machine) load(printed io.Writer, chunks ...*sandbox.Chunk) *sandbox.Error {
	m.printer.to = printed
	for _, chunk := range chunks {
		if fault := m.vm.Load(chunk); fault != nil {
			return fault
		}
	}
	m.printer.to = m.settings.Print
	m.vm.Freeze(slices.Concat(m.functions, m.Methods())...)
	return nil
}

// Begin gives the hooks of one step their budget.
func (m *machine) Begin() {
	m.warm()
	m.vm.Refill()
	m.hasty, m.printer.written, m.printer.repeated = false, 0, 0
}

func (m *machine) fail(format string, args ...any) { m.vm.L.RaiseError(format, args...) }

// running returns the machine that serves a hook.
func running(c *interpreter.Context) *machine {
	m := c.Runtime.(*machine)
	m.Context, m.synced = c, nil
	return m
}

// call runs a hook with a seat and typed arguments, and returns its first result.
func (m *machine) call(hook *lua.LFunction, seat int, types []*state.Type, args *interpreter.Args) (lua.LValue, error) {
	values := m.values[:1+len(types)]
	values[0] = sandbox.Int(seat)
	for i, t := range types {
		values[1+i] = t.ToLua(args[i])
	}
	result, fault := m.vm.Ask(hook, values)
	if fault != nil {
		return nil, m.scriptError(fault)
	}
	return result, nil
}

func (m *machine) ask(hook *lua.LFunction, seat int) (lua.LValue, error) {
	return m.call(hook, seat, nil, nil)
}

// switchWriter lets every machine but the first load in silence.
type switchWriter struct {
	to io.Writer
	// written counts the writes of a step, and repeated those that a retry must not make again.
	written, repeated int
}

// printing lets the machines of several goroutines print to one place.
var printing sync.Mutex

func (w *switchWriter) Write(p []byte) (int, error) {
	if w.written++; w.to == nil || w.written <= w.repeated {
		return len(p), nil
	}
	printing.Lock()
	defer printing.Unlock()
	return w.to.Write(p)
}
