package terminal

import (
	"fmt"
	"strings"

	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// jsonNote is a line of `run --trace --json`.
type jsonNote struct {
	Event      string               `json:"event"`
	Kind       interpreter.NoteKind `json:"kind"`
	Line       int                  `json:"line"`
	Column     int                  `json:"column"`
	Element    string               `json:"element"`
	Depth      int                  `json:"depth"`
	Seat       int                  `json:"seat"`
	Repetition int                  `json:"repetition,omitzero"`
	Reason     string               `json:"reason,omitzero"`
}

func asJSON(n interpreter.Note) jsonNote {
	return jsonNote{"trace", n.Kind, n.At.Line, n.At.Column, n.Element, n.Depth, n.Seat, n.Repetition, n.Reason}
}

// withNotes puts each note in its place among the lines of a step's events.
func withNotes(events []any, notes []interpreter.Note) (lines []any) {
	told := 0
	for _, n := range notes {
		lines = append(append(lines, events[told:n.After]...), asJSON(n))
		told = n.After
	}
	return append(lines, events[told:]...)
}

func (p painter) note(n interpreter.Note) string {
	line := fmt.Sprintf("%3d | %s%s %s", n.At.Line, strings.Repeat("  ", n.Depth), n.Kind, n.Element)
	if n.Seat != 0 {
		line += fmt.Sprintf(", seat %d", n.Seat)
	}
	if n.Repetition != 0 {
		line += fmt.Sprintf(", repetition %d", n.Repetition)
	}
	if n.Reason != "" {
		line += ": " + n.Reason
	}
	if n.Kind == interpreter.NoteHidden {
		line += "; see --view all"
	}
	return p.paint(faint, line).text
}

// notesBeforeFault spares the reader most of a flow that spins.
const notesBeforeFault = 100

// ShowFault prints the trace of a step that ran into a fault of the game, if there is one.
func (t *Terminal) ShowFault(session *play.Session) error {
	notes := session.NotesOfFault(t.Viewer)
	if earlier := len(notes) - notesBeforeFault; earlier > 0 {
		t.say(fmt.Sprintf("(%s of the trace left out)", text.Count(earlier, "line")))
		notes = notes[earlier:]
	}
	for _, n := range notes {
		if !t.JSON {
			t.say(t.note(n))
		} else if err := text.WriteJSON(t.out, asJSON(n)); err != nil {
			return err
		}
	}
	return t.flush()
}
