package state

import (
	lua "github.com/yuin/gopher-lua"
)

// set assigns to item or field number i, from 0. A container takes a copy of a table or of another container.
func (r *ref) set(i int, value lua.LValue) { r.put(i, value, false) }

// put is set for a value that may be known to be detached, and so need not be searched again.
func (r *ref) put(i int, value lua.LValue, detached bool) {
	at := r.slot(i)
	if !at.typ.isScalar() {
		// Copying out first makes it safe to assign a container from one that overlaps it.
		if !detached {
			value = r.store.Detach(value)
		}
		r.child(i).assign(value)
		return
	}
	cells := r.writable()
	cell, ok := at.typ.FromLua(value)
	if !ok {
		r.store.fail("%s %s", r.pathTo(i), at.typ.Refusal(value))
	}
	cells[at.offset] = cell
}

// assign replaces a container's contents with a detached table's. What the table leaves out starts afresh.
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
		r.put(r.locate(key), item, true)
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

// Copy implements [sandbox.Copier].
func (r *ref) Copy(value lua.LValue) lua.LValue { return r.store.Detach(value) }

// NotATable explains why Lua's table functions refuse a container.
func (r *ref) NotATable() string {
	return r.path() + " is declared state, not a table; it has methods such as :add(v), :remove_at(i) and :sort(), and :copy() makes a table of it"
}

// Detach returns a value that no longer refers to the state: its containers become plain tables.
func (s *Store) Detach(value lua.LValue) lua.LValue { return s.detach(value, 0) }

func (s *Store) detach(value lua.LValue, depth int) lua.LValue {
	if r := asRef(value); r != nil {
		return s.copyOut(r)
	}
	table, ok := value.(*lua.LTable)
	if !ok {
		return value
	}
	if depth > maxDepth {
		s.fail("this table is nested more than %d deep, or holds itself", maxDepth)
	}
	detached := table
	for key, item := table.Next(lua.LNil); key != lua.LNil; key, item = table.Next(key) {
		s.vm.Charge(4, 0)
		if item.Type() != lua.LTTable && item.Type() != lua.LTUserData {
			continue
		}
		if plain := s.detach(item, depth+1); plain != item {
			if detached == table {
				detached = s.vm.CopyTable(table)
			}
			s.vm.RawSet(detached, key, plain)
		}
	}
	return detached
}

func (s *Store) copyOut(r *ref) lua.LValue {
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
