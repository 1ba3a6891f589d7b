package sandbox

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Freeze makes read-only the globals, the modules, roots and every table and
// upvalue that they lead to. It does not bind the host, and may be repeated.
func (vm *VM) Freeze(roots ...lua.LValue) {
	if vm.frozenTables == nil {
		vm.frozenTables, vm.frozenUpvalues = map[*lua.LTable]bool{}, map[*lua.Upvalue]bool{}
	}
	var found []lua.LValue
	seen := map[lua.LValue]int{}
	visit := func(values ...lua.LValue) {
		for _, v := range values {
			switch v.(type) {
			case *lua.LTable, *lua.LFunction, *lua.LUserData:
				if _, known := seen[v]; !known {
					seen[v] = len(found)
					found = append(found, v)
				}
			}
		}
	}
	visit(roots...)
	for _, name := range slices.Sorted(maps.Keys(vm.modules)) {
		visit(vm.modules[name])
	}
	visit(vm.L.G.Global, vm.L.GetMetatable(lua.LString("")), vm.iterators.next, vm.iterators.item, vm.iterators.hostItem)
	for i := 0; i < len(found); i++ {
		switch v := found[i].(type) {
		case *lua.LTable:
			vm.frozenTables[v] = true
			visit(v.Metatable)
			visit(tableOf(v).array...)
			for _, key := range tableOf(v).keys {
				visit(key, RawGet(v, key))
			}
		case *lua.LFunction:
			for _, upvalue := range v.Upvalues {
				vm.frozenUpvalues[upvalue] = true
				visit(upvalue.Value())
			}
		case *lua.LUserData:
			visit(v.Metatable)
		}
	}
	vm.frozen, vm.frozenNumbers = found, seen
}

// Frozen lists the tables, functions and userdata that the last Freeze came to, breadth first.
// VMs that have loaded alike list them in the same order.
func (vm *VM) Frozen() []lua.LValue { return vm.frozen }

// FrozenNumber returns a value's place in that list.
func (vm *VM) FrozenNumber(v lua.LValue) (number int, frozen bool) {
	number, frozen = vm.frozenNumbers[v]
	return number, frozen
}

// writable returns t for changing, unless it is frozen.
func (vm *VM) writable(t *lua.LTable) *table {
	if vm.frozenTables[t] {
		subject := "a table that"
		if name := vm.operandName(0); name != "" && !vm.machine.currentFrame.fn.IsG {
			subject = name + ", a table that"
		}
		vm.fail("cannot change %s was made while the script loaded; %s", subject, stateAdvice)
	}
	return tableOf(t)
}
