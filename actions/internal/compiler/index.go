package compiler

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
)

// container writes the code for each kind of value that something may be looked up in.
func (c *Unit) container(v Value, each func(v Value, p part) Value) Value {
	return c.cases(v, func(v Value, p part) Value {
		if p.kind == kindForeign {
			c.Refuse("it looks into what a function on the VM returns")
		}
		return each(v, p)
	})
}

// Index is object[key].
func (c *Unit) Index(object, key Value) Value {
	return c.container(object, func(object Value, p part) Value {
		if key = c.narrowed(key); !c.Live() {
			return Value{}
		}
		c.Spend(longestString(key.typ) / 8)
		switch p.kind {
		case kindTable:
			if p.light != nil && key.typ.only(kindWhole) {
				return c.lightGet(p.light, key.code)
			}
			return c.get(c.tableOf(object), key)
		case kindPlace:
			layout, at := c.place(object, p)
			return layout.IndexAt(c, at, key)
		case kindString:
			return c.Index(c.Constant(c.program.vm.L.GetMetaField(lua.LString(""), "__index")), key)
		case kindObject:
			return c.indexConstant(object, key)
		}
		return c.Fail()
	})
}

// longestString bounds the bytes of a type's strings.
func longestString(t Type) int {
	for _, p := range t {
		if p.kind == kindString {
			return p.longest
		}
	}
	return 0
}

// Assign is object[key] = v.
func (c *Unit) Assign(object, key, v Value) {
	c.container(object, func(object Value, p part) Value {
		key, v := c.narrowed(key), c.narrowed(v)
		c.Spend(longestString(key.typ) / 8)
		switch {
		case !c.Live():
		case c.isEnd(object, key) && c.lightAppend(object, v):
			c.Charge(0, itemBytes)
		case p.kind == kindTable:
			c.set(c.tableOf(object), key, v)
		case p.kind == kindPlace:
			layout, at := c.place(object, p)
			layout.StoreAt(c, at, key, v)
		default:
			c.refuseMetamethod(p, "__newindex")
			c.Bail()
		}
		return Nil
	})
}

// refuseMetamethod gives up if one of some objects has a handler for an event.
func (c *Unit) refuseMetamethod(p part, events ...string) {
	if p.kind != kindObject {
		return
	}
	for _, object := range c.members(p) {
		for _, event := range events {
			if c.program.vm.L.GetMetaField(object, event) != lua.LNil {
				c.Refuse("it uses the metamethod %s", event)
			}
		}
	}
}

// summary is what the frozen tables of a part hold, with those that they inherit from.
type summary struct {
	keys, values Type
	// plain says that all are tables, and inherits that some have an __index.
	plain, inherits bool
	// longest is the most keys in one of them.
	longest int
	// gaps bounds the empty places that pairs passes over in one of them.
	gaps int
}

func (c *Unit) summary(p part) *summary {
	key := string(p.appendTo(nil))
	if s := c.program.summaries[key]; s != nil {
		return s
	}
	s, objects := &summary{plain: true}, c.members(p)
	var keys, values []lua.LValue
	parents := map[lua.LValue]bool{}
	for i := 0; i < len(objects); i++ {
		t, ok := objects[i].(*lua.LTable)
		if s.plain = s.plain && ok; !ok {
			continue
		}
		own := sandbox.Keys(t)
		for _, key := range own {
			keys, values = append(keys, key), append(values, sandbox.RawGet(t, key))
		}
		s.longest, s.gaps = max(s.longest, len(own)), max(s.gaps, sandbox.Places(t)-len(own))
		switch parent := c.program.vm.L.GetMetaField(t, "__index"); {
		case parent == lua.LNil:
		case parent.Type() != lua.LTTable:
			c.Refuse("it uses the metamethod __index")
		case !parents[parent]:
			s.inherits, parents[parent], objects = true, true, append(objects, parent)
		}
	}
	c.work(len(keys) / 8)
	_, s.keys = c.encode(keys)
	_, s.values = c.encode(values)
	c.program.summaries[key] = s
	return s
}

// contents returns the type of what some frozen tables hold.
func (c *Unit) contents(p part) Type { return c.summary(p).values }

func (c *Unit) indexConstant(object, key Value) Value {
	// A module's function is common, and need not have the whole module summed up.
	if t, ok := c.ConstantOf(object).(*lua.LTable); ok && t.Metatable == lua.LNil && c.ConstantOf(key) != nil {
		return c.Constant(sandbox.RawGet(t, c.ConstantOf(key)))
	}
	s := c.summary(object.typ[0])
	if !s.keys.has(kindFloat) {
		key = c.asKey(key)
	}
	if !s.plain {
		return c.Pure(operator("a[b]", AnyText.orNil()), object, key).Get(1)
	}
	r := operator("a[b]", s.values.orNil())
	if !s.inherits {
		r = Conversion("rawget", s.values.orNil(), func(args []lua.LValue) lua.LValue { return sandbox.RawGet(args[0].(*lua.LTable), args[1]) })
	}
	return c.cases(key, func(key Value, p part) Value {
		i := slices.IndexFunc(s.keys, func(q part) bool { return q.family() == p.family() })
		switch {
		case i < 0:
			return Nil
		case p.kind == kindPlace:
			c.Refuse("it uses a part of the state as a key")
		case s.keys[i].kind == kindFloat:
			return c.Pure(r, object, key).Get(1)
		}
		// Only the keys that some table has need entries.
		return c.Either(native.Between(key.code, s.keys[i].lo, s.keys[i].hi), func() Value {
			return c.Pure(r, object, c.enumerated(c.narrowed(key))).Get(1)
		}, func() Value { return Nil })
	})
}

// enumerated lists the strings of a value that was made at run time but is known to equal a constant.
func (c *Unit) enumerated(v Value) Value {
	if !v.typ.only(kindString) || v.typ[0].members != nil || v.typ[0].hi-v.typ[0].lo > mostEntries {
		return v
	}
	p := v.typ[0]
	for code := p.lo; code <= p.hi; code++ {
		p.members = append(p.members, code)
	}
	return Value{code: v.code, typ: Type{p}}
}

// Length is #v.
func (c *Unit) Length(v Value) Value {
	return c.container(v, func(v Value, p part) Value {
		switch p.kind {
		case kindTable:
			if p.light != nil {
				return c.Int(c.lightLen(p.light))
			}
			return c.Int(c.tableLen(c.tableOf(v)))
		case kindPlace:
			layout, at := c.place(v, p)
			return c.Int(layout.LenAt(c, at))
		case kindObject, kindString:
			r := operator("#a", Type{wholes(0, math.MaxInt32)})
			r.Quick = true
			return c.Pure(r, v).Get(1)
		}
		return c.Fail()
	})
}

// RequireList bails if a value is a string, which has a length but no items.
func (c *Unit) RequireList(v Value) Value { return c.restrict(v, tableTag, stringTag-1) }

// RequireTable bails unless a value is a table.
func (c *Unit) RequireTable(v Value) Value {
	return c.container(v, func(v Value, p part) Value {
		if p.kind == kindTable || p.kind == kindObject && c.summary(p).plain {
			return v
		}
		return c.Fail()
	})
}
