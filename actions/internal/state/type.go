// Package state gives scripts their declared state: the types that describe it, its layout in a
// flat slice of cells, the Lua objects that read and write those cells, and each viewer's view.
//
// Every type has a fixed size, so every place in the state has an offset that follows from the
// declarations and the indices alone.
package state

import (
	"math"

	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

type kind uint8

// Scalars take one cell each; the kinds from kindArray on contain other types.
const (
	kindNumber kind = iota
	kindBool
	kindEnum
	kindDigits
	kindArray
	kindPerSeat
	kindGrid
	kindList
	kindRecord
)

// nothing is the cell of an optional scalar that holds nil.
const nothing = math.MinInt32

// maxDepth bounds how deeply types contain each other.
const maxDepth = 32

// Type describes a place in the state, or an argument. Types are immutable.
type Type struct {
	kind kind
	// size is the number of cells. A list's first cell is its length.
	size, depth int
	// containers counts the containers within, each of which a script may hold an object for.
	containers      int
	hidden, private bool
	// needsSeat says that it holds something private, with no per_seat around that yet.
	needsSeat bool

	param    interpreter.Param
	initial  int32
	optional bool
	// isSeat gives a number its seat's colour, and marks stand in for it on a board.
	isSeat bool
	marks  []string
	enum   *enumeration

	item *Type
	// length is an array's length, or a list's capacity.
	length   int
	geometry *geometry
	// contents are the cells that a deck starts with.
	contents []int32

	fields     []field
	fieldIndex map[string]int
}

type field struct {
	name   string
	typ    *Type
	offset int
}

type enumeration struct {
	names  []string
	values []lua.LValue
	index  map[string]int32
	// suits and ranks are set for cards, which run through the ranks suit by suit.
	suits, ranks []lua.LValue
}

func (t *Type) isScalar() bool { return t.kind < kindArray }

// IsNumber reports whether the values are whole numbers.
func (t *Type) IsNumber() bool { return t.kind == kindNumber }

func (t *Type) objects() int {
	if t.isScalar() {
		return 0
	}
	return 1 + t.containers
}

// Param returns the type as an argument's, and whether it can be one.
func (t *Type) Param() (interpreter.Param, bool) {
	return t.param, t.isScalar() && !t.optional && !t.hidden && !t.private
}

// itemOffset returns where item i, from 0, lies within an array or list.
func (t *Type) itemOffset(i int) int {
	if t.kind == kindList {
		return 1 + i*t.item.size
	}
	return i * t.item.size
}

// reset gives cells the type's starting value.
func (t *Type) reset(cells []int32) {
	switch {
	case t.isScalar():
		cells[0] = t.initial
	case t.kind == kindRecord:
		for _, f := range t.fields {
			f.typ.reset(cells[f.offset:])
		}
	default:
		for i := range t.length {
			t.item.reset(cells[t.itemOffset(i):])
		}
		if t.kind == kindList {
			cells[0] = int32(copy(cells[1:], t.contents))
		}
	}
}

func newRecord() *Type { return &Type{kind: kindRecord, fieldIndex: map[string]int{}} }

func (t *Type) addField(name string, typ *Type) {
	t.fieldIndex[name] = len(t.fields)
	t.fields = append(t.fields, field{name, typ, t.size})
	t.containers += typ.objects()
	t.size, t.depth, t.needsSeat = t.size+typ.size, max(t.depth, typ.depth+1), t.needsSeat || typ.needsSeat
}

func (t *Type) fieldNames() []string {
	names := make([]string, len(t.fields))
	for i, f := range t.fields {
		names[i] = f.name
	}
	return names
}
