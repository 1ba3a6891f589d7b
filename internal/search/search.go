// Package search chooses moves by Monte Carlo tree search.
//
// It never holds the real match, only samples of what the seat knows. The search goes in passes:
// each draws one sample and simulates every candidate move in it with the same chance, so that luck
// falls alike on all. As the budget is spent the worse half of the candidates is dropped, again and
// again (sequential halving). Below them, moves are picked by UCB1 at nodes that stand for what the
// moving seat knows, so no seat answers a move that it could not have seen.
package search

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/interpreter"
)

const (
	// maxCandidates is the most moves that are compared. Of more, so many are picked at random.
	maxCandidates = 256
	// horizon is the most decisions of a rollout. One that is cut short counts as a draw.
	horizon = 5000
	// patience is how many rollouts may be cut short for each that ends. Past that, the tree grows without them.
	patience = 8
	// failedDecisions is charged for a simulation that ends in an error, whose length is not known.
	failedDecisions = 100
)

// Searcher holds the memory of a search, which it reuses. It serves one goroutine at a time.
type Searcher struct {
	budget  Budget
	cells   int
	playout *interpreter.Playout
	tree    tree
	judge   judge
	circles circles
	// sample is the present pass's, and walk is the copy that one simulation plays on.
	sample, walk interpreter.Match
	candidates   []candidate

	seat   int
	chance kernel.Stream
	// random draws from chance for sampling, and charges the budget.
	random  func(n int) int
	spent   spent
	failure error
	// ended and cutShort count the rollouts that reached the match's end, and the horizon.
	ended, cutShort int
}

type candidate struct {
	move interpreter.Move
	// number is the move's in its decision, or -1 if that is too large for a path.
	number, edge int32
}

// Result is a move, and how the search for it went.
type Result struct {
	Move        interpreter.Move
	Simulations int
	// Failure is the first error that ended a simulation, which then counts as a draw. It comes from
	// a fault of the game or from a sample that could not have been the truth.
	Failure error
}

// New returns a searcher for a game's matches.
func New(game *interpreter.Game, budget Budget) *Searcher {
	s := &Searcher{
		budget: budget, cells: game.StateCells(), playout: game.NewPlayout(),
		tree: tree{hides: game.Hides()}, judge: newJudge(game.Players()), circles: circles{visits: map[uint64]int{}},
	}
	s.random = func(n int) int {
		s.spent.draws++
		return s.chance.Below(n)
	}
	return s
}

// Choose searches for a move. Unless the budget is a time, the move depends only on the stream and
// on what the seat knows or has met in this match. An error is a fault in the rules' own sampling.
func (s *Searcher) Choose(d interpreter.Decision, chance kernel.Stream) (Result, error) {
	if d.Len() == 1 {
		return Result{Move: d.At(0)}, nil
	}
	if s.circles.isCircling(d) {
		return Result{Move: d.At(chance.Below(d.Len()))}, nil
	}
	s.seat, s.chance, s.spent = d.Seat(), chance, s.budget.begin(d.Len(), s.cells)
	s.failure, s.ended, s.cutShort = nil, 0, 0
	s.judge.reset()
	s.nominate(d)
	var err error
	if d.Len() > maxCandidates {
		err = s.seekOutrightWin(d)
	}
	if err == nil && len(s.candidates) > 1 {
		err = s.compare(d)
	}
	if errors.Is(err, interpreter.ErrMisfit) {
		s.fail(err)
		err = nil
	}
	s.rank()
	return Result{s.candidates[0].move, s.spent.simulations, s.failure}, err
}

// nominate lists the candidates in random order, which also settles ties.
func (s *Searcher) nominate(d interpreter.Decision) {
	n := min(d.Len(), maxCandidates)
	s.tree.reset(n)
	s.candidates = s.candidates[:0]
	for i := range n {
		// Each candidate comes from its own stretch of the moves.
		first, next := int64(i)*int64(d.Len())/int64(n), int64(i+1)*int64(d.Len())/int64(n)
		number := int(first) + s.chance.Below(int(next-first))
		c := candidate{d.At(number), int32(number), int32(i)}
		if int(c.number) != number {
			c.number = -1
		}
		s.candidates = append(s.candidates, c)
		j := s.chance.Below(i + 1)
		s.candidates[i], s.candidates[j] = s.candidates[j], s.candidates[i]
	}
}

// compare spends the budget in equal rounds, and halves the candidates after each.
func (s *Searcher) compare(d interpreter.Decision) error {
	rounds := bits.Len(uint(len(s.candidates) - 1))
	for pass, round := 0, 1; ; pass++ {
		if err := d.Sample(&s.sample, s.random); err != nil {
			return err
		}
		seed := uint64(s.chance.Branch(pass))
		for _, c := range s.candidates {
			if s.simulate(c, seed); s.budget.isSpent(&s.spent) {
				return nil
			}
		}
		for ; round < rounds && s.budget.share(&s.spent)*float64(rounds) >= float64(round); round++ {
			s.rank()
			s.candidates = s.candidates[:(len(s.candidates)+1)/2]
		}
	}
}

// rank puts the best candidate first, and those never tried last.
func (s *Searcher) rank() {
	slices.SortStableFunc(s.candidates, func(a, b candidate) int {
		x, y := &s.tree.edges[a.edge], &s.tree.edges[b.edge]
		return cmp.Or(cmp.Compare(min(y.visits, 1), min(x.visits, 1)), cmp.Compare(y.mean, x.mean))
	})
}

func (s *Searcher) simulate(c candidate, seed uint64) {
	s.spent.simulations++
	var result interpreter.Result
	outcome, err := s.play(c, seed)
	decisions := len(s.tree.path)
	if err != nil {
		decisions += failedDecisions
		s.fail(err)
	} else {
		result, decisions = outcome.Result, decisions+outcome.Decisions
	}
	s.spent.decisions += decisions
	s.tree.credit(s.judge.rewards(result, decisions))
}

// play makes a candidate's move, follows the tree to an untried move, and goes on at random. The
// outcome counts only the decisions after the tree.
func (s *Searcher) play(c candidate, seed uint64) (*interpreter.Outcome, error) {
	t, m := &s.tree, &s.walk
	t.enter(c, s.seat)
	if t.descendForeseen(&s.chance); !t.hides && c.number >= 0 && (t.last().visits == 0 || t.last().ends) {
		outcome, err := s.rollOut(&s.sample, t.numbers, seed)
		if err == nil {
			t.foresee(outcome.Fork)
		}
		return outcome, err
	}
	m.CopyFrom(&s.sample)
	err := m.Apply(s.seat, c.move)
	for next := 1; err == nil; next++ {
		d, waiting := m.Next()
		if !waiting || next == len(t.numbers) && !t.descendAt(d, len(m.Draws()) > 0, &s.chance) {
			return s.rollOut(m, nil, seed)
		}
		err = m.Apply(d.Seat(), d.At(int(t.numbers[next])))
	}
	return nil, err
}

func (s *Searcher) rollOut(m *interpreter.Match, path []int32, seed uint64) (*interpreter.Outcome, error) {
	length := horizon
	if s.cutShort >= patience*(s.ended+1) {
		length = 0
	}
	outcome, err := s.playout.Along(m, path, seed, len(path)+length)
	if err != nil {
		return nil, err
	}
	if outcome.Decisions -= len(path); outcome.Decisions > 0 && len(outcome.Scores) == 0 {
		s.cutShort++
	} else if outcome.Decisions > 0 {
		s.ended++
	}
	return outcome, nil
}

func (s *Searcher) fail(err error) {
	if s.failure == nil {
		s.failure = err
	}
}
