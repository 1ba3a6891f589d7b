package interpreter

import (
	"slices"

	"github.com/turnrun/turnrun/internal/kernel"
)

// isSound reports whether the flow could stand as it does, so that it can run without further checks.
func (m *Match) isSound() bool {
	g, main := m.game, &m.main
	if !g.fits(main) || len(main.sealed) > 0 || m.decisions < 0 {
		return false
	}
	at := &g.code[main.pc]
	switch {
	case m.Over():
		return at.op == opEnd && len(m.scores) == g.rules.Players && len(m.strands) == 0
	case len(m.strands) == 0:
		return at.op == opAsk && !slices.ContainsFunc(at.holders, func(pc int32) bool { return g.code[pc].op == opFork })
	case at.op != opFork || !m.awaitsStrand():
		return false
	}
	before := 0
	for i := range m.strands {
		s := &m.strands[i]
		if !g.fits(s) || !slices.Contains(g.code[s.pc].holders, main.pc) || !s.waiting && g.code[s.pc].op != opSeal ||
			s.seat <= before || s.seat > g.rules.Players || int(s.cells[at.seat]) != s.seat ||
			slices.ContainsFunc(s.sealed, func(a sealedAct) bool { return !g.couldSeal(a, main.pc) }) {
			return false
		}
		before = s.seat
	}
	return true
}

// fits checks a strand's place, and the registers in use there.
func (g *Game) fits(s *strand) bool {
	if len(s.cells) != g.cells || s.pc < 0 || int(s.pc) >= len(g.code) || s.waiting != (g.code[s.pc].op == opAsk) || s.cells[g.rootScope().seat] != 0 {
		return false
	}
	return !slices.ContainsFunc(g.code[s.pc].holders, func(pc int32) bool { return !g.registersFit(s, &g.code[pc]) })
}

func (g *Game) registersFit(s *strand, holder *instruction) bool {
	e, players := holder.element, int32(g.rules.Players)
	switch holder.op {
	case opFirst:
		count := s.cells[holder.counter]
		return 1 <= count && count <= e.max && (e.max != unbounded || count <= e.min+1)
	case opSeats:
		if n := s.cells[holder.list]; n < 0 || n > players {
			return false
		} else if e.by == byGame {
			return n == 1 && s.seatList(holder)[0] == s.cells[holder.scope.seat]
		}
		return !slices.ContainsFunc(s.seatList(holder), func(seat int32) bool { return seat < 1 || seat > players }) && !kernel.HasRepeat(s.seatList(holder))
	case opNextSeat:
		seats, served := s.seatList(holder), int(s.cells[holder.seat+1])
		return 1 <= served && served <= len(seats) && seats[served-1] == s.cells[holder.seat]
	}
	return true
}

// couldSeal reports whether an act belongs to the simultaneous turn that begins at an instruction.
func (g *Game) couldSeal(sealed sealedAct, fork int32) bool {
	if sealed.Act == none {
		return true
	} else if sealed.Act < 0 || int(sealed.Act) >= len(g.acts) {
		return false
	}
	act := &g.acts[sealed.Act]
	return slices.Contains(g.code[act.resume-1].holders, fork) && g.rules.Actions[act.action].accepts(sealed.Args)
}
