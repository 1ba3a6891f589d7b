package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// results pushes a builtin's results and returns their number.
func (vm *VM) results(values ...lua.LValue) int {
	for _, v := range values {
		vm.L.Push(v)
	}
	return len(values)
}

// badArgument blames argument n of the running Go function, which it names as
// its caller did.
func (vm *VM) badArgument(n int, reason string) {
	kind, name, _ := strings.Cut(vm.operandName(-1), " ")
	if name == "" {
		name = "'?'"
	}
	if kind == "method" && n > 1 {
		n--
	}
	vm.fail("bad argument #%d to %s (%s)", n, name, reason)
}

func (vm *VM) wrongType(n int, wanted string) {
	got := "no value"
	if n <= vm.L.GetTop() {
		got = vm.L.Get(n).Type().String()
	}
	vm.badArgument(n, wanted+" expected, got "+got)
}

func (vm *VM) anyArg(n int) lua.LValue {
	if n > vm.L.GetTop() {
		vm.badArgument(n, "value expected")
	}
	return vm.L.Get(n)
}

// tableArg takes the first argument.
func (vm *VM) tableArg() *lua.LTable {
	t, ok := vm.L.Get(1).(*lua.LTable)
	if !ok {
		if host, ok := hostOf(vm.L.Get(1)).(interface{ NotATable() string }); ok {
			vm.fail("%s", host.NotATable())
		}
		vm.wrongType(1, "table")
	}
	return t
}

func (vm *VM) stringArg(n int) string {
	text, ok := vm.toText(vm.L.Get(n))
	if !ok {
		vm.wrongType(n, "string")
	}
	return text
}

func (vm *VM) numberArg(n int) float64 {
	x, ok := vm.toNumber(vm.L.Get(n))
	if !ok {
		vm.wrongType(n, "number")
	}
	return x
}

// intArg truncates its argument, into a range where a sum of two cannot
// overflow on any processor.
func (vm *VM) intArg(n int) int {
	const limit = 1<<30 - 1
	x := vm.numberArg(n)
	if math.IsNaN(x) {
		return 0
	}
	return int(max(-limit, min(x, limit)))
}

func (vm *VM) optionalInt(n, otherwise int) int {
	if vm.L.Get(n) == lua.LNil {
		return otherwise
	}
	return vm.intArg(n)
}

// A list is a table or a host Sequence, for reading.
type list struct {
	table    *table
	sequence Sequence
	length   int
}

// listArg takes the first argument.
func (vm *VM) listArg() list {
	if sequence, ok := hostOf(vm.L.Get(1)).(Sequence); ok {
		return list{sequence: sequence, length: sequence.Len()}
	}
	t := tableOf(vm.tableArg())
	return list{table: t, length: vm.border(t)}
}

func (vm *VM) item(l list, i int) lua.LValue {
	switch {
	case l.table != nil:
		return vm.rawGet(l.table, Int(i))
	case i >= 1 && i <= l.length:
		return l.sequence.Item(i)
	}
	return lua.LNil
}
