package interpreter

// Trace explains the way that the flow took in a match's latest step, even one that failed. See
// [Start.Trace]. It serves one match.
type Trace struct {
	match *Match
	notes []note
	// admitted holds the guards that have let the next element run.
	admitted []guard
	listing  listing
}

// NoteKind says what a [Note] reports.
type NoteKind string

// The kinds of note.
const (
	NoteEnter  NoteKind = "enter"
	NoteRepeat NoteKind = "repeat"
	NoteSkip   NoteKind = "skip"
	NoteEnd    NoteKind = "end"
	NoteTest   NoteKind = "test"
	// NoteSeats tells who plays a lap or an act, and NoteAsk whose answer to that act is next.
	NoteSeats NoteKind = "seats"
	NoteAsk   NoteKind = "ask"
	// NoteHidden stands for notes that would betray a secret to the viewer.
	NoteHidden NoteKind = "hidden"
	// NoteCut stands for the earlier notes of a step that has too many to keep.
	NoteCut NoteKind = "cut"
)

// Note is one thing that the flow did with an element.
type Note struct {
	Kind NoteKind
	At   Position
	// Element is as in `<action type="roll">`, and Depth counts the elements around it.
	Element string
	Depth   int
	// Seat is the current seat, or 0.
	Seat int
	// Repetition counts from 1. It is 0 where the element does not repeat.
	Repetition int
	Reason     string
	// After is how many of the viewer's [Match.Events] came before the note.
	After int
}

type note struct {
	kind             NoteKind
	element          *element
	seat, repetition int
	reason           string
	// logged is the length of the match's log at the time.
	logged int
	// owner is who may see the note. A NoteHidden is only for those who may not see what withheld owns.
	owner, withheld int
}

// Notes returns what a viewer may know of the step.
func (t *Trace) Notes(viewer Viewer) []Note {
	var notes []Note
	logged, seen := 0, 0
	for _, n := range t.notes {
		if !viewer.Sees(n.owner) || n.kind == NoteHidden && viewer.Sees(n.withheld) {
			continue
		}
		for ; logged < min(n.logged, len(t.match.log)); logged++ {
			if h := t.match.log[logged]; h.kind != EventMessage || viewer.Sees(h.seat) {
				seen++
			}
		}
		e := n.element
		notes = append(notes, Note{n.kind, e.at, e.String(), e.depth, n.seat, n.repetition, n.reason, seen})
	}
	return notes
}
