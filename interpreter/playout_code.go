package interpreter

import (
	"math"
	"sync"

	"github.com/turnrun/turnrun/internal/abi"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
)

// playoutCode is a game's flow and its compiled hooks as one function, which plays at random. The
// function bails at any fault, and hands a simultaneous turn back to the interpreter.
//
// It takes where to enter, a random number for the seats' choices, the decisions so far and their
// limit. It gives where it stopped, and the decisions by then.
type playoutCode struct {
	once sync.Once
	// idle holds instances for searches to borrow, so that many idle bots need few.
	idle sync.Pool
	// module is nil if the rules are not compiled, or the flow is too large.
	module *native.Module
	rules  *abi.Rules
	// These lie in the module's memory.
	registers, generator, scores native.Slice
	moves, widths, wide, reached native.Slice
	// path has the numbers of the first moves, for code that does not count.
	path, arrival    native.Slice
	stops, bitPlaces native.Slice
	draws            bool
}

// The words of playoutCode.arrival: the path's length, and what the code found at its end.
const (
	pathLength = iota
	arrivalSeat
	arrivalMoves
	arrivalChance
	arrivalWords
)

const longestPath = 256

// The words of playoutCode.stops: the count of decisions at which the code pauses next, and its limit.
var nextStop, lastStop = native.Int(0), native.Int(1)

const betweenPauses = 128

// Where the function enters or stops, if not at an instruction.
const (
	atSetup = -1 - iota
	atEnd
	atLimit
)

func (p *playoutCode) compile(g *Game, rules *abi.Rules, counts bool) {
	if len(g.code)+len(g.acts) > native.MostSize/8 || g.listingSize() > native.MostSize {
		return
	}
	memory := rules.Memory.Clone()
	p.rules, p.registers = rules, memory.Cells(g.cells-len(g.rules.State))
	p.generator, p.scores = memory.Words(2), memory.Words(g.rules.Players)
	p.path, p.arrival = memory.Cells(longestPath), memory.Words(arrivalWords)
	places := make([]int64, 1<<kernel.TabledBits)
	for mask := range places {
		places[mask] = kernel.BitPlaces(uint64(mask))
	}
	p.bitPlaces = native.Constants(memory, places)
	p.stops = memory.Words(2)
	p.moves, p.widths, p.wide, p.reached = usageParts(g, memory.Words)

	draw := memory.Define(&native.Func{Params: 2, Results: 1, Inline: true}, func(b *native.Builder, params []native.Value) {
		high, low := native.Int(0), native.Int(1)
		next := b.Kernel(kernel.Advance, b.Load(p.generator, high), b.Load(p.generator, low))
		b.Store(p.generator, high, next[0])
		b.Store(p.generator, low, next[1])
		b.Return(b.Kernel(kernel.Scale, next[2], params[0])[0].Plus(1))
	})
	constant := func(params int, results ...native.Value) *native.Func {
		return memory.Define(&native.Func{Params: params, Results: len(results), Inline: true, Pure: true}, func(b *native.Builder, _ []native.Value) {
			b.Return(results...)
		})
	}
	play := memory.Define(&native.Func{Params: 4, Results: 2}, func(b *native.Builder, params []native.Value) {
		w := &flowWriter{Builder: b, playoutCode: p, game: g, counts: counts, random: params[1], decisions: b.VarOf(params[2])}
		b.Store(p.stops, lastStop, params[3])
		b.Store(p.stops, nextStop, b.Min(params[2].Plus(betweenPauses), params[3]))
		w.write(params[0])
	})
	if p.draws = play.Calls(rules.Draw); play.Size() > native.MostSize {
		return
	}
	// Where machine code is not allowed, the interpreter serves.
	p.module, _ = native.Compile(memory, native.Plan{
		Exports: []*native.Func{play},
		Replace: map[*native.Func]*native.Func{rules.Draw: draw, rules.Heard: constant(0, native.Int(0)), rules.NoteSecret: constant(1)},
		Private: []native.Slice{rules.State, rules.Scope, rules.Offered, p.registers, p.generator, p.reached, p.stops},
	})
}

// listingSize counts the hooks that the code of all decisions calls. Nested choices multiply them.
func (p *program) listingSize() (hooks int) {
	for _, in := range p.code {
		for _, index := range in.acts {
			for a := p.acts[index].approach; a.below(in.element); a = a.outer {
				hooks += len(a.guards)
			}
			hooks++
		}
	}
	return hooks
}

// fuel is halved, as a guard that reuses an answer pays nothing for it.
func (p *playoutCode) fuel() int { return p.rules.Fuel / 2 }

// flowWriter writes the instructions of a flow as code; [worker.run] says what they mean.
type flowWriter struct {
	*native.Builder
	*playoutCode
	game   *Game
	counts bool

	// inlined is the size of the hooks written in place so far.
	inlined int

	random    native.Value
	decisions native.Var
	// cells is indexed by register.
	cells native.Slice
	// answers holds, for a guard that repeats an earlier one, what that one was told.
	answers map[int32]native.Var
	jumps
}

func (w *flowWriter) write(entry native.Value) {
	g := w.game
	w.cells = w.Sub(w.registers, native.Int(-len(g.rules.State)), native.Int(g.cells)).Holding(0, maxOccurs+1)
	w.plan()
	w.answers = map[int32]native.Var{}
	// A count of usage begins with the setup, so it enters elsewhere only after a simultaneous turn.
	for pc := range g.code {
		if g.code[pc].op == opAsk && (!w.counts || g.sealed) {
			w.If(native.Equal(entry, native.Int(pc)), func() { w.goTo(int32(pc)) })
		}
	}
	if w.counts {
		w.call(w.rules.Setup, g.rootScope())
	} else {
		w.Bail()
	}
	w.sequence(0, int32(len(g.code)-1), nil)
}

// idle makes a flow run out of fuel before it has taken half the idle steps allowed.
func (w *flowWriter) idle() { w.Spend(2*w.fuel()/MaxIdleSteps + 1) }

// instruction writes one, which goes to jump where it would jump.
func (w *flowWriter) instruction(pc int32, jump native.Label) {
	switch in := &w.game.code[pc]; in.op {
	case opJump:
		w.Jump(jump)
	case opGuard:
		w.guard(pc, jump)
	case opFirst:
		w.set(in.counter, native.Int(1))
	case opRepeat:
		w.idle()
		w.JumpIfKernel(true, jump, kernel.Repeat, w.cells, int(in.counter), int(in.min), int(in.max))
	case opOptional:
		w.JumpIf(native.Less(native.Int(in.min), w.repetition(in)), jump)
	case opTest:
		unmet := w.NewLabel()
		if w.JumpIf(native.Less(w.repetition(in), native.Int(in.min)), unmet); in.hook != none {
			w.test(in.hook, in.scope, false, unmet)
		}
		w.mark(in.element, tookEffect)
		w.Jump(jump)
		w.Bind(unmet)
		w.mark(in.element, arrivedAt)
	case opSeats:
		w.JumpIf(native.Equal(w.listSeats(in), native.Int(0)), jump)
	case opFirstSeat:
		w.set(in.seat+1, native.Int(0))
	case opNextSeat:
		w.idle()
		w.JumpIfKernel(false, jump, kernel.NextSeat, w.cells.Holding(0, int64(w.game.rules.Players)), int(in.list), int(in.seat))
	case opAct:
		w.idle()
		w.perform(&w.game.acts[in.acts[0]], nil)
	case opAsk:
		w.ask(pc)
	case opFork:
		w.Return(native.Int(pc), w.Get(w.decisions))
	case opEnd:
		w.score()
	}
}

func (w *flowWriter) set(r register, v native.Value) { w.Store(w.cells, native.Int(int32(r)), v) }

func (w *flowWriter) repetition(in *instruction) native.Value {
	if in.counter == none {
		return native.Int(1)
	}
	return w.Load(w.cells.Holding(1, maxOccurs+1), native.Int(int32(in.counter)))
}

func (w *flowWriter) seat(s *scope) native.Value {
	if s.outer == nil {
		return native.Int(0)
	}
	return w.Load(w.cells.Holding(int64(kernel.Flag(s.seated)), int64(w.game.rules.Players)), native.Int(int32(s.seat)))
}

func (w *flowWriter) mark(e *element, reach Reach) {
	if w.counts {
		w.Store(w.reached, native.Int(e.flag(reach)), native.Int(1))
	}
}

// mostInlined is the size up to which a hook is written in place.
const mostInlined = 1500

// callInto calls a hook. Its results go to returned, which must jump away.
func (w *flowWriter) callInto(hook *abi.Hook, s *scope, args []native.Value, returned func(results ...native.Value)) {
	for i := range hook.Scope {
		around := s.outward(i - 1)
		if i == 0 {
			around = s.turn()
		}
		w.Store(w.rules.Scope, native.Int(i), w.seat(around))
	}
	if size := hook.Size(); size <= mostInlined && w.inlined+size <= native.MostSize/2 {
		w.inlined += size
		w.Inline(hook.Func, args, returned)
	} else {
		returned(w.Call(hook.Func, args...)...)
	}
}

// call calls a hook, if there is one, with the current seat and some arguments.
func (w *flowWriter) call(hook *abi.Hook, s *scope, args ...native.Value) []native.Value {
	if hook == nil {
		return nil
	}
	results := w.NewMerge()
	w.callInto(hook, s, append([]native.Value{w.seat(s)}, args...), results.Add)
	return results.Done(hook.Results)
}

// test goes to a label if a test gives an answer.
func (w *flowWriter) test(test int, s *scope, answer bool, l native.Label) {
	otherwise := w.NewLabel()
	w.callInto(w.rules.Tests[test], s, []native.Value{w.seat(s)}, func(results ...native.Value) {
		w.JumpIf(native.Equal(results[0], native.Int(kernel.Flag(answer))), l)
		w.Jump(otherwise)
	})
	w.Bind(otherwise)
}

// guard asks its test only once for a pair of steps like if and else.
func (w *flowWriter) guard(pc int32, jump native.Label) {
	in := &w.game.code[pc]
	if answer, asked := w.answers[pc]; asked {
		w.JumpIf(native.Differ(w.Get(answer), native.Int(kernel.Flag(in.guard.want))), jump)
		return
	}
	if !w.isAskedAgain(in, pc) {
		w.test(in.guard.test, in.scope, !in.guard.want, jump)
		return
	}
	answer, fails := w.NewVar(), w.NewLabel()
	w.answers[in.target] = answer
	w.test(in.guard.test, in.scope, !in.guard.want, fails)
	w.Set(answer, native.Int(kernel.Flag(in.guard.want)))
	w.Jump(w.labels[pc+1])
	w.Bind(fails)
	w.Set(answer, native.Int(kernel.Flag(!in.guard.want)))
	w.Jump(jump)
}

// isAskedAgain reports whether a guard's test comes again right after the step that it guards,
// which is an automatic act that leaves the state alone.
func (w *flowWriter) isAskedAgain(in *instruction, pc int32) bool {
	code := w.game.code
	if next := &code[in.target]; in.target != pc+2 || code[pc+1].op != opAct || next.op != opGuard ||
		next.guard.test != in.guard.test || next.scope != in.scope || next.element.parent != in.element.parent {
		return false
	}
	for other := range int32(len(code)) {
		if code[other].target == in.target && other != pc && other != pc+1 {
			return false
		}
	}
	apply := w.rules.Actions[w.game.acts[code[pc+1].acts[0]].action].Apply
	if apply == nil {
		return true
	}
	first, last := apply.Changes(w.rules.State)
	return first > last
}

func (w *flowWriter) perform(a *act, args []native.Value) {
	w.mark(a.element, tookEffect)
	w.call(w.rules.Actions[a.action].Apply, a.scope, args...)
}

// listSeats returns the list's length.
func (w *flowWriter) listSeats(in *instruction) native.Value {
	players := w.game.rules.Players
	relative, skipped, count := in.element.builtInSeats(players)
	seats := w.Sub(w.cells, native.Int(int32(in.list+1)), native.Int(count))
	switch {
	case in.hook != none:
		seats.Len = w.call(w.rules.Seats[in.hook], in.scope)[0]
		w.Copy(seats, w.Sub(w.rules.SeatList, native.Int(0), seats.Len))
		w.Require(native.Holds(w.Kernel(kernel.HasRepeat, seats)[0]).Not())
	case in.element.by == byGame:
		w.Store(seats, native.Int(0), w.seat(in.scope))
	default:
		w.Kernel(kernel.Clockwise, seats, w.Do(native.Mul, w.seat(in.scope), native.Int(relative)).Plus(int64(skipped)), players)
	}
	if in.element.order == orderReverse {
		w.Kernel(kernel.Reverse, seats)
	}
	w.set(in.list, seats.Len)
	return seats.Len
}

func (w *flowWriter) score() {
	w.Count(native.Int(w.game.rules.Players), func(i native.Value, _ native.Label) {
		score := w.NewMerge()
		if w.rules.Score == nil {
			score.Add(native.Int(0))
		} else {
			w.callInto(w.rules.Score, w.game.rootScope(), []native.Value{i.Plus(1)}, score.Add)
		}
		bits := score.Done(1)[0]
		w.Require(native.Less(w.Do(native.And, bits, native.Int(int64(math.MaxInt64))), native.Int(int64(math.Float64bits(math.Inf(1))))))
		w.Store(w.scores, i, bits)
	})
	w.Return(native.Int(atEnd), w.Get(w.decisions))
}
