// Package check looks for the faults of a game that show only in play.
//
// It explores every position where there are few, and plays matches at random. Probes look at the
// positions on the way. A fault found at random has its trail shortened before it is reported.
// Effort is counted in steps, so that a seed finds the same fault on any machine.
package check

import (
	"errors"
	"sync/atomic"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/parallel"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/interpreter"
)

// Plan says how hard to look.
type Plan struct {
	Seed uint64
	Jobs int
	// Matches is the number of random matches of each game, or 0 for a few seconds' worth.
	Matches int
	// Positions is the most that an exploration may visit.
	Positions int
	// MaxMoves is the number of decisions after which a match counts as unfinished.
	MaxMoves        int
	AllowUnfinished bool
}

const (
	// defaultDecisions is shared among the games of a run.
	defaultDecisions = 12_000
	// heavyScript bytes of script and bulkyCells values of state each take the usual effort.
	heavyScript, bulkyCells = 15_000, 2048
	mostEase                = 5
)

// ease multiplies the effort for a game that is light in both. A script's length stands in for its
// speed, which would differ from run to run.
func (s *subject) ease() int {
	size := 1 + len(s.Sources.Script.Text) + s.StateCells()*(heavyScript/bulkyCells)
	for _, module := range s.Sources.Modules {
		size += len(module.Text)
	}
	return min(max(heavyScript/size, 1), mostEase)
}

// bulk divides the effort, as every step copies the state and every view may draw all of it.
func (s *subject) bulk() int { return 1 + s.StateCells()/bulkyCells }

// Coverage says what was looked at in a game without a fault.
type Coverage struct {
	Players int `json:"players"`
	// Positions is the number that the game has, or 0 if they were too many to explore.
	Positions int `json:"positions,omitempty"`
	Matches   int `json:"matches"`
	Decisions int `json:"decisions"`
	// Examined counts the positions of those matches that got the slow probes.
	Examined   int `json:"examined"`
	Unfinished int `json:"unfinished"`
	// Misfits counts the positions for which the script's sampler found nothing.
	Misfits int `json:"failed_samples"`
}

// Finding is a fault, with the shortest way to it that was found.
type Finding struct {
	*Fault
	// Shortest says that no shorter way exists.
	Shortest bool
	game     *turnrun.Game
	trail    trail
}

// Players returns the number of seats in the match.
func (f *Finding) Players() int { return f.game.Players() }

// Moves returns the number of decisions in the match, with any that fails.
func (f *Finding) Moves() int { return len(f.trail.steps) }

// Save writes the match's record to a new file.
func (f *Finding) Save(path string) error {
	writer, err := record.Create(path, f.trail.header(f.game))
	if err != nil {
		return err
	}
	for entry := range f.trail.entries(f.game.Game) {
		if err = writer.Append(entry); err != nil {
			break
		}
	}
	return errors.Join(err, writer.Close())
}

// Run checks the variants of a game in turn, until one has a fault. It reports on each that has none.
// What the script prints is dropped, as it would come from thousands of positions.
func Run(games []turnrun.Sources, plan Plan, passed func(Coverage)) (*Finding, error) {
	explored := plan.Positions
	for _, sources := range games {
		game, err := sources.Load(nil)
		if err != nil {
			return nil, err
		}
		s, err := newSubject(game, plan)
		if err != nil {
			return nil, err
		}
		covered, found := s.check(explored, defaultDecisions/len(games))
		if found != nil {
			return found, nil
		}
		if passed(covered); covered.Positions == 0 {
			explored = plan.Positions / 10 // More players rarely make a game smaller.
		}
	}
	return nil, nil
}

// subject is a game under examination.
type subject struct {
	*turnrun.Game
	Plan
	// reloaded is the same game with machines of its own, as another process would have it.
	reloaded *interpreter.Game
	bots     []interpreter.Bot
	misfits  atomic.Int64
}

// newSubject needs a game that was made from its sources, as only then do snapshots fit the reloaded one.
func newSubject(game *turnrun.Game, plan Plan) (*subject, error) {
	reloaded, err := game.Sources.Load(nil)
	if err != nil {
		return nil, err
	}
	return &subject{Game: game, Plan: plan, reloaded: reloaded.Game, bots: game.Bots()}, nil
}

func (s *subject) check(positions, decisions int) (covered Coverage, found *Finding) {
	covered.Players = s.Players()
	if covered.Positions, found = s.explore(positions); found != nil {
		// A probe that draws lots may have missed its fault in a nearer position.
		found.Shortest = found.finder == nil || found.finder == traps
		return covered, found
	}
	if found = s.hunt(decisions*s.ease()/s.bulk(), &covered); found != nil && found.Kind != Unfinished {
		found = s.shrink(found)
	}
	covered.Misfits = int(s.misfits.Load())
	return covered, found
}

// finding is nil without a fault.
func (s *subject) finding(fault *Fault, t trail) *Finding {
	if fault == nil {
		return nil
	}
	return &Finding{Fault: fault, game: s.Game, trail: t}
}

// firstFinding does tasks from to to-1 on the plan's jobs, and returns the finding of the lowest that has one.
func (s *subject) firstFinding(from, to int, task func(i int) *Finding) (first *Finding) {
	err := parallel.Do(to-from, s.Jobs, func(_, i int) error {
		if found := task(from + i); found != nil {
			return found
		}
		return nil
	})
	errors.As(err, &first)
	return first
}
