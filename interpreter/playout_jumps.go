package interpreter

import (
	"cmp"
	"slices"

	"github.com/turnrun/turnrun/internal/native"
)

// jumps fits a flow's jumps to code, where a loop can be entered only at its top. A jump into one,
// as a choice or a resumed match makes, notes its target and goes to the top, which sends it on.
type jumps struct {
	labels []native.Label
	// loops are ordered by their tops, the outer of two first.
	loops []*flowLoop
	// bound is the target of a jump that is on its way in, or 0.
	bound native.Var
}

type flowLoop struct {
	top, end int32
	open     bool
	entries  []int32
}

func (w *flowWriter) plan() {
	for pc, in := range w.game.code {
		w.labels = append(w.labels, w.NewLabel())
		if (in.op == opRepeat || in.op == opJump) && int(in.target) <= pc {
			w.loops = append(w.loops, &flowLoop{top: in.target, end: int32(pc)})
		}
	}
	slices.SortFunc(w.loops, func(a, b *flowLoop) int { return cmp.Or(cmp.Compare(a.top, b.top), cmp.Compare(b.end, a.end)) })
	w.bound = w.VarOf(native.Int(0))
}

// goTo jumps forward to an instruction.
func (w *flowWriter) goTo(target int32) {
	i := slices.IndexFunc(w.loops, func(l *flowLoop) bool { return !l.open && l.top < target && target <= l.end })
	if i >= 0 && w.Live() {
		if !slices.Contains(w.loops[i].entries, target) {
			w.loops[i].entries = append(w.loops[i].entries, target)
		}
		w.Set(w.bound, native.Int(target))
		target = w.loops[i].top
	}
	w.Jump(w.labels[target])
}

// sequence writes the instructions from first to last, which make up a loop unless that is nil.
func (w *flowWriter) sequence(first, last int32, within *flowLoop) {
	for pc := first; pc <= last; pc++ {
		w.Bind(w.labels[pc])
		w.labels[pc] = w.NewLabel() // The top of a loop may be that of an inner one too.
		i := slices.IndexFunc(w.loops, func(l *flowLoop) bool { return !l.open && l.top == pc })
		switch {
		case i >= 0:
			w.loop(w.loops[i])
			pc = w.loops[i].end
		case !w.Live():
		case within != nil && pc == last:
			again := w.NewLabel()
			w.instruction(pc, again)
			w.Jump(w.labels[pc+1])
			w.Bind(again)
		default:
			jump := w.NewLabel()
			w.instruction(pc, jump)
			w.Jump(w.labels[min(pc+1, int32(len(w.labels)-1))])
			if w.Bind(jump); w.Live() {
				w.goTo(w.game.code[pc].target)
			}
		}
	}
}

func (w *flowWriter) loop(l *flowLoop) {
	w.Loop(0, func(native.Label) {
		if l.open = true; len(l.entries) > 0 {
			bound := w.Get(w.bound)
			w.If(native.Holds(bound), func() {
				w.Set(w.bound, native.Int(0))
				for _, target := range l.entries {
					w.If(native.Equal(bound, native.Int(target)), func() { w.goTo(target) })
				}
			})
		}
		w.sequence(l.top, l.end, l)
	})
}
