package playtest

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/interpreter"
)

// job plays matches on one goroutine.
type job struct {
	ctx context.Context
	// stopped is not 0 once ctx has ended, and is cheaper to ask.
	stopped, played *atomic.Int64
	game            *interpreter.Game
	plan            Plan

	lineup  lineup
	tally   *Tally
	repeats *repeats
	// loud is how many matches, from the first, keep their events.
	loud int
	// playout is nil unless every bot is random.
	playout *interpreter.Playout
	// session is made when a match needs it, and keeps its agents' processes as they change seats.
	session *play.Session
	// unwatch stops the session from being closed when the context ends.
	unwatch  func() bool
	usage    *interpreter.Usage
	listener listener
}

// prepare runs on the job's own goroutine, so that its memory does not lie next to another job's.
func (j *job) prepare() {
	j.lineup, j.tally, j.usage, j.loud = j.plan.lineup(), NewTally(j.game, j.plan), j.game.NewUsage(), rehearsed
	if len(j.game.Statistics()) > 0 {
		j.loud = max(j.loud, j.plan.Sample)
	}
	if j.lineup.allRandom(j.game) {
		j.playout = j.game.NewPlayout()
	}
	j.repeats = newRepeats(j.tally, j.lineup)
}

func (j *job) play(task int) error {
	if j.stopped.Load() != 0 {
		return context.Canceled
	}
	if j.tally == nil {
		j.prepare()
	}
	index, rotations := task, 0
	if part := j.plan.Part; part.Of > 0 {
		index = task*part.Of + part.Number - 1
	}
	if j.lineup.period > 1 {
		rotations = index % j.lineup.period
	}
	seed := uint64(bots.Stream(j.plan.Seed).Branch(index))
	var err error
	if j.playout != nil && index >= j.loud {
		var outcome *interpreter.Outcome
		if outcome, err = j.playout.FromStart(seed, j.plan.MaxMoves); err == nil {
			j.repeats.add(outcome, j.playout.Usage(), rotations)
		} else {
			// A session also names the move that failed.
			err = cmp.Or(j.playInSession(index, rotations, seed), err)
		}
	} else {
		err = j.playInSession(index, rotations, seed)
	}
	if err != nil {
		return &MatchError{index + 1, seed, j.lineup.kindsAt(rotations), err}
	}
	j.played.Add(1)
	return nil
}

func (j *job) playInSession(index, rotations int, seed uint64) error {
	if err := j.seatBots(rotations); err != nil {
		return err
	}
	session := j.session
	j.listener = listener{keepsRows: index < j.plan.Sample, derivesOutputs: index < rehearsed && len(j.game.Devices()) > 0}
	if index < j.loud {
		session.Front = &j.listener
	}
	if err := session.Start(interpreter.Start{Seed: seed, Quiet: index >= j.loud, Usage: j.usage}); err != nil {
		return err
	}
	match, err := session.Match(), session.Show()
	// A move at a time, so that a slow bot does not hold up a stop for the rest of its match.
	for err == nil && !match.Over() && match.Decisions() < j.plan.MaxMoves {
		if j.stopped.Load() != 0 {
			return context.Canceled
		}
		err = session.Play(match.Decisions() + 1)
	}
	if err != nil {
		return err
	}
	j.repeats.add(&interpreter.Outcome{Result: match.Result(), Decisions: match.Decisions()}, j.usage, rotations)
	if j.listener.keepsRows && len(j.tally.Statistics) > 0 {
		j.tally.addRows(j.listener.rows)
	}
	return nil
}

func (j *job) seatBots(rotations int) error {
	if j.session != nil {
		if j.session.Front = nil; j.lineup.period == 1 {
			return nil
		}
		return j.session.Reseat(j.lineup.kindsAt(rotations))
	}
	session, err := play.New(j.game, j.lineup.kindsAt(rotations))
	if err == nil {
		j.session, j.unwatch = session, context.AfterFunc(j.ctx, func() { _ = session.Close() })
	}
	return err
}

// finish releases the job's players, and adds its counts to a total.
func (j *job) finish(total *Tally) {
	if j.session != nil {
		j.unwatch()
		_ = j.session.Close() // How an agent leaves has no bearing on the matches that it played.
	}
	if j.tally == nil {
		return
	}
	j.repeats.flush()
	total.Merge(j.tally)
	total.addUsage(j.usage.Branching(), j.usage.Reaches())
	if j.playout != nil {
		total.addUsage(j.playout.Usage().Branching(), j.playout.Usage().Reaches())
	}
}

// listener is the front end of a loud match. It drives and shows nothing.
type listener struct {
	keepsRows, derivesOutputs bool
	// rows wait for the end of the match, which a stop may prevent.
	rows []interpreter.Event
}

func (l *listener) Show(step play.Step) (err error) {
	if l.keepsRows {
		for _, event := range step.Events(interpreter.Public) {
			if event.Kind == interpreter.EventStatistic {
				l.rows = append(l.rows, event)
			}
		}
	}
	if l.derivesOutputs {
		_, err = step.Outputs()
	}
	return err
}

func (*listener) Ask(play.Turn) error                        { return ErrHuman }
func (*listener) Poll(play.Host, interpreter.Decision) error { return nil }
