package interpreter

import "slices"

// Result is the outcome of a match.
type Result struct {
	// Scores are by seat, from seat 1.
	Scores []float64
}

// Result returns the outcome, which has no scores until the match is over.
func (m *Match) Result() Result { return Result{slices.Clone(m.scores)} }

// Won reports whether a seat is among the winners: the top scorers, unless all scores are equal.
// A lone seat wins with a positive score.
func (r Result) Won(seat int) bool {
	score := r.Scores[seat-1]
	if len(r.Scores) == 1 {
		return score > 0
	}
	return score == slices.Max(r.Scores) && score > slices.Min(r.Scores)
}

// Winners returns the winning seats, in order. It is empty for a draw.
func (r Result) Winners() []int {
	winners := []int{}
	for seat := 1; seat <= len(r.Scores); seat++ {
		if r.Won(seat) {
			winners = append(winners, seat)
		}
	}
	return winners
}

// Place returns a seat's placing, from 1. Equal scores share a place.
func (r Result) Place(seat int) int {
	place := 1
	for _, score := range r.Scores {
		if score > r.Scores[seat-1] {
			place++
		}
	}
	return place
}
