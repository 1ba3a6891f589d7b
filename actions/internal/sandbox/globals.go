package sandbox

import (
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// A builtin is a library function. It returns how many results it pushed.
type builtin struct {
	name string
	run  func(*VM) int
}

// libraries is the allow-list. Lists, not maps, fix the order of pairs.
var libraries = []struct {
	name      string
	functions []builtin
}{{"math", mathLibrary}, {"string", stringLibrary}, {"table", tableLibrary}}

// Globals returns the names that the sandbox defines, sorted.
func Globals() []string {
	var names []string
	for _, b := range baseLibrary {
		names = append(names, b.name)
	}
	for _, library := range libraries {
		names = append(names, library.name)
	}
	slices.Sort(names)
	return names
}

// Missing says why the sandbox leaves out a standard global; for any other
// name it returns "".
func Missing(name string) string {
	switch name {
	case "os":
		return "they reach no clock, file or process; use roll(n) for chance"
	case "io":
		return "they reach no file; use print to show a value"
	case "pcall", "xpcall":
		return "errors cannot be caught; check before acting"
	case "coroutine":
		return "a game must be resumable from its declared state; keep progress in `state {…}`"
	case "load", "loadstring", "loadfile", "dofile":
		return "code cannot be loaded at run time; use require at the top of the file"
	case "module", "package":
		return "a module returns a table, and require loads it"
	case "debug":
		return "scripts cannot inspect the interpreter; use print"
	case "_G", "getfenv", "setfenv":
		return "globals are reached only by name; use a table of your own"
	case "collectgarbage", "gcinfo", "newproxy":
		return "memory is managed for the script"
	case "arg":
		return "use ... for a function's extra arguments"
	case "_VERSION":
		return "it is always Lua 5.1"
	}
	return ""
}

func (vm *VM) openLibraries() {
	vm.install(vm.L.G.Global, "", baseLibrary)
	for _, library := range libraries {
		t := vm.L.CreateTable(0, len(library.functions))
		vm.install(t, library.name+".", library.functions)
		vm.SetGlobal(library.name, t)
	}
	constants := vm.L.GetGlobal("math").(*lua.LTable)
	constants.RawSetString("huge", box(math.Inf(1)))
	constants.RawSetString("pi", box(math.Pi))
	vm.iterators = iterators{
		next:     vm.L.GetGlobal("next"),
		item:     vm.function((*VM).nextItem),
		hostItem: vm.function((*VM).nextHostItem),
	}
	vm.L.SetMetatable(lua.LString(""), vm.stringMetatable())
}

func (vm *VM) install(t *lua.LTable, prefix string, functions []builtin) {
	for _, b := range functions {
		function := vm.function(b.run)
		vm.builtins[function] = prefix + b.name
		t.RawSetString(b.name, function)
	}
}

func (vm *VM) function(run func(*VM) int) *lua.LFunction {
	return vm.L.NewFunction(func(*lua.LState) int { return run(vm) })
}

// stringMetatable also takes over arithmetic on strings, where gopher-lua would
// read "010" as 8.
func (vm *VM) stringMetatable() *lua.LTable {
	metatable := vm.L.CreateTable(0, 8)
	metatable.RawSetString("__index", vm.L.GetGlobal("string"))
	for _, operator := range slices.Sorted(maps.Keys(arithmeticEvents)) {
		metatable.RawSetString(arithmeticEvents[operator], vm.function(func(vm *VM) int {
			return vm.results(vm.arithmetic(operator, vm.L.Get(1), vm.L.Get(2)))
		}))
	}
	metatable.RawSetString("__unm", vm.function(func(vm *VM) int {
		x, ok := vm.toNumber(vm.L.Get(1))
		if !ok {
			vm.failOperand(doArithmetic, 0, vm.L.Get(1))
		}
		return vm.results(box(-x))
	}))
	return metatable
}
