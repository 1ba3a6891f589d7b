package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua keeps every positive integer key in a table's array, however large
// the gap before it. The sandbox moves far keys to the hash part instead, and
// keeps two rules: the array does not end in nil, and the key just past its end
// is not in the hash part. So the length of the array is the table's border.
//
// The host reads what a script declares with gopher-lua's own accessors, which
// miss such keys, so wider gaps are filled while loading.
const (
	MaxGap        = 32
	maxGapLoading = 1024
)

// listIndex returns key as an integer if it could be a place in a list, else 0.
func listIndex(key lua.LValue) int {
	if number, ok := key.(lua.LNumber); ok && number >= 1 && number <= math.MaxInt32 && number == lua.LNumber(int(number)) {
		return int(number)
	}
	return 0
}

func (vm *VM) rawGet(t *table, key lua.LValue) lua.LValue {
	v, steps := t.get(key)
	vm.spend(steps)
	return v
}

func (t *table) get(key lua.LValue) (v lua.LValue, steps int) {
	if name, ok := key.(lua.LString); ok {
		v, steps = t.strdict[string(name)], len(name)/bytesPerStep+lookupSteps(t)
	} else if i := listIndex(key); i > 0 && i <= len(t.array) {
		return t.array[i-1], 0
	} else if len(t.dict) > 0 {
		v, steps = t.dict[key], 1+lookupSteps(t)
	}
	if v == nil {
		return lua.LNil, steps
	}
	return v, steps
}

// RawGet reads a table on the host's behalf, far keys included.
func RawGet(t *lua.LTable, key lua.LValue) lua.LValue {
	v, _ := tableOf(t).get(key)
	return v
}

// Places counts a table's keys, with the holes and deleted keys that lie among them.
func Places(t *lua.LTable) int { return len(tableOf(t).array) + len(tableOf(t).keys) }

// Keys lists a table's keys in the order of pairs.
func Keys(t *lua.LTable) (keys []lua.LValue) {
	for i, v := range tableOf(t).array {
		if v != lua.LNil {
			keys = append(keys, Int(i+1))
		}
	}
	for _, key := range tableOf(t).keys {
		if RawGet(t, key) != lua.LNil {
			keys = append(keys, key)
		}
	}
	return keys
}

// lookupSteps is the surcharge for a hash part too large for the caches.
func lookupSteps(t *table) int { return min(len(t.keys)>>10, 2*hashSteps) }

func (vm *VM) rawSet(t *table, key, value lua.LValue) {
	value = vm.keep(value)
	gap := MaxGap
	if vm.loading {
		gap = maxGapLoading
	}
	i := listIndex(key)
	switch {
	case i > 0 && i <= len(t.array):
		t.array[i-1] = value
		t.trim()
	case i > 0 && i-len(t.array) <= gap && value != lua.LNil && (i == len(t.array)+1 || t.dict[key] == nil):
		vm.extend(t, i)
		t.array[i-1] = value
	default:
		vm.setHashed(t, key, value)
	}
}

// keep returns v in a form that is cheap to hold on to: gopher-lua boxes
// numbers by the page, and one survivor would keep all of it.
func (vm *VM) keep(v lua.LValue) lua.LValue {
	if number, ok := v.(lua.LNumber); ok && !isSmall(float64(number)) {
		vm.spend(1)
		return box(float64(number))
	}
	return v
}

func (t *table) trim() {
	for len(t.array) > 0 && t.array[len(t.array)-1] == lua.LNil {
		t.array = t.array[:len(t.array)-1]
	}
}

// extend lengthens the array to size, and on through any keys that follow.
func (vm *VM) extend(t *table, size int) {
	for len(t.array) < size || len(t.dict) > 0 && t.dict[Int(len(t.array)+1)] != nil {
		if len(t.array) == cap(t.array) {
			capacity := max(size, 2*len(t.array), 4)
			vm.Charge(1, capacity*valueBytes+(capacity-len(t.array))*boxBytes/2)
			t.array = append(make([]lua.LValue, 0, capacity), t.array...)
		}
		vm.spend(1)
		value := lua.LNil
		if t.dict != nil {
			value = vm.takeHashed(t, Int(len(t.array)+1))
		}
		t.array = append(t.array, value)
	}
}

// takeHashed removes every trace of key from the hash part.
func (vm *VM) takeHashed(t *table, key lua.LValue) lua.LValue {
	value := vm.rawGet(t, key)
	vm.spend(2 * hashSteps)
	if place, ok := t.k2i[key]; ok {
		t.keys[place] = lua.LNil
		delete(t.k2i, key)
		delete(t.dict, key)
	}
	return value
}

func (vm *VM) setHashed(t *table, key, value lua.LValue) {
	name, isString := key.(lua.LString)
	if key == lua.LNil {
		vm.fail("table index is nil")
	}
	if number, ok := key.(lua.LNumber); ok && math.IsNaN(float64(number)) {
		vm.fail("table index is NaN")
	}
	vm.spend(hashSteps + 2*lookupSteps(t) + len(name)/bytesPerStep)
	if value == lua.LNil {
		if isString {
			delete(t.strdict, string(name))
		} else {
			delete(t.dict, key)
		}
		return
	}
	if _, known := t.k2i[key]; !known {
		key = vm.keep(key)
		vm.addKey(t, key)
	}
	if isString {
		if t.strdict == nil {
			vm.Charge(0, mapBytes)
			t.strdict = map[string]lua.LValue{}
		}
		t.strdict[string(name)] = value
		return
	}
	if t.dict == nil {
		vm.Charge(0, mapBytes)
		t.dict = map[lua.LValue]lua.LValue{}
	}
	t.dict[key] = value
}

// addKey gives key its place in the order of traversal.
func (vm *VM) addKey(t *table, key lua.LValue) {
	switch {
	case t.k2i == nil:
		vm.Charge(0, mapBytes)
		t.k2i, t.keys = map[lua.LValue]int{}, make([]lua.LValue, 0, 4)
	case len(t.keys) == smallMapKeys:
		vm.Charge(newKeySteps, smallMapKeys*keyBytes/2)
	case len(t.keys) > smallMapKeys:
		vm.Charge(newKeySteps, keyBytes)
	default:
		vm.Charge(hashSteps, valueBytes+boxBytes)
	}
	t.k2i[key] = len(t.keys)
	t.keys = append(t.keys, key)
}

// border is the table's length. Only a table that the host filled can end in nil.
func (vm *VM) border(t *table) int {
	n := len(t.array)
	for ; n > 0 && t.array[n-1] == lua.LNil; n-- {
		vm.spend(1)
	}
	return n
}

// successor returns the entry after key: the array's first, then the others in
// the order they were first set. At the end its key is lua.LNil.
func (vm *VM) successor(t *table, key lua.LValue) (lua.LValue, lua.LValue) {
	i, place := listIndex(key), 0
	if key != lua.LNil && (i == 0 || i > len(t.array)) {
		name, _ := key.(lua.LString)
		vm.spend(hashSteps + lookupSteps(t) + len(name)/bytesPerStep)
		if previous, hashed := t.k2i[key]; hashed {
			place = previous + 1
		} else if i == 0 { // an index may have been trimmed off since it was visited
			vm.fail("invalid key to 'next'")
		}
		i = len(t.array)
	}
	for ; i < len(t.array); i++ {
		if v := t.array[i]; v != lua.LNil {
			return Int(i + 1), v
		}
		if i%valuesPerStep == 0 {
			vm.spend(1)
		}
	}
	for _, key := range t.keys[place:] {
		vm.spend(1)
		if v := vm.rawGet(t, key); v != lua.LNil {
			return key, v
		}
	}
	return lua.LNil, lua.LNil
}

// RawSet stores into a table of the host's own making, within the budget.
func (vm *VM) RawSet(t *lua.LTable, key, value lua.LValue) { vm.rawSet(tableOf(t), key, value) }

// CopyTable returns a shallow copy, within the budget.
func (vm *VM) CopyTable(from *lua.LTable) *lua.LTable {
	vm.Charge(2, tableBytes)
	to := vm.L.CreateTable(0, 0)
	for key, value := from.Next(lua.LNil); key != lua.LNil; key, value = from.Next(key) {
		vm.RawSet(to, key, value)
	}
	return to
}
