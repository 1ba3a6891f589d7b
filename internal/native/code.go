package native

import "sync"

// reg names the result of one instruction. 0 is none.
type reg int32

// Value is a number: a register, if any, plus a constant. Arithmetic wraps at 64 bits.
type Value struct {
	reg reg
	add int64
}

// Int returns a constant.
func Int[N ~int | ~int32 | ~int64](n N) Value { return Value{add: int64(n)} }

// Plus adds a constant, which takes no instruction.
func (v Value) Plus(n int64) Value { return Value{v.reg, v.add + n} }

// Var is a place that may be set many times. Values leave loops and branches through one.
type Var int32

// Label is a place that is jumped forward to.
type Label int32

// bail is the label that ends a call in failure.
const bail Label = 0

// Op is an operation on one or two values.
type Op uint8

// The operations. Those on floats take and give their bits.
const (
	Add Op = iota
	Sub
	Mul
	Div // rounds towards zero
	And
	Or
	Xor
	Shl
	Shr // fills with zeros
	CountOnes
	TrailingZeros
	ToFloat
	ToInt // rounds towards zero, and saturates
	FloatAdd
	FloatSub
	FloatMul
	FloatDiv
	FloatFloor
	FloatCeil
	FloatSqrt
	FloatLess // like the next two, gives 0 or 1
	FloatAtMost
	FloatEqual

	opFlag   // 1 if the condition holds, else 0
	opSelect // x if the condition holds, else y
	opBase   // x, as the base of addresses
	opLoad   // from address x
	opLookUp // from address x, in constant data
	opMatch  // a bit for each of span.hi groups of four cells from address x, set where the cell is y
	opGet    // the variable

	// The rest have no result of their own.
	opSet    // the variable, to x
	opStore  // y, at address x
	opAssume // x lies in the span
	opSpend  // x.add units of fuel
	opRefuel // to x.add units
	opLabel
	opJump
	opJumpIf
	opLoop  // leaves to the label; x.add bounds its trips, and so does y, unless x.add is 0
	opAgain // x.add is 1 if every trip has refuelled
	opCall
	opReturn

	// These are only in code that is about to be encoded.
	opGetGlobal
	opSetGlobal // to y
)

type instruction struct {
	op       Op
	size     uint8 // of a load or store, in bytes
	owned    bool  // the load or store is of a slice that the variable owns
	out      reg
	x, y     Value
	cond     Cond
	label    Label
	variable Var
	// span holds a load's value or what is assumed, and bytes all that a load or store may touch.
	span, bytes span
	*call
}

// call has the lists of a call, or the results of a return.
type call struct {
	callee *Func
	args   []Value
	outs   []reg
}

// operands visits the values that an instruction reads.
func (in *instruction) operands(visit func(Value)) {
	for _, v := range [...]Value{in.x, in.y, in.cond.x, in.cond.y} {
		visit(v)
	}
	if in.call != nil {
		for _, v := range in.args {
			visit(v)
		}
	}
}

// Func is a function from values to values.
type Func struct {
	Params, Results int
	// Pure promises that a call whose results are unused may be left out.
	Pure bool
	// OnlyHeap promises that it changes no memory outside the heap.
	OnlyHeap bool
	// Inline has every call replaced by the function's code.
	Inline bool

	code               []instruction
	regs, vars, labels int
	// merges says which variables are those of merges.
	merges []bool
	tidied sync.Once
}

// Host calls the Go function of the [Instance], with two arguments and one result.
var Host = &Func{Params: 2, Results: 1}

// Pause does nothing, but lets Go's scheduler and garbage collector in, which cannot stop machine code.
var Pause = &Func{}

// MostSize is the largest function that may go into a module. wazero's time and memory grow with
// the square of a function's size.
const MostSize = 8000

// Changes returns the first and last number of a slice that f may store to. first is above last if there is none.
func (f *Func) Changes(s Slice) (first, last int) {
	all := s.bytes
	changed := span{all.hi + 1, all.lo - int64(s.size)}
	f.visit(map[*Func]bool{}, func(in *instruction) {
		if in.op == opStore && in.bytes.overlaps(all) {
			changed = changed.join(in.bytes.meet(all))
		}
	})
	return int(changed.lo-all.lo) / int(s.size), int(changed.hi-all.lo) / int(s.size)
}

// Calls reports whether f can come to call a function.
func (f *Func) Calls(callee *Func) (calls bool) {
	f.visit(map[*Func]bool{}, func(in *instruction) { calls = calls || in.op == opCall && in.callee == callee })
	return calls
}

// visit goes through the code of f and of all that it calls.
func (f *Func) visit(seen map[*Func]bool, each func(*instruction)) {
	seen[f] = true
	for i := range f.finished() {
		in := &f.code[i]
		if each(in); in.op == opCall && !seen[in.callee] && !in.callee.OnlyHeap {
			in.callee.visit(seen, each)
		}
	}
}

// loopLength returns the index of the opAgain that closes the loop with which code begins.
func loopLength(code []instruction) int {
	depth := 0
	for i := 0; ; i++ {
		switch code[i].op {
		case opLoop:
			depth++
		case opAgain:
			if depth--; depth == 0 {
				return i
			}
		}
	}
}
