package sandbox

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// The types in this file repeat the layout of gopher-lua's own, whose fields
// are private. Its public API cannot tell what an instruction is about to cost,
// nor unwind an error in bounded time. TestInternalsMatchGopherLua compares
// them field by field, so an upgrade that moves one fails there.

// machine is the start of lua.LState.
type machine struct {
	_            *lua.Global
	_            *lua.LState
	_            *lua.LTable
	_            func(*lua.LState)
	_            bool
	_            lua.Options
	_            int32
	reg          *registers
	stack        callStackInterface
	_            unsafe.Pointer
	currentFrame *frame
	_            bool
	uvcache      *upvalue // the open upvalues, by rising index
	hasErrorFunc bool     // keeps RaiseError from closing the upvalues of frames that survive
}

type callStackInterface struct {
	_ unsafe.Pointer
	*callStack
}

type callStack struct {
	_  []frame
	sp int
}

type registers struct {
	array []lua.LValue
	top   int
}

type frame struct {
	_         int
	fn        *lua.LFunction
	parent    *frame
	pc        int // of the next instruction
	_         int
	localBase int
	_         int
	nArgs     int
	_         int
	_         int
}

type upvalue struct {
	next  *upvalue
	_     *registers
	index int
}

type table struct {
	metatable lua.LValue
	array     []lua.LValue
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue       // all that dict and strdict have held, oldest first
	k2i       map[lua.LValue]int // index into keys
}

func machineOf(l *lua.LState) *machine { return (*machine)(unsafe.Pointer(l)) }
func tableOf(t *lua.LTable) *table     { return (*table)(unsafe.Pointer(t)) }
func (u *upvalue) close()              { (*lua.Upvalue)(unsafe.Pointer(u)).Close() }
