package playtest

import (
	"errors"
	"sync/atomic"

	"github.com/turnrun/turnrun/internal/parallel"
	"github.com/turnrun/turnrun/interpreter"
)

// ErrChance says that a game draws, so that its sequences of decisions cannot be counted.
var ErrChance = errors.New("perft counts games without chance, but this one rolls or shuffles")

// Perft counts the sequences of exactly depth decisions from the start.
func Perft(game *interpreter.Game, depth, jobs int) (uint64, error) {
	start, err := game.NewMatch(interpreter.Start{Quiet: true})
	switch {
	case err != nil:
		return 0, err
	case len(start.Draws()) > 0:
		return 0, ErrChance
	case depth == 0:
		return 1, nil
	}
	first, waiting := start.Next()
	if !waiting {
		return 0, nil
	}
	var total atomic.Uint64
	walkers := make([]walker, jobs)
	err = parallel.Do(first.Len(), jobs, func(job, i int) error {
		n, err := walkers[job].countAfter(start, first, i, depth-1, 0)
		total.Add(n)
		return err
	})
	return total.Load(), err
}

// walker reuses one match for each level of the tree.
type walker []*interpreter.Match

// countAfter counts the sequences of a further depth decisions that follow move number i.
func (w *walker) countAfter(parent *interpreter.Match, d interpreter.Decision, i, depth, level int) (uint64, error) {
	if level == len(*w) {
		*w = append(*w, &interpreter.Match{})
	}
	match := (*w)[level]
	match.CopyFrom(parent)
	if err := match.Apply(d.Seat(), d.At(i)); err != nil {
		return 0, err
	}
	next, waiting := match.Next()
	switch {
	case len(match.Draws()) > 0:
		return 0, ErrChance
	case depth == 0:
		return 1, nil
	case !waiting:
		return 0, nil
	case depth == 1:
		return uint64(next.Len()), nil
	}
	var total uint64
	for i := range next.Len() {
		n, err := w.countAfter(match, next, i, depth-1, level+1)
		if err != nil {
			return 0, err
		}
		total += n
	}
	return total, nil
}
