package compiler

import (
	"math"

	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
)

// Value is a Lua value in the code being written. Where that cannot be reached, it may have no type.
type Value struct {
	code native.Value
	typ  Type
	// quotient is set for a float that is one whole number divided by another.
	quotient *[2]native.Value
	origin   *Origin
}

// Nil is Lua's nil.
var Nil = Value{code: native.Int(nilCode), typ: Type{nothing}}

// List is a list of values whose length may be known only at run time. Those past Count are nil.
type List struct {
	Values []Value
	Count  native.Value
}

// ListOf returns a list of a fixed length.
func ListOf(values ...Value) List { return List{values, native.Int(len(values))} }

// Get returns value number i, from 1, or nil.
func (l List) Get(i int) Value {
	if i > len(l.Values) {
		return Nil
	}
	return l.Values[i-1]
}

// From returns the list from value number i on.
func (c *Unit) From(l List, i int) List {
	return List{l.Values[min(i-1, len(l.Values)):], c.Max(l.Count.Plus(int64(1-i)), native.Int(0))}
}

// Exactly bails unless a list has n values, and returns them.
func (c *Unit) Exactly(l List, n int) []Value {
	c.Require(native.Equal(l.Count, native.Int(n)))
	values := make([]Value, n)
	for i := range values {
		values[i] = l.Get(i + 1)
	}
	return values
}

// typed promises that a code has a type.
func (c *Unit) typed(code native.Value, t Type) Value {
	if t = t.within(c.Range(code)); len(t) == 0 {
		c.Bail()
		return Value{}
	}
	return Value{code: c.Assume(code, t[0].lo, t[len(t)-1].hi), typ: t}
}

// narrowed drops from a value's type what the tests on the way here have ruled out.
func (c *Unit) narrowed(v Value) Value {
	narrow := c.typed(v.code, v.typ)
	narrow.quotient, narrow.origin = v.quotient, v.origin
	return narrow
}

// Int returns an integer as a Lua number. It must be known to be less than 2^50 in size.
func (c *Unit) Int(n native.Value) Value {
	return c.typed(n, Type{wholes(-largestWhole, largestWhole)})
}

// checkedInt is Int for a result that may be too large.
func (c *Unit) checkedInt(n native.Value) Value {
	c.Require(native.Between(n, -largestWhole, largestWhole))
	return c.Int(n)
}

func float(bits native.Value) Value { return Value{code: bits, typ: Type{anyFloat}} }

func floatBits(x float64) native.Value { return native.Int(int64(math.Float64bits(x))) }

// Bool returns whether a condition holds.
func (c *Unit) Bool(holds native.Cond) Value {
	return c.typed(c.Do(native.Sub, native.Int(falseCode), c.Flag(holds)), Type{anyBool})
}

// Truthy holds for all but nil and false.
func Truthy(v Value) native.Cond { return native.Less(v.code, native.Int(falseCode)) }

// IsNil holds for nil.
func IsNil(v Value) native.Cond { return native.Equal(v.code, Nil.code) }

// NilIf returns nil if a condition holds, and else a value.
func (c *Unit) NilIf(absent native.Cond, v Value) Value {
	return c.typed(c.Select(absent, Nil.code, v.code), v.typ.orNil())
}

// Constant returns a value that loading made.
func (c *Unit) Constant(v lua.LValue) Value {
	codes, t := c.encode([]lua.LValue{v})
	return Value{code: native.Int(codes[0]), typ: t}
}

// ConstantOf returns a value that can only be one constant, or nil.
func (c *Unit) ConstantOf(v Value) lua.LValue {
	code, known := c.Known(v.code)
	if !known || len(v.typ) == 0 || code >= tableTag && code < objectTag {
		return nil
	}
	return c.program.decode(c.program.vm, code, v.typ)
}

// split writes the code for each part of a value's type in turn. each must jump away, or it bails.
func (c *Unit) split(v Value, each func(v Value, p part)) {
	for _, p := range v.typ {
		next := c.NewLabel()
		c.JumpIf(native.Less(native.Int(p.hi), v.code), next)
		if c.Live() {
			if v := c.typed(v.code, Type{p}); c.Live() {
				each(v, v.typ[0])
			}
		}
		c.Bail()
		c.Bind(next)
	}
	c.Bail()
}

// cases is split for code that yields a value.
func (c *Unit) cases(v Value, each func(v Value, p part) Value) Value {
	if v = c.narrowed(v); !c.Live() {
		return Value{}
	} else if len(v.typ) == 1 {
		return each(v, v.typ[0])
	}
	m := c.NewJoin()
	c.split(v, func(v Value, p part) { m.Add(each(v, p)) })
	return m.Done().Get(1)
}

// Fail bails, in place of a value.
func (c *Unit) Fail() Value {
	c.Bail()
	return Value{}
}

// restrict bails unless a value's code lies between two bounds.
func (c *Unit) restrict(v Value, lo, hi int64) Value {
	c.Require(native.Between(v.code, lo, hi))
	return c.narrowed(v)
}

// Whole bails unless a value is a whole number between two bounds, and returns that.
func (c *Unit) Whole(v Value, lo, hi int64) native.Value {
	n := c.restrict(v, math.MinInt64, lastNumber).code
	if v.typ.has(kindFloat) {
		n = c.Unary(native.ToInt, v.code)
		c.Require(native.Holds(c.Do(native.FloatEqual, c.Unary(native.ToFloat, n), v.code)))
	}
	c.Require(native.Between(n, lo, hi))
	return n
}

// Float bails unless a value is a number, and returns its bits as a float.
func (c *Unit) Float(v Value) native.Value {
	return c.asFloats(c.restrict(v, math.MinInt64, lastNumber))
}

// asFloats returns a value's code as a type with floats would have it.
func (c *Unit) asFloats(v Value) native.Value {
	switch {
	case !v.typ.has(kindWhole):
		return v.code
	case len(v.typ) == 1:
		return c.Unary(native.ToFloat, v.code)
	}
	return c.Select(native.AtMost(v.code, native.Int(lastNumber)), c.Unary(native.ToFloat, v.code), v.code)
}

// as returns a value's code in a type that includes its own.
func (c *Unit) as(t Type, v Value) native.Value {
	if t.has(kindFloat) {
		return c.asFloats(v)
	}
	return v.code
}

// NoNumber bails unless a value is a string, a boolean or nil.
func (c *Unit) NoNumber(v Value) Value { return c.restrict(v, stringTag, nilCode) }

// IsNumber holds for a number.
func IsNumber(v Value) native.Cond { return native.AtMost(v.code, native.Int(lastNumber)) }

// IsFunction reports whether a value can only be a function.
func (c *Unit) IsFunction(v Value) bool {
	_, constant := c.ConstantOf(v).(*lua.LFunction)
	return constant || v.typ.only(kindClosure)
}

// NoFunction holds for a number, a string, a boolean or nil.
func (c *Unit) NoFunction(v Value) native.Cond {
	return native.Between(v.code, tableTag, stringTag-1).Not()
}

// Either returns what one of two pieces of code yields.
func (c *Unit) Either(holds native.Cond, then, otherwise func() Value) Value {
	m := c.NewJoin()
	if c.If(holds, func() { m.Add(then()) }); c.Live() {
		m.Add(otherwise())
	}
	return m.Done().Get(1)
}
