package native

import "slices"

// Where paths meet, what each of them knew is lost. So a jump to a test whose answer is known on
// its path is given its own copy of the code there, in which the test folds away. For the same
// reason a loop's first trip may be written by itself.

const (
	// mostCopied is the size of a copy of which much may remain, and mostPeeled that of a first trip.
	mostCopied = 16
	mostPeeled = 24
	// These bound the instructions that are looked at, to find a test and a copy's end.
	mostBeforeTest = 16
	longestCopy    = 200
	deepestCopy    = 4
)

// threading is a player's part in this.
type threading struct {
	places
	// loopEnd is the index at which the innermost loop ends. No jump out of it gets a copy.
	loopEnd int
	// depth counts the copies under way.
	depth int
}

// places has indexes into a function's code.
type places struct {
	// at and jumps are by label, and lastUse by register.
	at, jumps, lastUse []int
}

func (f *Func) places() places {
	p := places{make([]int, f.labels), make([]int, f.labels), make([]int, f.regs)}
	for i := range f.code {
		switch in := &f.code[i]; in.op {
		case opLabel:
			p.at[in.label] = i
		case opJump, opJumpIf:
			p.jumps[in.label]++
			fallthrough
		default:
			in.operands(func(v Value) { p.lastUse[v.reg] = i })
		}
	}
	return p
}

// mayGrow reports whether there is room for more code than [Func.Size] has counted on.
func (b *Builder) mayGrow() bool { return b.replace != nil && b.Len() < MostSize }

func (p *player) jump(l Label) {
	if end := p.copyEnd(l); end > 0 {
		p.playCopy(p.at[l], end)
	} else {
		p.Jump(p.label(l))
	}
}

func (p *player) jumpIf(c Cond, l Label) {
	if p.copyEnd(l) > 0 {
		p.If(c, func() { p.jump(l) })
	} else {
		p.JumpIf(c, p.label(l))
	}
}

// playCopy plays the code between two labels, with labels of its own.
func (p *player) playCopy(start, end int) {
	originals := map[Label]Label{}
	for i := start + 1; i < end; i++ {
		if in := &p.code[i]; in.op == opLabel {
			originals[in.label], p.labels[in.label] = p.labels[in.label], bail
		}
	}
	p.depth++
	p.play(start+1, end)
	for l, original := range originals {
		p.labels[l] = original
	}
	p.jump(p.code[end].label)
	p.depth--
}

// copyEnd returns the index of the label up to which a jump from here should copy the code at its
// own, or 0. No register that the copy sets is used from there on.
func (p *player) copyEnd(l Label) (end int) {
	if l == bail || !p.Live() || !p.mayGrow() || p.depth == deepestCopy || p.at[l] > p.loopEnd {
		return 0
	}
	start := p.at[l]
	if before := p.code[start-1].op; p.jumps[l] == 1 && (before == opJump || before == opReturn || before == opAgain) {
		return 0 // Nothing is lost where there is one way in.
	}
	test, taken, inLoop := p.knownTest(start + 1)
	if test == 0 || inLoop && !taken {
		return 0
	}
	used, depth := 0, 0
	for i := start + 1; i < min(len(p.code), start+longestCopy) && depth >= 0; i++ {
		in := &p.code[i]
		if in.op == opLabel && depth == 0 && i > test && used < i {
			to := p.code[test].label
			if taken && (to == bail || p.at[to] >= i) {
				return i
			} else if p.size(p.code[start:i]) > mostCopied {
				break
			}
			end = i
		}
		switch {
		case in.op == opLoop:
			depth++
		case in.op == opAgain:
			depth--
		case in.op == opCall:
			for _, out := range in.outs {
				used = max(used, p.lastUse[out])
			}
		case in.out != 0:
			used = max(used, p.lastUse[in.out])
		}
	}
	return end
}

// knownTest returns the index of the first test from an index on, if it is of a variable and its
// answer is known here, or else 0. It also reports whether a loop begins on the way.
func (p *player) knownTest(from int) (test int, taken, inLoop bool) {
	// Nothing needs the registers on the way before they are played, so they can hold the trial's values.
	var got, set [mostBeforeTest]*instruction
	isGot := func(v Value) bool {
		return v.reg != 0 && slices.ContainsFunc(got[:], func(in *instruction) bool { return in != nil && in.out == v.reg })
	}
	for i := range min(mostBeforeTest, len(p.code)-from) {
		switch in := &p.code[from+i]; in.op {
		case opLabel, opAssume, opSpend:
		case opLoop:
			inLoop = true
		case opSet:
			set[i] = in
		case opGet:
			v, known := p.heldAfter(set[:i], in.variable)
			if !known {
				return 0, false, false
			}
			p.values[in.out], got[i] = v, in
		case opJumpIf:
			if _, taken, decided := p.decide(p.cond(in.cond)); decided && (isGot(in.cond.x) || isGot(in.cond.y)) {
				return from + i, taken, inLoop
			}
			return 0, false, false
		default:
			return 0, false, false
		}
	}
	return 0, false, false
}

// heldAfter returns the value that a variable would have after some instructions that set variables.
func (p *player) heldAfter(sets []*instruction, v Var) (_ Value, known bool) {
	for _, in := range slices.Backward(sets) {
		if in != nil && in.variable == v {
			return p.value(in.x), true
		}
	}
	if p.vars[v] == unused {
		return Value{}, false
	}
	at := p.Builder.vars[p.vars[v]].held
	return at.value, at.in.dominates(p.here)
}

// shouldPeel reports whether a loop's first trip is worth writing by itself: it is left at once, or
// the loop is a small one with no count, which often ends there.
func (p *player) shouldPeel(start, end int) bool {
	if !p.mayGrow() {
		return false
	}
	test, taken, nested := p.knownTest(start + 1)
	if test == 0 || nested {
		return false
	}
	if to := p.code[test].label; taken {
		return to == bail || p.at[to] > end
	}
	return p.code[start].x.add == 0 && p.size(p.code[start+1:end]) <= mostPeeled
}
