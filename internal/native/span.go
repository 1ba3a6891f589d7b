package native

import (
	"math"
	"math/bits"
)

// span is the range that a value lies in. It is empty if lo is above hi.
type span struct{ lo, hi int64 }

var (
	anything = span{math.MinInt64, math.MaxInt64}
	nothing  = span{math.MaxInt64, math.MinInt64}
	int32s   = span{math.MinInt32, math.MaxInt32}
)

func (s span) empty() bool          { return s.lo > s.hi }
func (s span) within(t span) bool   { return t.lo <= s.lo && s.hi <= t.hi }
func (s span) meet(t span) span     { return span{max(s.lo, t.lo), min(s.hi, t.hi)} }
func (s span) join(t span) span     { return span{min(s.lo, t.lo), max(s.hi, t.hi)} }
func (s span) overlaps(t span) bool { return !s.meet(t).empty() }

// plus gives up only if one end wraps without the other.
func (s span) plus(t span) span {
	lo, hi := s.lo+t.lo, s.hi+t.hi
	if overflow(s.lo, t.lo) != overflow(s.hi, t.hi) {
		return anything
	}
	return span{lo, hi}
}

// overflow returns 1 or -1 if a sum passes either end of the integers.
func overflow(a, b int64) int {
	switch sum := a + b; {
	case b > 0 && sum < a:
		return 1
	case b < 0 && sum > a:
		return -1
	}
	return 0
}

func (s span) shifted(n int64) span { return s.plus(span{n, n}) }

func (s span) negated() span {
	if s.lo == math.MinInt64 {
		return anything
	}
	return span{-s.hi, -s.lo}
}

// width returns the number of bits in the largest magnitude.
func (s span) width() int { return bits.Len64(max(uint64(max(s.hi, 0)), -uint64(min(s.lo, 0)))) }

func (s span) times(t span) span {
	if s.width()+t.width() > 63 {
		return anything
	}
	a, b, c, d := s.lo*t.lo, s.lo*t.hi, s.hi*t.lo, s.hi*t.hi
	return span{min(a, b, c, d), max(a, b, c, d)}
}

// outcome returns the span of an operation's result.
func outcome(op Op, x, y span) span {
	natural := x.lo >= 0 && y.lo >= 0
	switch {
	case op == Add:
		return x.plus(y)
	case op == Sub:
		return x.plus(y.negated())
	case op == Mul:
		return x.times(y)
	case op == Div && y.lo > 0:
		return span{min(x.lo/y.lo, x.lo/y.hi), max(x.hi/y.lo, x.hi/y.hi)}
	case op == And && natural:
		return span{0, min(x.hi, y.hi)}
	case op == And && y.lo >= 0:
		return span{0, y.hi}
	case (op == Or || op == Xor) && natural:
		return span{0, 1<<max(x.width(), y.width()) - 1}
	case op == Shl && y.within(span{0, 61}):
		return x.times(span{1 << y.lo, 1 << y.hi})
	case op == Shr && natural && y.hi < 64:
		return span{x.lo >> y.hi, x.hi >> y.lo}
	case op == Shr && y.within(span{1, 63}):
		return span{0, math.MaxInt64 >> (y.lo - 1)}
	case op == CountOnes && natural:
		return span{0, int64(x.width())}
	case op == TrailingZeros && x.lo > 0:
		return span{0, int64(x.width() - 1)}
	case op == CountOnes || op == TrailingZeros:
		return span{0, 64}
	case op >= FloatLess && op <= FloatEqual:
		return span{0, 1}
	}
	return anything
}

// fold performs an operation on constants, unless that is better left to the machine.
func fold(op Op, x, y int64) (result int64, folded bool) {
	switch op {
	case Add:
		return x + y, true
	case Sub:
		return x - y, true
	case Mul:
		return x * y, true
	case Div:
		return x / max(y, 1), y > 0
	case And:
		return x & y, true
	case Or:
		return x | y, true
	case Xor:
		return x ^ y, true
	case Shl:
		return x << (y & 63), true
	case Shr:
		return int64(uint64(x) >> (y & 63)), true
	case CountOnes:
		return int64(bits.OnesCount64(uint64(x))), true
	case TrailingZeros:
		return int64(bits.TrailingZeros64(uint64(x))), true
	case ToFloat:
		return int64(math.Float64bits(float64(x))), true
	}
	return 0, false
}
