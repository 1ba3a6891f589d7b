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
	for i := 0; i < len(g.code) && holds; i++ {
		switch in := &g.code[i]; {
		case in.element != asker:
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

// Refines reports whether the rules have a say in [Match.Sample], by [Secrets.Refine].
func (g *Game) Refines() bool { return g.rules.Secrets.Refine != nil }
