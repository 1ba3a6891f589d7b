package interpreter

import (
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
)

// offering is the moves of one act, in code.
type offering struct {
	*act
	// offered is what the act's hook gave.
	offered, count native.Value
}

// ask writes a decision: [worker.list], a choice at random, and [worker.decide].
func (w *flowWriter) ask(pc int32) {
	in, g := &w.game.code[pc], w.game
	decisions := w.Get(w.decisions)
	canPass := w.Flag(native.Less(native.Int(in.min), w.repetition(in)))
	var offerings []offering
	total, most := canPass, int64(0)
	for _, index := range in.acts {
		l := w.list(&g.acts[index], in.element)
		w.refuseClash(l, offerings, canPass)
		most += int64(max(l.unlisted, maxMoves))
		if offerings = append(offerings, l); !g.rules.Actions[l.action].Admin {
			total = w.Do(native.Add, total, l.count)
		}
	}
	w.Require(native.Holds(total))
	pick := w.pick(in, decisions, total)
	if w.Set(w.decisions, decisions.Plus(1)); w.counts {
		w.Kernel(kernel.CountDecision, w.widths, w.wide, total)
	}
	w.Refuel(w.fuel())
	for i, l := range offerings {
		if g.rules.Actions[l.action].Admin {
			continue
		}
		chosen := native.Less(pick, l.count)
		if i == len(offerings)-1 && canPass == native.Int(0) {
			chosen = native.Equal(pick, pick)
		}
		w.If(chosen, func() { w.decide(in, l, pick) })
		pick = w.Assume(w.Do(native.Sub, pick, l.count), 0, most)
	}
	w.Require(native.Holds(canPass))
	w.countMove(in, none)
	w.goTo(in.target)
}

// pick returns the number of the move to make, unless the code has reached its limit.
func (w *flowWriter) pick(in *instruction, decisions, total native.Value) native.Value {
	picked := w.NewMerge()
	_, most := w.Range(total)
	if !w.counts {
		length := w.Load(w.arrival.Holding(-1, longestPath), native.Int(pathLength))
		w.If(native.AtMost(decisions, length), func() {
			w.If(native.Less(decisions, length), func() {
				number := w.Load(w.path, w.Assume(decisions, 0, longestPath))
				w.Require(native.Between(number, 0, most-1))
				w.Require(native.Less(number, total))
				picked.Add(number)
			})
			w.Store(w.arrival, native.Int(arrivalSeat), w.seat(in.scope))
			w.Store(w.arrival, native.Int(arrivalMoves), total)
			w.Store(w.arrival, native.Int(arrivalChance), w.Load(w.generator, native.Int(1)))
		})
	}
	w.If(native.AtMost(w.Load(w.stops, nextStop), decisions), func() {
		limit := w.Load(w.stops, lastStop)
		w.If(native.AtMost(limit, decisions), func() { w.Return(native.Int(atLimit), decisions) })
		w.Call(native.Pause)
		w.Store(w.stops, nextStop, w.Min(decisions.Plus(betweenPauses), limit))
	})
	random := w.Kernel(kernel.Mix, w.Kernel(kernel.Branch, w.random, decisions)[0])[0]
	picked.Add(w.Assume(w.Kernel(kernel.Scale, random, total)[0], 0, most-1))
	return picked.Done(1)[0]
}

func (w *flowWriter) list(a *act, asker *element) offering {
	results, barred := w.NewMerge(), w.NewLabel()
	w.guardApproach(a.approach, asker, barred)
	switch action := &w.rules.Actions[a.action]; {
	case action.Moves == nil:
		results.Add(native.Int(0), native.Int(a.unlisted))
	case action.Keys.Few():
		mask := w.call(action.Moves, a.scope)[0]
		results.Add(mask, w.Unary(native.CountOnes, mask))
	default:
		count := w.call(action.Moves, a.scope)[0]
		results.Add(count, count)
	}
	w.Bind(barred)
	results.Add(native.Int(0), native.Int(0))
	listed := results.Done(2)
	return offering{a, listed[0], listed[1]}
}

func (w *flowWriter) guardApproach(a *approach, asker *element, barred native.Label) {
	if a.below(asker) {
		w.guardApproach(a.outer, asker, barred)
		for _, g := range a.guards {
			w.test(g.test, a.scope, !g.want, barred)
		}
	}
}

// refuseClash bails where [worker.checkClash] fails.
func (w *flowWriter) refuseClash(l offering, earlier []offering, canPass native.Value) {
	if l.element.typeName == passWord {
		w.If(native.Holds(canPass), func() { w.Require(native.Holds(l.count).Not()) })
	}
	for _, other := range earlier {
		if other.action == l.action {
			w.If(native.Holds(other.count), func() { w.Require(native.Holds(l.count).Not()) })
		}
	}
}

func (w *flowWriter) countMove(in *instruction, action int32) {
	if w.counts {
		seat := w.Assume(w.seat(in.scope), 1, int64(w.game.rules.Players))
		i := w.Do(native.Mul, seat.Plus(-1), native.Int(len(w.game.rules.Actions)+1)).Plus(int64(action) + 1)
		w.Store(w.moves, i, w.Load(w.moves, i).Plus(1))
	}
}

// decide makes move number pick of an offering.
func (w *flowWriter) decide(in *instruction, l offering, pick native.Value) {
	action := &w.rules.Actions[l.action]
	args := make([]native.Value, len(action.Keys))
	_, most := w.Range(l.count)
	key := w.Assume(pick, 0, most-1)
	switch {
	case action.Moves != nil && action.Keys.Few():
		key = w.Kernel(kernel.NthBit, w.bitPlaces, l.offered, key, int(action.Keys.Last()+1))[0]
	case action.Moves != nil:
		key = w.Load(action.List.Holding(0, action.Keys.Last()), key)
	}
	for i := len(args) - 1; i >= 0; i-- {
		field := action.Keys[i]
		if size := native.Int(field.Max - field.Min + 1); action.Moves == nil {
			args[i], key = w.Remainder(key, size), w.Do(native.Div, key, size)
		} else {
			args[i] = w.Kernel(kernel.Field, w.Assume(key, 0, action.Keys.Last()), field.Shift, field.Width)[0]
		}
		args[i] = w.Assume(args[i].Plus(field.Min), field.Min, field.Max)
	}
	w.countMove(in, l.action)
	w.perform(l.act, args)
	for a := l.approach; a.below(in.element); a = a.outer {
		if a.counter != none {
			w.set(a.counter, native.Int(1))
		}
	}
	w.goTo(l.resume)
}
