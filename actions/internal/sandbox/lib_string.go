package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var stringLibrary = []builtin{
	{"byte", (*VM).stringByte},
	{"char", (*VM).stringChar},
	{"find", (*VM).stringFind},
	{"format", func(vm *VM) int { return vm.results(lua.LString(vm.Format(1))) }},
	{"gmatch", (*VM).stringGmatch},
	{"gsub", (*VM).stringGsub},
	{"len", func(vm *VM) int { return vm.results(Int(len(vm.stringArg(1)))) }},
	{"lower", transform(func(b []byte) { shiftLetters(b, 'A', 'a') })},
	{"match", (*VM).stringMatch},
	{"rep", (*VM).stringRep},
	{"reverse", transform(slices.Reverse)},
	{"sub", (*VM).stringSub},
	{"upper", transform(func(b []byte) { shiftLetters(b, 'a', 'A') })},
}

// A text is a string being built, and paid for as it grows.
type text struct {
	vm    *VM
	bytes []byte
}

func (t *text) add(part string) {
	t.vm.spend(1)
	if size := len(t.bytes) + len(part); size > cap(t.bytes) {
		t.vm.checkStringSize(size)
		capacity := min(max(2*size, 32), MaxStringBytes)
		t.vm.Charge(1, capacity)
		t.bytes = append(make([]byte, 0, capacity), t.bytes...)
	}
	t.bytes = append(t.bytes, part...)
}

func (t *text) value() lua.LString {
	t.vm.chargeString(len(t.bytes))
	return lua.LString(t.bytes)
}

// substring shares the bytes of the string that part is cut from.
func (vm *VM) substring(part string) lua.LValue {
	vm.Charge(1, boxBytes)
	return lua.LString(part)
}

// fromStart resolves a position that may count from the end of s.
func fromStart(position int, s string) int {
	if position < 0 {
		return max(position+len(s)+1, 0)
	}
	return position
}

// span returns s from first to last, inclusive and clipped.
func span(s string, first, last int) string {
	first, last = max(fromStart(first, s), 1), min(fromStart(last, s), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func (vm *VM) stringSub() int {
	return vm.results(vm.substring(span(vm.stringArg(1), vm.intArg(2), vm.optionalInt(3, -1))))
}

func (vm *VM) stringByte() int {
	s, first := vm.stringArg(1), vm.optionalInt(2, 1)
	s = span(s, first, vm.optionalInt(3, first))
	for i := range vm.reserveResults(len(s), "string slice too long") {
		vm.L.Push(Int(int(s[i])))
	}
	return len(s)
}

func (vm *VM) stringChar() int {
	out := make([]byte, vm.L.GetTop())
	vm.chargeString(len(out))
	for i := range out {
		code := vm.intArg(i + 1)
		if code < 0 || code > 255 {
			vm.badArgument(i+1, "invalid value")
		}
		out[i] = byte(code)
	}
	return vm.results(lua.LString(out))
}

func (vm *VM) stringRep() int {
	s, count := vm.stringArg(1), max(vm.intArg(2), 0)
	vm.chargeString(int(min(int64(len(s))*int64(count), MaxStringBytes+1)))
	return vm.results(lua.LString(strings.Repeat(s, count)))
}

// transform makes a function that changes a copy of its argument's bytes.
func transform(change func([]byte)) func(*VM) int {
	return func(vm *VM) int {
		s := vm.stringArg(1)
		vm.chargeString(len(s))
		vm.spend(len(s) / bytesPerStep)
		out := []byte(s)
		change(out)
		return vm.results(lua.LString(out))
	}
}

// shiftLetters changes the case of ASCII letters only, as C's locale does.
func shiftLetters(s []byte, from, to byte) {
	for i, b := range s {
		if b-from < 26 {
			s[i] = b - from + to
		}
	}
}
