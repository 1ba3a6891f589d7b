package search

import (
	"math"
	"math/bits"
	"slices"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/interpreter"
)

// maxEdges bounds a search's memory. A tree that has reached it stops growing.
const maxEdges = 1 << 21

// tree holds the statistics of a search, in flat slices.
type tree struct {
	// hides says that the same move can lead to different decisions, even without chance.
	hides bool
	// nodes[0] is unused, so that 0 can stand for none. The first edges are the candidates'.
	nodes []node
	edges []edge
	// bySituation finds the nodes that follow chance or secrets.
	bySituation map[uint64]int32
	// path is the moves of the simulation in progress, and numbers says which of its decision's each is.
	path    []step
	numbers []int32
}

// node is a decision. Its edges are in the order of its moves.
type node struct {
	first, moves, visits int32
	// opening is the move that is tried first.
	opening int32
}

type edge struct {
	// mean is the average reward of the seat that moves.
	mean float64
	// doubt is 1/√visits.
	doubt  float32
	visits int32
	// next is the node that the move is sure to lead to, or 0.
	next int32
	// seat and moves describe that decision, if a playout has seen it. ends says that there is none.
	moves int16
	seat  uint8
	ends  bool
}

type step struct{ edge, seat int32 }

// curiosity is UCB1's factor for a node's visits, by their number of bits.
var curiosity = func() (factors [33]float32) {
	const exploration = 0.7
	for length := range factors {
		factors[length] = float32(exploration * math.Sqrt(float64(length)*math.Ln2))
	}
	return factors
}()

func (t *tree) reset(candidates int) {
	t.nodes, t.edges = append(t.nodes[:0], node{}), t.edges[:0]
	t.addEdges(candidates)
	if t.bySituation == nil {
		t.bySituation = map[uint64]int32{}
	}
	clear(t.bySituation)
}

// enter begins a simulation at a candidate's edge.
func (t *tree) enter(c candidate, seat int) {
	t.path, t.numbers = append(t.path[:0], step{c.edge, int32(seat)}), append(t.numbers[:0], c.number)
}

// last returns the edge that the path has come to.
func (t *tree) last() *edge { return &t.edges[t.path[len(t.path)-1].edge] }

// foresee notes the decision that a playout found at the path's end, if it will always be there.
func (t *tree) foresee(fork interpreter.Fork) {
	if e := t.last(); !fork.Drew && fork.Moves <= maxCandidates {
		e.moves, e.seat, e.ends = int16(fork.Moves), uint8(fork.Seat), fork.Moves == 0
	}
}

// descendForeseen lengthens the path for as long as that needs no match.
func (t *tree) descendForeseen(chance *kernel.Stream) {
	for e := t.last(); e.moves > 0 && t.descend(int(e.seat), int(e.moves), 0, chance); {
		e = t.last()
	}
}

// descendAt picks a move at the decision that the path has led to, or leaves the tree. drew says
// that there was chance on the way.
func (t *tree) descendAt(d interpreter.Decision, drew bool, chance *kernel.Stream) (inTree bool) {
	situation := uint64(0)
	if (drew || t.hides) && t.last().visits > 0 {
		situation = max(d.Situation()+uint64(len(t.path)), 1)
	}
	return t.descend(d.Seat(), d.Len(), situation, chance)
}

// descend takes 0 as the situation of a decision that the last move is sure to lead to.
func (t *tree) descend(seat, moves int, situation uint64, chance *kernel.Stream) (inTree bool) {
	from := t.path[len(t.path)-1].edge
	if t.edges[from].visits == 0 || len(t.path) == horizon {
		return false
	}
	at := t.edges[from].next
	if situation != 0 {
		at = t.bySituation[situation]
	}
	// A node's count of moves differs only where two situations have been taken for one.
	if at == 0 || int(t.nodes[at].moves) != moves {
		if moves > maxCandidates || len(t.edges)+moves > maxEdges {
			return false
		}
		if at = t.grow(moves, chance); situation == 0 {
			t.edges[from].next = at
		} else {
			t.bySituation[situation] = at
		}
	}
	n := &t.nodes[at]
	number := int32(t.pick(n))
	n.visits++
	t.path, t.numbers = append(t.path, step{n.first + number, int32(seat)}), append(t.numbers, number)
	return true
}

func (t *tree) grow(moves int, chance *kernel.Stream) int32 {
	t.nodes = append(t.nodes, node{first: int32(len(t.edges)), moves: int32(moves), opening: int32(chance.Below(moves))})
	t.addEdges(moves)
	return int32(len(t.nodes) - 1)
}

func (t *tree) addEdges(n int) {
	first := len(t.edges)
	t.edges = slices.Grow(t.edges, n)[:first+n]
	clear(t.edges[first:])
}

// pick tries each move once, and then the one with the best hope.
func (t *tree) pick(n *node) (number int) {
	if n.visits < n.moves {
		return int((n.opening + n.visits) % n.moves)
	}
	factor, best := curiosity[bits.Len32(uint32(n.visits))], -1.0
	edges := t.edges[n.first:][:n.moves]
	for i := range edges {
		if hope := edges[i].mean + float64(factor*edges[i].doubt); hope > best {
			number, best = i, hope
		}
	}
	return number
}

// credit ends a simulation with each seat's reward.
func (t *tree) credit(rewards []float64) {
	for _, taken := range t.path {
		e := &t.edges[taken.edge]
		e.visits++
		share := 1 / float64(e.visits)
		// The conversion rounds, so that processors that could fuse the two operations give the same sum.
		e.mean += float64((rewards[taken.seat-1] - e.mean) * share)
		e.doubt = float32(math.Sqrt(share))
	}
}
