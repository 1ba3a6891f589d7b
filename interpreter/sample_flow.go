package interpreter

import (
	"errors"
	"slices"
)

// resume rebuilds all that the flow had worked out from the real secrets. Only the place in the
// spec, the counts of repetitions, the current seats and the seat's own sealed acts are kept.
func (s sampler) resume(own *strand) error {
	m := s.match
	if m.Over() {
		return nil
	}
	if err := s.redoRegisters(&m.main); err != nil {
		return err
	}
	if len(m.strands) == 0 {
		return s.list(m, &m.main)
	}
	m.main.offers, m.main.listed = m.main.offers[:0], m.main.listed[:0]
	for i := range m.strands {
		var err error
		if other := &m.strands[i]; other != own {
			err = s.restart(other)
		} else if err = s.redoRegisters(own); err == nil && own.waiting {
			err = s.list(m, own)
		}
		if err != nil {
			return err
		}
	}
	if _, waiting := m.Next(); !waiting {
		return errors.New("nobody is asked in the simultaneous turn")
	}
	return nil
}

// restart takes another seat's strand back to the start of its turn.
func (s sampler) restart(other *strand) error {
	m, seat := s.match, other.seat
	for _, sealed := range other.sealed {
		if sealed.Act == none {
			m.decisions--
		} else if act := &m.game.acts[sealed.Act]; act.element.by != byGame && !m.game.rules.Actions[act.action].Auto {
			m.decisions--
		}
	}
	other.copyFrom(&m.main)
	other.pc, other.seat, other.cells[m.game.code[m.main.pc].seat] = other.pc+1, seat, int32(seat)
	return s.run(m, other)
}

// redoRegisters lists seats again where a secret chose them, and wipes the registers that are out of use.
func (s sampler) redoRegisters(in *strand) error {
	g := s.match.game
	used := register(len(g.rules.State) + 1)
	for _, pc := range g.code[in.pc].holders {
		switch earlier := &g.code[pc]; earlier.op {
		case opFirst:
			used = earlier.counter + 1
		case opNextSeat:
			used = earlier.seat + 2
		case opFork:
			used = earlier.seat + 1
		case opSeats:
			used = earlier.list + 1 + register(g.rules.Players)
			if err := s.redoSeats(in, earlier); err != nil {
				return err
			}
			clear(in.cells[earlier.list+1+register(in.cells[earlier.list]) : used])
		}
	}
	clear(in.cells[used:])
	return nil
}

// redoSeats replaces a list of seats that the rules draw from a secret. The seat being served stays in it.
func (s sampler) redoSeats(in *strand, listing *instruction) error {
	if listing.hook == none {
		return nil
	}
	g := s.match.game
	// The state has moved on since the list was made, so a hook that reads no secret may fail now.
	err := s.askSeats(s.match, in, listing)
	if Viewer(s.seat).Sees(s.context.secrets) {
		return nil
	} else if err != nil {
		return hookError(listing.element, err)
	}
	if listing.element.order == orderReverse {
		slices.Reverse(s.seats)
	}
	for _, pc := range g.code[in.pc].holders {
		loop := &g.code[pc]
		if loop.op != opNextSeat || loop.list != listing.list {
			continue
		}
		current := in.cells[loop.seat]
		if !slices.Contains(s.seats, current) {
			s.seats = slices.Insert(s.seats, 0, current)
		}
		in.cells[loop.seat+1] = int32(slices.Index(s.seats, current) + 1)
	}
	in.cells[listing.list] = int32(copy(in.cells[listing.list+1:], s.seats))
	return nil
}
