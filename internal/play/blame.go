package play

import (
	"errors"
	"fmt"

	"github.com/turnrun/turnrun/interpreter"
)

// blame names the move that ran into a game's fault, since a failed move is never shown.
func (s *Session) blame(d interpreter.Decision, move interpreter.Move, err error) error {
	if !errors.As(err, new(*interpreter.Error)) {
		return err
	}
	return &failedMove{err, d.Seat(), s.game.Format(move), s.game.HasSecrets()}
}

// failedMove is an [interpreter.Discloser].
type failedMove struct {
	error
	seat   int
	move   string
	secret bool
}

func (f *failedMove) Unwrap() error { return f.error }

func (f *failedMove) Error() string {
	if f.secret {
		return f.describe(f.error.Error(), "")
	}
	return f.describe(f.error.Error(), " ("+f.move+")")
}

func (f *failedMove) Disclose() string {
	return f.describe(interpreter.Disclose(f.error), " ("+f.move+")")
}

func (f *failedMove) describe(fault, move string) string {
	return fmt.Sprintf("%s\n  on seat %d's next move%s, which is not made", fault, f.seat, move)
}
