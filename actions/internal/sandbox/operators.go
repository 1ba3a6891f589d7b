package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const maxMetatableChain = 100

// metamethod returns v's handler for event, or lua.LNil.
func (vm *VM) metamethod(v lua.LValue, event string) lua.LValue {
	var metatable lua.LValue
	switch v := v.(type) {
	case *lua.LUserData:
		metatable = v.Metatable
	case *lua.LTable:
		metatable = v.Metatable
	default:
		metatable = vm.L.GetMetatable(v)
	}
	if t, ok := metatable.(*lua.LTable); ok {
		return t.RawGetString(event)
	}
	return lua.LNil
}

// index is object[key].
func (vm *VM) index(object, key lua.LValue) lua.LValue {
	for range maxMetatableChain {
		t, isTable := object.(*lua.LTable)
		if isTable {
			if v := vm.rawGet(tableOf(t), key); v != lua.LNil || t.Metatable == lua.LNil {
				return v
			}
		} else if host, ok := hostOf(object).(Indexer); ok {
			vm.spend(1)
			return host.Index(vm.L, key)
		}
		handler := vm.metamethod(object, "__index")
		if _, ok := handler.(*lua.LFunction); ok {
			return vm.callOne(handler, object, key)
		}
		if handler == lua.LNil {
			if !isTable {
				vm.failOperand("index", 0, object)
			}
			return lua.LNil
		}
		vm.spend(1)
		object = handler
	}
	vm.fail("loop in gettable")
	return nil
}

// assign is object[key] = value.
func (vm *VM) assign(object, key, value lua.LValue) {
	for range maxMetatableChain {
		if host, ok := hostOf(object).(Object); ok {
			vm.spend(1)
			host.Store(vm.L, key, value)
			return
		}
		t, isTable := object.(*lua.LTable)
		handler := lua.LNil
		if !isTable || t.Metatable != lua.LNil && vm.rawGet(tableOf(t), key) == lua.LNil {
			handler = vm.metamethod(object, "__newindex")
		}
		if _, ok := handler.(*lua.LFunction); ok {
			vm.callOne(handler, object, key, value)
			return
		}
		if handler == lua.LNil {
			if !isTable {
				vm.failOperand("index", 0, object)
			}
			vm.rawSet(vm.writable(t), key, value)
			return
		}
		vm.spend(1)
		object = handler
	}
	vm.fail("loop in settable")
}

// length is #v. As in Lua 5.1, a table's __len is ignored.
func (vm *VM) length(v lua.LValue) lua.LValue {
	switch v := v.(type) {
	case *lua.LTable:
		return Int(vm.border(tableOf(v)))
	case lua.LString:
		return Int(len(v))
	}
	if handler := vm.metamethod(v, "__len"); handler != lua.LNil {
		return vm.callOne(handler, v)
	}
	sequence, ok := hostOf(v).(Sequence)
	if !ok {
		vm.failOperand("get length of", 0, v)
	}
	return Int(sequence.Len())
}

// hostOf returns a userdata's Value, or nil.
func hostOf(v lua.LValue) any {
	if userdata, ok := v.(*lua.LUserData); ok {
		return userdata.Value
	}
	return nil
}

// binaryHandler returns the first operand's handler for event, else the
// second's. Those of strings exist only to bring gopher-lua to arithmetic.
func (vm *VM) binaryHandler(event string, a, b lua.LValue) lua.LValue {
	for _, operand := range [...]lua.LValue{a, b} {
		if handler := vm.metamethod(operand, event); handler != lua.LNil && operand.Type() != lua.LTString {
			return handler
		}
	}
	return lua.LNil
}

var arithmeticEvents = map[byte]string{'+': "__add", '-': "__sub", '*': "__mul", '/': "__div", '%': "__mod", '^': "__pow"}

func (vm *VM) arithmetic(operator byte, a, b lua.LValue) lua.LValue {
	x, xIsNumber := vm.toNumber(a)
	y, yIsNumber := vm.toNumber(b)
	if xIsNumber && yIsNumber {
		return box(Calculate(operator, x, y))
	}
	handler := vm.binaryHandler(arithmeticEvents[operator], a, b)
	if handler == lua.LNil {
		if xIsNumber {
			vm.failOperand(doArithmetic, 1, b)
		}
		vm.failOperand(doArithmetic, 0, a)
	}
	return vm.callOne(handler, a, b)
}

// Calculate is an arithmetic operator on numbers.
func Calculate(operator byte, a, b float64) float64 {
	switch operator {
	case '+':
		return a + b
	case '-':
		return a - b
	case '*':
		return a * b
	case '/':
		return a / b
	case '%':
		return a - float64(math.Floor(a/b)*b) // the conversion forbids a fused multiply-add
	}
	return math.Pow(a, b)
}

// concatenate joins the registers from first to last, right to left.
func (vm *VM) concatenate(f *frame, first, last int) lua.LValue {
	for last > first {
		start := last + 1
		for start > first && lua.LVCanConvToString(vm.register(f, start-1)) {
			start--
		}
		if start < last {
			vm.setRegister(f, start, vm.join(vm.machine.reg.array[f.localBase+start:f.localBase+last+1]))
			last = start
			continue
		}
		a, b := vm.register(f, last-1), vm.register(f, last)
		handler := vm.binaryHandler("__concat", a, b)
		if handler == lua.LNil {
			if lua.LVCanConvToString(a) {
				vm.failOperand("concatenate", last-first, b)
			}
			vm.failOperand("concatenate", last-first-1, a)
		}
		last--
		vm.setRegister(f, last, vm.callOne(handler, a, b))
	}
	return vm.register(f, first)
}

// join concatenates strings and numbers.
func (vm *VM) join(values []lua.LValue) lua.LValue {
	parts := make([]string, 0, 8)
	size := 0
	for _, v := range values {
		vm.spend(1)
		part, _ := vm.toText(v)
		size += len(part)
		vm.checkStringSize(size)
		parts = append(parts, part)
	}
	vm.chargeString(size)
	return lua.LString(strings.Join(parts, ""))
}
