package compiler

import (
	"math"
	"strings"
	"sync"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
)

// operatorChunks holds the chunk of each expression that operator has been given.
var operatorChunks sync.Map

// operator returns the routine that has the sandbox work out an expression in a and b.
func operator(expression string, result Type) Routine {
	chunk, known := operatorChunks.Load(expression)
	if !known {
		compiled, _ := sandbox.Compile("operator", []byte("local a, b = ... return "+expression))
		chunk, _ = operatorChunks.LoadOrStore(expression, compiled)
	}
	return Routine{Key: expression, Results: []Type{result},
		Call: func(vm *sandbox.VM, args, results []lua.LValue) ([]lua.LValue, int, bool) {
			return vm.Aside(vm.Callable(chunk.(*sandbox.Chunk)), args, results)
		}}
}

// number returns a value as arithmetic takes it.
func (c *Unit) number(v Value, event string) Value {
	if v = c.narrowed(v); len(v.typ) == 1 && v.typ[0].isNumber() {
		return v
	}
	return c.cases(v, func(v Value, p part) Value {
		switch c.refuseMetamethod(p, event); {
		case p.isNumber():
			return v
		case p.kind == kindString:
			return c.Pure(operator("a + 0", Type{anyFloat}), v).Get(1)
		}
		return c.Fail()
	})
}

var arithmeticEvents = map[byte]string{'+': "__add", '-': "__sub", '*': "__mul", '/': "__div", '%': "__mod", '^': "__pow"}

func (c *Unit) arithmetic(op byte, a, b Value) Value {
	for _, p := range b.typ {
		c.refuseMetamethod(p, arithmeticEvents[op])
	}
	if a, b = c.number(a, arithmeticEvents[op]), c.number(b, arithmeticEvents[op]); !c.Live() {
		return Value{}
	}
	if x, y := c.ConstantOf(a), c.ConstantOf(b); x != nil && y != nil {
		return c.Constant(lua.LNumber(sandbox.Calculate(op, float64(x.(lua.LNumber)), float64(y.(lua.LNumber)))))
	}
	if op == '^' {
		return c.Pure(operator("a ^ b", Type{anyFloat}), a, b).Get(1)
	}
	whole := a.typ.only(kindWhole) && b.typ.only(kindWhole)
	if whole && op != '/' {
		if result, done := c.wholeArithmetic(op, a, b); done {
			return result
		}
	}
	x, y := c.asFloats(a), c.asFloats(b)
	switch op {
	case '+':
		return float(c.Do(native.FloatAdd, x, y))
	case '-':
		return float(c.Do(native.FloatSub, x, y))
	case '*':
		return c.rounded(c.Do(native.FloatMul, x, y))
	case '%':
		return c.rounded(c.Do(native.FloatSub, x, c.Do(native.FloatMul, c.Unary(native.FloatFloor, c.Do(native.FloatDiv, x, y)), y)))
	}
	quotient := c.rounded(c.Do(native.FloatDiv, x, y))
	if whole {
		quotient.quotient = &[2]native.Value{a.code, b.code}
	}
	return quotient
}

// rounded returns a float that may have come out as -0, which the sandbox does not have.
func (c *Unit) rounded(bits native.Value) Value {
	return float(c.Do(native.FloatAdd, bits, floatBits(0)))
}

func magnitude(v Value) int64 { return max(-v.typ[0].lo, v.typ[0].hi, 1) }

func (c *Unit) wholeArithmetic(op byte, a, b Value) (result Value, done bool) {
	// smallFactor is the most by which a number is multiplied on trust that it will not grow too large.
	const smallFactor = 1 << 12
	switch op {
	case '+':
		return c.checkedInt(c.Do(native.Add, a.code, b.code)), true
	case '-':
		return c.checkedInt(c.Do(native.Sub, a.code, b.code)), true
	case '%':
		rest := c.Do(native.Sub, a.code, c.Do(native.Mul, c.floorDivide(a.code, b.code), b.code))
		return c.Int(c.Assume(rest, min(b.typ[0].lo+1, 0), max(b.typ[0].hi-1, 0))), true
	}
	if magnitude(a) > largestWhole/magnitude(b) && min(magnitude(a), magnitude(b)) >= smallFactor {
		return Value{}, false
	}
	return c.checkedInt(c.Do(native.Mul, a.code, b.code)), true
}

// floorDivide rounds down. It bails on a divisor of 0.
func (c *Unit) floorDivide(x, y native.Value) native.Value {
	c.Require(native.Holds(y))
	negative := native.Less(y, native.Int(0))
	x, y = c.Select(negative, c.Do(native.Sub, native.Int(0), x), x), c.Assume(c.Max(y, c.Do(native.Sub, native.Int(0), y)), 1, largestWhole)
	lo, _ := c.Range(x)
	if n, known := c.Known(y); known && n > 0 && lo < 0 && lo > -1<<20 {
		shift := (n - 1 - lo) / n
		return c.Do(native.Div, x.Plus(shift*n), y).Plus(-shift)
	}
	below := c.Select(native.Less(x, native.Int(0)), y.Plus(-1), native.Int(0))
	return c.Do(native.Div, c.Do(native.Sub, x, below), y)
}

func (c *Unit) negate(v Value) Value {
	if v = c.number(v, "__unm"); v.typ.has(kindFloat) {
		return float(c.Do(native.FloatSub, floatBits(0), v.code))
	}
	return c.Int(c.Do(native.Sub, native.Int(0), v.code))
}

// equal is a == b, without metamethods.
func (c *Unit) equal(a, b Value) native.Cond {
	c.Spend(min(longestString(a.typ), longestString(b.typ)) / 16)
	if a.typ.has(kindTable) && b.typ.has(kindTable) {
		c.weigh(a.typ)
		c.weigh(b.typ)
	}
	numbers := func(v Value) bool { return len(v.typ) > 0 && v.typ[0].isNumber() }
	if !numbers(a) || !numbers(b) || !a.typ.has(kindFloat) && !b.typ.has(kindFloat) {
		return native.Equal(a.code, b.code)
	}
	// All that is no number is a NaN to the processor.
	x, y := c.asFloats(a), c.asFloats(b)
	return native.Holds(c.Select(IsNumber(a), c.Do(native.FloatEqual, x, y), c.Flag(native.Equal(x, y))))
}

// compare is one of Lua's six comparisons.
func (c *Unit) compare(op string, a, b Value) native.Cond {
	event := "__lt"
	switch a, b = c.narrowed(a), c.narrowed(b); op {
	case "==", "~=":
		event = "__eq"
	case ">", ">=":
		a, b = b, a
	}
	for _, p := range a.typ {
		c.refuseMetamethod(p, event, "__le")
	}
	orEqual := strings.HasSuffix(op, "=")
	switch {
	case op == "==":
		return c.equal(a, b)
	case op == "~=":
		return c.equal(a, b).Not()
	case a.typ.has(kindString) && b.typ.has(kindString) && orEqual:
		return Truthy(c.Pure(operator("a <= b", Type{anyBool}), a, b).Get(1))
	case a.typ.has(kindString) && b.typ.has(kindString):
		return Truthy(c.Pure(operator("a < b", Type{anyBool}), a, b).Get(1))
	}
	a, b = c.restrict(a, math.MinInt64, lastNumber), c.restrict(b, math.MinInt64, lastNumber)
	switch floats := a.typ.has(kindFloat) || b.typ.has(kindFloat); {
	case floats && orEqual:
		return native.Holds(c.Do(native.FloatAtMost, c.asFloats(a), c.asFloats(b)))
	case floats:
		return native.Holds(c.Do(native.FloatLess, c.asFloats(a), c.asFloats(b)))
	case orEqual:
		return native.AtMost(a.code, b.code)
	}
	return native.Less(a.code, b.code)
}

func (c *Unit) concatenate(a, b Value) Value {
	for _, v := range []Value{a, b} {
		for _, p := range v.typ {
			c.refuseMetamethod(p, "__concat")
		}
	}
	return c.compose(operator("a .. b", AnyText), ListOf(a, b), 0).Get(1)
}
