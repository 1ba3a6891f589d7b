package interpreter

import "slices"

// Avoidable reports whether the seat is asked only on a condition, although it could simply pass:
// the step has minOccurs="0", and an `if`, an `unless` or a script's `by`. It asks again whether
// that condition holds. Where the answer rests on a secret, being asked at all betrays the secret.
func (d Decision) Avoidable() (avoidable, holds bool, err error) {
	g := d.match.game
	asker := g.code[d.strand.pc].element
	if asker.min > 0 {
		return false, false, nil
	}
	m := d.match.Clone() // Asking marks a match as having revealed something.
	w, err := m.acquire()
	if err != nil {
		return false, false, err
	}
	defer w.release()
	s, holds := m.strandOf(d.Seat()), true
	// The element's own instructions lead straight up to the one that asks.
	first := s.pc
	for first > 0 && g.code[first-1].element == asker {
		first--
	}
	for pc := first; pc < s.pc && holds; pc++ {
		switch in := &g.code[pc]; {
		case in.op == opGuard:
			avoidable = true
			holds, err = w.passes(m, s, in.scope, in.guard)
		case in.op == opSeats && in.hook != none:
			avoidable, err = true, w.askSeats(m, s, in)
			holds = err == nil && slices.Contains(w.seats, int32(d.Seat()))
		}
	}
	return avoidable, holds, err
}
