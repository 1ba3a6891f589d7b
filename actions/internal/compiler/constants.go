package compiler

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	lua "github.com/yuin/gopher-lua"
)

// constants gives codes to what loading made.
type constants struct {
	strings       stringTable
	layouts       []Layout
	layoutNumbers map[Layout]int
}

// stringTable numbers strings from a first code on, so that equal strings have equal codes.
type stringTable struct {
	first  int64
	codes  map[lua.LString]int64
	values []lua.LValue
	bytes  int
}

func (t *stringTable) intern(s lua.LValue) int64 {
	code, known := t.codes[s.(lua.LString)]
	if !known {
		code = t.first + int64(len(t.values))
		t.codes[s.(lua.LString)], t.values, t.bytes = code, append(t.values, s), t.bytes+len(s.(lua.LString))
	}
	return code
}

func newStringTable(first int64) stringTable {
	return stringTable{first: first, codes: map[lua.LString]int64{}}
}

// Intern gives strings codes in a row, which makes a list of names as quick to use as their numbers.
func (p *Program) Intern(names []lua.LValue) {
	for _, name := range names {
		p.strings.intern(name)
	}
}

func wholeOf(v lua.LValue) (int64, bool) {
	n, ok := v.(lua.LNumber)
	if !ok || !(math.Abs(float64(n)) <= float64(largestWhole)) {
		return 0, false
	}
	return int64(n), lua.LNumber(int64(n)) == n
}

// simpleCode returns the code of anything but a string or an object.
func simpleCode(v lua.LValue, floats bool) (code int64, k kind, ok bool) {
	switch number, isNumber := v.(lua.LNumber); {
	case isNumber && floats:
		return int64(math.Float64bits(float64(number) + 0)), kindFloat, true
	case isNumber:
		code, ok = wholeOf(v)
		return code, kindWhole, ok
	case v == lua.LTrue:
		return trueCode, kindBool, true
	case v == lua.LFalse:
		return falseCode, kindBool, true
	}
	return nilCode, kindNil, v == lua.LNil
}

// encode returns the codes of some constants, and their type. A Go nil becomes failedCode.
func (c *Unit) encode(values []lua.LValue) ([]int64, Type) {
	floats := slices.ContainsFunc(values, func(v lua.LValue) bool {
		_, whole := wholeOf(v)
		return !whole && v != nil && v.Type() == lua.LTNumber
	})
	codes := make([]int64, len(values))
	var parts Type
	for i, v := range values {
		if codes[i] = failedCode; v == nil {
			continue
		}
		one := c.partOf(v, floats)
		codes[i] = one.lo
		j := slices.IndexFunc(parts, func(p part) bool { return p.family() == one.family() })
		if j < 0 {
			j, parts = len(parts), append(parts, one)
		}
		p := &parts[j]
		p.lo, p.hi, p.longest = min(p.lo, one.lo), max(p.hi, one.lo), max(p.longest, one.longest)
		if one.kind == kindObject || one.kind == kindString {
			p.members = append(p.members, one.lo)
		}
	}
	var t Type
	for _, p := range parts {
		slices.Sort(p.members)
		if p.members = slices.Compact(p.members); p.kind == kindFloat {
			p = anyFloat
		}
		t = c.join(t, Type{p})
	}
	return codes, t
}

func (c *Unit) partOf(v lua.LValue, floats bool) part {
	code, k, simple := simpleCode(v, floats)
	if simple {
		return part{kind: k, lo: code, hi: code}
	}
	if s, ok := v.(lua.LString); ok {
		code = c.program.strings.intern(v)
		return part{kind: kindString, lo: code, hi: code, longest: len(s)}
	}
	if userdata, ok := v.(*lua.LUserData); ok {
		if layout, offset := c.program.Locate(userdata); layout != nil {
			code = c.placeCode(layout) + int64(offset)
			return part{kind: kindPlace, lo: code, hi: code}
		}
	}
	number, frozen := c.program.vm.FrozenNumber(v)
	if !frozen {
		c.Refuse("a library call makes a %s", v.Type())
	}
	code = objectTag + int64(number)
	return part{kind: kindObject, lo: code, hi: code}
}

// decode returns the constant that a code of some type stands for in a sandbox.
func (p *Program) decode(vm *sandbox.VM, code int64, t Type) lua.LValue {
	switch {
	case code <= lastNumber && t.has(kindFloat):
		return lua.LNumber(math.Float64frombits(uint64(code)))
	case code <= lastNumber:
		return sandbox.Int(int(code))
	case code < stringTag:
		return vm.Frozen()[code-objectTag]
	case code < failedCode:
		return p.strings.values[code-stringTag]
	case code == nilCode:
		return lua.LNil
	}
	return lua.LBool(code == trueCode)
}

// members returns the objects or strings of a part.
func (c *Unit) members(p part) []lua.LValue {
	c.work(len(p.members) / 16)
	values := make([]lua.LValue, len(p.members))
	for i, code := range p.members {
		values[i] = c.program.decode(c.program.vm, code, nil)
	}
	return values
}
