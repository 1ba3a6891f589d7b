// Package abi is the agreement between rules that have been compiled and the interpreter, which
// joins them with a game's flow into one piece of machine code.
package abi

import (
	"math/bits"

	"github.com/turnrun/turnrun/internal/native"
)

// Runtime is an interpreter.Runtime whose rules may have been compiled.
type Runtime interface {
	// Hasten follows Begin, and allows compiled code for this call on a match. Such code may fail
	// where the script would not, and has no messages.
	Hasten()
	// Retry reports whether a failure may be due to that. If so, the call is undone and made again.
	Retry() bool
	// CompiledRules returns nil unless all that play needs is machine code.
	CompiledRules() *Rules
}

// Rules are a game's hooks as code. Each takes the current seat first, and may be nil where the
// rules have no such hook.
type Rules struct {
	Memory *native.Memory
	State  native.Slice
	// Fuel is what the hooks of one step may spend.
	Fuel int

	Setup *Hook
	// Score gives a float's bits.
	Score *Hook
	// Tests give 0 or 1.
	Tests []*Hook
	// Seats give the length of what they have put in SeatList.
	Seats    []*Hook
	SeatList native.Slice
	Actions  []Action
	// Offered is a word in which Moves hooks gather their result.
	Offered native.Slice

	// Hooks call these, and whoever runs hooks may put other code in their place. Draw takes a
	// number of sides and whether it is for a roll, Heard gives 1 if messages are kept, and
	// NoteSecret takes an owner.
	Draw, Heard, NoteSecret *native.Func
	// Scope holds the seat of the enclosing turn, the current seat, and then the outer ones.
	Scope native.Slice

	// Instantiate makes an instance of a module of the hooks. It borrows a runtime only if a hook
	// calls the library, and tidy must be called between its calls.
	Instantiate func(module *native.Module, borrow func() any) (instance *native.Instance, tidy func(), err error)
}

// Hook is one function of the rules.
type Hook struct {
	*native.Func
	// Number counts the hooks before it.
	Number int
	// Scope is how much of [Rules.Scope] it reads.
	Scope int
}

// Action is an action's hooks. Apply takes the arguments after the seat.
type Action struct {
	// Moves gives a mask with a bit for each move's key if the keys are few. Otherwise it gives
	// the number of keys that it has put in List, in order.
	Moves, Apply *Hook
	Keys         Keys
	List         native.Slice
}

// Keys packs the arguments of a move into one number, so that moves and keys are in the same order.
type Keys []Field

// Field is where one argument lies in a key.
type Field struct {
	Min, Max     int64
	Shift, Width int
}

// Add appends an argument.
func (k Keys) Add(lowest, highest int32) Keys {
	field := Field{Min: int64(lowest), Max: int64(highest), Width: bits.Len64(uint64(int64(highest) - int64(lowest)))}
	for i := range k {
		k[i].Shift += field.Width
	}
	return append(k, field)
}

// Width returns the number of bits in a key.
func (k Keys) Width() int {
	if len(k) == 0 {
		return 0
	}
	return k[0].Shift + k[0].Width
}

// Few reports whether a mask can hold the keys.
func (k Keys) Few() bool { return k.Width() <= 6 }

// Last returns the greatest key.
func (k Keys) Last() (key int64) {
	for _, f := range k {
		key += (f.Max - f.Min) << f.Shift
	}
	return key
}
