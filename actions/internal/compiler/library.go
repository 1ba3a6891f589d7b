package compiler

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
)

// builtin returns the intrinsic of one of the sandbox's functions, or nil.
func builtin(name string) Intrinsic {
	number := Type{anyFloat}
	switch name {
	case "assert":
		return func(c *Unit, call Call) List {
			c.Require(Truthy(call.Get(1)))
			return call.List
		}
	case "error", "math.random", "math.randomseed", "require":
		return func(c *Unit, _ Call) List { return ListOf(c.Fail()) }
	case "ipairs", "pairs":
		return func(c *Unit, call Call) List { return c.iterator(call.Get(1), name == "pairs") }
	case "next":
		return (*Unit).first
	case "unpack":
		return (*Unit).unpack
	case "select":
		return (*Unit).selectValues
	case "type":
		return one(1, (*Unit).typeName)
	case "rawequal":
		return one(2, func(c *Unit, call Call) Value { return c.Bool(c.equal(call.Get(1), call.Get(2))) })
	case "tonumber":
		return pureCall(number.orNil())
	case "tostring":
		return func(c *Unit, call Call) List { return c.compose(c.Library(call, AnyText), call.List, 0) }

	case "math.floor", "math.ceil":
		return one(1, func(c *Unit, call Call) Value { return c.round(c.number(call.Get(1), ""), name == "math.ceil") })
	case "math.abs":
		return one(1, (*Unit).abs)
	case "math.max", "math.min":
		return one(1, func(c *Unit, call Call) Value { return c.extreme(call, name == "math.max") })
	case "math.sqrt":
		return one(1, func(c *Unit, call Call) Value {
			return float(c.Unary(native.FloatSqrt, c.asFloats(c.number(call.Get(1), ""))))
		})
	case "math.modf", "math.frexp":
		return pureCall(number, number)
	case "math.acos", "math.asin", "math.atan", "math.atan2", "math.cos", "math.cosh", "math.deg", "math.exp", "math.fmod",
		"math.ldexp", "math.log", "math.log10", "math.pow", "math.rad", "math.sin", "math.sinh", "math.tan", "math.tanh":
		return pureCall(number)

	case "string.format":
		return (*Unit).format
	case "string.char", "string.lower", "string.rep", "string.reverse", "string.sub", "string.upper":
		return pureCall(AnyText)
	case "string.len":
		return pureCall(AnyInt32)
	case "string.byte":
		return pureCall(slices.Repeat([]Type{someInt32}, len(captures))...)
	case "string.find":
		return pureCall(append([]Type{someInt32, someInt32}, captures...)...)
	case "string.match":
		return pureCall(captures...)
	case "string.gsub":
		return func(c *Unit, call Call) List {
			if call.Get(3).typ.has(kindTable) {
				c.Refuse("it gives string.gsub a table of its own")
			}
			return pureCall(AnyText, AnyInt32)(c, call)
		}

	case "table.concat":
		return func(c *Unit, call Call) List {
			list := c.cases(call.Get(1), func(v Value, p part) Value {
				if p.kind == kindPlace {
					layout, at := c.place(v, p)
					layout.LenAt(c, at) // A record's copy would pass for an empty list.
				}
				return c.Detached(v)
			})
			call.Values = append([]Value{list}, c.From(call.List, 2).Values...)
			return pureCall(AnyText)(c, call)
		}
	case "table.getn":
		return one(1, func(c *Unit, call Call) Value { return c.Length(c.RequireTable(call.Get(1))) })
	case "table.insert":
		return onTable((*Unit).insert)
	case "table.remove":
		return onTable((*Unit).remove)
	case "table.sort":
		return onTable((*Unit).sort)
	}
	return nil
}

// one returns the intrinsic of a function with one result, which needs so many arguments.
func one(needs int, write func(*Unit, Call) Value) Intrinsic {
	return func(c *Unit, call Call) List {
		if c.Require(native.AtMost(native.Int(needs), call.Count)); !c.Live() {
			return List{}
		}
		return ListOf(write(c, call))
	}
}

// onTable returns the intrinsic of a function that changes its first argument.
func onTable(write func(*Unit, Value, Call) List) Intrinsic {
	return func(c *Unit, call Call) List {
		m := c.NewJoin()
		c.container(call.Get(1), func(v Value, p part) Value {
			if p.kind == kindTable {
				m.AddList(write(c, v, call))
			}
			return c.Fail()
		})
		return m.Done()
	}
}

// iterator is pairs or ipairs. A generic for knows the function that it returns.
func (c *Unit) iterator(v Value, allKeys bool) List {
	v = c.container(v, func(v Value, p part) Value {
		if p.kind == kindPlace {
			if layout, at := c.place(v, p); layout.Keys() == nil || !allKeys {
				layout.LenAt(c, at)
			}
			return v
		}
		if p.kind == kindTable || p.kind == kindObject && !slices.ContainsFunc(c.members(p), func(v lua.LValue) bool { return v.Type() == lua.LTFunction }) {
			return v
		}
		return c.Fail()
	})
	pairs, ipairs := c.program.vm.Iterators()
	if allKeys && !c.isSequence(v) {
		return ListOf(c.Constant(pairs), v, Nil)
	}
	return ListOf(c.Constant(ipairs), v, c.Int(native.Int(0)))
}

// first is next with no key, which asks whether a table is empty.
func (c *Unit) first(call Call) List {
	if !call.Get(2).typ.only(kindNil) {
		c.Refuse("it gives next a key")
	}
	m := c.NewJoin()
	c.pairs(c.RequireTable(call.Get(1)), func(key, v Value, _ native.Label) { m.Add(key, v) })
	m.Add(Nil)
	return m.Done()
}

func (c *Unit) selectValues(call Call) List {
	rest := c.From(call.List, 2)
	if c.ConstantOf(call.Get(1)) == lua.LString("#") {
		return ListOf(c.Int(rest.Count))
	}
	n, m := c.Whole(call.Get(1), 1, math.MaxInt16), c.NewJoin()
	for i := range rest.Values {
		c.If(native.Equal(n, native.Int(i+1)), func() { m.AddList(c.From(rest, i+1)) })
	}
	m.Add()
	return m.Done()
}

func (c *Unit) typeName(call Call) Value {
	return c.cases(call.Get(1), func(v Value, p part) Value {
		if p.kind == kindObject {
			return c.Pure(c.typeRoutine(call), v).Get(1)
		}
		names := [...]lua.LString{
			kindWhole: "number", kindFloat: "number", kindTable: "table", kindClosure: "function", kindPlace: "userdata",
			kindString: "string", kindForeign: "table", kindBool: "boolean", kindNil: "nil",
		}
		return c.Constant(names[p.kind])
	})
}

func (c *Unit) typeRoutine(call Call) Routine {
	return c.Library(Call{Function: call.Function}, AnyText)
}

func (c *Unit) round(v Value, up bool) Value {
	if !v.typ.has(kindFloat) {
		return v
	}
	if q := v.quotient; q != nil && up {
		return c.negate(c.Int(c.floorDivide(c.Do(native.Sub, native.Int(0), q[0]), q[1])))
	} else if q != nil {
		return c.Int(c.floorDivide(q[0], q[1]))
	}
	op := native.FloatFloor
	if up {
		op = native.FloatCeil
	}
	return c.Int(c.Whole(float(c.Unary(op, v.code)), -largestWhole, largestWhole))
}

func (c *Unit) abs(call Call) Value {
	v := c.number(call.Get(1), "")
	if v.typ.has(kindFloat) {
		return float(c.Do(native.And, v.code, native.Int(int64(math.MaxInt64))))
	}
	return c.Int(c.Assume(c.Max(v.code, c.Do(native.Sub, native.Int(0), v.code)), 0, largestWhole))
}

func (c *Unit) extreme(call Call, greatest bool) Value {
	best := c.number(call.Get(1), "")
	for i := 1; i < len(call.Values) && c.Live(); i++ {
		best = c.Either(native.Less(native.Int(i), call.Count), func() Value {
			v := c.number(call.Values[i], "")
			switch floats := v.typ.has(kindFloat) || best.typ.has(kindFloat); {
			case floats && greatest:
				return float(c.Select(c.compare(">", v, best), c.asFloats(v), c.asFloats(best)))
			case floats:
				return float(c.Select(c.compare("<", v, best), c.asFloats(v), c.asFloats(best)))
			case greatest:
				return c.Int(c.Max(v.code, best.code))
			}
			return c.Int(c.Min(v.code, best.code))
		}, func() Value { return best })
	}
	return best
}

func (c *Unit) insert(list Value, call Call) List {
	if call.Count == native.Int(2) && c.lightAppend(list, call.Get(2)) {
		c.Charge(0, itemBytes)
		return ListOf()
	}
	t := c.tableOf(list)
	end := c.tableLen(t).Plus(1)
	c.Require(native.Between(call.Count, 2, 3))
	c.If(native.Equal(call.Count, native.Int(2)), func() { c.set(t, c.Int(end), c.narrowed(call.Get(2))) })
	c.If(native.Equal(call.Count, native.Int(3)), func() {
		place := c.Whole(call.Get(2), 1, heapWords)
		c.If(native.AtMost(end, place), func() { c.set(t, c.Int(place), c.narrowed(call.Get(3))) })
		c.If(native.Less(place, end), func() {
			c.Charge(0, keyBytes)
			c.callHelper("InsertItem", 0, kernel.InsertItem, t.at, place, c.into(&t.root().items, call.Get(3)))
		})
	})
	return ListOf()
}

func (c *Unit) remove(list Value, call Call) List {
	if l := lightOf(list); l != nil && call.Get(2).typ.only(kindNil) {
		return c.lightPop(l)
	}
	t := c.tableOf(list)
	last, m := c.tableLen(t), c.NewJoin()
	place := c.Either(IsNil(call.Get(2)), func() Value { return c.Int(last) }, func() Value {
		return c.Int(c.Whole(call.Get(2), math.MinInt32, math.MaxInt32))
	}).code
	c.If(native.Less(place, native.Int(1)), func() { m.Add() })
	c.If(native.Less(last, place), func() { m.Add() })
	m.Add(c.typed(c.callHelper("RemoveItem", 1, kernel.RemoveItem, t.at, place)[0], c.typeOf(&t.items).orNil()))
	return m.Done()
}

func (c *Unit) sort(list Value, call Call) List {
	t := c.tableOf(list)
	order, length := call.Get(2), c.tableLen(t)
	if !order.typ.only(kindNil) && !c.IsFunction(order) {
		c.Refuse("the order that it gives table.sort varies")
	}
	at := func(i native.Value) native.Value {
		outside, inside := c.NewLabel(), c.NewLabel()
		place := c.itemAt(t, i, outside)
		c.Jump(inside)
		c.Bind(outside)
		c.Bail()
		c.Bind(inside)
		return place
	}
	item := func(i native.Value) Value {
		return c.restrict(c.typed(c.Load(heap, at(i)), c.typeOf(&t.items).orNil()), math.MinInt64, falseCode)
	}
	less := native.Callback(func(args ...native.Value) []native.Value {
		a, b := item(args[0]), item(args[1])
		if c.Spend(iteratorSteps); order.typ.only(kindNil) {
			return []native.Value{c.Flag(c.compare("<", a, b))}
		}
		return []native.Value{c.Flag(Truthy(c.Invoke(order, ListOf(a, b), 1).Get(1)))}
	})
	swap := native.Callback(func(args ...native.Value) []native.Value {
		a, b := item(args[0]), item(args[1])
		c.Store(heap, at(args[0]), b.code)
		c.Store(heap, at(args[1]), a.code)
		return nil
	})
	pending := c.Sub(heap, c.allocate(kernel.SortScratch), native.Int(kernel.SortScratch)).Holding(0, heapWords)
	c.Require(native.Holds(c.Kernel(kernel.Sort, length, pending, less, swap)[0]))
	return ListOf()
}
