package native

import (
	"encoding/binary"
	"math"
	"slices"
)

// The WebAssembly opcodes and types that are used by name.
const (
	wasmUnreachable = 0x00
	wasmBlock       = 0x02
	wasmLoop        = 0x03
	wasmEnd         = 0x0b
	wasmBr          = 0x0c
	wasmBrIf        = 0x0d
	wasmReturn      = 0x0f
	wasmCall        = 0x10
	wasmDrop        = 0x1a
	wasmSelect      = 0x1b
	wasmLocalGet    = 0x20
	wasmLocalSet    = 0x21
	wasmGlobalGet   = 0x23
	wasmGlobalSet   = 0x24
	wasmLoad64      = 0x29
	wasmLoad32      = 0x34
	wasmStore64     = 0x37
	wasmStore32     = 0x3e
	wasmNoResult    = 0x40
	wasmConst32     = 0x41
	wasmConst64     = 0x42
	wasmEq          = 0x51
	wasmNe          = 0x52
	wasmLt          = 0x53
	wasmGt          = 0x55
	wasmGtUnsigned  = 0x56
	wasmLe          = 0x57
	wasmLeUnsigned  = 0x58
	wasmGe          = 0x59
	wasmV128        = 0x7b
	wasmAdd         = 0x7c
	wasmSub         = 0x7d
	wasmI64         = 0x7e
	wasmI32         = 0x7f
	wasmWrap        = 0xa7
	wasmExtend      = 0xad
	wasmFloatBits   = 0xbd
	wasmBitsFloat   = 0xbf
	wasmVector      = 0xfd
)

// operations has the code that follows each operation's operands.
var operations = [...]struct {
	operands int
	floats   bool
	code     []byte
}{
	Add: {2, false, []byte{wasmAdd}}, Sub: {2, false, []byte{wasmSub}}, Mul: {2, false, []byte{0x7e}}, Div: {2, false, []byte{0x7f}},
	And: {2, false, []byte{0x83}}, Or: {2, false, []byte{0x84}}, Xor: {2, false, []byte{0x85}},
	Shl: {2, false, []byte{0x86}}, Shr: {2, false, []byte{0x88}},
	CountOnes: {1, false, []byte{0x7b}}, TrailingZeros: {1, false, []byte{0x7a}},
	ToFloat: {1, false, []byte{0xb9, wasmFloatBits}}, ToInt: {1, true, []byte{0xfc, 0x06}},
	FloatAdd: {2, true, []byte{0xa0, wasmFloatBits}}, FloatSub: {2, true, []byte{0xa1, wasmFloatBits}},
	FloatMul: {2, true, []byte{0xa2, wasmFloatBits}}, FloatDiv: {2, true, []byte{0xa3, wasmFloatBits}},
	FloatFloor: {1, true, []byte{0x9c, wasmFloatBits}}, FloatCeil: {1, true, []byte{0x9b, wasmFloatBits}},
	FloatSqrt: {1, true, []byte{0x9f, wasmFloatBits}},
	FloatLess: {2, true, []byte{0x63, wasmExtend}}, FloatAtMost: {2, true, []byte{0x65, wasmExtend}},
	FloatEqual: {2, true, []byte{0x61, wasmExtend}},
}

// encoder writes one function's body. Every register and variable is a local; bases have 32 bits.
type encoder struct {
	*linker
	fn  *Func
	out []byte
	// locals numbers the registers, the variables and a vector. types has a type for each past the parameters.
	locals []int
	types  []byte
	bases  []base
	// inUse lists the bases that have been defined and still have uses. stretch counts the places where paths have met.
	inUse   []reg
	stretch int
	// depth counts the open blocks and loops, and opened says where each label's is.
	depth  int
	opened []int
}

// base is what the encoder knows of a register that addresses are based on. Register 0 is the base 0.
type base struct {
	farthest int64
	uses     int
	// probed is the stretch of code that last read at the farthest offset.
	probed int
}

func (l *linker) encode(f *Func, exported bool) []byte {
	f = l.globals.apply(l.metered(f, exported), exported).padded()
	code := f.code
	e := &encoder{
		linker: l, fn: f, locals: make([]int, f.regs+f.vars+1), opened: make([]int, f.labels),
		bases: make([]base, f.regs), inUse: []reg{0}, stretch: 1,
	}
	for i := range f.Params {
		e.locals[1+i] = 1 + i
	}
	for i := range code {
		if in := &code[i]; in.size != 0 {
			b := &e.bases[in.x.reg]
			b.farthest, b.uses = max(b.farthest, in.x.add+in.reach()), b.uses+1
		}
	}
	e.op(wasmConst32, 0)
	e.define(0, wasmI32)
	e.open(bail)
	e.sequence(code)
	e.op(wasmEnd, wasmUnreachable, wasmEnd)

	var groups [][]byte
	for i, n := 0, 1; i < len(e.types); i, n = i+n, 1 {
		for i+n < len(e.types) && e.types[i+n] == e.types[i] {
			n++
		}
		groups = append(groups, append(unsigned(nil, n), e.types[i]))
	}
	return sized(append(vector(groups...), e.out...))
}

func (e *encoder) op(code ...byte) { e.out = append(e.out, code...) }

func (e *encoder) indexed(code byte, index int) { e.out = unsigned(append(e.out, code), index) }

func unsigned[N int | int64](out []byte, n N) []byte { return binary.AppendUvarint(out, uint64(n)) }

// signed writes LEB128, which differs from encoding/binary's signed form.
func signed(out []byte, n int64) []byte {
	for ; n < -64 || n > 63; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n)&0x7f)
}

// local returns the index of a register's or variable's local, adding it if it is new.
func (e *encoder) local(number int, typ byte) int {
	if e.locals[number] == 0 {
		e.types = append(e.types, typ)
		e.locals[number] = e.fn.Params + len(e.types)
	}
	return e.locals[number] - 1
}

func (e *encoder) define(r reg, typ byte) { e.indexed(wasmLocalSet, e.local(int(r), typ)) }
func (e *encoder) read(r reg)             { e.indexed(wasmLocalGet, e.local(int(r), wasmI64)) }
func (e *encoder) constant(n int64)       { e.out = signed(append(e.out, wasmConst64), n) }

func (e *encoder) push(values ...Value) {
	for _, v := range values {
		switch {
		case v.reg == 0:
			e.constant(v.add)
		case v.add == 0:
			e.read(v.reg)
		default:
			e.read(v.reg)
			e.add(v.add)
		}
	}
}

// add subtracts a negative number's opposite, which wazero can write within the instruction.
func (e *encoder) add(n int64) {
	if n < 0 {
		e.constant(-n)
		e.op(wasmSub)
	} else {
		e.constant(n)
		e.op(wasmAdd)
	}
}

func (e *encoder) open(l Label) {
	e.op(wasmBlock, wasmNoResult)
	e.depth++
	e.opened[l] = e.depth
}

// sequence writes a function's or a loop's code. Each of its labels ends a block that opens at its start.
func (e *encoder) sequence(code []instruction) {
	for i, nested := len(code)-1, 0; i >= 0; i-- {
		switch in := &code[i]; {
		case in.op == opAgain:
			nested++
		case in.op == opLoop:
			nested--
		case in.op == opLabel && nested == 0:
			e.open(in.label)
		}
	}
	for i := 0; i < len(code); i++ {
		in := &code[i]
		if in.op != opLoop {
			e.instruction(in)
			continue
		}
		end := i + loopLength(code[i:])
		e.op(wasmLoop, wasmNoResult)
		e.depth++
		e.stretch++
		e.sequence(code[i+1 : end])
		e.op(wasmBr, 0, wasmEnd)
		e.depth, i = e.depth-1, end
	}
}

func (e *encoder) instruction(in *instruction) {
	switch in.op {
	case opFlag:
		e.condition(in.cond)
		e.op(wasmExtend)
	case opSelect:
		e.push(in.x, in.y)
		e.condition(in.cond)
		e.op(wasmSelect)
	case opBase:
		e.push(in.x)
		e.op(wasmWrap)
		e.define(in.out, wasmI32)
		e.inUse = append(e.inUse, in.out)
		return
	case opLoad, opLookUp:
		e.probe(in.x)
		e.read(in.x.reg)
		e.access(wasmLoad32, wasmLoad64, in.size, in.x.add)
	case opGetGlobal:
		e.indexed(wasmGlobalGet, int(in.variable))
	case opSetGlobal:
		e.push(in.y)
		e.indexed(wasmGlobalSet, int(in.variable))
	case opMatch:
		e.match(in)
	case Add:
		if e.push(in.x); in.y.reg == 0 {
			e.add(in.y.add)
		} else {
			e.push(in.y)
			e.op(wasmAdd)
		}
	case opStore:
		e.probe(in.x)
		e.read(in.x.reg)
		e.push(in.y)
		e.access(wasmStore32, wasmStore64, in.size, in.x.add)
	case opGet:
		e.indexed(wasmLocalGet, e.local(e.fn.regs+int(in.variable), wasmI64))
	case opSet:
		e.push(in.x)
		e.indexed(wasmLocalSet, e.local(e.fn.regs+int(in.variable), wasmI64))
	case opLabel:
		e.op(wasmEnd)
		e.depth--
		if in.x.add != 0 {
			e.meet()
		}
	case opJump:
		e.indexed(wasmBr, e.depth-e.opened[in.label])
	case opJumpIf:
		e.condition(in.cond)
		e.indexed(wasmBrIf, e.depth-e.opened[in.label])
	case opCall:
		e.push(in.args...)
		e.indexed(wasmCall, e.numbers[in.callee])
		for _, v := range slices.Backward(in.outs) {
			e.define(v, wasmI64)
		}
	case opReturn:
		e.push(in.args...)
		e.op(wasmReturn)
	default:
		operation := operations[in.op]
		for _, v := range []Value{in.x, in.y}[:operation.operands] {
			if e.push(v); operation.floats {
				e.op(wasmBitsFloat)
			}
		}
		e.op(operation.code...)
	}
	if in.out != 0 {
		e.define(in.out, wasmI64)
	}
}

// reach returns how far past its address an instruction's last read of 8 bytes would begin.
func (in *instruction) reach() int64 {
	if in.op == opMatch {
		return 16*in.span.hi - 8
	}
	return 0
}

func (e *encoder) match(in *instruction) {
	const load, splat, equal, bitmask = 0x00, 0x11, 0x37, 0xa4
	vector := func(code int) { e.indexed(wasmVector, code) }
	sought := e.local(len(e.locals)-1, wasmV128)
	e.probe(in.x)
	e.push(in.y)
	e.op(wasmWrap)
	vector(splat)
	e.indexed(wasmLocalSet, sought)
	for group := range in.span.hi {
		e.read(in.x.reg)
		vector(load)
		e.out = unsigned(append(e.out, 0), int64(uint32(in.x.add+16*group)))
		e.indexed(wasmLocalGet, sought)
		vector(equal)
		vector(bitmask)
		if e.op(wasmExtend); group > 0 {
			e.constant(4 * group)
			e.op(operations[Shl].code[0], operations[Or].code[0])
		}
	}
}

func (e *encoder) condition(c Cond) {
	compare := func(x, y Value, holds, fails byte) {
		if e.push(x, y); c.negated {
			holds = fails
		}
		e.op(holds)
	}
	switch lo, hi := c.span.lo, c.span.hi; {
	case c.relation == equal:
		compare(c.x, c.y, wasmEq, wasmNe)
	case c.relation == less:
		compare(c.x, c.y, wasmLt, wasmGe)
	case lo == hi:
		compare(c.x, Int(lo), wasmEq, wasmNe)
	case lo == math.MinInt64:
		compare(c.x, Int(hi), wasmLe, wasmGt)
	case hi == math.MaxInt64:
		compare(c.x, Int(lo), wasmGe, wasmLt)
	default:
		compare(c.x.Plus(-lo), Int(hi-lo), wasmLeUnsigned, wasmGtUnsigned)
	}
}

// probe reads at a base's largest offset, so that one check of bounds serves all its uses. wazero
// forgets that check at the top of a loop, and where paths meet unless all have made it.
func (e *encoder) probe(address Value) {
	b := &e.bases[address.reg]
	if b.farthest > address.add && b.probed != e.stretch {
		e.read(address.reg)
		e.access(wasmLoad32, wasmLoad64, 8, b.farthest)
		e.op(wasmDrop)
	}
	b.probed, b.uses = e.stretch, b.uses-1
}

// meet sets each base to itself where paths meet. wazero would otherwise take it for a new value
// from its second use on, and check its bounds again.
func (e *encoder) meet() {
	e.stretch++
	e.inUse = slices.DeleteFunc(e.inUse, func(r reg) bool { return e.bases[r].uses == 0 })
	for _, r := range e.inUse {
		e.read(r)
		e.define(r, wasmI32)
	}
}

func (e *encoder) access(narrow, wide byte, size uint8, offset int64) {
	if size == 4 {
		wide = narrow
	}
	e.out = unsigned(append(e.out, wide, 0), int64(uint32(offset)))
}
