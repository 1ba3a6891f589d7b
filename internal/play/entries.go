package play

import (
	"errors"
	"fmt"
	"io"

	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// Open returns a session at the start of a recorded match. It hires no agent.
func Open(game *interpreter.Game, r *record.Reader) (*Session, error) {
	return OpenWatched(game, r, nil, nil)
}

// OpenWatched is Open with a trace and counts, either of which may be nil.
func OpenWatched(game *interpreter.Game, r *record.Reader, trace *interpreter.Trace, usage *interpreter.Usage) (*Session, error) {
	s := newSession(game)
	err := s.seat(r.Header.Seats)
	if err == nil {
		err = s.Start(interpreter.Start{Seed: r.Header.Seed, Draws: recorded(r.Header.Draws), Trace: trace, Usage: usage})
	}
	if err != nil {
		return nil, r.Errorf("%w", err)
	}
	return s, nil
}

// recorded tells no draws at all from draws that are left to chance.
func recorded(draws []int) []int { return append([]int{}, draws...) }

// Replay does all the entries that a reader has left.
func (s *Session) Replay(r *record.Reader) error {
	for {
		entry, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := s.Do(entry); err != nil {
			return r.Errorf("%w", err)
		}
	}
}

// Do carries out an entry, records it and shows it. Live requests take this path as well as
// recorded ones, so that both have the same effect.
func (s *Session) Do(entry record.Entry) (err error) {
	switch entry.Kind {
	case record.Move, record.Pass:
		return s.redo(entry)
	case record.Undo:
		err = s.rewind(entry.Seat, entry.To)
	case record.Set:
		if err = s.match.SetOption(entry.Option, entry.Value); err == nil {
			s.history.bar("the host has changed an option")
		}
	case record.Force:
		s.match.Force(entry.Rolls...)
		s.history.bar("a roll has been forced")
	case record.Seats:
		err = s.seat(entry.Seats)
		s.history.bar("the players have changed")
	default:
		err = fmt.Errorf("unknown event %q", entry.Kind)
	}
	if err != nil {
		return err
	}
	return s.publish(entry, Step{match: s.match, Notice: &entry})
}

func (s *Session) redo(entry record.Entry) (err error) {
	d, asked := s.match.Decision(entry.Seat)
	if !asked {
		return fmt.Errorf("seat %d is not being asked at this point", entry.Seat)
	}
	move := interpreter.Pass()
	if entry.Kind == record.Move {
		if move, err = d.Lookup(entry.Action, text.PlainEach(entry.Args)); err != nil {
			return err
		}
	}
	return s.move(d, move, recorded(entry.Draws))
}
