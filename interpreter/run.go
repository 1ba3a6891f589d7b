package interpreter

import (
	"fmt"
	"math"
	"slices"

	"github.com/turnrun/turnrun/internal/kernel"
)

// MaxIdleSteps is how many repetitions and automatic acts may pass without a decision.
const MaxIdleSteps = 200_000

// A step counts once more for each longStep instructions, or a loop around a very long flow would spin for minutes.
const longStep = 1024

// run executes a strand until it asks, is sealed, or ends the match.
func (w *worker) run(m *Match, s *strand) error {
	code := m.game.code
	for {
		in := &code[s.pc]
		jump := false
		var err error
		if w.instructions++; m.trace != nil {
			m.trace.before(s)
		}
		switch in.op {
		case opJump:
			jump = true
		case opGuard:
			var passes bool
			passes, err = w.passes(m, s, in.scope, in.guard)
			jump = !passes
			w.noteReveal(m, s)
		case opFirst:
			s.cells[in.counter] = 1
		case opRepeat:
			if jump = kernel.Repeat(s.cells, int(in.counter), in.min, in.max); jump {
				err = w.idle(in)
			}
		case opOptional:
			jump = s.repetition(in) > in.min
		case opTest:
			if jump = s.repetition(in) >= in.min; jump && in.hook != none {
				jump, err = w.passes(m, s, in.scope, guard{in.element, in.hook, true})
				w.noteReveal(m, s)
			}
			m.usage.test(in.element, jump)
		case opSeats:
			err = w.listSeats(m, s, in)
			jump = s.cells[in.list] == 0
		case opFirstSeat:
			s.cells[in.seat+1] = 0
		case opNextSeat:
			if jump = !kernel.NextSeat(s.cells, int(in.list), int(in.seat)); !jump {
				w.steps++
			}
			if w.steps > MaxIdleSteps {
				err = w.idle(in)
			}
		case opAct:
			if err = w.idle(in); err == nil {
				err = w.perform(m, s, in.acts[0], Args{})
			}
		case opAsk:
			if s.waiting = true; m.glancing {
				return nil
			}
			return w.list(m, s)
		case opFork:
			if jump, err = w.fork(m, in); !jump {
				return err
			}
		case opSeal:
			return nil
		case opEnd:
			return w.score(m)
		}
		if err != nil {
			return err
		}
		if m.trace != nil {
			m.trace.after(s, jump, w.context.secrets)
		}
		if s.pc++; jump {
			s.pc = in.target
		}
	}
}

// idle counts a step that asks nobody, and ends a flow that spins.
func (w *worker) idle(in *instruction) error {
	w.steps += 1 + w.instructions/longStep
	if w.instructions = 0; w.steps < MaxIdleSteps/2 {
		return nil
	}
	if in.op == opRepeat && (w.looping == nil || in.element.depth < w.looping.depth) {
		w.looping = in.element
	}
	if w.steps <= MaxIdleSteps {
		return nil
	}
	if w.looping == nil {
		w.looping = in.element
	}
	return flowError(w.looping, "%s has run %d steps without asking any seat; check the tests that should end it, and any if or unless that skips its moves (run --trace shows them)", w.looping, MaxIdleSteps)
}

func (w *worker) passes(m *Match, s *strand, scope *scope, g guard) (bool, error) {
	seat := w.context.enter(s, scope, false)
	answer, err := m.game.rules.Tests[g.test].Ask(&w.context, seat)
	if err != nil {
		return false, hookError(g.element, err)
	}
	return answer == g.want, nil
}

// noteReveal marks the step if the last hook read a secret that others may now infer.
func (w *worker) noteReveal(m *Match, s *strand) {
	if secrets := w.context.secrets; secrets != 0 && (s == &m.main || secrets != s.seat) {
		m.revealed = true
	}
}

// decide makes a legal move of a waiting strand, and runs on.
func (w *worker) decide(m *Match, s *strand, chosen int32, move Move) error {
	if s.waiting = false; m.trace != nil {
		m.trace.decided(s, chosen)
	}
	if err := w.perform(m, s, chosen, move.Args); err != nil {
		return err
	}
	if chosen == none {
		s.pc = m.game.code[s.pc].target
	} else {
		act := &m.game.acts[chosen]
		for a := act.approach; a.below(m.game.code[s.pc].element); a = a.outer {
			if a.counter != none {
				s.cells[a.counter] = 1
			}
		}
		s.pc = act.resume
	}
	if err := w.run(m, s); err != nil || s == &m.main || m.awaitsStrand() {
		return err
	}
	w.backup.beforeOpening(m)
	if err := w.open(m); err != nil {
		return err
	}
	m.main.pc = m.game.code[m.main.pc].target
	return w.run(m, &m.main)
}

// perform applies an act, or a pass if there is none, and logs or seals it.
func (w *worker) perform(m *Match, s *strand, index int32, args Args) error {
	if s != &m.main {
		s.sealed = append(s.sealed, sealedAct{index, args})
	}
	logged := s == &m.main && !m.quiet
	if index == none {
		if logged {
			m.log = append(m.log, happening{kind: EventPass, seat: s.seat, text: m.game.code[s.pc].element.typeName})
		}
		return nil
	}
	act := &m.game.acts[index]
	action := &m.game.rules.Actions[act.action]
	m.usage.mark(act.element, tookEffect)
	seat := w.context.enter(s, act.scope, true)
	if logged {
		reported := seat
		if act.element.by == byGame {
			reported = 0
		}
		automatic := reported == 0 || action.Auto
		m.log = append(m.log, happening{kind: EventMove, seat: reported, move: Move{act.action, args}, automatic: automatic})
	}
	if action.Apply == nil {
		return nil
	}
	if action.Secret && seat != 0 {
		w.context.NoteSecret(seat)
	}
	if err := action.Apply(&w.context, seat, args); err != nil {
		return hookError(act.element, err)
	}
	w.keepReported(m)
	w.noteReveal(m, s)
	return nil
}

func (w *worker) listSeats(m *Match, s *strand, in *instruction) error {
	players := m.game.rules.Players
	seats := s.cells[in.list+1:][:players]
	if in.hook == none {
		relative, skipped, count := in.element.builtInSeats(players)
		seats = seats[:count]
		kernel.Clockwise(seats, relative*int(s.cells[in.scope.seat])+skipped, players)
		if in.element.by == byGame {
			seats[0] = s.cells[in.scope.seat]
		}
	} else if err := w.askSeats(m, s, in); err != nil {
		return hookError(in.element, err)
	} else {
		seats = append(seats[:0], w.seats...)
	}
	if in.element.order == orderReverse {
		kernel.Reverse(seats)
	}
	s.cells[in.list] = int32(len(seats))
	return nil
}

// askSeats leaves a checked list in w.seats.
func (w *worker) askSeats(m *Match, s *strand, in *instruction) (err error) {
	list := &m.game.rules.Seats[in.hook]
	seat := w.context.enter(s, in.scope, false)
	if w.seats, err = list.List(&w.context, seat, w.seats[:0]); err != nil {
		return err
	}
	w.noteReveal(m, s)
	for i, listed := range w.seats {
		if listed < 1 || int(listed) > m.game.rules.Players {
			return fmt.Errorf("seats %q lists a seat outside 1 to %d", list.Name, m.game.rules.Players)
		}
		if slices.Contains(w.seats[:i], listed) {
			return fmt.Errorf("seats %q lists a seat twice", list.Name)
		}
	}
	return nil
}

func (w *worker) score(m *Match) error {
	for seat := 1; seat <= m.game.rules.Players; seat++ {
		var score float64
		var err error
		if m.game.rules.Score != nil {
			w.context.enter(&m.main, m.game.rootScope(), false)
			score, err = m.game.rules.Score(&w.context, seat)
		}
		if err == nil && (math.IsNaN(score) || math.IsInf(score, 0)) {
			err = fmt.Errorf("the score of seat %d is not a finite number", seat)
		}
		if err != nil {
			return &Error{Step: "score", Err: err}
		}
		m.scores = append(m.scores, score+0) // Adding 0 turns -0 into 0.
	}
	return nil
}
