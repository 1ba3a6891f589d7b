package play

import (
	"slices"

	"github.com/turnrun/turnrun/interpreter"
)

// A front end with many people cannot wait inside Ask, and takes sealed moves in any order. It
// uses this file in place of [Session.Play], and its moves take the same path from there on.

// Host returns the host's handle.
func (s *Session) Host() Host { return Host{s} }

// Turn returns what a seat is being asked, if anything.
func (s *Session) Turn(seat int) (Turn, bool) {
	d, asked := s.match.Decision(seat)
	return Turn{d, Host{s}}, asked
}

// Ponder copies the match, and returns the choice of the bot in a seat that is being asked. That may
// run while the session is in use, but only one at a time.
func (s *Session) Ponder(seat int, into *interpreter.Match) func() (interpreter.Move, error) {
	into.CopyFrom(s.match)
	d, _ := into.Decision(seat)
	bot, chance := s.bots[seat-1], s.botChance.Branch(d.Number())
	return func() (interpreter.Move, error) { return bot(d, chance) }
}

// LastMover returns the seat of the last person to make a move that still stands, or 0.
func (s *Session) LastMover() int {
	if len(s.history) == 0 {
		return 0
	}
	return s.history[len(s.history)-1].seat
}

// CheckUndo says why a seat cannot take back its last move, if so.
func (s *Session) CheckUndo(seat int) error {
	_, err := s.history.undoable(seat)
	return err
}

// Fork returns a session in the same position for replaying entries, with no players, record or front end.
func (s *Session) Fork() *Session {
	return &Session{game: s.game, match: s.match.Clone(), kinds: s.kinds, bots: s.bots, history: slices.Clone(s.history)}
}

// Jump goes on from a snapshot of this match. The moves before it cannot be taken back.
func (s *Session) Jump(snapshot []byte) error {
	match, err := s.game.Restore(snapshot)
	if err == nil {
		s.match, s.history = match, nil
	}
	return err
}
