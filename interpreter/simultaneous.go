package interpreter

import "slices"

// fork gives each listed seat its own strand, and reports whether the turn is over already.
func (w *worker) fork(m *Match, in *instruction) (opened bool, err error) {
	seats := m.main.seatList(in)
	slices.Sort(seats)
	m.resizeStrands(len(seats))
	for i, seat := range seats {
		s := &m.strands[i]
		s.copyFrom(&m.main)
		s.pc, s.seat, s.cells[in.seat] = s.pc+1, int(seat), seat
		w.steps++
		if err := w.run(m, s); err != nil {
			return false, err
		}
	}
	if m.awaitsStrand() {
		return false, nil
	}
	err = w.open(m)
	return err == nil, err
}

func (m *Match) awaitsStrand() bool {
	// Seats tend to move in order, so the last is the likeliest to be waiting.
	for _, v := range slices.Backward(m.strands) {
		if v.waiting {
			return true
		}
	}
	return false
}

// open applies every strand's acts in seat order, once none is waiting.
func (w *worker) open(m *Match) error {
	main := &m.main
	for i := range m.strands {
		s := &m.strands[i]
		main.seat, main.cells[m.game.code[main.pc].seat] = s.seat, int32(s.seat)
		for _, sealed := range s.sealed {
			m.revealed = true
			if err := w.checkStillLegal(m, sealed); err != nil {
				return err
			}
			if err := w.perform(m, main, sealed.Act, sealed.Args); err != nil {
				return err
			}
		}
	}
	m.resizeStrands(0)
	return nil
}

func (w *worker) checkStillLegal(m *Match, sealed sealedAct) error {
	if sealed.Act == none {
		return nil
	}
	act, main := &m.game.acts[sealed.Act], &m.main
	if act.element.by == byGame {
		return nil
	}
	main.listed = main.listed[:0]
	legal, err := w.listMoves(m, main, sealed.Act)
	if err != nil || legal.has(main, &m.game.rules.Actions[act.action], sealed.Args) {
		return err
	}
	return flowError(act.element, "the sealed move of seat %d in %s is no longer legal after the acts of the seats before it", main.seat, act.element)
}
