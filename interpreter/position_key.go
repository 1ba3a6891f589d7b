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
	at := g.code[m.main.pc].element
	if len(m.strands) > 0 {
		at = at.parent // The turn's own registers are the strands'.
	}
	key = g.appendRegisters(key, &m.main, at)
	for i := range m.strands {
		s := &m.strands[i]
		key = appendCells(appendCells(key, s.pc, int32(len(s.sealed))), s.cells[:len(g.rules.State)]...)
		for _, sealed := range s.sealed {
			key = appendCells(appendCells(key, sealed.Act), sealed.Args[:]...)
		}
		if s.waiting {
			key = g.appendRegisters(key, s, g.code[s.pc].element)
		}
	}
	return key
}

// appendRegisters appends those of an element and of all around it. The others are left over from
// steps that have ended, and are written before they are read again.
func (p *program) appendRegisters(key []byte, s *strand, innermost *element) []byte {
	for i := range p.code {
		switch in := &p.code[i]; {
		case in.op != opFirst && in.op != opSeats && in.op != opNextSeat || !innermost.within(in.element):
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

func (e *element) within(outer *element) bool {
	for e != nil && e != outer {
		e = e.parent
	}
	return e != nil
}

func appendCells(key []byte, cells ...int32) []byte {
	for _, cell := range cells {
		key = binary.AppendVarint(key, int64(cell))
	}
	return key
}
