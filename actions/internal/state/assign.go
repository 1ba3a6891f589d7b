package state

import (
	lua "github.com/yuin/gopher-lua"
)

// set assigns to item or field number i, from 0. A container takes a copy of a table or of another container.
func (r *ref) set(i int, value lua.LValue) {
	at := r.slot(i)
	if !at.typ.isScalar() {
		// Copying out first makes it safe to assign a container from one that overlaps it.
		r.child(i).assign(r.store.Detach(value))
		return
	}
	cells := r.writable()
	cell, ok := at.typ.FromLua(value)
	if !ok {
		r.store.fail("%s %s", r.pathTo(i), at.typ.Refusal(value))
	}
	cells[at.offset] = cell
}

// assign replaces a container's contents with a table's. What the table leaves out starts afresh.
func (r *ref) assign(value lua.LValue) {
	table, ok := value.(*lua.LTable)
	if !ok {
		r.store.fail("%s holds several values, so it cannot be set to %s; set one of them, or assign a table", r.path(), Quote(value))
	}
	r.empty()
	if r.typ.kind == kindList {
		if table.Len() > r.typ.length {
			r.failFull()
		}
		r.writable()[r.offset] = int32(table.Len())
	}
	for key, item := table.Next(lua.LNil); key != lua.LNil; key, item = table.Next(key) {
		r.store.vm.Charge(4, 0)
		r.Store(nil, key, item)
	}
}

// empty gives a container its starting value, except that a deck is left with no cards.
func (r *ref) empty() {
	r.charge(r.typ.size)
	cells := r.writable()[r.offset:]
	if r.typ.kind == kindList {
		r.truncate(0)
	} else {
		r.typ.reset(cells)
	}
}

// Detach returns a container's contents as plain tables, and any other value as it is.
func (s *Store) Detach(value lua.LValue) lua.LValue {
	r := asRef(value)
	if r == nil {
		return value
	}
	s.vm.Charge(r.typ.size, tableBytes+itemBytes*(len(r.typ.fields)+r.length()))
	table := s.vm.L.CreateTable(r.length(), len(r.typ.fields))
	for i, f := range r.typ.fields {
		table.RawSetString(f.name, s.Detach(r.get(i)))
	}
	for i := range r.length() {
		table.RawSetInt(i+1, s.Detach(r.get(i)))
	}
	return table
}

const (
	tableBytes = 400
	itemBytes  = 100
)

// charge counts a helper's pass over some cells against the script's budget.
func (r *ref) charge(cells int) { r.store.vm.Charge(cells/4, 0) }
