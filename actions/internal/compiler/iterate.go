package compiler

import (
	"math"
	"slices"
	"sync"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
)

// mostItems bounds the items or keys of a container.
func (c *Unit) mostItems(v Value) (most int64) {
	for _, p := range v.typ {
		switch p.kind {
		case kindTable:
			most = max(most, heapWords)
		case kindPlace:
			layout, _ := c.place(v, p)
			most = max(most, int64(layout.Capacity()))
		case kindObject:
			most = max(most, int64(c.summary(p).longest))
			for _, object := range c.members(p) {
				if list, ok := sequenceOf(object); ok {
					most = max(most, int64(list.Len()))
				}
			}
		}
	}
	return most
}

func sequenceOf(v lua.LValue) (list sandbox.Sequence, ok bool) {
	if userdata, isUserdata := v.(*lua.LUserData); isUserdata {
		list, ok = userdata.Value.(sandbox.Sequence)
	}
	return list, ok
}

// rawItem is item i, from 1, of a frozen table or list of names.
func rawItem(args []lua.LValue) lua.LValue {
	if t, ok := args[0].(*lua.LTable); ok {
		return sandbox.RawGet(t, args[1])
	}
	if list, ok := sequenceOf(args[0]); ok {
		return list.Item(int(args[1].(lua.LNumber)))
	}
	return nil
}

// item returns item i, from 1, as ipairs and unpack read it. Past a list's end it may jump to beyond.
func (c *Unit) item(list Value, i native.Value, beyond native.Label) Value {
	return c.container(list, func(list Value, p part) Value {
		switch p.kind {
		case kindTable:
			if p.light != nil {
				return c.lightItem(p.light, i, beyond)
			}
			t := c.tableOf(list)
			c.learn(&t.measured)
			return c.typed(c.Load(heap, c.itemAt(t, i, beyond)), c.typeOf(&t.items).orNil())
		case kindPlace:
			layout, at := c.place(list, p)
			c.JumpIf(native.Less(layout.LenAt(c, at), i), beyond)
			return layout.IndexAt(c, at, c.Int(i))
		case kindObject:
			c.JumpIf(native.Less(native.Int(c.mostItems(list)+int64(c.summary(p).gaps)), i), beyond)
			items := c.contents(p).orNil()
			if !c.summary(p).plain {
				items = c.join(items, AnyText)
			}
			return c.Pure(Conversion("item", items, rawItem), list, c.Int(i)).Get(1)
		}
		return c.Fail()
	})
}

// iteratorSteps bounds what the sandbox spends on a call of an iterator.
const iteratorSteps = 24

// Items is a loop with ipairs.
func (c *Unit) Items(list Value, body func(i, v Value, done native.Label)) {
	if l := lightOf(list); l != nil && !l.root().changesInLoop {
		c.lightLoop(l, body)
		return
	}
	most, counter := c.mostItems(list), c.VarOf(native.Int(0))
	c.Loop(most, func(done native.Label) {
		c.Spend(iteratorSteps)
		i := c.Assume(c.Get(counter), 0, most)
		v := c.item(list, i.Plus(1), done)
		if c.JumpIf(IsNil(v), done); c.Live() {
			body(c.Int(i.Plus(1)), c.narrowed(v), done)
		}
		c.Set(counter, i.Plus(1))
	})
}

// pairs is a loop with pairs.
func (c *Unit) pairs(v Value, body func(key, v Value, done native.Label)) {
	trips := c.mostItems(v)
	if v.typ.has(kindTable) {
		trips = 0
	} else if trips == 0 {
		return
	}
	cursor := c.VarOf(native.Int(0))
	c.Loop(trips, func(done native.Label) {
		again, m := c.NewLabel(), c.NewJoin()
		c.Spend(iteratorSteps)
		c.container(v, func(v Value, p part) Value {
			if p.kind == kindTable {
				c.nextOfTable(c.tableOf(v), cursor, m, done)
			} else {
				c.nextOfConstant(v, p, cursor, m, done)
			}
			return Value{}
		})
		pair := m.Done()
		if c.JumpIf(IsNil(pair.Get(2)), again); c.Live() {
			body(pair.Get(1), c.narrowed(pair.Get(2)), done)
		}
		c.Bind(again)
	})
}

// nextOfTable has a cursor that counts up through the list part, and then down from -1 through the other keys.
func (c *Unit) nextOfTable(t table, cursor native.Var, pair *Join, done native.Label) {
	c.learn(&t.keyed)
	at, items, other := c.Get(cursor), c.typeOf(&t.items).orNil(), c.NewLabel()
	c.learn(&t.measured)
	v := c.typed(c.Load(heap, c.itemAt(t, at.Plus(1), other)), items)
	c.Set(cursor, at.Plus(1))
	pair.Add(c.Int(c.Assume(at.Plus(1), 1, heapWords)), v)

	c.Bind(other)
	hashed := c.header(t, kernel.Hashed)
	c.JumpIf(native.Equal(hashed, native.Int(0)), done)
	n := c.Assume(c.Max(c.Do(native.Sub, native.Int(-1), at), native.Int(0)), 0, heapWords)
	c.JumpIf(native.Equal(n, c.Load(heap, hashed.Plus(kernel.EntryCount))), done)
	c.Set(cursor, c.Do(native.Sub, native.Int(-2), n))
	entry := c.Do(native.Add, hashed, c.Do(native.Mul, n, native.Int(2))).Plus(kernel.Entries)
	v = c.typed(c.Load(heap, entry.Plus(1)), items)
	c.If(IsNil(v), func() { pair.Add(c.Int(native.Int(1)), Nil) })
	pair.Add(c.typed(c.Load(heap, entry), c.typeOf(&t.keys)), v)
}

func (c *Unit) nextOfConstant(v Value, p part, cursor native.Var, pair *Join, done native.Label) {
	most := c.mostItems(v)
	at := c.Assume(c.Get(cursor), 0, most)
	c.JumpIf(native.Equal(at, native.Int(most)), done)
	c.Set(cursor, at.Plus(1))
	switch {
	case p.kind == kindPlace:
		layout, offset := c.place(v, p)
		if layout.Keys() == nil {
			c.Refuse("it uses pairs on what may be a list of the state or a table")
		}
		key := c.Pure(Conversion(layout, AnyText, func(args []lua.LValue) lua.LValue {
			return lua.LString(layout.Keys()[int(args[0].(lua.LNumber))])
		}), c.Int(at)).Get(1)
		value := layout.IndexAt(c, offset, key)
		if c.Spend(len(layout.Keys())); value.typ.has(kindNil) {
			c.Refuse("it uses pairs on a record with optional fields")
		}
		pair.Add(key, value)
	case p.kind == kindObject && c.summary(p).plain:
		entry := c.Pure(entries(c.summary(p)), v, c.Int(at))
		c.Spend(c.summary(p).gaps + longestString(entry.Get(1).typ))
		c.JumpIf(IsNil(entry.Get(1)), done)
		pair.Add(entry.Get(1), c.typed(entry.Get(2).code, entry.Get(2).typ.withoutNil()))
	}
	c.Bail()
}

// entries gives key number i, from 0, of a frozen table, and its value.
func entries(s *summary) Routine {
	var mutex sync.Mutex
	var last *lua.LTable
	var keys []lua.LValue
	return Routine{"entries", func(_ *sandbox.VM, args, results []lua.LValue) ([]lua.LValue, int, bool) {
		mutex.Lock()
		defer mutex.Unlock()
		if t := args[0].(*lua.LTable); t != last {
			last, keys = t, sandbox.Keys(t)
		}
		if i := int(args[1].(lua.LNumber)); i < len(keys) {
			return append(results, keys[i], sandbox.RawGet(last, keys[i])), 0, true
		}
		return append(results, lua.LNil, lua.LNil), 0, true
	}, []Type{s.keys.orNil(), s.values.orNil()}, true}
}

// isSequence reports whether pairs treats a value as ipairs does.
func (c *Unit) isSequence(v Value) bool {
	return !slices.ContainsFunc(v.typ, func(p part) bool {
		if p.kind == kindPlace {
			layout, _ := c.place(v, p)
			return layout.Keys() != nil
		}
		return p.kind != kindObject || c.summary(p).plain
	})
}

// Each visits a table's keys and values in no particular order. It may write the body several times.
func (c *Unit) Each(v Value, body func(key, v Value)) {
	c.container(c.RequireTable(v), func(v Value, p part) Value {
		if p.kind == kindObject {
			c.pairs(v, func(key, v Value, _ native.Label) { body(key, v) })
			return Nil
		}
		if l := p.light; l != nil {
			c.lightLoop(l, func(i, v Value, _ native.Label) { body(i, v) })
			return Nil
		}
		t := c.tableOf(v)
		for i := 0; i < len(t.names) && !t.keyed; i++ {
			key := c.Constant(lua.LString(t.names[i]))
			v := c.get(t, key)
			c.If(IsNil(v).Not(), func() { body(key, c.narrowed(v)) })
		}
		switch {
		case t.keyed:
			c.pairs(v, func(key, v Value, _ native.Label) { body(key, v) })
		case t.listed:
			c.Require(native.Equal(c.header(t, kernel.Hashed), native.Int(0)))
			c.Count(c.tableLen(t), func(i native.Value, _ native.Label) {
				key := c.Int(i.Plus(1))
				v := c.get(t, key)
				c.If(IsNil(v).Not(), func() { body(key, c.narrowed(v)) })
			})
		}
		return Nil
	})
}

// unpack gives as many values as are wanted, with the count of all.
func (c *Unit) unpack(call Call) (l List) {
	list := c.RequireList(call.Get(1))
	first, last := int64(1), c.Length(list).code
	if !call.Get(2).typ.only(kindNil) {
		var known bool
		if first, known = c.Known(c.Whole(call.Get(2), 1, math.MaxInt16)); !known {
			c.Refuse("it unpacks from a place that varies")
		}
	}
	if !call.Get(3).typ.only(kindNil) {
		last = c.Whole(call.Get(3), math.MinInt16, math.MaxInt16)
		c.Require(native.AtMost(last, c.Length(list).code))
	}
	l.Count = c.Max(last.Plus(1-first), native.Int(0))
	c.Require(native.AtMost(l.Count, native.Int(mostValues)))
	_, most := c.Range(l.Count)
	c.Spend(2 * int(most))
	for i := int64(0); i < min(most, int64(call.wanted)) && c.Live(); i++ {
		m, absent := c.NewJoin(), c.NewLabel()
		c.JumpIf(native.AtMost(l.Count, native.Int(i)), absent)
		m.Add(c.item(list, native.Int(first+i), absent))
		c.Bind(absent)
		m.Add(Nil)
		l.Values = append(l.Values, m.Done().Get(1))
	}
	return l
}
