package native

import "math/bits"

// computation identifies an instruction whose result depends only on its operands.
type computation struct {
	op   Op
	size uint8
	x, y Value
	cond Cond
}

// compute emits such an instruction, unless its result is at hand.
func (b *Builder) compute(in instruction, s span) Value {
	if s.lo == s.hi {
		return Int(s.lo)
	}
	key := computation{in.op, in.size, in.x, in.y, in.cond}
	if earlier := b.computed[key]; earlier.in.dominates(b.here) {
		b.narrow(earlier.value, s)
		return b.settled(earlier.value)
	}
	result := b.produce(in, s)
	b.computed[key] = held{b.here, result}
	return result
}

// modest is how many bits a register and a constant may have for arithmetic to keep them apart.
const modest = 40

// apart returns a value as a register and a constant, having moved most of a large constant into the register.
func (b *Builder) apart(v Value) (Value, int64) {
	bare := Value{reg: v.reg}
	if v.reg != 0 && max(b.span(bare).width(), span{v.add, v.add}.width()) > modest && b.span(v).width() <= modest {
		// A small rest stays apart, so that the fields of one thing share a register.
		rest := int64(int16(v.add))
		return b.joined(v.Plus(-rest)), rest
	}
	return bare, v.add
}

// joined returns a value as a register alone, or a constant alone.
func (b *Builder) joined(v Value) Value {
	if v.reg == 0 || v.add == 0 {
		return v
	}
	return b.compute(instruction{op: Add, x: Value{reg: v.reg}, y: Int(v.add)}, b.span(v))
}

// Unary performs an operation on one value.
func (b *Builder) Unary(op Op, x Value) Value { return b.Do(op, x, Value{}) }

// Do performs an operation on two values.
func (b *Builder) Do(op Op, x, y Value) Value {
	x, y = b.settled(x), b.settled(y)
	if x.reg == 0 && y.reg == 0 {
		if n, folded := fold(op, x.add, y.add); folded {
			return Int(n)
		}
	}
	if x.reg < y.reg && (op == Add || op == Mul || op == And || op == Or || op == Xor) {
		x, y = y, x
	}
	if y.reg == 0 {
		if result, simplified := b.withConstant(op, x, y.add); simplified {
			b.narrow(result, outcome(op, b.span(x), b.span(y)))
			return result
		}
	}
	whole, rest := outcome(op, b.span(x), b.span(y)), int64(0)
	if (op == Add || op == Sub) && x.reg != 0 {
		// The constants stay outside, where they can join others or an address.
		var xAdd, yAdd int64
		x, xAdd = b.apart(x)
		y, yAdd = b.apart(y)
		if rest, _ = fold(op, xAdd, yAdd); op == Sub && x == y {
			return Int(rest)
		}
		if dividend := b.rejoined(x, y); op == Add && dividend.reg != 0 {
			if sum := b.origin(dividend); sum != nil && sum.op == Add && sum.y.reg == 0 {
				dividend = sum.x.Plus(sum.y.add) // as it was before it was joined
			}
			b.narrow(dividend.Plus(rest), whole)
			return dividend.Plus(rest)
		}
	}
	if op != Add && op != Sub {
		x, y = b.joined(x), b.joined(y)
	}
	result := b.compute(instruction{op: op, x: x, y: y}, outcome(op, b.span(x), b.span(y))).Plus(rest)
	b.narrow(result, whole)
	return result
}

// rejoined returns the number that was split into these two, as its remainder and the rest, or no register.
func (b *Builder) rejoined(x, y Value) Value {
	for range 2 {
		rest, multiple := b.origin(x), b.origin(y)
		switch {
		case rest == nil || multiple == nil:
		case rest.op == Sub && rest.y == y:
			return rest.x
		case rest.op == And && multiple.op == Shl && multiple.y.reg == 0 && rest.y == Int(int64(1)<<(multiple.y.add&63)-1):
			if q := b.origin(multiple.x); q != nil && q.op == Shr && q.x == rest.x && q.y == multiple.y {
				return rest.x
			}
		}
		x, y = y, x
	}
	return Value{}
}

func (b *Builder) withConstant(op Op, x Value, n int64) (result Value, simplified bool) {
	s, origin := b.span(x), b.origin(x)
	switch {
	case op == Add:
		return x.Plus(n), true
	case op == Sub:
		return x.Plus(-n), true
	case n == 0 && (op == Mul || op == And):
		return Int(0), true
	case n == 0 && op >= Or && op <= Shr, n == 1 && (op == Mul || op == Div):
		return x, true
	case op == And && n&(n+1) == 0 && (n == -1 || s.within(span{0, n})):
		return x, true
	case op == Shl && x.add != 0 && s.width() <= modest && n >= 0 && n < 20:
		return b.Do(Mul, x, Int(int64(1)<<n)), true
	case op == Mul && x.add != 0 && s.width() <= modest:
		bare, rest := b.apart(x)
		return b.Do(Mul, bare, Int(n)).Plus(rest * n), true
	case op == Mul && x.add == 0 && origin != nil && origin.y.reg == 0 && origin.op == Mul:
		return b.Do(Mul, origin.x, Int(origin.y.add*n)), true
	case op == Mul && x.add == 0 && origin != nil && origin.y.reg == 0 && origin.op == Shl:
		return b.Do(Mul, origin.x, Int(n<<(origin.y.add&63))), true
	case op == Mul && n > 0 && n&(n-1) == 0:
		return b.Do(Shl, x, Int(bits.TrailingZeros64(uint64(n)))), true
	case op == Div && n > 0 && s.lo >= 0 && n&(n-1) == 0:
		return b.Do(Shr, x, Int(bits.TrailingZeros64(uint64(n)))), true
	case op == Div && n > 0 && s.lo >= 0 && s.width() <= 30 && n < 1<<30:
		// The reciprocal's error is below n/2^shift, too little to carry x/n past a whole number.
		shift := s.width() + bits.Len64(uint64(n))
		return b.Assume(b.Do(Shr, b.Do(Mul, x, Int(int64(1)<<shift/n+1)), Int(shift)), s.lo/n, s.hi/n), true
	}
	return Value{}, false
}

// Remainder has the sign of x, as in Go.
func (b *Builder) Remainder(x, y Value) Value {
	xs, ys := b.span(x), b.span(y)
	if xs.lo >= 0 && xs.hi < ys.lo {
		return x
	}
	if n := ys.lo; xs.lo >= 0 && n == ys.hi && n > 0 && n&(n-1) == 0 {
		return b.Do(And, x, Int(n-1))
	}
	rest := b.Do(Sub, x, b.Do(Mul, b.Do(Div, x, y), y))
	if ys.lo > 0 {
		return b.Assume(rest, max(min(xs.lo, 0), 1-ys.hi), min(max(xs.hi, 0), ys.hi-1))
	}
	return rest
}

// Flag returns 1 if a condition holds, and else 0.
func (b *Builder) Flag(c Cond) Value {
	c, holds, decided := b.decide(c)
	switch {
	case decided && holds:
		return Int(1)
	case decided:
		return Int(0)
	case c.relation == inside && b.span(c.x) == span{0, 1} && c.negated == (c.span.lo == 0):
		return c.x
	}
	return b.compute(instruction{op: opFlag, cond: c}, span{0, 1})
}

// Select returns x if a condition holds, and else y, without a branch.
func (b *Builder) Select(c Cond, x, y Value) Value {
	c, holds, decided := b.decide(c)
	switch {
	case decided && holds, x == y:
		return x
	case decided:
		return y
	}
	return b.compute(instruction{op: opSelect, cond: c, x: b.settled(x), y: b.settled(y)}, b.span(x).join(b.span(y)))
}

// Min returns the lesser of two values.
func (b *Builder) Min(x, y Value) Value {
	xs, ys := b.span(x), b.span(y)
	return b.Assume(b.Select(Less(x, y), x, y), min(xs.lo, ys.lo), min(xs.hi, ys.hi))
}

// Max returns the greater of two values.
func (b *Builder) Max(x, y Value) Value {
	xs, ys := b.span(x), b.span(y)
	return b.Assume(b.Select(Less(y, x), x, y), max(xs.lo, ys.lo), max(xs.hi, ys.hi))
}
