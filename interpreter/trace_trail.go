package interpreter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/kernel"
)

// The program has no instructions for entering and leaving elements, so a trace works those out:
// it keeps the elements that are open, and compares them with each instruction's own.
//
// Once a secret has steered the flow, even the flow's position may betray it. The notes from there
// on are veiled: they belong to the secret's owner. The veil lifts when a seat makes an act that
// stands only once in the spec, since that tells everybody the position anyway.

// trail is what a trace remembers between steps. Clones share it, so each step works on a copy.
type trail struct {
	// paths are by the seat of a simultaneous strand, with the main one at 0. All but the owned are
	// shared with earlier steps.
	paths []*path
	owned []bool
}

type path struct {
	// open holds an element for each depth.
	open []visit
	// veil is the owner of the notes being made, and floor is as far as it can lift.
	veil, floor int
}

type visit struct {
	element          *element
	seat, repetition int
	// secrets is who may know the element's seat list.
	secrets int
	// ending is the reason for an end that is certain, but has not been noted yet.
	ending string
}

// bothOwners returns the owner of what depends on the secrets of two.
func bothOwners(a, b int) int {
	if b == 0 {
		return a
	}
	return kernel.JoinOwners(a, b)
}

func (t *Trace) begin(m *Match) {
	t.match, t.notes, t.admitted, t.listing = m, t.notes[:0], nil, listing{}
	n := 1
	if m.game.sealed {
		n += m.game.rules.Players
	}
	next := &trail{make([]*path, n), make([]bool, n)}
	if m.trail != nil {
		copy(next.paths, m.trail.paths)
	}
	m.trail = next
}

// own returns a seat's path, for changing.
func (t *trail) own(seat int) *path {
	if !t.owned[seat] {
		was := cmp.Or(t.paths[seat], &path{})
		t.paths[seat], t.owned[seat] = &path{slices.Clone(was.open), was.veil, was.floor}, true
	}
	return t.paths[seat]
}

// tracer makes the notes of one strand at one instruction.
type tracer struct {
	*Trace
	*path
	strand *strand
	in     *instruction
	seat   int
}

func (t *Trace) follow(s *strand, observe func(*tracer)) {
	key, in := s.seat, &t.match.game.code[s.pc]
	if s == &t.match.main {
		key = 0
	}
	observe(&tracer{t, t.match.trail.own(key), s, in, int(s.cells[in.scope.seat])})
}

// maxNotes bounds the memory of a flow that spins.
const maxNotes = 500_000

func (r *tracer) note(kind NoteKind, v visit, reason string) {
	if v.element.max == 1 {
		v.repetition = 0
	}
	if len(r.notes) == maxNotes {
		first := r.notes[0]
		r.notes = slices.Replace(r.notes, 0, maxNotes/2, note{kind: NoteCut, element: first.element, reason: "the start of this long step is left out"})
	}
	r.notes = append(r.notes, note{kind, v.element, v.seat, v.repetition, reason, len(r.match.log), r.veil, 0})
}

// remark makes a note on an element for the current seat, with any guards that it has passed.
func (r *tracer) remark(kind NoteKind, e *element, reasons ...string) {
	r.note(kind, visit{element: e, seat: r.seat}, r.withGuards(e, reasons...))
}

func (r *tracer) withGuards(e *element, reasons ...string) string {
	var passed []string
	for _, g := range r.admitted {
		if g.element == e {
			passed = append(passed, g.verdict(true))
		}
	}
	r.admitted = nil
	return strings.Join(append(passed, reasons...), "; ")
}

// hide veils the notes that follow, and says so to those who lose sight of them.
func (r *tracer) hide(e *element, secrets int, reason string) {
	if veil := bothOwners(r.veil, secrets); veil != r.veil {
		r.note(NoteHidden, visit{element: e, seat: r.seat}, reason)
		r.notes[len(r.notes)-1].withheld, r.veil = veil, veil
	}
}

// unveil follows an act that everybody will see.
func (r *tracer) unveil(e *element) {
	if r.veil == r.floor || e.by == byGame || e.twinned {
		return
	}
	r.veil = r.floor
	for _, v := range r.open {
		r.veil = bothOwners(r.veil, v.secrets)
	}
}

func (r *tracer) isOpen(e *element) bool {
	return e.depth < len(r.open) && r.open[e.depth].element == e
}

// reach ends and enters elements until e, or nothing if it is nil, is the innermost one open.
func (r *tracer) reach(e *element) {
	switch {
	case e == nil:
		r.endFrom(0, "")
	case r.isOpen(e):
		r.endFrom(e.depth+1, "")
	default:
		r.reach(e.parent)
		r.open = append(r.open, visit{element: e, seat: r.seat, repetition: 1})
		r.note(NoteEnter, r.open[e.depth], r.withGuards(e))
	}
}

// endFrom ends the open elements at a depth and below it.
func (r *tracer) endFrom(depth int, reason string) {
	for _, v := range slices.Backward(r.open[depth:]) {
		r.note(NoteEnd, v, cmp.Or(reason, v.ending, "complete"))
	}
	r.open = r.open[:depth]
}
