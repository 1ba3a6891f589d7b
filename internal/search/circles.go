package search

import "github.com/turnrun/turnrun/interpreter"

// A seat that is losing likes to go round in circles, as that keeps the loss beyond its tree.
const (
	mostReturns = 8
	// mostRemembered bounds the memory of an endless match.
	mostRemembered = 1 << 16
)

// circles counts how often a match has put the searcher in each situation.
type circles struct {
	visits map[uint64]int
	last   int
}

// isCircling notes a decision, and reports whether it has come up too often.
func (c *circles) isCircling(d interpreter.Decision) bool {
	if d.Number() <= c.last || len(c.visits) == mostRemembered {
		clear(c.visits) // This is another match, or moves were taken back.
	}
	c.last = d.Number()
	situation := d.Situation()
	c.visits[situation]++
	return c.visits[situation] > mostReturns
}
