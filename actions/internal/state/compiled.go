package state

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/compiler"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
)

// Compiled writes machine code for the state. It bails wherever a ref would raise an error.
type Compiled struct {
	Cells native.Slice
	// Offers is given the moves that helpers list.
	Offers Offers
	// Draw is as in abi.Rules.
	Draw *native.Func

	program *compiler.Program
	// owners is nil if nothing is secret.
	owners      []int
	ownerCells  native.Slice
	noteSecret  *native.Func
	resetValues map[*Type]native.Slice
	store       *Store
}

// Offers takes moves of one argument.
type Offers interface {
	// Begin bails unless such moves can be offered, and pays for so many.
	Begin(c *compiler.Unit, most int)
	Offer(c *compiler.Unit, v compiler.Value)
	// OfferMask offers i+1 for each bit i of a mask, or reports that it cannot.
	OfferMask(c *compiler.Unit, mask native.Value) bool
}

// Compile teaches a program about the store's containers and helpers. The owners are by cell.
func (s *Store) Compile(p *compiler.Program, owners []int, noteSecret *native.Func) *Compiled {
	k := &Compiled{Cells: p.Memory.Cells(len(s.Initial)), program: p, owners: owners, noteSecret: noteSecret, resetValues: map[*Type]native.Slice{}, store: s}
	cells := make([]int32, len(owners))
	for i, owner := range owners {
		cells[i] = int32(owner)
	}
	k.ownerCells = native.Constants(p.Memory, cells)
	p.Locate = func(userdata *lua.LUserData) (compiler.Layout, int) {
		if r := asRef(userdata); r != nil {
			return layout{r.typ, k}, r.offset
		}
		return nil, 0
	}
	for _, e := range s.enums {
		p.Intern(e.values)
	}
	for of, methods := range s.methods {
		for name, method := range methods {
			p.Intrinsics[method.(*lua.LFunction)] = k.method(kind(of), name)
		}
	}
	return k
}

// Container returns the one with a compiled layout at an offset.
func (s *Store) Container(of compiler.Layout, offset int) lua.LValue {
	contains := func(at slot) bool { return at.offset <= offset && offset < at.offset+at.typ.size }
	r := s.roots[max(slices.IndexFunc(s.roots, func(r *ref) bool { return contains(slot{typ: r.typ, offset: r.offset}) }), 0)]
	for i := 0; r.typ.depth > of.(layout).depth; i++ {
		if contains(r.slot(i)) {
			r, i = r.child(i), -1
		}
	}
	return r.handle
}

// layout is a type as the compiler knows it.
type layout struct {
	*Type
	*Compiled
}

func (l layout) of(t *Type) layout { return layout{t, l.Compiled} }

// read is ref.cells: it notes whose secret a cell is.
func (k *Compiled) read(c *compiler.Unit, at native.Value) {
	lo, hi := c.Range(at)
	lo, hi = max(lo, 0), min(hi, int64(len(k.owners)-1))
	if lo > hi || !slices.ContainsFunc(k.owners[lo:hi+1], func(owner int) bool { return owner != 0 }) {
		return
	}
	owner := c.Load(k.ownerCells, at)
	c.If(native.Holds(owner), func() { c.Call(k.noteSecret, owner) })
}

func writable(c *compiler.Unit) {
	if !c.Acting {
		c.Mistaken("", "only apply and setup may change the state")
		c.Bail()
	}
}

// holding returns cells with the promise that they are a scalar's.
func (t *Type) holding(cells native.Slice) native.Slice {
	if t.optional {
		return cells.Holding(nothing, int64(t.param.Max))
	}
	return cells.Holding(int64(t.param.Min), int64(t.param.Max))
}

type conversion struct {
	of     *Type
	toCell bool
}

// ValueOf is ToLua in compiled code.
func (t *Type) ValueOf(c *compiler.Unit, cell native.Value) compiler.Value {
	present, absent := cell, native.Equal(cell, native.Int(nothing))
	if t.optional {
		present = c.Select(absent, native.Int(t.param.Min), cell)
	}
	v := c.Int(c.Assume(present, int64(t.param.Min), int64(t.param.Max)))
	if t.kind != kindNumber {
		v = c.Pure(compiler.Conversion(conversion{of: t}, compiler.AnyText, func(args []lua.LValue) lua.LValue {
			return t.ToLua(int32(args[0].(lua.LNumber)))
		}), v).Get(1)
	}
	if t.optional {
		v = c.NilIf(absent, v)
	}
	return v.Of(t.origin())
}

// CellOf is FromLua in compiled code.
func (t *Type) CellOf(c *compiler.Unit, v compiler.Value) native.Value {
	present := func() compiler.Value {
		if t.kind == kindNumber {
			return c.Int(c.Whole(v, int64(t.param.Min), int64(t.param.Max)))
		}
		return c.Pure(compiler.Conversion(conversion{t, true}, compiler.AnyInt32, func(args []lua.LValue) lua.LValue {
			if cell, ok := t.FromLua(args[0]); ok {
				return lua.LNumber(cell)
			}
			return nil
		}), c.NoNumber(v)).Get(1)
	}
	cell := c.Either(compiler.IsNil(v), func() compiler.Value {
		if !t.optional {
			return c.Fail()
		}
		return c.Int(native.Int(nothing))
	}, present)
	return c.Whole(cell, math.MinInt32, math.MaxInt32)
}

// get is ref.get for the place of this type at an offset.
func (l layout) get(c *compiler.Unit, at native.Value) compiler.Value {
	if !l.isScalar() {
		return c.Place(l, at).Of(l.origin())
	}
	l.read(c, at)
	return l.ValueOf(c, c.Load(l.holding(l.Cells), at))
}

func (l layout) Capacity() int { return max(l.length, len(l.fields)) }

func (l layout) Keys() []string {
	if l.kind != kindRecord {
		return nil
	}
	return l.fieldNames()
}

func (l layout) LenAt(c *compiler.Unit, at native.Value) native.Value {
	switch l.kind {
	case kindRecord:
		c.Bail()
	case kindList:
		l.read(c, at)
		return c.Load(l.Cells.Holding(0, int64(l.length)), at)
	}
	return native.Int(l.length)
}

func (l layout) itemAt(c *compiler.Unit, at, i native.Value) native.Value {
	return c.Do(native.Add, at, c.Do(native.Mul, i, native.Int(l.item.size))).Plus(int64(l.itemOffset(0)))
}

// index returns the number, from 0, of the item that a key names among so many.
func index(c *compiler.Unit, key compiler.Value, length native.Value) native.Value {
	_, most := c.Range(length)
	i := c.Whole(key, 1, most)
	c.Require(native.AtMost(i, length))
	return i.Plus(-1)
}

// numbered turns a constant that names a grid's cell into that cell. Other names are left to the VM.
func (l layout) numbered(c *compiler.Unit, key compiler.Value) compiler.Value {
	if cell, named := l.cellNamed(c.ConstantOf(key)); named {
		return c.Int(native.Int(cell))
	}
	return key
}

// locate writes the code for each type that the part of a container at a key may have.
func (l layout) locate(c *compiler.Unit, at native.Value, key compiler.Value, length func() native.Value, each func(part layout, at native.Value) compiler.Value) compiler.Value {
	if l.kind != kindRecord {
		return each(l.of(l.item), l.itemAt(c, at, index(c, l.numbered(c, key), length())))
	}
	if name, ok := c.ConstantOf(key).(lua.LString); ok {
		if _, known := l.fieldIndex[string(name)]; !known {
			c.Unknown(string(name), "this part of the state "+l.noField(name))
		}
	}
	about := func(what string, count int, answer func(field) int) native.Value {
		return c.Whole(c.Pure(compiler.Conversion([2]any{l.Type, what}, compiler.AnyInt32, func(args []lua.LValue) lua.LValue {
			name, _ := args[0].(lua.LString)
			if i, ok := l.fieldIndex[string(name)]; ok {
				return lua.LNumber(answer(l.fields[i]))
			}
			return nil
		}), c.NoNumber(key)).Get(1), 0, int64(count-1))
	}
	offset := about("offset", l.size, func(f field) int { return f.offset })
	// Fields whose types are alike share their code.
	first := about("type", len(l.fields), func(f field) int {
		return slices.IndexFunc(l.fields, func(other field) bool { return other.typ.isLike(f.typ) })
	})
	m := c.NewJoin()
	lo, hi := c.Range(first)
	for i := lo; i <= hi && c.Live(); i++ {
		if t := l.fields[i].typ; !slices.ContainsFunc(l.fields[lo:i], func(other field) bool { return other.typ.isLike(t) }) {
			c.If(native.Equal(first, native.Int(i)), func() { m.Add(each(l.of(t), c.Do(native.Add, at, offset))) })
		}
	}
	return m.Done().Get(1)
}

func (t *Type) isLike(other *Type) bool {
	return t == other || t.isScalar() && t.SharesCells(other) && t.param.Min == other.param.Min && t.param.Max == other.param.Max
}

func (l layout) IndexAt(c *compiler.Unit, at native.Value, key compiler.Value) compiler.Value {
	if name, ok := c.ConstantOf(key).(lua.LString); ok && l.kind != kindRecord {
		if method, ok := l.store.methods[l.kind][string(name)]; ok {
			return c.Constant(method)
		}
		if _, named := l.cellNamed(name); !named {
			c.Unknown(string(name), "this part of the state "+l.store.noMethod(l.Type, name))
		}
	}
	return l.locate(c, at, key, func() native.Value { return l.LenAt(c, at) }, func(part layout, at native.Value) compiler.Value { return part.get(c, at) })
}

func (l layout) StoreAt(c *compiler.Unit, at native.Value, key, value compiler.Value) {
	l.locate(c, at, key, func() native.Value { return l.LenAt(c, at) }, func(part layout, at native.Value) compiler.Value {
		part.put(c, at, part.cellsOf(c, value))
		return compiler.Nil
	})
}

// put writes a value's cells to the place of this type at an offset.
func (l layout) put(c *compiler.Unit, at native.Value, write func(to native.Slice)) {
	writable(c)
	write(c.Sub(l.Cells, at, native.Int(l.size)))
}

// cellsOf converts a value to this type, and returns the function that writes its cells. A
// container is put together aside, as its parts may come from the place that it is going to.
func (l layout) cellsOf(c *compiler.Unit, value compiler.Value) (write func(to native.Slice)) {
	if l.isScalar() {
		if constant := c.ConstantOf(value); constant != nil {
			if _, fits := l.FromLua(constant); !fits {
				c.Mistaken(constant.String(), "this part of the state "+l.Refusal(constant))
			}
		}
		cell := l.CellOf(c, value)
		return func(to native.Slice) { c.Store(to, native.Int(0), cell) }
	}
	aside := c.Scratch(l.size)
	l.assign(c, aside, value)
	return func(to native.Slice) { c.Copy(to, aside) }
}

// assign is ref.assign, into some cells.
func (l layout) assign(c *compiler.Unit, to native.Slice, value compiler.Value) {
	if l.isScalar() {
		c.Store(to, native.Int(0), l.CellOf(c, value))
		return
	}
	table, length := c.RequireTable(c.Detached(value)), native.Int(l.length)
	if l.kind == kindList {
		length = c.Whole(c.Length(table), 0, int64(l.length))
	}
	l.empty(c, to, native.Int(l.length))
	if l.kind == kindList {
		c.Store(to, native.Int(0), length)
	}
	c.Each(table, func(key, item compiler.Value) {
		c.Charge(16, 2*itemBytes+tableBytes)
		l.locate(c, native.Int(0), key, func() native.Value { return length }, func(part layout, at native.Value) compiler.Value {
			part.assign(c, c.Sub(to, at, native.Int(part.size)), item)
			return compiler.Nil
		})
	})
}

// reset is Type.reset.
func (l layout) reset(c *compiler.Unit, to native.Slice) {
	if _, known := l.resetValues[l.Type]; !known {
		cells := make([]int32, l.size)
		l.Type.reset(cells)
		l.resetValues[l.Type] = native.Constants(l.program.Memory, cells)
	}
	c.Charge(l.size/4, 0)
	c.Copy(to, l.resetValues[l.Type])
}

// empty is ref.empty, for a list of which so many items are in use.
func (l layout) empty(c *compiler.Unit, to native.Slice, used native.Value) {
	if l.kind != kindList {
		l.reset(c, to)
		return
	}
	c.Charge(l.size/4, 0)
	c.Count(used, func(i native.Value, _ native.Label) {
		l.of(l.item).reset(c, c.Sub(to, l.itemAt(c, native.Int(0), i), native.Int(l.item.size)))
	})
	c.Store(to, native.Int(0), native.Int(0))
}

// CopyOut is Store.copyOut.
func (l layout) CopyOut(c *compiler.Unit, at native.Value) compiler.Value {
	c.Charge(l.size, tableBytes+itemBytes*l.Capacity())
	table := c.NewTable(l.Type)
	for _, f := range l.fields {
		c.Assign(table, c.Constant(lua.LString(f.name)), c.Detached(l.of(f.typ).get(c, at.Plus(int64(f.offset)))))
	}
	if l.kind != kindRecord {
		c.Count(l.LenAt(c, at), func(i native.Value, _ native.Label) {
			c.Append(table, i, c.Detached(l.of(l.item).get(c, l.itemAt(c, at, i))))
		})
		c.Trim(table)
	}
	return table
}
