package native

import "github.com/turnrun/turnrun/internal/kernel"

// NewLabel returns a label, to be bound after all jumps to it, and not in a loop that they are outside of.
func (b *Builder) NewLabel() Label {
	b.arrivals = append(b.arrivals, nil)
	return Label(len(b.arrivals) - 1)
}

// Bind puts a label at the present place.
func (b *Builder) Bind(l Label) {
	if b.arrivals[l] != nil {
		b.here = commonAncestor(b.arrivals[l], b.here).outsideLoops().child(b.loop)
		b.emit(instruction{op: opLabel, label: l})
	}
}

// Jump goes forward to a label.
func (b *Builder) Jump(l Label) {
	b.emit(instruction{op: opJump, label: l})
	b.leave(l)
}

func (b *Builder) leave(l Label) {
	if l != bail {
		b.arrivals[l] = commonAncestor(b.arrivals[l], b.here)
	}
	b.here = nil
}

// JumpIf goes forward to a label if a condition holds.
func (b *Builder) JumpIf(c Cond, l Label) {
	if !b.Live() {
		return
	}
	simpler, holds, decided := b.decide(c)
	if decided {
		if holds {
			b.Jump(l)
		}
		return
	}
	b.emit(instruction{op: opJumpIf, cond: simpler, label: l})
	from := b.here
	b.here = from.child(b.loop)
	b.learnBoth(c, simpler)
	b.leave(l)
	b.here = from.child(b.loop)
	b.learnBoth(c.Not(), simpler.Not())
	if simpler.relation != inside {
		b.computed[simpler.question()] = held{b.here, Int(kernel.Flag(simpler.negated))}
	}
}

// learnBoth also narrows the value that was asked about, where the simpler condition is about another.
func (b *Builder) learnBoth(asked, simpler Cond) {
	b.learn(simpler)
	if asked.relation != inside && (asked.x.reg == 0 || asked.y.reg == 0) {
		asked = asked.asSpan()
	}
	if asked.relation == inside && asked.x.reg != simpler.x.reg {
		b.learn(asked)
	}
}

// Bail ends the call in failure.
func (b *Builder) Bail() { b.Jump(bail) }

// Require bails unless a condition holds.
func (b *Builder) Require(c Cond) { b.JumpIf(c.Not(), bail) }

// If writes code that runs only if a condition holds.
func (b *Builder) If(c Cond, then func()) {
	skip := b.NewLabel()
	if b.JumpIf(c.Not(), skip); b.Live() {
		then()
	}
	b.Bind(skip)
}

// Loop repeats a body until it jumps out, as to done. If trips is not 0, the caller promises that
// the body would do nothing but jump to done after that many, which lets it be unrolled.
func (b *Builder) Loop(trips int64, body func(done Label)) { b.loopUpTo(trips, Int(trips), body) }

// loopUpTo also has the trips as a value, of which more may be known when the code is played again.
func (b *Builder) loopUpTo(trips int64, limit Value, body func(done Label)) {
	if !b.Live() {
		return
	}
	for v := range b.vars {
		b.forgetVar(Var(v))
	}
	b.cells = b.cells[:0]
	done := b.NewLabel()
	b.repeat(trips, limit, done, func() { body(done) })
	b.Bind(done)
}

// repeat is Loop once all that the body may change has been forgotten.
func (b *Builder) repeat(trips int64, limit Value, done Label, body func()) {
	b.emit(instruction{op: opLoop, x: Int(trips), y: limit, label: done})
	outer, own := b.loop, &loop{before: b.here}
	b.here, b.loop = b.here.child(own), own
	body()
	// This is written even where it cannot be reached, as it also closes the loop.
	b.fn.code = append(b.fn.code, instruction{op: opAgain, x: Int(kernel.Flag(own.refuelled.dominates(b.here)))})
	b.here, b.loop, own.closed = nil, outer, true
}

// Count runs a body for i from 0 up to n, which is left out.
func (b *Builder) Count(n Value, body func(i Value, done Label)) {
	_, most := b.Range(n)
	if most <= 0 {
		return
	}
	counter := b.VarOf(Int(0))
	b.loopUpTo(most, n, func(done Label) {
		i := b.Assume(b.Get(counter), 0, most)
		if b.JumpIf(AtMost(n, i), done); b.Live() {
			body(i, done)
			b.Set(counter, i.Plus(1))
		}
	})
}

// Merge gathers lists of values from several branches.
type Merge struct {
	b    *Builder
	done Label
	vars []Var
}

// NewMerge returns a merge with no branch yet.
func (b *Builder) NewMerge() *Merge { return &Merge{b: b, done: b.NewLabel()} }

// Add ends a branch with its values.
func (m *Merge) Add(values ...Value) {
	if !m.b.Live() {
		return
	}
	for i, v := range values {
		if i == len(m.vars) {
			m.vars = append(m.vars, m.b.NewMergeVar())
		}
		m.b.Set(m.vars[i], v)
	}
	m.b.Jump(m.done)
}

// Done goes on where the branches meet, with their n values. A branch that was not added bails.
func (m *Merge) Done(n int) []Value {
	m.b.Bail()
	m.b.Bind(m.done)
	values := make([]Value, n)
	for i, v := range m.vars {
		values[i] = m.b.Get(v)
	}
	return values
}
