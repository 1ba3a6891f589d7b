package native

// player plays a function's code through another builder.
type player struct {
	*Builder
	values   []Value
	vars     []Var
	labels   []Label
	merges   []bool
	returned func(...Value)
	unrolling
}

// Inline writes a function's code in place. Each of its returns calls returned, which must jump away.
func (b *Builder) Inline(f *Func, args []Value, returned func(results ...Value)) {
	code := f.finished()
	p := &player{b, make([]Value, f.regs), make([]Var, f.vars), make([]Label, f.labels), f.merges, returned, f.unrolling()}
	copy(p.values[1:], args)
	for i := range p.vars {
		p.vars[i] = unused
	}
	p.play(code)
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

func (p *player) play(code []instruction) {
	for i := 0; i < len(code); i++ {
		switch in := &code[i]; {
		case in.op == opLabel:
			p.Bind(p.label(in.label))
			p.labels[in.label] = bail // The next trip of an unrolled loop needs a new one.
		case in.op == opLoop:
			end := i + loopLength(code[i:])
			p.playLoop(in, code[i+1:end])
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
		p.Jump(p.label(in.label))
	case opJumpIf:
		p.JumpIf(p.cond(in.cond), p.label(in.label))
	case opCall:
		for i, result := range p.Call(in.callee, p.list(in.args)...) {
			p.values[in.outs[i]] = result
		}
	case opReturn:
		p.returned(p.list(in.args)...)
	}
}

func (p *player) playLoop(start *instruction, body []instruction) {
	if !p.Live() {
		return
	}
	trips, limit, done := start.x.add, p.value(start.y), p.label(start.label)
	// Size has not counted on this, so it must stop while there is room.
	if most := p.span(limit).hi; most < trips && p.Len() < MostSize {
		if trips = most; trips <= 0 {
			p.Jump(done)
			return
		}
	}
	if copies, _ := p.copies(trips, body); copies > 0 {
		for range copies {
			p.play(body)
			// What a trip merges within itself starts afresh in the next.
			for i := range body {
				if in := &body[i]; in.op == opGet && p.merges[in.variable] {
					p.vars[in.variable] = unused
				}
			}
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
	p.repeat(trips, limit, done, func() { p.play(body) })
}
