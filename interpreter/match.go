package interpreter

import (
	"fmt"
	"slices"

	"github.com/turnrun/turnrun/internal/text"
)

// Match is one play of a game, stopped at a decision or at its end. It is plain data: use
// [Match.Clone] to copy it. One match serves one goroutine at a time; clones are independent.
//
// A step is the start, a move or a change of option, with all that follows up to the next decision.
type Match struct {
	game   *Game
	worker *worker
	quiet  bool
	// glancing stops a step short of listing the next moves; see [Playout.Glance].
	glancing bool
	// usage is nil unless the match is counted.
	usage *Usage
	// trace is nil unless the match is traced. Clones keep only its trail, so that an undo can restore that.
	trace *Trace
	trail *trail

	main strand
	// strands are the seats of a simultaneous turn, in seat order. The main strand waits for them.
	strands   []strand
	generator generator
	forced    []int
	decisions int
	// scores is empty until the match is over.
	scores []float64

	// What the last step did.
	log      []happening
	draws    []int
	revealed bool
	// reported is the position after the last act that added to a statistic.
	reported *strand

	// These are for an [Attempt]. They outlast a failure, and clones do not have them.
	failedDraws []int
	metForce    bool
}

// Start says how a match begins.
type Start struct {
	Seed uint64
	// Quiet matches keep no events, which saves composing their messages.
	Quiet bool
	// Draws, if not nil, are the recorded results of chance up to the first decision.
	Draws []int
	// Usage, if not nil, counts what this match does, but not what its clones do.
	Usage *Usage
	// Trace, if not nil, explains each step of this match, but not of its clones.
	Trace *Trace
}

// NewMatch runs the setup, and the flow up to its first decision.
func (g *Game) NewMatch(start Start) (*Match, error) {
	m := &Match{game: g}
	if err := m.Restart(start); err != nil {
		return nil, err
	}
	return m, nil
}

// Restart begins another match in the same memory.
func (m *Match) Restart(start Start) error {
	m.trace, m.trail = start.Trace, nil
	return m.step(nil, start.Draws, func(w *worker) error {
		m.quiet, m.decisions, m.strands, m.scores = start.Quiet, 0, m.strands[:0], m.scores[:0]
		if m.usage = start.Usage; m.usage != nil {
			clear(m.usage.moves)
		}
		m.Reseed(start.Seed)
		m.main.reset(m.game)
		if setup := m.game.rules.Setup; setup != nil {
			w.context.enter(&m.main, m.game.rootScope(), true)
			if err := setup(&w.context); err != nil {
				return &Error{Step: "setup", Err: err}
			}
		}
		return w.run(m, &m.main)
	})
}

func (p *program) rootScope() *scope { return p.code[len(p.code)-1].scope }

// Apply makes a seat's move and runs the flow to the next decision. If it fails, nothing changes.
// An illegal move gives a [*MoveError], and a fault of the game an [*Error].
func (m *Match) Apply(seat int, move Move) error { return m.Replay(seat, move, nil) }

// Replay is Apply with the step's recorded draws in place of chance, unless they are nil.
func (m *Match) Replay(seat int, move Move, draws []int) error {
	decision, chosen, err := m.findMove(seat, move)
	if err != nil {
		return err
	}
	m.usage.decide(seat, move.Action, decision.Len())
	return m.move(decision.strand, chosen, move, draws)
}

// findMove returns a seat's decision, and the act that makes a legal move there.
func (m *Match) findMove(seat int, move Move) (Decision, int32, error) {
	decision, ok := m.Decision(seat)
	if !ok {
		return decision, none, &MoveError{Reason: fmt.Sprintf("seat %d is not being asked", seat)}
	}
	chosen, ok := decision.find(move)
	if !ok {
		return decision, none, &MoveError{Reason: "that move is not legal now"}
	}
	return decision, chosen, nil
}

func (m *Match) move(s *strand, chosen int32, move Move, draws []int) error {
	return m.step(s, draws, func(w *worker) error {
		m.decisions++
		return w.decide(m, s, chosen, move)
	})
}

// SetOption changes a live option between decisions.
func (m *Match) SetOption(name, value string) error {
	var live []string
	for _, option := range m.game.rules.Options {
		if !option.Live {
			continue
		}
		if live = append(live, option.Name); text.Key(option.Name) != text.Key(name) {
			continue
		}
		parsed, ok := option.Param.Parse(value)
		if !ok {
			return &MoveError{Reason: fmt.Sprintf("%s must be %s", option.Name, option.Param.Describe())}
		}
		return m.step(nil, nil, func(w *worker) error {
			m.main.cells[option.Cell] = parsed
			for i := range m.strands {
				m.strands[i].cells[option.Cell] = parsed
			}
			return w.relist(m)
		})
	}
	return &MoveError{Reason: fmt.Sprintf("there is no live option %q%s", name, text.Hint(name, "the live ones are", live))}
}

// step makes a change whole or not at all. mover is nil unless it is a strand's move.
func (m *Match) step(mover *strand, draws []int, change func(*worker) error) error {
	w, err := m.acquire()
	if err != nil {
		return err
	}
	defer w.release()
	w.backup.take(m, mover)
	w.hasten()
	if err = w.attempt(m, draws, change); err != nil && w.retry(m) {
		err = w.attempt(m, draws, change)
	}
	return err
}

func (w *worker) attempt(m *Match, draws []int, change func(*worker) error) (err error) {
	if m.trace != nil {
		m.trace.begin(m)
	}
	m.log, m.draws, m.revealed, m.reported = m.log[:0], m.draws[:0], false, nil
	w.context.replaying, w.context.replayed = draws != nil, draws
	if err = change(w); err == nil && draws != nil && len(draws) != len(m.draws) {
		err = errDrawsDiffer
	}
	if err != nil {
		refill(&m.failedDraws, m.draws)
		w.backup.restore(m)
	}
	return err
}

// Clone returns an independent copy, with the same chance to come.
func (m *Match) Clone() *Match {
	clone := &Match{}
	clone.CopyFrom(m)
	return clone
}

// CopyFrom makes m a clone of another match, reusing m's memory.
func (m *Match) CopyFrom(from *Match) {
	m.copyAllButStrands(from)
	m.copyStrands(from)
}

// copyStrands copies the main one too.
func (m *Match) copyStrands(from *Match) {
	m.main.copyAllButSealed(&from.main)
	m.resizeStrands(len(from.strands))
	for i := range m.strands {
		m.strands[i].copyFrom(&from.strands[i])
	}
}

func (m *Match) copyAllButStrands(from *Match) {
	if m.game != from.game {
		m.game, m.worker = from.game, from.worker
	}
	m.quiet, m.generator, m.decisions, m.revealed = from.quiet, from.generator, from.decisions, from.revealed
	m.reported, m.trail = from.reported, from.trail
	refill(&m.forced, from.forced)
	refill(&m.scores, from.scores)
	refill(&m.log, from.log)
	refill(&m.draws, from.draws)
}

func refill[T any](to *[]T, from []T) {
	if len(*to) != len(from) {
		*to = slices.Grow((*to)[:0], len(from))[:len(from)]
	}
	if len(from) > 0 {
		copy(*to, from)
	}
}

// resizeStrands makes room for every seat at once, as a [Decision] points at its strand, and must
// outlast a step that is taken back.
func (m *Match) resizeStrands(n int) {
	if n > 0 {
		m.strands = slices.Grow(m.strands[:0], m.game.rules.Players)
	}
	m.strands = m.strands[:n]
}

// Game returns the game being played.
func (m *Match) Game() *Game { return m.game }

// Decisions returns the number of moves and passes made so far.
func (m *Match) Decisions() int { return m.decisions }

// Over reports whether the match has ended.
func (m *Match) Over() bool { return len(m.scores) > 0 }

// Revealed reports whether the last step may have told a seat something that it did not know: a
// hook read a secret, or sealed moves were opened.
func (m *Match) Revealed() bool { return m.revealed }

func (m *Match) strandOf(seat int) *strand {
	for i := range m.strands {
		if m.strands[i].seat == seat {
			return &m.strands[i]
		}
	}
	return &m.main
}
