package play

import (
	"errors"
	"slices"

	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/export"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/interpreter"
)

// undoDepth is how many moves of people can be taken back in a row. Records may undo this far, so
// it must never be lowered.
const undoDepth = 100

// history holds the match as it was before each recent move of a person.
type history []checkpoint

type checkpoint struct {
	seat     int
	match    *interpreter.Match
	exported export.Mark
	// barred says why the move can no longer be taken back.
	barred string
}

// checkpoint returns nil for a formality: undo would stick there, as the front end makes it again at once.
func (s *Session) checkpoint(d interpreter.Decision) *checkpoint {
	if d.Formality() {
		return nil
	}
	c := &checkpoint{seat: d.Seat(), match: s.match.Clone()}
	if s.Export != nil {
		c.exported = s.Export.Mark()
	}
	return c
}

// isTimed reports whether a decision is made against a cabinet's clock.
func (s *Session) isTimed(d interpreter.Decision) bool {
	return s.kinds[d.Seat()-1] == bots.Cabinet && slices.ContainsFunc(d.Triggers(), func(t interpreter.Trigger) bool { return t.After > 0 })
}

// note follows a move. Before is nil for a bot's, and for a formality.
func (h *history) note(before *checkpoint, after *interpreter.Match) {
	if before != nil {
		*h = append(slices.Delete(*h, 0, max(len(*h)+1-undoDepth, 0)), *before)
	}
	switch {
	case len(*h) == 0:
	case len(after.Draws()) > 0:
		h.bar("chance has had its say")
	case after.Revealed():
		h.bar("something hidden has come to light")
	case before == nil && after.Game().HasSecrets():
		h.bar("another player, who may know what you do not, has moved")
	}
}

// bar stops any undo across this moment. Undo goes back one checkpoint at a time, so the last one suffices.
func (h history) bar(reason string) {
	if len(h) > 0 && h[len(h)-1].barred == "" {
		h[len(h)-1].barred = reason
	}
}

// undoable returns the number of decisions that would stand if a seat took back its last move.
func (h history) undoable(seat int) (int, error) {
	if !slices.ContainsFunc(h, func(c checkpoint) bool { return c.seat == seat }) {
		return 0, &interpreter.MoveError{Reason: "you have no move to take back"}
	}
	last := h[len(h)-1]
	if last.seat != seat {
		last.barred = "another person has moved"
	}
	if last.barred != "" {
		return 0, &interpreter.MoveError{Reason: "your last move cannot be taken back, as " + last.barred + " since"}
	}
	return last.match.Decisions(), nil
}

// Undo takes back a seat's last move, and the bots' moves since.
func (s *Session) Undo(seat int) error {
	decisions, err := s.history.undoable(seat)
	if err != nil {
		return err
	}
	return s.Do(record.Entry{Kind: record.Undo, Seat: seat, To: decisions})
}

func (s *Session) rewind(seat, decisions int) error {
	n := len(s.history)
	if n == 0 || s.history[n-1].seat != seat || s.history[n-1].match.Decisions() != decisions {
		return errors.New("this undo does not go back to the last move of a person")
	}
	last := s.history[n-1]
	s.match.CopyFrom(last.match)
	if s.history = s.history[:n-1]; s.Export == nil {
		return nil
	}
	return s.Export.Rewind(last.exported)
}
