package sandbox

import (
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// A stepper is the context of a VM. gopher-lua calls Done before each
// instruction; it is never done, but raises an error when it has to.
type stepper struct{ vm *VM }

func (stepper) Deadline() (time.Time, bool) { return time.Time{}, false }
func (stepper) Err() error                  { return nil }
func (stepper) Value(any) any               { return nil }

// An opSet has a bit for each opcode. Testing one is much cheaper than the
// indirect jump of a large switch.
type opSet uint64

func (s opSet) has(op int) bool { return s>>(op&63)&1 != 0 }

const (
	// The sandbox performs the guarded instructions itself, and also the loads
	// that prepare their operands: that spares gopher-lua's loop a round each.
	loadOps      opSet = 1<<lua.OP_MOVE | 1<<lua.OP_MOVEN | 1<<lua.OP_LOADK | 1<<lua.OP_GETUPVAL
	getOps       opSet = 1<<lua.OP_GETTABLE | 1<<lua.OP_GETTABLEKS
	setOps       opSet = 1<<lua.OP_SETTABLE | 1<<lua.OP_SETTABLEKS
	globalOps    opSet = 1<<lua.OP_GETGLOBAL | 1<<lua.OP_SETGLOBAL
	performedOps opSet = loadOps | getOps | setOps | globalOps |
		1<<lua.OP_SELF | 1<<lua.OP_MOD | 1<<lua.OP_LEN | 1<<lua.OP_CONCAT | 1<<lua.OP_SETLIST | 1<<opAppend | 1<<opPin

	// The rest are left to gopher-lua. These need no more than a step.
	plainOps opSet = 1<<lua.OP_LOADBOOL | 1<<lua.OP_ADD | 1<<lua.OP_SUB | 1<<lua.OP_MUL |
		1<<lua.OP_DIV | 1<<lua.OP_UNM | 1<<lua.OP_NOT | 1<<lua.OP_JMP | 1<<lua.OP_TEST | 1<<lua.OP_TESTSET |
		1<<lua.OP_NOP
	compareOps opSet = 1<<lua.OP_EQ | 1<<lua.OP_LT | 1<<lua.OP_LE
	callOps    opSet = 1<<lua.OP_CALL | 1<<lua.OP_TAILCALL
	leaveOps   opSet = 1<<lua.OP_RETURN | 1<<lua.OP_TAILCALL
)

func (s stepper) Done() <-chan struct{} {
	vm := s.vm
	vm.spend(1)
	f := vm.machine.currentFrame
	switch inst := f.instruction(); {
	case plainOps.has(inst.op()):
	case performedOps.has(inst.op()):
		vm.performRun(f, inst)
	case compareOps.has(inst.op()):
		vm.chargeComparison(vm.operand(f, inst.b()), vm.operand(f, inst.c()))
	case inst.op() == lua.OP_FORLOOP:
		vm.spend(1) // it boxes its counter twice
	case inst.op() == lua.OP_CALL:
		vm.spend(callSteps)
	case inst.op() == lua.OP_TFORLOOP:
		vm.spend(reentrySteps)
	case leaveOps.has(inst.op()):
		vm.spend((vm.machine.reg.top - f.localBase + int(f.fn.Proto.NumUsedRegisters)) / (2 * valuesPerStep))
		vm.chargeOpenUpvalues(1)
	default:
		vm.admit(f, inst)
	}
	return nil
}

// performRun performs inst, and all that directly follow and are the sandbox's
// own or call a primitive.
func (vm *VM) performRun(f *frame, inst instruction) {
	code := f.fn.Proto.Code
	code = code[len(code)>>1:]
	for {
		switch op, a := inst.op(), inst.a(); {
		case op == lua.OP_GETUPVAL:
			vm.setRegister(f, a, f.fn.Upvalues[inst.b()].Value())
		case op == lua.OP_LOADK:
			vm.setRegister(f, a, f.fn.Proto.Constants[inst.bx()])
		case loadOps.has(op):
			vm.setRegister(f, a, vm.register(f, inst.b()))
		case op == lua.OP_GETTABLEKS:
			vm.setRegister(f, a, vm.member(vm.register(f, inst.b()), vm.operand(f, inst.c())))
		case op == lua.OP_GETTABLE:
			vm.setRegister(f, a, vm.index(vm.register(f, inst.b()), vm.operand(f, inst.c())))
		case op == lua.OP_SELF:
			receiver := vm.register(f, inst.b())
			vm.setRegister(f, a, vm.member(receiver, vm.operand(f, inst.c())))
			vm.setRegister(f, a+1, receiver)
		case setOps.has(op):
			vm.assign(vm.register(f, a), vm.operand(f, inst.b()), vm.operand(f, inst.c()))
		case op == lua.OP_GETGLOBAL:
			vm.setRegister(f, a, vm.rawGet(tableOf(f.fn.Env), f.fn.Proto.Constants[inst.bx()]))
		default:
			vm.perform(f, inst)
		}
		for inst = instruction(code[f.pc]); !performedOps.has(inst.op()); inst = instruction(code[f.pc]) {
			p := vm.primitiveCalledBy(f, inst)
			if p == nil {
				return
			}
			f.pc++
			vm.callPrimitive(f, inst, p)
		}
		f.pc++
		vm.spend(1)
	}
}

func (vm *VM) perform(f *frame, inst instruction) {
	switch a := inst.a(); inst.op() {
	case lua.OP_SETGLOBAL:
		name := f.fn.Proto.Constants[inst.bx()]
		if vm.frozenTables != nil {
			vm.fail("cannot assign to the global '%s' after loading; %s", name.String(), stateAdvice)
		}
		vm.rawSet(tableOf(f.fn.Env), name, vm.register(f, a))
	case lua.OP_MOD:
		vm.setRegister(f, a, vm.arithmetic('%', vm.operand(f, inst.b()), vm.operand(f, inst.c())))
	case lua.OP_LEN:
		vm.setRegister(f, a, vm.length(vm.register(f, inst.b())))
	case lua.OP_CONCAT:
		vm.setRegister(f, a, vm.concatenate(f, inst.b(), inst.c()))
	case lua.OP_SETLIST:
		vm.setList(f, a, inst.b(), 0)
	case opPin:
		value := vm.operand(f, inst.c())
		if copier, ok := hostOf(vm.operand(f, inst.b())).(Copier); ok {
			value = copier.Copy(value)
		}
		vm.setRegister(f, a, value)
	case opAppend:
		vm.setList(f, a, 0, inst.bx())
	}
}

// admit charges and checks an instruction that gopher-lua is about to perform.
func (vm *VM) admit(f *frame, inst instruction) {
	switch a := inst.a(); inst.op() {
	case lua.OP_POW:
		vm.spend(2 * transcendentalSteps)
	case lua.OP_NEWTABLE:
		vm.Charge(2, tableBytes+inst.b()*valueBytes+min(inst.c(), 1)*mapBytes)
	case lua.OP_CLOSURE:
		upvalues := int(f.fn.Proto.FunctionPrototypes[inst.bx()].NumUpvalues)
		vm.Charge(2, closureBytes+upvalues*upvalueBytes)
		vm.chargeOpenUpvalues(upvalues)
	case lua.OP_CLOSE:
		vm.chargeOpenUpvalues(1)
	case lua.OP_VARARG:
		if inst.b() == 0 {
			vm.chargeValues(f.nArgs)
		}
		vm.spend(inst.b() / valuesPerStep)
	case lua.OP_LOADNIL:
		vm.spend((inst.b() - a) / valuesPerStep)
	case lua.OP_FORPREP:
		vm.prepareLoop(f, a)
	case lua.OP_SETUPVAL:
		if vm.frozenUpvalues[f.fn.Upvalues[inst.b()]] {
			name, _, _ := strings.Cut(f.fn.Proto.DbgUpvalues[inst.b()], "#")
			vm.fail("cannot assign to '%s', which was made while the script loaded; %s", name, stateAdvice)
		}
	}
}

// instruction returns the one that a Lua frame is at, from link's second copy.
func (f *frame) instruction() instruction {
	code := f.fn.Proto.Code
	return instruction(code[len(code)>>1+f.pc-1])
}

func (vm *VM) register(f *frame, i int) lua.LValue { return vm.machine.reg.array[f.localBase+i] }

// operand reads a register or a constant.
func (vm *VM) operand(f *frame, i int) lua.LValue {
	if i >= constantFlag {
		return f.fn.Proto.Constants[i-constantFlag]
	}
	return vm.register(f, i)
}

func (vm *VM) setRegister(f *frame, i int, v lua.LValue) {
	reg := vm.machine.reg
	reg.array[f.localBase+i] = v
	reg.top = max(reg.top, f.localBase+i+1)
}

func (vm *VM) chargeComparison(a, b lua.LValue) {
	if s, ok := a.(lua.LString); ok {
		if t, ok := b.(lua.LString); ok {
			vm.spend(min(len(s), len(t)) / bytesPerStep)
		}
	}
}

// chargeOpenUpvalues pays for walks along gopher-lua's list of them.
func (vm *VM) chargeOpenUpvalues(walks int) {
	open := 0
	for u := vm.machine.uvcache; u != nil; u = u.next {
		open++
	}
	vm.budget.steps -= open * (walks + 1) / (2 * valuesPerStep) // the next instruction checks
}

// setList stores the count values that follow the table in register a, or all
// up to the top if count is 0.
func (vm *VM) setList(f *frame, a, count, itemsBefore int) {
	if count == 0 {
		count = vm.machine.reg.top - f.localBase - a - 1
	}
	t := tableOf(vm.register(f, a).(*lua.LTable))
	vm.extend(t, itemsBefore+count)
	vm.Charge(count/valuesPerStep, 0)
	for i := range count {
		t.array[itemsBefore+i] = vm.keep(vm.register(f, a+1+i))
	}
	t.trim()
}

func (vm *VM) prepareLoop(f *frame, a int) {
	for i, part := range [...]string{"initial value", "limit", "step"} {
		v := vm.register(f, a+i)
		if _, ok := v.(lua.LNumber); ok {
			continue
		}
		number, ok := vm.toNumber(v)
		if !ok {
			vm.fail("'for' %s must be a number", part)
		}
		vm.setRegister(f, a+i, box(number))
	}
}
