package native

// player plays a function's code through another builder.
type player struct {
	*Builder
	code []instruction
	// These give the builder's counterparts of the code's registers, variables and labels.
	values   []Value
	vars     []Var
	labels   []Label
	merges   []bool
	returned func(...Value)
	unrolling
	threading
}

// Inline writes a function's code in place. Each of its returns calls returned, which must jump away.
func (b *Builder) Inline(f *Func, args []Value, returned func(results ...Value)) {
	code := f.finished()
	p := &player{
		Builder: b, code: code, values: make([]Value, f.regs), vars: make([]Var, f.vars), labels: make([]Label, f.labels),
		merges: f.merges, returned: returned, unrolling: f.unrolling(), loopEnd: len(code),
	}
	if p.mayGrow() {
		p.places = f.places()
	}
	copy(p.values[1:], args)
	for i := range p.vars {
		p.vars[i] = unused
	}
	p.play(0, len(code))
}

const unused Var = -1

func (p *player) variable(v Var) Var {
	if p.vars[v] == unused && p.merges[v] {
		p.vars[v] = p.NewMergeVar()
	} else if p.vars[v] == unused {
		p.vars[v] = p.NewVar()
	}
	return p.vars[v]
}

func (p *player) value(v Value) Value { return p.values[v.reg].Plus(v.add) }

func (p *player) list(values []Value) []Value {
	mapped := make([]Value, len(values))
	for i, v := range values {
		mapped[i] = p.value(v)
	}
	return mapped
}

func (p *player) cond(c Cond) Cond {
	c.x, c.y = p.value(c.x), p.value(c.y)
	return c
}

// slice returns what a load or store knows of its slice.
func (p *player) slice(in *instruction) Slice {
	s := Slice{size: in.size, items: in.span, bytes: in.bytes}
	if in.owned {
		return s.OwnedBy(p.variable(in.variable))
	}
	return s
}

func (p *player) label(l Label) Label {
	if l != bail && p.labels[l] == bail {
		p.labels[l] = p.NewLabel()
	}
	return p.labels[l]
}

// play plays the instructions from one index up to another.
func (p *player) play(from, to int) {
	for i := from; i < to; i++ {
		switch in := &p.code[i]; {
		case in.op == opLabel:
			if l := p.labels[in.label]; l != bail && p.arrivals[l] != nil {
				p.jump(in.label)
			}
			p.Bind(p.label(in.label))
			p.labels[in.label] = bail // The next trip of an unrolled loop needs a new one.
		case in.op == opLoop:
			end := i + loopLength(p.code[i:])
			p.playLoop(i, end)
			i = end
		case !p.Live():
		case in.op <= opGet:
			p.values[in.out] = p.result(in)
		default:
			p.effect(in)
		}
	}
}

func (p *player) result(in *instruction) Value {
	switch x, y := p.value(in.x), p.value(in.y); in.op {
	case opFlag:
		return p.Flag(p.cond(in.cond))
	case opSelect:
		return p.Select(p.cond(in.cond), x, y)
	case opBase:
		return x
	case opLoad:
		return p.load(x, p.slice(in))
	case opLookUp:
		return p.lookUp(x, in.size, in.span)
	case opMatch:
		return p.match(x, y, in.span.hi, in.bytes)
	case opGet:
		return p.Get(p.variable(in.variable))
	default:
		return p.Do(in.op, x, y)
	}
}

func (p *player) effect(in *instruction) {
	switch x := p.value(in.x); in.op {
	case opSet:
		p.Set(p.variable(in.variable), x)
	case opStore:
		p.store(x, p.slice(in), p.value(in.y))
	case opAssume:
		p.Assume(x, in.span.lo, in.span.hi)
	case opSpend:
		p.Spend(int(x.add))
	case opRefuel:
		p.Refuel(int(x.add))
	case opJump:
		p.jump(in.label)
	case opJumpIf:
		p.jumpIf(p.cond(in.cond), in.label)
	case opCall:
		for i, result := range p.Call(in.callee, p.list(in.args)...) {
			p.values[in.outs[i]] = result
		}
	case opReturn:
		p.returned(p.list(in.args)...)
	}
}

// playLoop takes the indexes of a loop's opLoop and opAgain.
func (p *player) playLoop(start, end int) {
	in, body := &p.code[start], p.code[start+1:end]
	if p.Live() && p.shouldPeel(start, end) {
		p.playTrip(start, end)
	}
	if !p.Live() {
		return
	}
	trips, limit, done := in.x.add, p.value(in.y), p.label(in.label)
	if most := p.span(limit).hi; most < trips && p.mayGrow() && p.unrollsLate(most, body) {
		if trips = most; trips <= 0 {
			p.Jump(done)
			return
		}
	}
	defer func(outer int) { p.loopEnd = outer }(p.loopEnd)
	p.loopEnd = end
	if copies, _ := p.copies(trips, body); copies > 0 {
		for range copies {
			p.playTrip(start, end)
		}
		p.Jump(done)
		return
	}
	for i := range body {
		switch in := &body[i]; in.op {
		case opSet:
			p.forgetVar(p.variable(in.variable))
		case opStore:
			p.forget(in.bytes)
		case opCall:
			p.forget(p.replaced(in.callee).changes())
		}
	}
	p.repeat(trips, limit, done, func() { p.play(start+1, end) })
}

// playTrip writes one trip of a loop by itself.
func (p *player) playTrip(start, end int) {
	p.play(start+1, end)
	// What a trip merges within itself starts afresh in the next.
	for i := start; i < end; i++ {
		if in := &p.code[i]; in.op == opGet && p.merges[in.variable] {
			p.vars[in.variable] = unused
		}
	}
}
