package interpreter

import (
	"math"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
)

// playoutRun is an instance of a game's playoutCode.
type playoutRun struct {
	*native.Instance
	tidy  func()
	game  *Game
	draws bool
	fuel  int64
	// usage is nil unless the code counts.
	usage *Usage
	// These are views of the instance's memory.
	state, registers  []int32
	generator, scores []int64
	path              []int32
	arrival           []int64
	// seeded is the low half of the generator as it began.
	seeded int64
	// borrowed serves the hooks' calls of the library, until the instance returns.
	borrowed *worker
}

// instantiate returns a run of the code that counts usage or that does not. Its Instance is nil if there is no code.
func (p *Playout) instantiate(counts bool) *playoutRun {
	g, run := p.game, &playoutRun{game: p.game}
	code := &g.playouts[kernel.Flag(counts)]
	code.once.Do(func() {
		if w, err := p.match.acquire(); err == nil {
			defer w.release()
			if w.compiled != nil && w.compiled.CompiledRules() != nil {
				code.compile(g, w.compiled.CompiledRules(), counts)
			}
		}
	})
	if code.module == nil {
		return run
	}
	borrower := &Match{game: g}
	instance, tidy, err := code.rules.Instantiate(code.module, func() any {
		if run.borrowed == nil {
			if run.borrowed, _ = borrower.acquire(); run.borrowed == nil {
				return nil
			}
		}
		return run.borrowed.context.Runtime
	})
	if err != nil {
		return run
	}
	run.Instance, run.tidy, run.draws, run.fuel = instance, tidy, code.draws, int64(code.fuel())
	run.state, run.registers = instance.Cells(code.rules.State), instance.Cells(code.registers)
	run.generator, run.scores = instance.Words(code.generator), instance.Words(code.scores)
	run.path, run.arrival = instance.Cells(code.path), instance.Words(code.arrival)
	if u := p.usage; counts {
		u.moves, u.widths, u.wide, u.reached = instance.Words(code.moves), instance.Words(code.widths), instance.Words(code.wide), instance.Words(code.reached)
		run.usage = u
	}
	return run
}

func (r *playoutRun) start(seed uint64) {
	copy(r.state, r.game.rules.State)
	clear(r.registers)
	clear(r.usage.moves)
	r.reseed(seed)
}

func (r *playoutRun) reseed(seed uint64) {
	if r.draws || r.game.sealed {
		high, low := kernel.Seed(seed)
		r.generator[0], r.generator[1] = int64(high), int64(low)
	}
}

// follow prepares to play from a match along a path.
func (r *playoutRun) follow(m *Match, path []int32, seed uint64) {
	r.load(m)
	r.reseed(seed)
	r.arrival[pathLength], r.arrival[arrivalMoves], r.seeded = int64(copy(r.path, path)), 0, r.generator[1]
}

func (r *playoutRun) fork() Fork {
	if r.arrival[arrivalMoves] == 0 {
		return Fork{Drew: r.generator[1] != r.seeded}
	}
	return Fork{int(r.arrival[arrivalSeat]), int(r.arrival[arrivalMoves]), r.arrival[arrivalChance] != r.seeded}
}

// load takes a match's position.
func (r *playoutRun) load(m *Match) {
	copy(r.registers, m.main.cells[copy(r.state, m.main.cells):])
	r.generator[0], r.generator[1], r.arrival[pathLength] = int64(m.generator.High), int64(m.generator.Low), -1
}

// hurry runs the code to the playout's outcome, and reports whether it got there.
func (p *Playout) hurry(r *playoutRun, entry int32, seed uint64, decisions, limit int) bool {
	for {
		r.Stack[0], r.Stack[1], r.Stack[2], r.Stack[3] = uint64(entry), kernel.Mix(seed), uint64(decisions), uint64(limit)
		*r.Fuel = r.fuel
		returned := r.Call(0)
		if r.borrowed != nil {
			r.borrowed.release()
			r.borrowed = nil
			r.tidy()
		}
		stop, m := int32(r.Stack[0]), &p.match
		switch m.decisions, m.scores = int(r.Stack[1]), m.scores[:0]; {
		case !returned:
			return false
		case stop == atEnd:
			for _, bits := range r.scores {
				m.scores = append(m.scores, math.Float64frombits(uint64(bits)))
			}
		case stop != atLimit:
			if !p.handBack(r, stop) || !p.unseal(seed, limit) {
				return false
			}
			if m.main.waiting && m.decisions < limit {
				r.load(m)
				entry, decisions = m.main.pc, m.decisions
				continue
			}
		}
		p.outcome = Outcome{Result: Result{m.scores}, Decisions: m.decisions}
		return true
	}
}

// handBack has the interpreter finish a step that the code has left at a simultaneous turn.
func (p *Playout) handBack(r *playoutRun, pc int32) bool {
	m := &p.match
	m.main.cells = append(append(m.main.cells[:0], r.state...), r.registers...)
	m.main.pc, m.main.waiting, m.strands, m.forced = pc, false, m.strands[:0], m.forced[:0]
	m.quiet, m.usage, m.generator = true, r.usage, generator{uint64(r.generator[0]), uint64(r.generator[1])}
	w, err := m.acquire()
	if err != nil {
		return false
	}
	defer w.release()
	// Each engine has half the step's budget, and the first has taken fewer idle steps than this.
	w.hasten()
	w.steps = MaxIdleSteps / 2
	return w.run(m, &m.main) == nil
}

// unseal plays the decisions of simultaneous turns.
func (p *Playout) unseal(seed uint64, limit int) bool {
	for len(p.match.strands) > 0 && p.match.decisions < limit {
		if p.step(seed) != nil {
			return false
		}
	}
	return true
}

// resume is hurry from the playout's own match, which may be in a simultaneous turn.
func (p *Playout) resume(r *playoutRun, seed uint64, limit int) bool {
	m := &p.match
	if !p.unseal(seed, limit) {
		return false
	}
	if m.main.waiting {
		r.load(m)
		return p.hurry(r, m.main.pc, seed, m.decisions, limit)
	}
	p.outcome = Outcome{Result: Result{m.scores}, Decisions: m.decisions}
	return true
}
