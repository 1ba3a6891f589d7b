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

// performedBySandbox lists the instructions that Done carries out in full.
func performedBySandbox(op int) bool {
	switch op {
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF, lua.OP_SETTABLE, lua.OP_SETTABLEKS,
		lua.OP_SETLIST, opAppend, lua.OP_MOD, lua.OP_LEN, lua.OP_CONCAT:
		return true
	}
	return false
}

// Done charges the coming instruction. The commonest are handled here, and the
// rest in a function of their own to keep this one's frame small.
func (s stepper) Done() <-chan struct{} {
	vm := s.vm
	vm.spend(1)
	f := vm.machine.currentFrame
	switch inst := f.instruction(); inst.op() {
	case lua.OP_MOVE, lua.OP_LOADK, lua.OP_LOADBOOL, lua.OP_GETUPVAL, lua.OP_GETGLOBAL,
		lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_UNM, lua.OP_NOT,
		lua.OP_JMP, lua.OP_TEST, lua.OP_TESTSET, lua.OP_FORLOOP, lua.OP_NOP:
	case lua.OP_CALL, lua.OP_TFORLOOP, lua.OP_POW:
		vm.spend(callSteps)
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		vm.setRegister(f, inst.a(), vm.index(vm.register(f, inst.b()), vm.operand(f, inst.c())))
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		vm.assign(vm.register(f, inst.a()), vm.operand(f, inst.b()), vm.operand(f, inst.c()))
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		vm.chargeComparison(vm.operand(f, inst.b()), vm.operand(f, inst.c()))
	case lua.OP_RETURN, lua.OP_TAILCALL:
		vm.spend((vm.machine.reg.top - f.localBase + int(f.fn.Proto.NumUsedRegisters)) / (2 * valuesPerStep))
		vm.chargeOpenUpvalues(1)
	default:
		vm.step(f, inst)
	}
	return nil
}

func (vm *VM) step(f *frame, inst instruction) {
	a := inst.a()
	switch inst.op() {
	case lua.OP_SELF:
		receiver := vm.register(f, inst.b())
		vm.setRegister(f, a, vm.index(receiver, vm.operand(f, inst.c())))
		vm.setRegister(f, a+1, receiver)
	case lua.OP_MOD:
		vm.setRegister(f, a, vm.arithmetic('%', vm.operand(f, inst.b()), vm.operand(f, inst.c())))
	case lua.OP_LEN:
		vm.setRegister(f, a, vm.length(vm.register(f, inst.b())))
	case lua.OP_CONCAT:
		vm.setRegister(f, a, vm.concatenate(f, inst.b(), inst.c()))
	case lua.OP_SETLIST:
		vm.setList(f, a, inst.b(), 0)
	case opAppend:
		vm.setList(f, a, 0, inst.bx())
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
	case lua.OP_MOVEN:
		vm.spend(inst.c() / valuesPerStep)
	case lua.OP_LOADNIL:
		vm.spend((inst.b() - a) / valuesPerStep)
	case lua.OP_FORPREP:
		vm.prepareLoop(f, a)
	case lua.OP_SETGLOBAL:
		if vm.frozenTables != nil {
			vm.fail("cannot assign to the global '%s' after loading; %s", f.fn.Proto.Constants[inst.bx()].String(), stateAdvice)
		}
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
