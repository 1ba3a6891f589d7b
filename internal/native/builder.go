package native

import (
	"slices"
	"sync"
)

// Builder writes the code of one function. After a jump or a bail it is not [Builder.Live], and
// drops all that it is given until a label is bound that has been jumped to.
type Builder struct {
	fn     *Func
	memory *Memory
	// replace is nil until the function is played again for a module.
	replace map[*Func]*Func

	here *block
	loop *loop
	// arrivals holds, for each label, the common ancestor of the jumps to it.
	arrivals []*block
	regs     []register
	computed map[computation]held
	vars     []variable
	cells    []cell
	// spare is room for the next function's code.
	spare []instruction
}

// register is what is known of one.
type register struct {
	// origin indexes the instruction that makes it.
	origin int
	span   span
	// narrowed holds the spans that it has in some blocks.
	narrowed []narrowing
}

type narrowing struct {
	in   *block
	span span
}

// held is a value that is at hand in a block and those below it.
type held struct {
	in    *block
	value Value
}

// variable is what is known of one.
type variable struct {
	held
	// set holds all that it has been set to: ever if it is a merge's, and else in and after the block since.
	set   span
	since *block
}

// forgetVar is for a variable that a loop, about to begin, may change.
func (b *Builder) forgetVar(v Var) { b.vars[v].held, b.vars[v].since = held{}, nil }

// builders saves growing a builder's memory anew for each function.
var builders = sync.Pool{New: func() any { return &Builder{computed: map[computation]held{}} }}

// Define gives a function its code. If that runs off its end, it bails.
func (m *Memory) Define(f *Func, body func(b *Builder, params []Value)) *Func {
	root, b := &block{}, builders.Get().(*Builder)
	root.leap, f.code = root, b.spare[:0]
	clear(b.computed)
	*b = Builder{fn: f, memory: m, here: root, arrivals: append(b.arrivals[:0], nil), regs: append(b.regs[:0], register{}), computed: b.computed}
	params := make([]Value, f.Params)
	for i := range params {
		params[i].reg = b.newReg(anything)
	}
	body(b, params)
	b.Bail()
	f.regs, f.vars, f.labels = len(b.regs), len(b.vars), len(b.arrivals)
	b.spare, f.code = f.code, slices.Clone(f.code)
	builders.Put(b)
	return f
}

// Live reports whether the present place can be reached.
func (b *Builder) Live() bool { return b.here != nil }

// Len returns the number of instructions so far.
func (b *Builder) Len() int { return len(b.fn.code) }

func (b *Builder) newReg(s span) reg {
	b.regs = append(b.regs, register{origin: -1, span: s})
	return reg(len(b.regs) - 1)
}

func (b *Builder) emit(in instruction) {
	if b.Live() {
		b.fn.code = append(b.fn.code, in)
	}
}

// produce emits an instruction with a result.
func (b *Builder) produce(in instruction, s span) Value {
	if !b.Live() {
		return Value{}
	}
	in.out = b.newReg(s)
	b.regs[in.out].origin = len(b.fn.code)
	b.emit(in)
	return Value{reg: in.out}
}

// origin returns the instruction that made a value's register, or nil.
func (b *Builder) origin(v Value) *instruction {
	if v.reg == 0 || b.regs[v.reg].origin < 0 {
		return nil
	}
	return &b.fn.code[b.regs[v.reg].origin]
}

func (b *Builder) span(v Value) span {
	r := &b.regs[v.reg]
	for _, narrowing := range slices.Backward(r.narrowed) {
		if narrowing.in.dominates(b.here) {
			return narrowing.span.shifted(v.add)
		}
	}
	return r.span.shifted(v.add)
}

// Range returns bounds on a value at the present place.
func (b *Builder) Range(v Value) (lo, hi int64) {
	s := b.span(v)
	return s.lo, s.hi
}

// Known returns a value that can only be one number.
func (b *Builder) Known(v Value) (n int64, known bool) {
	s := b.span(v)
	return s.lo, s.lo == s.hi
}

// settled returns a constant in place of a value that is known.
func (b *Builder) settled(v Value) Value {
	if n, known := b.Known(v); known {
		return Int(n)
	}
	return v
}

// narrow notes that a value lies in a span from here on, and reports whether that is news.
func (b *Builder) narrow(v Value, s span) bool {
	if v.reg == 0 || !b.Live() {
		return false
	}
	before := b.span(Value{reg: v.reg})
	now := b.span(v).meet(s)
	if now.empty() {
		return false
	}
	if now = now.shifted(-v.add).meet(before); now == before || now.empty() {
		return false
	}
	r := &b.regs[v.reg]
	if len(r.narrowed) == mostNarrowings {
		r.narrowed = b.thinned(r.narrowed)
	}
	r.narrowed = append(r.narrowed, narrowing{b.here, now})
	return true
}

// mostNarrowings bounds the search among those of a register that is compared again and again.
const mostNarrowings = 32

// thinned keeps the newer half, and the newest of the rest that holds here.
func (b *Builder) thinned(all []narrowing) []narrowing {
	older, newer := all[:len(all)/2], all[len(all)/2:]
	for _, n := range slices.Backward(older) {
		if n.in.dominates(b.here) {
			return append(append(all[:0], n), newer...)
		}
	}
	return append(all[:0], newer...)
}

// Assume promises that a value lies between two bounds, and returns it.
func (b *Builder) Assume(v Value, lo, hi int64) Value {
	s := span{lo, hi}
	if !b.span(v).overlaps(s) {
		b.Bail()
	} else if b.narrow(v, s) {
		b.emit(instruction{op: opAssume, x: v, span: s})
	}
	return b.settled(v)
}

// NewVar returns a variable, which must be set before it is read.
func (b *Builder) NewVar() Var {
	b.vars, b.fn.merges = append(b.vars, variable{set: nothing}), append(b.fn.merges, false)
	return Var(len(b.vars) - 1)
}

// NewMergeVar returns a variable that only takes values to one label. Each path there must set it
// just before it jumps, and it must be read only just after.
func (b *Builder) NewMergeVar() Var {
	v := b.NewVar()
	b.fn.merges[v] = true
	return v
}

// VarOf returns a variable that starts with a value.
func (b *Builder) VarOf(initial Value) Var {
	v := b.NewVar()
	b.Set(v, initial)
	return v
}

// Get reads a variable.
func (b *Builder) Get(v Var) Value {
	known := &b.vars[v]
	if !known.in.dominates(b.here) && b.Live() {
		s := anything
		if b.knowsSets(v) {
			s = known.set
		}
		known.held = held{b.here, b.produce(instruction{op: opGet, variable: v}, s)}
	}
	return b.settled(known.value)
}

func (b *Builder) knowsSets(v Var) bool { return b.fn.merges[v] || b.vars[v].since.dominates(b.here) }

// Set changes a variable.
func (b *Builder) Set(v Var, to Value) {
	if !b.Live() {
		return
	}
	known := &b.vars[v]
	if !b.knowsSets(v) {
		known.set, known.since = nothing, b.here
	}
	to = b.settled(to)
	b.emit(instruction{op: opSet, variable: v, x: to})
	known.held, known.set = held{b.here, to}, known.set.join(b.span(to))
}

func (b *Builder) replaced(f *Func) *Func {
	if replacement, ok := b.replace[f]; ok {
		return replacement
	}
	return f
}

// Call calls a function, which need not have its code yet.
func (b *Builder) Call(f *Func, args ...Value) []Value {
	if f = b.replaced(f); f.Inline && b.replace != nil {
		merge := b.NewMerge()
		b.Inline(f, args, merge.Add)
		return merge.Done(f.Results)
	}
	c, results := &call{callee: f}, make([]Value, f.Results)
	for _, arg := range args {
		c.args = append(c.args, b.settled(arg))
	}
	for i := range results {
		results[i].reg = b.newReg(anything)
		c.outs = append(c.outs, results[i].reg)
	}
	if b.emit(instruction{op: opCall, call: c}); b.Live() {
		b.forget(f.changes())
	}
	return results
}

// Return ends the function.
func (b *Builder) Return(results ...Value) {
	b.emit(instruction{op: opReturn, call: &call{args: results}})
	b.here = nil
}

// Spend takes fuel. It may be taken sooner, and also on paths that do not come this way.
func (b *Builder) Spend(units int) {
	// One is enough for a block, but a very long block is not searched again each time.
	const farthest = 256
	for i := len(b.fn.code) - 1; b.Live() && i >= max(len(b.fn.code)-farthest, 0) && b.fn.code[i].op < opRefuel; i-- {
		if in := &b.fn.code[i]; in.op == opSpend {
			in.x.add += int64(units)
			return
		}
	}
	b.emit(instruction{op: opSpend, x: Int(units)})
}

// Refuel sets the fuel that is left.
func (b *Builder) Refuel(units int) {
	if b.emit(instruction{op: opRefuel, x: Int(units)}); b.loop != nil && b.Live() {
		b.loop.refuelled = b.here
	}
}
