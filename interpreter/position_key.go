package interpreter

import (
	"encoding/binary"
	"math"
)

// AppendKey appends bytes that are equal for two matches of a game if they stand in the same
// position. It leaves out how they got there and the chance to come, so that transpositions meet.
func (m *Match) AppendKey(key []byte) []byte {
	g := m.game
	key = appendCells(key, m.main.cells[:len(g.rules.State)]...)
	if m.Over() {
		key = appendCells(key, none)
		for _, score := range m.scores {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(score))
		}
		return key
	}
	key = appendCells(key, m.main.pc, int32(len(m.forced)))
	for _, roll := range m.forced {
		key = appendCells(key, int32(roll))
	}
	key = g.appendRegisters(key, &m.main)
	for i := range m.strands {
		s := &m.strands[i]
		key = appendCells(appendCells(key, s.pc, int32(len(s.sealed))), s.cells[:len(g.rules.State)]...)
		for _, sealed := range s.sealed {
			key = appendCells(appendCells(key, sealed.Act), sealed.Args[:]...)
		}
		if s.waiting {
			key = g.appendRegisters(key, s)
		}
	}
	return key
}

// appendRegisters appends those that are in use.
func (p *program) appendRegisters(key []byte, s *strand) []byte {
	for _, pc := range p.code[s.pc].holders {
		switch in := &p.code[pc]; {
		case in.op == opFork: // The round's list has the seat.
		case in.op == opSeats:
			key = appendCells(key, s.cells[in.list:][:1+s.cells[in.list]]...)
		case in.op == opNextSeat:
			key = appendCells(key, s.cells[in.seat:][:2]...)
		case in.element.max == unbounded && !in.element.passable():
			// Only a pass tells repetition number min from the later ones.
			key = appendCells(key, min(s.cells[in.counter], in.element.min))
		default:
			key = appendCells(key, s.cells[in.counter])
		}
	}
	return key
}

func appendCells(key []byte, cells ...int32) []byte {
	for _, cell := range cells {
		key = binary.AppendVarint(key, int64(cell))
	}
	return key
}
