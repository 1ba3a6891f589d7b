package play

import (
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/interpreter"
)

// Step is what a front end may learn of something that happened. It is valid during [Front.Show].
type Step struct {
	match   *interpreter.Match
	trace   *interpreter.Trace
	endOnly bool
	// Notice is set for what is no move of the game, such as an undo. It is public.
	Notice *record.Entry
	// SealedBy is the seat whose move this was, if that is still sealed. Nobody else may learn of the step.
	SealedBy int
}

// Events returns what a viewer saw happen.
func (s Step) Events(viewer interpreter.Viewer) []interpreter.Event {
	if s.Notice != nil {
		return nil
	}
	events := s.match.Events(viewer)
	if s.endOnly {
		return events[len(events)-1:]
	}
	return events
}

// Notes returns what a viewer may know of the flow's way, if the match is traced.
func (s Step) Notes(viewer interpreter.Viewer) []interpreter.Note {
	if s.trace == nil {
		return nil
	}
	return s.trace.Notes(viewer)
}

// View returns the state as a viewer may know it.
func (s Step) View(viewer interpreter.Viewer) (interpreter.View, error) { return s.match.View(viewer) }

// ReportedView returns the view that goes with the step's statistics.
func (s Step) ReportedView(viewer interpreter.Viewer) (interpreter.View, error) {
	return s.match.ReportedView(viewer)
}

// Outputs returns what a cabinet should show.
func (s Step) Outputs() (interpreter.Outputs, error) { return s.match.Outputs() }

// Decisions returns the number of moves and passes that stand after the step.
func (s Step) Decisions() int { return s.match.Decisions() }

// Over reports whether the step ended the match.
func (s Step) Over() bool { return s.Notice == nil && s.match.Over() }

// Host is what the person who runs the match may do between decisions.
type Host struct{ session *Session }

// SetOption changes a live option.
func (h Host) SetOption(name, value string) error {
	return h.session.Do(record.Entry{Kind: record.Set, Option: name, Value: value})
}

// Force decides the next rolls.
func (h Host) Force(rolls []int) error {
	return h.session.Do(record.Entry{Kind: record.Force, Rolls: rolls})
}

// ViewAs returns the state as a viewer may know it.
func (h Host) ViewAs(viewer interpreter.Viewer) (interpreter.View, error) {
	return h.session.match.View(viewer)
}

// Outputs returns what a cabinet should show.
func (h Host) Outputs() (interpreter.Outputs, error) { return h.session.match.Outputs() }

// Query answers one of the game's queries.
func (h Host) Query(viewer interpreter.Viewer, line string) (interpreter.View, error) {
	return h.session.match.Ask(viewer, line)
}

// Turn is a person's decision. It is valid until a request succeeds. A request that is refused
// gives an [*interpreter.MoveError], and changes nothing.
type Turn struct {
	interpreter.Decision
	Host
}

// Make makes a move.
func (t Turn) Make(move interpreter.Move) error { return t.session.move(t.Decision, move, nil) }

// Undo takes back the seat's last move, and the bots' moves since.
func (t Turn) Undo() error { return t.session.Undo(t.Seat()) }
