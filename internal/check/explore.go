package check

import (
	"crypto/sha256"
	"errors"
	"slices"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

const (
	// stepsPerPosition is how many moves and outcomes of chance an exploration may try, for each
	// position of its limit. Wide games are so given up early.
	stepsPerPosition = 10
	// keyBytesPerPosition makes a large position count as several, which bounds memory.
	keyBytesPerPosition = 128
)

// atlas holds the positions of a game in the order of their distance from where it begins.
type atlas struct {
	seed  uint64
	nodes []node
	index map[[sha256.Size]byte]int
	// room and steps are what is left of the limits.
	room, steps int
	key         []byte
}

type node struct {
	match *interpreter.Match
	// parent is the node that step leads here from, or -1 for a first position.
	parent int
	step   step
	// sources are all the nodes that lead here.
	sources []int32
}

func (s *subject) newAtlas(seed uint64, limit int) *atlas {
	limit /= s.bulk()
	return &atlas{seed: seed, index: map[[sha256.Size]byte]int{}, room: limit, steps: limit * stepsPerPosition}
}

// position returns a node's match for probes. The way to it is left out, as it may be very long.
func (a *atlas) position(i int) *position { return &position{a.nodes[i].match, trail{seed: a.seed}} }

// trail returns the shortest way to a node.
func (a *atlas) trail(i int) trail {
	t := trail{seed: a.seed}
	for ; a.nodes[i].parent >= 0; i = a.nodes[i].parent {
		t.steps = append(t.steps, a.nodes[i].step)
	}
	slices.Reverse(t.steps)
	t.opening = a.nodes[i].step.draws
	return t
}

// add notes a step's outcome, and reports whether that is a new position.
func (a *atlas) add(m *interpreter.Match, parent int, s step) bool {
	a.key = m.AppendKey(a.key[:0])
	hash := sha256.Sum256(a.key)
	i, known := a.index[hash]
	if !known {
		i = len(a.nodes)
		a.index[hash], a.nodes = i, append(a.nodes, node{match: m, parent: parent, step: s})
		a.room -= 1 + len(a.key)/keyBytesPerPosition
		if d, waiting := m.Next(); waiting {
			a.steps -= d.Len()
		}
	}
	if parent >= 0 {
		a.nodes[i].sources = append(a.nodes[i].sources, int32(parent))
	}
	return !known
}

// visitor is told of each new position, and of each step that fails. It returns whether to go on.
type visitor func(node int, failure error) bool

// branch adds every outcome of a step, and reports whether the exploration may go on. A step that
// fails gets a node too, so that the way to it is known.
func (a *atlas) branch(parent int, s step, try func(draws []int) interpreter.Attempt, visit visitor) bool {
	a.steps++ // The first outcome was paid for with the position.
	for outcome := range interpreter.EachOutcome(try) {
		s.draws = outcome.Draws
		switch a.steps--; {
		case errors.Is(outcome.Err, interpreter.ErrUncountable):
			return false
		case outcome.Err != nil:
			a.nodes = append(a.nodes, node{parent: parent, step: s})
			visit(len(a.nodes)-1, outcome.Err)
			return false
		case a.add(outcome.Match, parent, s) && !visit(len(a.nodes)-1, nil), a.room < 0, a.steps < 0:
			return false
		}
	}
	return true
}

// spread goes on from the positions so far, and reports whether it has found all that follow.
// Simultaneous seats move in seat order, as no other order can end differently.
func (a *atlas) spread(visit visitor) bool {
	for i := 0; i < len(a.nodes); i++ {
		m := a.nodes[i].match
		d, waiting := m.Next()
		for n := 0; waiting && n < d.Len(); n++ {
			s := step{seat: d.Seat(), move: d.At(n)}
			if !a.branch(i, s, func(draws []int) interpreter.Attempt { return m.Clone().Try(s.seat, s.move, draws) }, visit) {
				return false
			}
		}
	}
	return true
}

// firstTrapped returns the nearest node from which no end can be reached, or -1.
func (a *atlas) firstTrapped() int {
	ends := make([]bool, len(a.nodes))
	var pending []int32
	for i, n := range a.nodes {
		if ends[i] = n.match.Over(); ends[i] {
			pending = append(pending, int32(i))
		}
	}
	for next := 0; next < len(pending); next++ {
		for _, source := range a.nodes[pending[next]].sources {
			if !ends[source] {
				ends[source], pending = true, append(pending, source)
			}
		}
	}
	return slices.Index(ends, false)
}

// explore visits every position of the game if there are few enough, and returns their number, or
// else 0. No shorter trail leads to a fault like the one that it finds.
func (s *subject) explore(limit int) (positions int, found *Finding) {
	a := s.newAtlas(s.Seed, limit)
	visit := func(i int, failure error) bool {
		fault := faultOf(failure)
		if fault == nil {
			fault = faultOf(a.nodes[i].match.CheckInvariants())
		}
		if fault != nil {
			found = s.finding(fault, a.trail(i))
		}
		return fault == nil
	}
	start := func(draws []int) interpreter.Attempt {
		return s.TryStart(interpreter.Start{Seed: s.Seed, Draws: draws})
	}
	if !a.branch(-1, step{}, start, visit) || !a.spread(visit) {
		return 0, found
	}
	found = s.firstFinding(0, len(a.nodes), func(i int) *Finding {
		p := a.position(i)
		fault := s.examine(p, append([]*probe{answers}, thorough...)...)
		if fault == nil && i%max(len(a.nodes)/samplesPerMatch, 1) == 0 {
			fault = s.examine(p, samples)
		}
		if fault == nil {
			return nil
		}
		return s.finding(fault, a.trail(i))
	})
	if i := a.firstTrapped(); found == nil && i >= 0 {
		found = s.finding(s.examine(a.position(i), traps), a.trail(i))
	}
	return len(a.nodes), found
}

var traps = &probe{look: lookForTrap, atEnd: true}

// lookForTrap tries to prove that the match can no longer end.
func lookForTrap(s *subject, p *position, _ kernel.Stream) *Fault {
	a := s.newAtlas(p.seed, s.Positions)
	a.add(p.Match, -1, step{})
	d, waiting := p.Next()
	if !waiting || !a.spread(func(i int, failure error) bool { return failure == nil && !a.nodes[i].match.Over() }) {
		return nil
	}
	return faultf(Endless, "%s: the match can no longer end: whatever is played and rolled from here, it stays within %s",
		d.Where(), text.Count(len(a.nodes), "position"))
}
