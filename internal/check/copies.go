package check

import (
	"bytes"
	"fmt"
	"iter"
	"reflect"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/interpreter"
)

// lookAtCopies compares a match with a clone and with a restored snapshot, before and after a move.
// The snapshot goes to a game that was loaded separately, as it would in another process.
func lookAtCopies(s *subject, p *position, chance kernel.Stream) *Fault {
	before, clone := newOriginal(p.Match), p.Clone()
	if what := before.divergence(clone); what != "" {
		return faultf(Divergence, "a clone of the match differs from it in %s", what)
	}
	restored, err := s.reloaded.Restore(before.snapshot)
	if err != nil {
		return faultf(Divergence, "a snapshot of the match cannot be restored: %v", faultOf(err))
	}
	if what := before.divergence(restored); what != "" {
		return faultf(Divergence, "a restored snapshot differs from the match in %s", what)
	}
	d, waiting := p.Next()
	if !waiting {
		return nil
	}
	move, first := d.At(chance.Below(d.Len())), p.Clone()
	failure := first.Apply(d.Seat(), move)
	after := newOriginal(first)
	for i, other := range []*interpreter.Match{clone, restored} {
		var what string
		if err := other.Apply(d.Seat(), move); (err == nil) != (failure == nil) {
			what = "whether the move fails"
		} else if what = after.divergence(other); what == "" && err == nil && !sameEvents(first, other) {
			what = "its events"
		}
		if what != "" {
			name := [...]string{"a clone", "a restored snapshot"}[i]
			return faultf(Divergence, "after %q, %s differs from the match in %s", p.Game().Format(move), name, what)
		}
	}
	return nil
}

// original is a match that copies are compared with.
type original struct {
	match    *interpreter.Match
	snapshot []byte
}

func newOriginal(m *interpreter.Match) original {
	snapshot, _ := m.Snapshot() // A failure shows when a copy's fails too, or differs.
	return original{m, snapshot}
}

// divergence names what a copy differs in, or returns "".
func (o original) divergence(m *interpreter.Match) string {
	if snapshot, err := m.Snapshot(); err != nil || !bytes.Equal(o.snapshot, snapshot) {
		return "its state"
	}
	for d := range o.match.Pending() {
		other, _ := m.Decision(d.Seat())
		if _, missing := firstMissing(d, other); missing || d.Len() != other.Len() {
			return "its legal moves"
		}
	}
	return ""
}

func sameEvents(a, b *interpreter.Match) bool {
	// Printing makes NaN in a statistic equal to itself.
	first, second := a.Events(interpreter.Everything), b.Events(interpreter.Everything)
	return reflect.DeepEqual(first, second) || fmt.Sprint(first) == fmt.Sprint(second)
}

var resumption = &probe{atEnd: true, look: func(s *subject, p *position, _ kernel.Stream) *Fault {
	return s.resume(p.Match, p.header(s.Game), p.entries(p.Game()))
}}

// resume writes a match's record, plays it back as `run --resume` does, and compares the two.
func (s *subject) resume(m *interpreter.Match, header record.Header, entries iter.Seq[record.Entry]) *Fault {
	var saved bytes.Buffer
	_ = record.Write(&saved, header, entries) // All that a record holds has a form in JSON.
	var session *play.Session
	reader, err := record.NewReader("the record", &saved)
	if err == nil {
		session, err = play.Open(s.reloaded, reader)
	}
	if err == nil {
		err = session.Replay(reader)
	}
	if err != nil {
		return faultf(Divergence, "the match cannot be resumed from its record: %v", faultOf(err))
	}
	if what := newOriginal(m).divergence(session.Match()); what != "" {
		return faultf(Divergence, "the match resumed from its record differs from it in %s", what)
	}
	return nil
}
