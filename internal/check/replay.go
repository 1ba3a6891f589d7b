package check

import (
	"errors"
	"io"
	"slices"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/interpreter"
)

// Replayed is where a record leads.
type Replayed struct {
	// Match is nil if it cannot start.
	Match *interpreter.Match
	Fault *Fault
	// Failed is the entry that ran into the fault and was not made, if any.
	Failed *record.Entry
}

// Replay shows a recorded match on a front end, and puts every probe to its last position.
func Replay(game *turnrun.Game, reader *record.Reader, front play.Front, plan Plan) (Replayed, error) {
	s, err := newSubject(game, plan)
	if err != nil {
		return Replayed{}, err
	}
	var match *interpreter.Match
	var entries []record.Entry
	var failed *record.Entry
	usage := game.NewUsage()
	session, err := play.OpenWatched(game.Game, reader, nil, usage)
	if err == nil {
		session.Front, match = front, session.Match()
		entries, failed, err = show(session, reader)
	}
	// Draws that do not fit are damage to the record, and no fault of the game.
	if errors.As(err, new(*interpreter.Error)) && !faultOf(err).isMisdrawn() {
		return Replayed{match, faultOf(err), failed}, nil
	} else if err != nil {
		return Replayed{}, err
	}
	p := &position{match, trail{seed: reader.Header.Seed}}
	fault := s.examine(p, slices.Concat([]*probe{answers}, thorough, []*probe{samples, traps})...)
	if fault == nil {
		fault = s.resume(match, reader.Header, slices.Values(entries))
	}
	if fault == nil && !match.Over() && match.Decisions() >= plan.MaxMoves && !plan.AllowUnfinished {
		fault = s.unfinished(p, usage)
	}
	return Replayed{Match: match, Fault: fault}, nil
}

// show plays a record's entries for as long as the invariants hold.
func show(session *play.Session, reader *record.Reader) (entries []record.Entry, failed *record.Entry, err error) {
	for err = session.Show(); err == nil; {
		if err = session.Match().CheckInvariants(); err != nil {
			break
		}
		var entry record.Entry
		if entry, err = reader.Next(); errors.Is(err, io.EOF) {
			return entries, nil, nil
		} else if err != nil {
			break
		}
		entries = append(entries, entry)
		before := session.Match().Decisions()
		if err = session.Do(entry); err != nil {
			if entry.Seat != 0 && session.Match().Decisions() == before {
				failed = &entry
			}
			err = reader.Errorf("%w", err)
		}
	}
	return entries, failed, err
}
