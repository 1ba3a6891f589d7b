package play

import (
	"errors"
	"slices"

	"github.com/turnrun/turnrun/interpreter"
)

// undoDepth is how many moves of people can be taken back in a row. Records may undo this far, so
// it must never be lowered.
const undoDepth = 100

// history holds the match as it was before each recent move of a person.
type history []checkpoint

type checkpoint struct {
	seat   int
	before *interpreter.Match
	// barred says why the move can no longer be taken back.
	barred string
}

// note follows a move. Before is nil for a bot's.
func (h *history) note(seat int, before, after *interpreter.Match) {
	if before != nil {
		*h = append(slices.Delete(*h, 0, max(len(*h)+1-undoDepth, 0)), checkpoint{seat: seat, before: before})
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
	return last.before.Decisions(), nil
}

func (h *history) rewind(match *interpreter.Match, decisions int) error {
	last := len(*h) - 1
	if last < 0 || (*h)[last].before.Decisions() != decisions {
		return errors.New("this undo does not go back to the last move of a person")
	}
	match.CopyFrom((*h)[last].before)
	*h = (*h)[:last]
	return nil
}
