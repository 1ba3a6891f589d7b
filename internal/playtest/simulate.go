// Package playtest plays many matches at once, to count and to measure.
package playtest

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/parallel"
	"github.com/turnrun/turnrun/interpreter"
)

// ErrHuman refuses a plan with a person in it.
var ErrHuman = errors.New("only bots can be simulated, not a human")

// MatchError is a fault in one of the simulated matches.
type MatchError struct {
	Number int
	// Seed and Kinds play the match again.
	Seed  uint64
	Kinds []string
	Err   error
}

func (e *MatchError) Error() string { return fmt.Sprintf("match %d: %v", e.Number, e.Err) }
func (e *MatchError) Unwrap() error { return e.Err }

// Simulate is [Play] to the end, and then [Summarise].
func Simulate(game *interpreter.Game, plan Plan) (Summary, error) {
	tally, err := Play(context.Background(), game, plan)
	if err != nil {
		return Summary{}, err
	}
	return Summarise(game, plan, tally), nil
}

// Play plays the plan's matches. If some fail, it reports the first of them. If the context ends,
// it returns the counts of the matches played so far.
func Play(ctx context.Context, game *interpreter.Game, plan Plan) (*Tally, error) {
	if len(bots.People(plan.Kinds)) > 0 {
		return nil, ErrHuman
	}
	began, total := time.Now(), NewTally(game, plan)
	if ctx.Err() != nil {
		return total, nil
	}
	stopped := &parallel.Apart[atomic.Int64](1)[0]
	defer context.AfterFunc(ctx, func() { stopped.Store(1) })()
	matches := plan.Part.Size(plan.Games)
	jobs := make([]*job, min(plan.Jobs, matches))
	for i := range jobs {
		jobs[i] = &job{ctx: ctx, stopped: stopped, game: game, plan: plan, played: &parallel.Apart[atomic.Int64](1)[0]}
	}
	endProgress := showProgress(plan.Progress, jobs)
	err := parallel.Do(matches, len(jobs), func(job, task int) error { return jobs[job].play(task) })
	endProgress()
	for _, j := range jobs {
		j.finish(total)
	}
	// Stopping ends outside agents, and what that does to their matches is no fault.
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	total.Seconds = time.Since(began).Seconds()
	return total, nil
}

// showProgress calls show now and then, until the function that it returns is called.
func showProgress(show func(int64), jobs []*job) (end func()) {
	if show == nil {
		return func() {}
	}
	ticker, ended := time.NewTicker(200*time.Millisecond), make(chan struct{})
	go func() {
		for {
			select {
			case <-ended:
				return
			case <-ticker.C:
				var played int64
				for _, j := range jobs {
					played += j.played.Load()
				}
				show(played)
			}
		}
	}()
	return func() {
		ticker.Stop()
		ended <- struct{}{}
	}
}
