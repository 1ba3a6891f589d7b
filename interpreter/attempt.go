package interpreter

import (
	"errors"
	"iter"
	"slices"
)

// Attempt is a step that was tried.
type Attempt struct {
	// Match stands after the step, unless that failed.
	Match *Match
	// Draws are the step's results of chance, up to any failure. Replaying them repeats the failure.
	Draws []int
	Err   error
}

// TryStart is [Game.NewMatch] for those who need the draws of a start that fails.
func (g *Game) TryStart(start Start) Attempt {
	m := &Match{game: g}
	return m.attempted(m.Restart(start))
}

// Try is [Match.Replay] for those who need the draws of a move that fails.
func (m *Match) Try(seat int, move Move, draws []int) Attempt {
	m.failedDraws = m.failedDraws[:0]
	return m.attempted(m.Replay(seat, move, draws))
}

func (m *Match) attempted(err error) Attempt {
	draws := m.draws
	if err != nil {
		draws = m.failedDraws
	}
	return Attempt{m, append([]int{}, draws...), err}
}

// maxCountedDraws is past any shuffle or handful of dice whose outcomes could all be visited.
const maxCountedDraws = 20

// ErrUncountable ends the outcomes of a step that draws too often, or whose rolls the rules force.
var ErrUncountable = errors.New("the outcomes of chance cannot be listed")

// EachOutcome yields a step once for every way that its chance can go. The function tries the step
// with the given draws, each time on a fresh clone.
func EachOutcome(try func(draws []int) Attempt) iter.Seq[Attempt] {
	return func(yield func(Attempt) bool) {
		// The draws turn like an odometer. A die's sides show only in that it refuses a result.
		for draws := []int{}; ; draws[len(draws)-1]++ {
			attempt := try(draws)
			if len(attempt.Draws) < len(draws) {
				draws = draws[:len(draws)-1]
			} else {
				attempt = completed(attempt, try)
				if draws = slices.Clone(attempt.Draws); !yield(attempt) || errors.Is(attempt.Err, ErrUncountable) {
					return
				}
			}
			if len(draws) == 0 {
				return
			}
		}
	}
}

// completed gives 1 for every further draw to an attempt that may have failed for want of them.
func completed(attempt Attempt, try func(draws []int) Attempt) Attempt {
	if attempt.Err != nil {
		padding := slices.Repeat([]int{1}, maxCountedDraws+1-len(attempt.Draws))
		attempt = try(try(slices.Concat(attempt.Draws, padding)).Draws)
	}
	if len(attempt.Draws) > maxCountedDraws || attempt.Match.metForce || len(attempt.Match.forced) > 0 {
		attempt.Err = ErrUncountable
	}
	return attempt
}
