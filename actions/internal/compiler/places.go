package compiler

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/internal/native"
)

// Layout is a kind of container of the host's, whose instances differ only in their offset.
// Equal layouts must compare equal.
type Layout interface {
	IndexAt(c *Unit, at native.Value, key Value) Value
	StoreAt(c *Unit, at native.Value, key, value Value)
	// LenAt bails for a record.
	LenAt(c *Unit, at native.Value) native.Value
	// Capacity is the most items or fields.
	Capacity() int
	// Keys is nil for all but a record.
	Keys() []string
	// CopyOut returns a table with the container's contents.
	CopyOut(c *Unit, at native.Value) Value
}

func (c *Unit) placeCode(layout Layout) int64 {
	p := c.program
	i, known := p.layoutNumbers[layout]
	if !known {
		i = len(p.layouts)
		p.layoutNumbers[layout], p.layouts = i, append(p.layouts, layout)
	}
	if i > math.MaxUint16 {
		c.Refuse("the state has too many kinds of container")
	}
	return placeTag + int64(i)<<32
}

// Place returns a container as a value.
func (c *Unit) Place(layout Layout, offset native.Value) Value {
	code := c.placeCode(layout)
	return c.typed(offset.Plus(code), Type{{kind: kindPlace, lo: code, hi: code + math.MaxInt32}})
}

func (c *Unit) place(v Value, p part) (Layout, native.Value) {
	return c.program.layouts[(p.lo-placeTag)>>32], v.code.Plus(-p.family())
}

// OnPlace writes the code for each layout that a value may have, and bails for all that is no container.
func (c *Unit) OnPlace(v Value, each func(layout Layout, at native.Value) List) List {
	m := c.NewJoin()
	c.split(c.narrowed(v), func(v Value, p part) {
		if p.kind == kindPlace {
			m.AddList(each(c.place(v, p)))
		}
	})
	return m.Done()
}

// Detached returns a table in place of a container. Containers within a table are left as they are.
func (c *Unit) Detached(v Value) Value {
	if !v.typ.has(kindPlace) {
		return v
	}
	return c.cases(v, func(v Value, p part) Value {
		if p.kind != kindPlace {
			return v
		}
		layout, at := c.place(v, p)
		return layout.CopyOut(c, at)
	})
}

// pin returns a value as an object would store it now, before other targets of an assignment change it.
func (c *Unit) pin(object, v Value) Value {
	if !object.typ.has(kindPlace) {
		return v
	}
	if c.mayNest(v.typ) {
		c.Refuse("it assigns a table of tables to the state along with other targets")
	}
	isPlace := native.Between(object.code, placeTag, objectTag-1)
	return c.Either(isPlace, func() Value { return c.Detached(v) }, func() Value { return v })
}

// mayNest reports whether a type has tables that could hold containers.
func (c *Unit) mayNest(t Type) bool {
	compound := func(t Type) bool { return len(t.within(tableTag, stringTag-1)) > 0 }
	return slices.ContainsFunc(t, func(p part) bool {
		switch p.kind {
		case kindObject:
			return compound(c.contents(p))
		case kindTable:
			k := p.class.root()
			return compound(c.typeOf(&k.items)) || slices.ContainsFunc(k.fields, func(s *slot) bool { return compound(c.typeOf(s)) })
		}
		return false
	})
}
