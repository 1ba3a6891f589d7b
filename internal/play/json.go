package play

import (
	"slices"

	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/interpreter"
)

// jsonEvent is a line of `run --json`. A nil field is one that the kind of event does not have.
type jsonEvent struct {
	Event   interpreter.EventKind `json:"event"`
	Seat    *int                  `json:"seat,omitzero"`
	Action  string                `json:"action,omitzero"`
	Args    []any                 `json:"args,omitzero"`
	Hidden  bool                  `json:"hidden,omitzero"`
	Text    *string               `json:"text,omitzero"`
	Name    string                `json:"name,omitzero"`
	Values  []any                 `json:"values,omitzero"`
	Scores  []float64             `json:"scores,omitzero"`
	Winners []int                 `json:"winners,omitzero"`
}

// JSON returns the lines of `run --json` for what a viewer saw: the notice, or one for each event.
func (s Step) JSON(viewer interpreter.Viewer) []any { return s.lines(s.Events(viewer)) }

// Log is JSON without quiet acts and statistics.
func (s Step) Log(viewer interpreter.Viewer) []any {
	return s.lines(slices.DeleteFunc(s.Events(viewer), func(e interpreter.Event) bool {
		return e.Quiet || e.Kind == interpreter.EventStatistic
	}))
}

func (s Step) lines(events []interpreter.Event) []any {
	var lines []any
	if s.Notice != nil && s.Notice.Kind != record.Seats {
		lines = append(lines, s.Notice)
	}
	for _, e := range events {
		line := jsonEvent{Event: e.Kind}
		switch e.Kind {
		case interpreter.EventMove, interpreter.EventPass:
			line.Seat, line.Action, line.Args, line.Hidden = &e.Seat, e.Action, e.Args, e.Withheld
		case interpreter.EventMessage:
			if line.Text = &e.Text; e.Seat != 0 {
				line.Seat = &e.Seat
			}
		case interpreter.EventStatistic:
			line.Name, line.Values = e.Text, e.Args
		case interpreter.EventEnd:
			line.Scores, line.Winners = e.Result.Scores, e.Result.Winners()
		}
		lines = append(lines, line)
	}
	return lines
}
