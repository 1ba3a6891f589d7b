package native

import "math"

type relation uint8

const (
	equal relation = 1 + iota
	less
	// inside holds if x lies in the condition's span.
	inside
)

// Cond is a comparison of values.
type Cond struct {
	relation relation
	negated  bool
	x, y     Value
	span     span
}

// Equal is x == y.
func Equal(x, y Value) Cond { return Cond{relation: equal, x: x, y: y} }

// Differ is x != y.
func Differ(x, y Value) Cond { return Equal(x, y).Not() }

// Less is x < y.
func Less(x, y Value) Cond { return Cond{relation: less, x: x, y: y} }

// AtMost is x <= y.
func AtMost(x, y Value) Cond { return Less(y, x).Not() }

// Between is lo <= x <= hi.
func Between(x Value, lo, hi int64) Cond { return Cond{relation: inside, x: x, span: span{lo, hi}} }

// Holds is x != 0.
func Holds(x Value) Cond { return Differ(x, Int(0)) }

// Not returns the opposite condition.
func (c Cond) Not() Cond { return c.unless(true) }

func (c Cond) unless(opposite bool) Cond {
	c.negated = c.negated != opposite
	return c
}

// decide simplifies a condition, and answers it if the ranges of its values do.
func (b *Builder) decide(c Cond) (simpler Cond, holds, decided bool) {
	c.x, c.y = b.settled(c.x), b.settled(c.y)
	if c.relation != inside && (c.x.reg == 0 || c.y.reg == 0) {
		c = c.asSpan()
	}
	x, y := b.span(c.x), b.span(c.y)
	switch {
	case c.relation == inside:
		return b.decideSpan(c, x)
	case c.relation == equal && (c.x.reg == c.y.reg || !x.overlaps(y)):
		return c, (c.x == c.y) != c.negated, true
	case c.relation == less && (x.hi < y.lo || x.lo >= y.hi):
		return c, (x.hi < y.lo) != c.negated, true
	case c.relation == less && c.x.reg == c.y.reg && max(x.width(), y.width(), b.span(Value{reg: c.x.reg}).width()) < 62:
		return c, (c.x.add < c.y.add) != c.negated, true
	}
	answer := b.computed[c.question()]
	return c, (answer.value.add != 0) != c.negated, answer.in.dominates(b.here)
}

// question is the key under which the answer to a comparison of two registers is remembered.
func (c Cond) question() computation { return computation{op: opJumpIf, cond: c.unless(c.negated)} }

// asSpan restates a comparison with a constant.
func (c Cond) asSpan() Cond {
	switch {
	case c.relation == equal && c.x.reg == 0:
		return Cond{inside, c.negated, c.y, Value{}, span{c.x.add, c.x.add}}
	case c.relation == equal:
		return Cond{inside, c.negated, c.x, Value{}, span{c.y.add, c.y.add}}
	case c.y.reg == 0:
		return Cond{inside, !c.negated, c.x, Value{}, span{c.y.add, math.MaxInt64}}
	}
	return Cond{inside, !c.negated, c.y, Value{}, span{math.MinInt64, c.x.add}}
}

func (b *Builder) decideSpan(c Cond, x span) (simpler Cond, holds, decided bool) {
	if c.span = c.span.meet(x); c.span.empty() || c.span == x {
		return c, (c.span == x) != c.negated, true
	}
	if bare := (Value{reg: c.x.reg}); c.x.add != 0 && c.span.shifted(-c.x.add) != anything {
		c.x, c.span, x = bare, c.span.shifted(-c.x.add), b.span(bare)
	}
	switch origin := b.origin(c.x); {
	case origin == nil || c.x.add != 0:
	case origin.op == opFlag:
		return b.decide(origin.cond.unless(c.negated != (c.span.lo == 0)))
	case origin.op == opSelect && b.span(origin.x).within(c.span) && !b.span(origin.y).overlaps(c.span):
		return b.decide(origin.cond.unless(c.negated))
	case origin.op == opSelect && b.span(origin.y).within(c.span) && !b.span(origin.x).overlaps(c.span):
		return b.decide(origin.cond.unless(!c.negated))
	case origin.op == Sub && origin.x.reg == 0 && c.span.negated().shifted(origin.x.add) != anything:
		return b.decide(Cond{inside, c.negated, origin.y, Value{}, c.span.negated().shifted(origin.x.add)})
	}
	// A bound that cannot be passed is dropped, so that one comparison is enough.
	switch {
	case c.span.lo == c.span.hi:
	case c.span.lo == x.lo:
		c.span.lo = math.MinInt64
	case c.span.hi == x.hi:
		c.span.hi = math.MaxInt64
	}
	return c, false, false
}

// learn narrows the values of a condition that holds here, and that their ranges did not decide.
func (b *Builder) learn(c Cond) {
	x, y := b.span(c.x), b.span(c.y)
	switch {
	case c.relation == inside && !c.negated:
		b.narrow(c.x, c.span)
	case c.relation == inside && c.span.lo <= x.lo:
		b.narrow(c.x, span{c.span.hi + 1, x.hi})
	case c.relation == inside && c.span.hi >= x.hi:
		b.narrow(c.x, span{x.lo, c.span.lo - 1})
	case c.relation == equal && !c.negated:
		b.narrow(c.x, y)
		b.narrow(c.y, x)
	case c.relation == less && !c.negated:
		b.narrow(c.x, span{x.lo, y.hi - 1})
		b.narrow(c.y, span{x.lo + 1, y.hi})
	case c.relation == less:
		b.narrow(c.x, span{y.lo, x.hi})
		b.narrow(c.y, span{y.lo, x.hi})
	}
}
