package state

import (
	"cmp"
	"fmt"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// ref is a container in the state, as a script holds it. It names a place, not a value: the cells
// are those of whichever match the running hook serves.
type ref struct {
	store  *Store
	typ    *Type
	offset int
	// seat is the index of the nearest per_seat around it; owner is who may see it (0: everybody).
	seat, owner int

	parent *ref
	// index is its number within the parent, from 0.
	index    int
	children []*ref
	handle   *lua.LUserData
}

// The sandbox tells lists from records by their methods.
type (
	sequenceRef struct{ *ref }
	recordRef   struct{ *ref }
)

func (s *Store) newRef(t *Type, offset int) *ref {
	r := &ref{store: s, typ: t, offset: offset}
	r.handle = &lua.LUserData{Value: sequenceRef{r}, Metatable: lua.LNil}
	if t.kind == kindRecord {
		r.handle.Value = recordRef{r}
	}
	return r
}

func asRef(value lua.LValue) *ref {
	if data, ok := value.(*lua.LUserData); ok {
		switch r := data.Value.(type) {
		case sequenceRef:
			return r.ref
		case recordRef:
			return r.ref
		}
	}
	return nil
}

// slot is a place within a container.
type slot struct {
	typ                 *Type
	offset, seat, owner int
}

func (r *ref) slot(i int) slot { return slot{r.typ, r.offset, r.seat, r.owner}.part(i) }

// part returns item or field number i, from 0.
func (at slot) part(i int) slot {
	t := at.typ
	if t.kind == kindRecord {
		at.typ, at.offset = t.fields[i].typ, at.offset+t.fields[i].offset
	} else {
		at.typ, at.offset = t.item, at.offset+t.itemOffset(i)
	}
	if t.kind == kindPerSeat {
		at.seat = i + 1
	}
	switch {
	case at.typ.hidden, at.typ.private && at.owner != 0 && at.owner != at.seat:
		at.owner = interpreter.Nobody
	case at.typ.private:
		at.owner = at.seat
	}
	return at
}

func (r *ref) path() string {
	if r.parent == nil {
		return "the state"
	}
	return r.parent.pathTo(r.index)
}

func (r *ref) pathTo(i int) string {
	switch {
	case r.parent == nil:
		return r.typ.fields[i].name
	case r.typ.kind == kindRecord:
		return r.path() + "." + r.typ.fields[i].name
	}
	return fmt.Sprintf("%s[%d]", r.path(), i+1)
}

// cells returns the running hook's state, for reading what belongs to an owner.
func (r *ref) cells(owner int) []int32 {
	c := r.store.Context
	if c == nil || owner != 0 {
		r.noteSecret(owner)
	}
	return c.State
}

func (r *ref) noteSecret(owner int) {
	c := r.store.Context
	if c == nil {
		r.store.fail("%s has no value while the script loads; use it inside setup(…) or another hook", r.path())
	}
	if !c.Viewer().Sees(owner) {
		r.store.fail("a view, query, why_not or bot may not read a secret that its seat cannot see, as here in %s", r.path())
	}
	c.NoteSecret(owner)
}

// writable returns the running hook's state, for changing.
func (r *ref) writable() []int32 {
	cells := r.cells(0)
	if !r.store.Context.Acting() {
		r.store.fail("only apply and setup may change %s", r.path())
	}
	return cells
}

// length returns the number of items.
func (r *ref) length() int {
	if r.typ.kind == kindList {
		return int(r.cells(r.owner)[r.offset])
	}
	return r.typ.length
}

// get returns item or field number i, from 0.
func (r *ref) get(i int) lua.LValue {
	if i < len(r.children) && r.children[i] != nil {
		return r.children[i].handle
	}
	at := r.slot(i)
	if at.typ.isScalar() {
		return at.typ.ToLua(r.cells(at.owner)[at.offset])
	}
	return r.child(i).handle
}

// child makes the ref of a container within r. It is not charged to the budget, as whether it is
// cached depends on what the machine ran before; the limit on cells bounds them all.
func (r *ref) child(i int) *ref {
	if r.children == nil {
		r.children = make([]*ref, max(r.typ.length, len(r.typ.fields)))
	}
	if r.children[i] == nil {
		at := r.slot(i)
		child := r.store.newRef(at.typ, at.offset)
		child.seat, child.owner, child.parent, child.index = at.seat, at.owner, r, i
		r.children[i] = child
	}
	return r.children[i]
}

// locate returns the number, from 0, of the item or field that a key names.
func (r *ref) locate(key lua.LValue) int {
	if r.typ.kind == kindRecord {
		name, _ := key.(lua.LString)
		i, ok := r.typ.fieldIndex[string(name)]
		if !ok {
			r.store.fail("%s %s", r.path(), r.typ.noField(key))
		}
		return i
	}
	i, ok := Whole(key)
	if !ok {
		i, ok = r.typ.cellNamed(key)
	}
	if length := r.length(); !ok || i < 1 || i > length {
		r.failIndex(key, length)
	}
	return i - 1
}

func (r *ref) failIndex(key lua.LValue, length int) {
	switch {
	case r.typ.kind == kindList && key == lua.LNumber(length+1):
		r.store.fail("%s has %s, so it has no item %s; # counts them, and :add(value) makes a list longer", r.path(), text.Count(length, "item"), Quote(key))
	case r.typ.kind == kindList:
		r.store.fail("%s has %s, so it has no item %s", r.path(), text.Count(length, "item"), Quote(key))
	case r.typ.kind == kindPerSeat && key == lua.LNumber(0):
		r.store.fail("%s is for seats 1 to %d, not seat 0, which stands for nobody, as in a hook outside a turn", r.path(), length)
	case r.typ.kind == kindPerSeat:
		r.store.fail("%s is for seats 1 to %d, not %s", r.path(), length, Quote(key))
	case r.typ.kind == kindGrid && key == lua.LNil:
		r.store.fail("%s needs a cell, not nil, which is what :step, :cell and :nearest give off the grid", r.path())
	case r.typ.kind == kindGrid:
		r.store.fail("%s has cells 1 to %d, named a1 to %s, and no cell %s", r.path(), length, r.typ.geometry.Format(int32(length)), Quote(key))
	}
	r.store.fail("%s has items 1 to %d, and no item %s", r.path(), length, Quote(key))
}

func (t *Type) noField(key lua.LValue) string {
	name, _ := key.(lua.LString)
	return "has no field " + Quote(key) + text.Hint(string(name), "it has", t.fieldNames())
}

func (s *Store) noMethod(t *Type, name lua.LString) string {
	index := map[kind]string{kindPerSeat: "a seat, which a hook gets first", kindGrid: "a cell"}[t.kind]
	return "is indexed by " + cmp.Or(index, "number") + ", and has no method " + Quote(name) + text.Hint(string(name), "it has", s.methodNames(t.kind))
}

// Index is the read `r[key]`.
func (r *ref) Index(_ *lua.LState, key lua.LValue) lua.LValue {
	name, isName := key.(lua.LString)
	if !isName || r.typ.kind == kindRecord {
		return r.get(r.locate(key))
	}
	if method, ok := r.store.methods[r.typ.kind][string(name)]; ok {
		return method
	}
	cell, named := r.typ.cellNamed(name)
	if !named {
		r.store.fail("%s %s", r.path(), r.store.noMethod(r.typ, name))
	}
	return r.get(cell - 1)
}

// Store is the assignment `r[key] = value`.
func (r *ref) Store(_ *lua.LState, key, value lua.LValue) { r.set(r.locate(key), value) }

func (r sequenceRef) Len() int { return r.length() }

func (r sequenceRef) Item(i int) lua.LValue {
	if i < 1 || i > r.length() {
		return lua.LNil
	}
	return r.get(i - 1)
}

func (r recordRef) Keys() []string { return r.typ.fieldNames() }

func (r recordRef) Field(key string) lua.LValue { return r.get(r.locate(lua.LString(key))) }

var (
	_ sandbox.Copier   = sequenceRef{}
	_ sandbox.Indexer  = sequenceRef{}
	_ sandbox.Sequence = sequenceRef{}
	_ sandbox.Record   = recordRef{}
)
