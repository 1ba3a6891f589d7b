package interpreter

import "slices"

// strand is a position in the flow, with the state that goes with it. A match has one, and one
// more for each seat while a simultaneous turn lasts.
type strand struct {
	// cells holds the game's state, and then the flow's registers.
	cells []int32
	pc    int32
	// seat is the seat being asked, or the one that owns a simultaneous strand.
	seat int
	// sealed holds what a simultaneous strand has done, to be applied for all when the turn opens.
	sealed []sealedAct

	// The decision at pc, if the strand is waiting. It follows from the fields above.
	waiting bool
	offers  []offer
	listed  []Args
	// moves counts the offers' moves and the pass, but no admin moves.
	moves            int
	canPass, private bool
}

// offer is the legal moves of one action. With a fifth field, Go would not keep it in registers.
type offer struct {
	act int32
	// first is where the moves begin in strand.listed, or none if all arguments are legal.
	first, count int32
	// end counts the moves of this offer and those before it, as strand.moves does.
	end int
}

type sealedAct struct {
	// Act is none for a pass.
	Act  int32
	Args Args
}

func (s *strand) reset(g *Game) {
	s.cells = slices.Grow(s.cells[:0], g.cells)[:g.cells]
	registers := s.cells[copy(s.cells, g.rules.State):]
	clear(registers)
	s.pc, s.seat, s.waiting = 0, 0, false
}

func (s *strand) copyFrom(from *strand) {
	s.copyAllButSealed(from)
	refill(&s.sealed, from.sealed)
}

func (s *strand) copyAllButSealed(from *strand) {
	s.pc, s.seat, s.waiting, s.moves, s.canPass, s.private = from.pc, from.seat, from.waiting, from.moves, from.canPass, from.private
	refill(&s.cells, from.cells)
	refill(&s.offers, from.offers)
	refill(&s.listed, from.listed)
}

// repetition returns the number of the repetition that an instruction's element is in.
func (s *strand) repetition(in *instruction) int32 {
	if in.counter == none {
		return 1
	}
	return s.cells[in.counter]
}

func (s *strand) seatList(in *instruction) []int32 {
	return s.cells[in.list+1:][:s.cells[in.list]]
}
