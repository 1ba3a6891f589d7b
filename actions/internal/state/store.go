package state

import (
	"fmt"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// Store is the state that one Lua machine's script declares.
type Store struct {
	// Context is the running hook's. It is nil while the script loads.
	Context *interpreter.Context
	// Players is the number of seats. It must not change once Sized is set.
	Players int
	// Sized says that some type has taken its size from Players.
	Sized bool
	// Private says that some place belongs to one seat.
	Private bool
	// Initial is the state before setup.
	Initial []int32
	// Offer adds a move for each value of a type, for the helpers that list moves of one argument.
	Offer func(t *Type, values []int32)

	vm *sandbox.VM
	// roots are the results of the script's `state` calls.
	roots    []*ref
	declared map[string]bool

	enums []*enumeration
	// dealt has the types of the decks' cards.
	dealt   []*Type
	scratch []int32
	methods [kindRecord]map[string]lua.LValue
}

// NewStore returns an empty store.
func NewStore(vm *sandbox.VM, players int) *Store {
	s := &Store{vm: vm, Players: players, declared: map[string]bool{}}
	s.bindMethods()
	return s
}

// Methods lists the helpers, in the same order for every store.
func (s *Store) Methods() (all []lua.LValue) {
	for of, methods := range s.methods {
		for _, name := range s.methodNames(kind(of)) {
			all = append(all, methods[name])
		}
	}
	return all
}

// Reserve adds a cell that belongs to no declared field, and returns its index.
func (s *Store) Reserve(initial int32) int {
	s.Initial = append(s.Initial, initial)
	return len(s.Initial) - 1
}

func (s *Store) fail(format string, args ...any) { s.vm.L.RaiseError(format, args...) }

// declare is the script's `state { … }`.
func (s *Store) declare(l *lua.LState) int {
	t := s.recordOf("state", l.Get(1))
	for _, f := range t.fields {
		if f.typ.needsSeat {
			s.fail("the field %q has a private(…) that must stand inside per_seat(…), which says whose it is: per_seat(private(int(0)))", f.name)
		}
		if s.declared[f.name] {
			s.fail("the state already has a field %q", f.name)
		}
		s.declared[f.name] = true
	}
	s.checkSize(t, len(s.Initial)+t.size)
	root := s.newRef(t, len(s.Initial))
	s.Initial = append(s.Initial, make([]int32, t.size)...)
	t.reset(s.Initial[root.offset:])
	s.roots = append(s.roots, root)
	l.Push(root.handle)
	return 1
}

// Everything returns one object with the fields of all the script's `state` calls.
func (s *Store) Everything() lua.LValue {
	t := newRecord()
	for _, root := range s.roots {
		t.size = root.offset
		for _, f := range root.typ.fields {
			t.addField(f.name, f.typ)
		}
	}
	return s.newRef(t, 0).handle
}

// FieldOf returns the name of the declared field that a cell is part of.
func (s *Store) FieldOf(cell int) (name string) {
	for _, root := range s.roots {
		for _, f := range root.typ.fields {
			if root.offset+f.offset <= cell {
				name = f.name
			}
		}
	}
	return name
}

// HowToIndex says how to get one value of a declared field that holds several, or returns "".
func (s *Store) HowToIndex(name string) string {
	for _, root := range s.roots {
		if i, ok := root.typ.fieldIndex[name]; ok {
			return howToIndex(name, root.typ.fields[i].typ)
		}
	}
	return ""
}

func howToIndex(name string, t *Type) string {
	switch t.kind {
	case kindPerSeat:
		return fmt.Sprintf("%s has a value for each seat, as in %[1]s[seat]", name)
	case kindGrid:
		return fmt.Sprintf("%s has a value for each cell, as in %[1]s[cell] or %[1]s[%[1]s:cell(column, row)]", name)
	case kindArray, kindList:
		return fmt.Sprintf("%s holds several values, as in %[1]s[1], and # counts them", name)
	case kindRecord:
		return fmt.Sprintf("%s has fields, as in %[1]s.%s", name, t.fields[0].name)
	}
	return ""
}

// ItemName returns how a message calls the item of a container or table that has a key.
func ItemName(container, key lua.LValue) string {
	if cell, ok := Whole(key); ok {
		if r := asRef(container); r != nil && r.typ.kind == kindGrid {
			return r.typ.geometry.Format(int32(cell))
		}
	}
	return "[" + Quote(key) + "]"
}

func (s *Store) checkSize(t *Type, cells int) {
	if max(cells, t.containers) > interpreter.MaxStateCells {
		s.fail("the state would have more than %d cells", interpreter.MaxStateCells)
	}
	if t.depth > maxDepth {
		s.fail("types are nested more than %d deep", maxDepth)
	}
}
