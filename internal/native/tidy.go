package native

import (
	"math/big"
	"slices"
)

// finished returns f's code without what has no effect.
func (f *Func) finished() []instruction {
	f.tidied.Do(func() {
		for before := -1; before != len(f.code); {
			before = len(f.code)
			f.dropUnused()
			f.threadJumps()
			f.threadTests()
			f.dropUnreachable()
			f.dropShortJumps()
		}
	})
	return f.code
}

// dropUnused removes the instructions whose results nothing needs.
func (f *Func) dropUnused() {
	regs, vars := make([]bool, f.regs), make([]bool, f.vars)
	needed := func(in *instruction) bool {
		switch {
		case in.op <= opGet:
			return regs[in.out]
		case in.op == opSet, in.owned:
			return vars[in.variable]
		case in.op == opAssume:
			return regs[in.x.reg]
		case in.op == opCall && in.callee.Pure:
			return slices.ContainsFunc(in.outs, func(r reg) bool { return regs[r] })
		}
		return true
	}
	// Only a variable can be needed by an instruction before the one that gives it its value.
	for more := true; more; {
		more = false
		for i := len(f.code) - 1; i >= 0; i-- {
			if in := &f.code[i]; needed(in) {
				in.operands(func(v Value) { regs[v.reg] = true })
				if (in.op == opGet || in.owned) && !vars[in.variable] {
					vars[in.variable], more = true, true
				}
			}
		}
	}
	f.keep(func(i int) bool { return needed(&f.code[i]) })
}

// dropOverwritten removes each setting of a variable that no path goes on to read. Unlike dropUnused
// it follows the jumps, which pays once loops are unrolled and paths copied.
func (f *Func) dropOverwritten() {
	// The sets have a bit for each variable that may yet be read.
	atLabel, atLoop, dead := make([]big.Int, f.labels), map[int]*big.Int{}, make([]bool, len(f.code))
	for grown := true; grown; {
		grown = false
		var live big.Int
		var ends []int
		for i := len(f.code) - 1; i >= 0; i-- {
			switch in := &f.code[i]; in.op {
			case opGet:
				live.SetBit(&live, int(in.variable), 1)
			case opSet:
				dead[i] = live.Bit(int(in.variable)) == 0
				live.SetBit(&live, int(in.variable), 0)
			case opLabel:
				atLabel[in.label].Set(&live)
			case opJump, opReturn:
				live.Set(&atLabel[in.label])
			case opJumpIf:
				live.Or(&live, &atLabel[in.label])
			case opAgain:
				if atLoop[i] == nil {
					atLoop[i] = new(big.Int)
				}
				live.Set(atLoop[i])
				ends = append(ends, i)
			case opLoop:
				known := atLoop[ends[len(ends)-1]]
				grown, ends = grown || known.Cmp(&live) != 0, ends[:len(ends)-1]
				known.Set(&live)
			}
		}
	}
	f.keep(func(i int) bool { return !dead[i] })
}

func (f *Func) keep(wanted func(i int) bool) {
	kept := 0
	for i := range f.code {
		if wanted(i) {
			f.code[kept] = f.code[i]
			kept++
		}
	}
	f.code = f.code[:kept]
}

// threadJumps sends a jump to a jump straight on.
func (f *Func) threadJumps() {
	onward := make([]Label, f.labels)
	for l := range onward {
		onward[l] = Label(l)
	}
	var next *instruction
	for i := len(f.code) - 1; i >= 0; i-- {
		switch in := &f.code[i]; in.op {
		case opLabel:
			if next != nil && next.op == opJump {
				onward[in.label] = next.label
			}
		case opAssume:
		case opSpend:
			if next != nil && next.label != bail && in.x.add != 0 {
				next = nil
			}
		case opJump, opJumpIf, opLoop:
			in.label, next = onward[in.label], in
		default:
			next = in
		}
	}
}

// threadTests sends a branch that brings a constant to a merge straight to where a test of that
// constant there would send it.
func (f *Func) threadTests() {
	places := f.places()
	at, lastUse := places.at, places.lastUse
	for i := 1; i < len(f.code); i++ {
		set, jump := &f.code[i-1], &f.code[i]
		if jump.op != opJump || jump.label == bail || set.op != opSet || set.x.reg != 0 || !f.merges[set.variable] {
			continue
		}
		merged, spent, test := reg(0), int64(0), at[jump.label]
		for ; ; test++ {
			if in := &f.code[test]; in.op == opGet && in.variable == set.variable && merged == 0 {
				merged = in.out
			} else if in.op == opSpend {
				spent += in.x.add
			} else if in.op != opLabel && in.op != opAssume {
				break
			}
		}
		in := &f.code[test]
		if in.op != opJumpIf || in.cond.relation != inside || merged == 0 || in.cond.x.reg != merged {
			continue
		}
		value, to := set.x.add+in.cond.x.add, in.label
		if (span{value, value}).within(in.cond.span) == in.cond.negated {
			if to = f.code[test+1].label; f.code[test+1].op != opJump {
				continue
			}
		}
		if to == bail || lastUse[merged] < at[to] {
			*set, jump.label = instruction{op: opSpend, x: Int(spent)}, to
		}
	}
}

// dropUnreachable also removes the labels that nothing jumps to.
func (f *Func) dropUnreachable() {
	used, live, deadLoops := make([]bool, f.labels), true, 0
	f.keep(func(i int) bool {
		switch in := &f.code[i]; {
		case in.op == opLabel:
			live = live || used[in.label]
			return used[in.label]
		case in.op == opLoop && !live:
			deadLoops++
		case in.op == opAgain && deadLoops > 0:
			deadLoops--
		case in.op == opAgain, live && (in.op == opJump || in.op == opReturn):
			used[in.label], live = true, false
			return true
		case live:
			used[in.label] = true
			return true
		}
		return false
	})
}

// dropShortJumps removes a jump over nothing or over one like it, and turns one over another jump into its opposite.
func (f *Func) dropShortJumps() {
	landsAt := func(i int, l Label) bool {
		for ; i < len(f.code) && (f.code[i].op == opLabel || f.code[i].op == opSpend); i++ {
			if f.code[i].op == opLabel && f.code[i].label == l {
				return true
			}
		}
		return false
	}
	merged := -1
	f.keep(func(i int) bool {
		in := &f.code[i]
		next := i + 1
		for in.op == opJumpIf && f.code[next].op == opSpend {
			next++
		}
		if in.op == opJumpIf && f.code[next].op == opJump && f.code[next].label == in.label {
			return false
		}
		if in.op == opJumpIf && f.code[next].op == opJump && landsAt(next+1, in.label) {
			in.cond, in.label, merged = in.cond.Not(), f.code[next].label, next
			return true
		}
		return i != merged && (in.op != opJump && in.op != opJumpIf || !landsAt(i+1, in.label))
	})
}
