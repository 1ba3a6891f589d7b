package search

import "time"

// Budget limits the search for one move. A limit of 0 is none, and at least one must be set.
type Budget struct {
	Simulations int
	// Work counts the decisions played in all simulations, each at a price that grows with the
	// game's size. Unlike time, it is the same on every machine.
	Work int
	Time time.Duration
	// Done may be nil. Closing it ends the search as if its time were up.
	Done <-chan struct{}
}

// DefaultBudget returns the budget of plain `mcts`.
func DefaultBudget() Budget { return Budget{Simulations: 10_000, Work: 8_000_000} }

type spent struct {
	simulations, decisions int
	// price is the work of one decision.
	price int
	// draws counts the random numbers that sampling has used, as rules may turn down many samples.
	draws int
	since time.Time
}

// Prices in units of work, of which each legal move costs one.
const (
	decisionPrice = 8
	drawPrice     = 4
	cellsPerUnit  = 16
)

func (s *spent) work() int { return s.decisions*s.price + s.draws*drawPrice }

// begin opens the account of a decision among so many moves, in a state of so many cells.
func (b *Budget) begin(moves, cells int) spent {
	s := spent{price: decisionPrice + min(moves, maxCandidates) + cells/cellsPerUnit}
	if b.Time > 0 {
		s.since = time.Now()
	}
	return s
}

func (b *Budget) isLate(s *spent) bool {
	select {
	case <-b.Done:
		return true
	default:
		return b.Time > 0 && time.Since(s.since) >= b.Time
	}
}

func (b *Budget) isSpent(s *spent) bool {
	return b.Simulations > 0 && s.simulations >= b.Simulations || b.Work > 0 && s.work() >= b.Work || b.isLate(s)
}

// share returns how much of the budget is spent, from 0 to about 1.
func (b *Budget) share(s *spent) (share float64) {
	if b.Simulations > 0 {
		share = float64(s.simulations) / float64(b.Simulations)
	}
	if b.Work > 0 {
		share = max(share, float64(s.work())/float64(b.Work))
	}
	if b.Time > 0 {
		share = max(share, float64(time.Since(s.since))/float64(b.Time))
	}
	return share
}
