package interpreter

// EventKind says what an [Event] reports.
type EventKind string

// The kinds of event.
const (
	EventMove    EventKind = "move"
	EventPass    EventKind = "pass"
	EventMessage EventKind = "message"
	EventEnd     EventKind = "end"
	// EventStatistic has the statistic's name in Text, and one row of it in Args.
	EventStatistic EventKind = "statistic"
)

// Event is something that happened, as one viewer may know it.
type Event struct {
	Kind EventKind
	// Seat made the move or pass, or is the only one to get the message. It is 0 for the game's own
	// acts and for public messages.
	Seat int
	// Action and Args are as [Game.Describe] gives them. Args is empty if Withheld.
	Action    string
	Args      []any
	Withheld  bool
	Automatic bool
	Quiet     bool
	// Text is a message, or the type that a pass declined where that was a single one.
	Text   string
	Result Result
}

// happening is an event before it is cut down for a viewer.
type happening struct {
	kind             EventKind
	seat             int
	move             Move
	automatic, quiet bool
	text             string
	row              []any
}

// Events returns what the viewer saw of the last step. Sealed moves appear when their turn opens.
func (m *Match) Events(viewer Viewer) []Event {
	var events []Event
	for _, h := range m.log {
		event := Event{Kind: h.kind, Seat: h.seat, Automatic: h.automatic, Quiet: h.quiet, Text: h.text, Args: h.row}
		switch h.kind {
		case EventMessage:
			if !viewer.Sees(h.seat) {
				continue
			}
		case EventMove:
			event.Action, event.Args = m.game.Describe(h.move)
			action := &m.game.rules.Actions[h.move.Action]
			if event.Quiet = action.Quiet; action.Secret && !viewer.Sees(h.seat) {
				event.Args, event.Withheld = []any{}, true
			}
		}
		events = append(events, event)
	}
	if m.Over() {
		events = append(events, Event{Kind: EventEnd, Result: m.Result()})
	}
	return events
}
