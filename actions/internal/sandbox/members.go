package sandbox

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// members remembers the objects and methods that Indexers have given for constant names, which is
// most of what hooks read. It compares addresses, so a hit reads none of the name.
type members [1024]member

type member struct {
	object      *lua.LUserData
	name, value lua.LValue
}

// member is index for a key that is a constant string.
func (vm *VM) member(object, name lua.LValue) lua.LValue {
	userdata, ok := object.(*lua.LUserData)
	if !ok {
		return vm.index(object, name)
	}
	const scatter = 0x9e3779b1
	slot := &vm.members[uint32(uintptr(unsafe.Pointer(userdata))*3+addressOf(name))*scatter>>22]
	if slot.object == userdata && addressOf(slot.name) == addressOf(name) {
		vm.spend(1) // as index does, so that the budget does not depend on earlier runs
		return slot.value
	}
	value := vm.index(object, name)
	switch value.(type) {
	case *lua.LUserData, *lua.LFunction:
		if _, ok := userdata.Value.(Indexer); ok {
			*slot = member{userdata, name, value}
		}
	}
	return value
}

// addressOf returns the address of the string that an interface holds.
func addressOf(name lua.LValue) uintptr { return (*[2]uintptr)(unsafe.Pointer(&name))[1] }
