package check

import (
	"iter"
	"slices"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/interpreter"
)

// trail is a way from the start of a game to a position, or into a step that fails.
type trail struct {
	seed    uint64
	opening []int
	steps   []step
}

type step struct {
	seat  int
	move  interpreter.Move
	draws []int
}

// upTo returns the trail of the first n steps. Adding to it leaves t as it is.
func (t trail) upTo(n int) trail {
	t.steps = slices.Clip(t.steps[:n])
	return t
}

func (t trail) entries(game *interpreter.Game) iter.Seq[record.Entry] {
	return func(yield func(record.Entry) bool) {
		for _, s := range t.steps {
			if !yield(record.Decision(game, s.seat, s.move, s.draws)) {
				return
			}
		}
	}
}

// header seats people, so that whoever resumes the record can look around.
func (t trail) header(game *turnrun.Game) record.Header {
	return record.Header{Seed: t.seed, Seats: slices.Repeat([]string{bots.Human}, game.Players()), Draws: t.opening, Game: game.Sources}
}

// position is a match, with the way that led to it.
type position struct {
	*interpreter.Match
	trail
}

// begin starts a match, with the given draws unless they are nil.
func begin(game *interpreter.Game, seed uint64, draws []int) (*position, *Fault) {
	attempt := game.TryStart(interpreter.Start{Seed: seed, Draws: draws})
	return &position{attempt.Match, trail{seed: seed, opening: attempt.Draws}}, faultOf(attempt.Err)
}

// advance makes a legal move, with the step's draws unless they are nil. A step that fails joins the trail too.
func (p *position) advance(s step) *Fault {
	attempt := p.Try(s.seat, s.move, s.draws)
	p.steps = append(p.steps, step{s.seat, s.move, attempt.Draws})
	return faultOf(attempt.Err)
}

// follow plays a trail without a failing step again.
func follow(game *interpreter.Game, t trail) (*position, *Fault) {
	p, fault := begin(game, t.seed, t.opening)
	for i := 0; i < len(t.steps) && fault == nil; i++ {
		fault = p.advance(t.steps[i])
	}
	return p, fault
}
