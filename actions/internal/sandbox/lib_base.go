package sandbox

import (
	"io"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var baseLibrary = []builtin{
	{"assert", (*VM).assert},
	{"error", (*VM).raise},
	{"getmetatable", (*VM).getmetatable},
	{"ipairs", (*VM).ipairs},
	{"next", (*VM).next},
	{"pairs", (*VM).pairs},
	{"print", (*VM).print},
	{"rawequal", (*VM).rawequal},
	{"rawget", func(vm *VM) int { return vm.results(vm.rawGet(tableOf(vm.tableArg()), vm.anyArg(2))) }},
	{"rawset", (*VM).rawset},
	{"require", (*VM).require},
	{"select", (*VM).selectArguments},
	{"setmetatable", (*VM).setmetatable},
	{"tonumber", (*VM).tonumber},
	{"tostring", (*VM).tostring},
	{"type", func(vm *VM) int { return vm.results(typeNames[vm.anyArg(1).Type()]) }},
	{"unpack", (*VM).unpack},
}

var typeNames = func() (names [lua.LTChannel + 1]lua.LValue) {
	for t := range names {
		names[t] = lua.LString(lua.LValueType(t).String())
	}
	return names
}()

// iterators are the functions that pairs and ipairs return.
type iterators struct{ next, item, hostItem lua.LValue }

func (vm *VM) assert() int {
	if lua.LVAsBool(vm.anyArg(1)) {
		return vm.L.GetTop()
	}
	message := "assertion failed!"
	if v := vm.L.Get(2); v != lua.LNil {
		message = vm.display(v)
	}
	panic(raised(vm.machine.currentFrame, message))
}

// raise is the script's error. Level 2 blames the caller, and so on outwards.
func (vm *VM) raise() int {
	f := vm.machine.currentFrame.inLua()
	for level := vm.optionalInt(2, 1); level > 1 && f != nil && f.parent.inLua() != nil; level-- {
		f = f.parent.inLua()
	}
	panic(raised(f, vm.display(vm.L.Get(1))))
}

func raised(f *frame, message string) *Error {
	err := newError(f, message)
	err.Raised = true
	return err
}

// getmetatable shows only those of tables: the others are shared or the host's.
func (vm *VM) getmetatable() int {
	if t, ok := vm.anyArg(1).(*lua.LTable); ok {
		return vm.results(vm.L.GetMetatable(t))
	}
	return vm.results(lua.LNil)
}

func (vm *VM) setmetatable() int {
	t, metatable := vm.tableArg(), vm.L.Get(2)
	if vm.L.GetTop() < 2 || metatable != lua.LNil && metatable.Type() != lua.LTTable {
		vm.badArgument(2, "nil or table expected")
	}
	if vm.metamethod(t, "__metatable") != lua.LNil {
		vm.fail("cannot change a protected metatable")
	}
	vm.writable(t).metatable = metatable
	return vm.results(t)
}

func (vm *VM) rawequal() int {
	a, b := vm.anyArg(1), vm.anyArg(2)
	vm.chargeComparison(a, b)
	return vm.results(lua.LBool(a == b))
}

func (vm *VM) rawset() int {
	t := vm.tableArg()
	vm.rawSet(vm.writable(t), vm.anyArg(2), vm.anyArg(3))
	return vm.results(t)
}

func (vm *VM) ipairs() int {
	iterator := vm.iterators.item
	if vm.listArg().sequence != nil {
		iterator = vm.iterators.hostItem
	}
	return vm.results(iterator, vm.L.Get(1), Int(0))
}

func (vm *VM) nextItem() int {
	i := Int(vm.intArg(2) + 1)
	if v := vm.rawGet(tableOf(vm.tableArg()), i); v != lua.LNil {
		return vm.results(i, v)
	}
	return 0
}

func (vm *VM) nextHostItem() int {
	i := vm.intArg(2) + 1
	if v := vm.item(vm.listArg(), i); v != lua.LNil {
		return vm.results(Int(i), v)
	}
	return 0
}

func (vm *VM) pairs() int {
	v := vm.L.Get(1)
	if _, ok := hostOf(v).(Sequence); ok {
		return vm.ipairs()
	}
	if _, ok := hostOf(v).(Record); !ok {
		vm.tableArg()
	}
	return vm.results(vm.iterators.next, v, lua.LNil)
}

func (vm *VM) next() int {
	var key, value lua.LValue
	if record, ok := hostOf(vm.L.Get(1)).(Record); ok {
		key, value = vm.nextField(record, vm.L.Get(2))
	} else {
		key, value = vm.successor(tableOf(vm.tableArg()), vm.L.Get(2))
	}
	if key == lua.LNil {
		return vm.results(key)
	}
	return vm.results(key, value)
}

func (vm *VM) nextField(record Record, previous lua.LValue) (key, value lua.LValue) {
	keys := record.Keys()
	vm.spend(callSteps + len(keys)/valuesPerStep)
	found := previous == lua.LNil
	for _, name := range keys {
		if found {
			return lua.LString(name), record.Field(name)
		}
		found = previous == lua.LString(name)
	}
	if !found {
		vm.fail("invalid key to 'next'")
	}
	return lua.LNil, lua.LNil
}

// printSteps pays for a write to the operating system.
const printSteps = 400

func (vm *VM) print() int {
	parts := make([]string, vm.L.GetTop())
	vm.spend(printSteps)
	for i := range parts {
		parts[i] = vm.display(vm.L.Get(i + 1))
		if vm.budget.printable -= len(parts[i]) + 1; vm.budget.printable < 0 {
			vm.fail("the script prints too much (the limit is %d MB)", MaxPrintBytes>>20)
		}
		vm.spend(len(parts[i]))
	}
	if vm.config.Print != nil {
		// A closed terminal must not change the course of a game.
		_, _ = io.WriteString(vm.config.Print, visible(strings.Join(parts, "\t"))+"\n")
	}
	return 0
}

func (vm *VM) selectArguments() int {
	count := vm.L.GetTop() - 1
	if vm.L.Get(1) == lua.LString("#") {
		return vm.results(Int(count))
	}
	n := vm.intArg(1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		vm.badArgument(1, "index out of range")
	}
	return max(count-n+1, 0)
}

func (vm *VM) tonumber() int {
	base := vm.optionalInt(2, 10)
	if base == 10 {
		if x, ok := vm.toNumber(vm.anyArg(1)); ok {
			return vm.results(box(x))
		}
		return vm.results(lua.LNil)
	}
	text := vm.stringArg(1)
	if base < 2 || base > 36 {
		vm.badArgument(2, "base out of range")
	}
	vm.spend(conversionSteps + len(text))
	text = strings.ToLower(strings.Trim(text, spaces))
	if base == 16 {
		text = strings.TrimPrefix(text, "0x")
	}
	n, err := strconv.ParseUint(strings.TrimPrefix(text, "+"), base, 64)
	if err != nil {
		return vm.results(lua.LNil)
	}
	return vm.results(box(float64(n)))
}

func (vm *VM) tostring() int {
	if v := vm.anyArg(1); v.Type() == lua.LTString {
		return vm.results(v)
	}
	text := vm.display(vm.L.Get(1))
	vm.Charge(1, 2*boxBytes)
	return vm.results(lua.LString(text))
}

func (vm *VM) unpack() int {
	l := vm.listArg()
	first, last := vm.optionalInt(2, 1), vm.optionalInt(3, l.length)
	count := vm.reserveResults(last-first+1, "too many results to unpack")
	for i := range count {
		vm.L.Push(vm.item(l, first+i))
	}
	return count
}

// reserveResults pays for count results, of which there may be none.
func (vm *VM) reserveResults(count int, refusal string) int {
	if count > MaxValues {
		vm.fail("%s", refusal)
	}
	count = max(count, 0)
	vm.chargeValues(count)
	vm.spend(count)
	return count
}
