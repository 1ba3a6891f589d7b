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
	pending := slices.AppendSeq(slices.Clone(roots), maps.Values(vm.modules))
	pending = append(pending, vm.L.G.Global, vm.L.GetMetatable(lua.LString("")))
	seen := map[lua.LValue]bool{}
	visit := func(v lua.LValue) {
		switch v.(type) {
		case *lua.LTable, *lua.LFunction, *lua.LUserData:
			if !seen[v] {
				seen[v] = true
				pending = append(pending, v)
			}
		}
	}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch v := v.(type) {
		case *lua.LTable:
			vm.frozenTables[v] = true
			visit(v.Metatable)
			v.ForEach(func(key, value lua.LValue) { visit(key); visit(value) })
		case *lua.LFunction:
			for _, upvalue := range v.Upvalues {
				vm.frozenUpvalues[upvalue] = true
				visit(upvalue.Value())
			}
		case *lua.LUserData:
			visit(v.Metatable)
		}
	}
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
