package sandbox

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Args are the arguments of a primitive, valid until it returns.
type Args []lua.LValue

// Get returns argument number i, from 1, or nil.
func (a Args) Get(i int) lua.LValue {
	if i > len(a) {
		return lua.LNil
	}
	return a[i-1]
}

// A primitive is a host function that needs no call frame, which is most of the cost of calling a
// small one. It is told from other functions by its Env.
type primitive struct {
	lua.LFunction
	call func(Args) lua.LValue
}

// NewPrimitive returns a fast host function. It gives one result, or none for a Go nil. It may
// raise errors and charge the budget, but must not touch the stack or call Lua.
func (vm *VM) NewPrimitive(call func(Args) lua.LValue) *lua.LFunction {
	p := &primitive{call: call}
	p.IsG, p.Env = true, &vm.primitiveMark
	p.GFunction = func(l *lua.LState) int {
		m := vm.machine
		result := call(m.reg.array[m.currentFrame.localBase:m.reg.top])
		if result == nil {
			return 0
		}
		l.Push(result)
		return 1
	}
	return &p.LFunction
}

// primitiveCalledBy returns the primitive that an instruction calls with a fixed number of
// arguments, or nil.
func (vm *VM) primitiveCalledBy(f *frame, inst instruction) *primitive {
	if !callOps.has(inst.op()) || inst.b() == 0 {
		return nil
	}
	if fn, ok := vm.register(f, inst.a()).(*lua.LFunction); ok && fn.Env == &vm.primitiveMark {
		return (*primitive)(unsafe.Pointer(fn))
	}
	return nil
}

// callPrimitive performs a CALL, or a TAILCALL as a call whose results the RETURN after it takes.
func (vm *VM) callPrimitive(f *frame, inst instruction, p *primitive) {
	vm.spend(callSteps)
	reg, at := vm.machine.reg, f.localBase+inst.a()
	result := p.call(reg.array[at+1 : at+inst.b()])
	wanted := inst.c() - 1
	if wanted < 0 || inst.op() == lua.OP_TAILCALL {
		if wanted = 1; result == nil {
			wanted = 0
		}
		reg.top = at + wanted
	}
	for i := range wanted {
		if i > 0 || result == nil {
			result = lua.LNil
		}
		vm.setRegister(f, inst.a()+i, result)
	}
}
