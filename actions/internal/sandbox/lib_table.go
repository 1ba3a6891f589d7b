package sandbox

import (
	"github.com/turnrun/turnrun/internal/kernel"
	lua "github.com/yuin/gopher-lua"
)

var tableLibrary = []builtin{
	{"concat", (*VM).tableConcat},
	{"getn", func(vm *VM) int { return vm.results(Int(vm.listArg().length)) }},
	{"insert", (*VM).tableInsert},
	{"maxn", (*VM).tableMaxn},
	{"remove", (*VM).tableRemove},
	{"sort", (*VM).tableSort},
}

func (vm *VM) tableConcat() int {
	l, separator := vm.listArg(), ""
	if vm.L.Get(2) != lua.LNil {
		separator = vm.stringArg(2)
	}
	out := text{vm: vm}
	for i, last := vm.optionalInt(3, 1), vm.optionalInt(4, l.length); i <= last; i++ {
		v := vm.item(l, i)
		part, ok := vm.toText(v)
		if !ok {
			vm.fail("invalid value (%s) at index %d in table for 'concat'", v.Type(), i)
		}
		out.add(part)
		if i < last {
			out.add(separator)
		}
	}
	return vm.results(out.value())
}

func (vm *VM) tableInsert() int {
	t := vm.writable(vm.tableArg())
	end := vm.border(t) + 1
	place := end
	switch vm.L.GetTop() {
	case 2:
	case 3:
		place = vm.intArg(2)
	default:
		vm.fail("wrong number of arguments to 'insert'")
	}
	if place >= 1 && place < end {
		vm.extend(t, end)
		vm.spend((end - place) / valuesPerStep / 2)
		copy(t.array[place:end], t.array[place-1:])
	}
	for i := end; place < 1 && i > place; i-- {
		vm.spend(1)
		vm.rawSet(t, Int(i), vm.rawGet(t, Int(i-1)))
	}
	vm.rawSet(t, Int(place), vm.L.Get(-1))
	return 0
}

func (vm *VM) tableRemove() int {
	t := vm.writable(vm.tableArg())
	last := vm.border(t)
	place := vm.optionalInt(2, last)
	if place < 1 || place > last {
		return 0
	}
	removed := t.array[place-1]
	vm.spend((last - place) / valuesPerStep / 2)
	copy(t.array[place-1:], t.array[place:last])
	t.array[last-1] = lua.LNil
	t.trim()
	return vm.results(removed)
}

func (vm *VM) tableMaxn() int {
	t := tableOf(vm.tableArg())
	largest := lua.LNumber(vm.border(t))
	for _, key := range t.keys {
		vm.spend(1)
		if number, ok := key.(lua.LNumber); ok && number > largest && vm.rawGet(t, key) != lua.LNil {
			largest = number
		}
	}
	return vm.results(box(float64(largest)))
}

func (vm *VM) tableSort() int {
	s := sorter{vm, vm.writable(vm.tableArg()), vm.L.Get(2)}
	if s.order != lua.LNil && s.order.Type() != lua.LTFunction {
		vm.wrongType(2, "function")
	}
	var pending [kernel.SortScratch]int64
	if !kernel.Sort(vm.border(s.table), pending[:], s.less, s.swap) {
		vm.fail("invalid order function for sorting")
	}
	return 0
}

// A sorter goes through the table each time, because the order function may change it.
type sorter struct {
	vm    *VM
	table *table
	order lua.LValue
}

func (s sorter) at(i int) lua.LValue {
	if i < 1 || i > len(s.table.array) {
		return lua.LNil
	}
	return s.table.array[i-1]
}

func (s sorter) swap(i, j int) {
	if max(i, j) > len(s.table.array) || min(i, j) < 1 {
		s.vm.fail("invalid order function for sorting")
	}
	s.table.array[i-1], s.table.array[j-1] = s.at(j), s.at(i)
}

func (s sorter) less(i, j int) bool {
	a, b := s.at(i), s.at(j)
	s.vm.spend(1)
	if s.order != lua.LNil {
		return lua.LVAsBool(s.vm.callOne(s.order, a, b))
	}
	s.vm.chargeComparison(a, b)
	return s.vm.L.LessThan(a, b)
}
