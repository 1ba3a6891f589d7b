package sandbox

import (
	"io"

	lua "github.com/yuin/gopher-lua"
)

// Config is all that a script can reach outside its VM. Both may be nil.
type Config struct {
	Print   io.Writer
	Require func(name string) (*Chunk, error)
}

// Object is the Value of a host userdata that scripts may assign to. Reads go
// through the userdata's metatable, unless it is an Indexer. Store gets no call
// frame of its own, so it must leave the stack as it finds it.
type Object interface {
	Store(L *lua.LState, key, value lua.LValue)
}

// An Indexer is the Value of a host userdata that answers reads itself. That is
// several times faster than an __index function, which it takes the place of.
// Like Store, Index gets no call frame; it never returns a Go nil. A
// userdata or function that it returns for a string key must never change.
type Indexer interface {
	Index(L *lua.LState, key lua.LValue) lua.LValue
}

// A Copier is an Object whose Store copies a value's contents. An assignment to
// several places has it Copy each value first, so that a, b = b, a still swaps.
type Copier interface {
	Copy(value lua.LValue) lua.LValue
}

// A Sequence is an Object that ipairs, pairs, unpack and table.concat read as
// a list, with items from 1 to Len.
type Sequence interface {
	Object
	Len() int
	Item(i int) lua.LValue
}

// A Record is an Object that pairs reads in the order of Keys.
type Record interface {
	Object
	Keys() []string
	Field(key string) lua.LValue
}

// A VM runs chunks, on one goroutine at a time.
type VM struct {
	L *lua.LState

	machine *machine
	config  Config
	budget  budget // what is left of this run
	full    budget // what Refill restores

	loading bool
	modules map[string]lua.LValue // nil while the module loads

	chunks   []*Chunk
	builtins map[*lua.LFunction]string

	frozen         []lua.LValue
	frozenNumbers  map[lua.LValue]int
	frozenTables   map[*lua.LTable]bool // nil until Freeze
	frozenUpvalues map[*lua.Upvalue]bool

	members       members
	iterators     iterators
	primitiveMark lua.LTable
}

const (
	// maxStackValues bounds the stack where "..." or a library function grows it.
	// Registers add at most 200 a call, so gopher-lua's own limit is never met.
	maxStackValues = 100_000
	registryLimit  = 2*maxStackValues + 256*MaxCallDepth
)

// New returns a VM with the standard globals and a full budget.
func New(config Config) *VM {
	L := lua.NewState(lua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    MaxCallDepth,
		RegistrySize:     512,
		RegistryGrowStep: 32768,
		RegistryMaxSize:  registryLimit,
	})
	vm := &VM{L: L, machine: machineOf(L), config: config, modules: map[string]lua.LValue{}, builtins: map[*lua.LFunction]string{}}
	vm.full = budget{MaxSteps, MaxMemoryBytes, MaxPrintBytes}
	L.Panic = func(L *lua.LState) { panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: L.Get(-1)}) }
	L.SetContext(stepper{vm})
	vm.openLibraries()
	vm.Refill()
	return vm
}

// SetGlobal defines a global for the script, even after Freeze.
func (vm *VM) SetGlobal(name string, v lua.LValue) { vm.L.G.Global.RawSetString(name, v) }

// Load runs a main chunk under a fresh budget, and leaves the budget full.
func (vm *VM) Load(chunk *Chunk) *Error {
	vm.Refill()
	allowance := vm.full.bytes / 2
	vm.budget.bytes, vm.loading = allowance, true
	vm.L.Push(vm.instantiate(chunk))
	err := vm.Call(0, 0)
	vm.loading = false
	if err == nil {
		vm.full.bytes -= allowance - vm.budget.bytes // it may all be kept
	}
	vm.Refill()
	return err
}

// Call calls the function that lies on vm.L under its nargs arguments, and
// leaves nresults values in their place, or none after an error. A host
// function may use it too, and may pass an error on unchanged by panicking
// with it.
func (vm *VM) Call(nargs, nresults int) (err *Error) {
	m := vm.machine
	caller, depth, base := m.currentFrame, m.stack.sp, m.reg.top-nargs-1
	m.hasErrorFunc = true
	returned := false
	defer func() {
		if !returned {
			err = vm.failure(recover())
			vm.unwind(caller, depth, base)
		}
	}()
	vm.L.Call(nargs, nresults)
	returned = true
	return nil
}

// Ask is Call for the first result of a function, without the caller's use of the stack.
func (vm *VM) Ask(fn lua.LValue, args []lua.LValue) (lua.LValue, *Error) {
	reg := vm.machine.reg
	if base := reg.top; base+len(args) < len(reg.array) {
		reg.array[base], reg.top = fn, base+1+len(args)
		for i, arg := range args {
			reg.array[base+1+i] = arg
		}
	} else {
		vm.push(fn, args)
	}
	if err := vm.Call(len(args), 1); err != nil {
		return nil, err
	}
	reg.top--
	return reg.array[reg.top], nil
}

func (vm *VM) push(fn lua.LValue, args []lua.LValue) {
	vm.L.Push(fn)
	for _, arg := range args {
		vm.L.Push(arg)
	}
}

// unwind drops the frames above caller and the values from base up.
func (vm *VM) unwind(caller *frame, depth, base int) {
	m := vm.machine
	for link := &m.uvcache; *link != nil; {
		if open := *link; open.index >= base {
			open.close()
			*link = open.next
		} else {
			link = &open.next
		}
	}
	m.currentFrame, m.stack.sp = caller, depth
	base = max(base, 0)
	clear(m.reg.array[base:max(base, m.reg.top)])
	m.reg.top = base
}

// callOne calls fn, unprotected, for its first result.
func (vm *VM) callOne(fn lua.LValue, args ...lua.LValue) lua.LValue {
	vm.spend(reentrySteps)
	vm.push(fn, args)
	vm.L.Call(len(args), 1)
	reg := vm.machine.reg
	reg.top--
	return reg.array[reg.top]
}

// require is the script's function of that name.
func (vm *VM) require() int {
	name := vm.stringArg(1)
	if !vm.loading {
		vm.fail("require works only while the script loads; call it at the top of the file")
	}
	module, begun := vm.modules[name]
	if !begun {
		module = vm.loadModule(name)
	}
	if module == nil {
		vm.fail("module '%s' requires itself, directly or through other modules", name)
	}
	return vm.results(module)
}

func (vm *VM) loadModule(name string) lua.LValue {
	if vm.config.Require == nil {
		vm.fail("module '%s' not found", name)
	}
	// A file may have many names, and the host may compile it for each.
	vm.Charge(moduleSteps, len(name))
	chunk, err := vm.config.Require(name)
	if err != nil {
		vm.fail("cannot load module '%s': %v", name, err)
	}
	vm.modules[name] = nil
	defer func() {
		if vm.modules[name] == nil {
			delete(vm.modules, name)
		}
	}()
	module := vm.callOne(vm.instantiate(chunk), lua.LString(name))
	if module == lua.LNil {
		module = lua.LTrue
	}
	vm.modules[name] = module
	return module
}
