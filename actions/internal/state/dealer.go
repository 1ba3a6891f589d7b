package state

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/interpreter"
)

// Dealer makes up the cells that a seat may not see, from the declarations and the cells that it
// may. It serves one goroutine.
type Dealer struct {
	roots  []slot
	owners []int
	// blank is the state with every value at its start and every list empty.
	blank []int32
	packs []*pack

	// The deal in progress.
	cells  []int32
	seat   int
	random func(n int) int
}

// NewDealer returns a dealer for the state declared so far.
func (s *Store) NewDealer() *Dealer {
	d := &Dealer{owners: make([]int, len(s.Initial)), blank: make([]int32, len(s.Initial))}
	for _, root := range s.roots {
		at := slot{typ: root.typ, offset: root.offset}
		d.roots = append(d.roots, at)
		d.survey(at)
	}
	return d
}

// Owners returns who may see each cell, or nil if all are public.
func (d *Dealer) Owners() []int {
	if slices.ContainsFunc(d.owners, func(owner int) bool { return owner != 0 }) {
		return d.owners
	}
	return nil
}

func (d *Dealer) survey(at slot) {
	t := at.typ
	if t.isScalar() {
		d.owners[at.offset], d.blank[at.offset] = at.owner, t.initial
		return
	}
	if t.kind == kindList {
		d.owners[at.offset] = at.owner
	}
	if t.contents != nil {
		d.addDeck(at)
	}
	for i := range max(t.length, len(t.fields)) {
		d.survey(at.part(i))
	}
}

// Deal overwrites every cell that the seat may not see. random(n) gives 0 to n-1.
func (d *Dealer) Deal(cells []int32, seat int, random func(n int) int) {
	d.cells, d.seat, d.random = cells, seat, random
	for i, owner := range d.owners {
		if !d.sees(owner) {
			cells[i] = d.blank[i]
		}
	}
	for _, p := range d.packs {
		p.gather()
	}
	for _, root := range d.roots {
		d.visit(root, root.offset)
	}
	for _, p := range d.packs {
		p.deal(cells, random)
	}
}

func (d *Dealer) sees(owner int) bool { return interpreter.Viewer(d.seat).Sees(owner) }

// visit fills a place, or leaves it to the pack whose cards it holds. twin is the offset of the same
// place in the seat's own part of a per_seat, which is the best hint at what others have there.
func (d *Dealer) visit(at slot, twin int) {
	t := at.typ
	if t.isScalar() {
		d.visitScalar(at, twin)
		return
	}
	parts := max(t.length, len(t.fields))
	if t.kind == kindList {
		if p := d.packOf(t.item, at.seat); p != nil {
			d.visitCards(p, at, twin)
			return
		}
		if !d.sees(at.owner) {
			d.cells[at.offset] = int32(d.guessLength(t, twin))
		}
		parts = int(d.cells[at.offset])
	}
	for i := range parts {
		part := at.part(i)
		if t.kind == kindPerSeat {
			d.visit(part, twin+t.itemOffset(d.seat-1))
		} else {
			d.visit(part, twin+part.offset-at.offset)
		}
	}
}

// hint returns the seat's own value at a twin's offset, if it may see one there.
func (d *Dealer) hint(twin int) (int32, bool) { return d.cells[twin], d.sees(d.owners[twin]) }

func (d *Dealer) guessLength(t *Type, twin int) int {
	own, ok := d.hint(twin)
	if !ok {
		return d.random(t.length + 1)
	}
	// Seats take turns, so another's list is often a step ahead or behind.
	step := [...]int{-1, 0, 0, 0, 0, 1}
	return min(max(int(own)+step[d.random(len(step))], 0), t.length)
}

// guessPresent says whether an optional value is there.
func (d *Dealer) guessPresent(twin int) bool {
	own, ok := d.hint(twin)
	return ok && own != nothing || d.random(2) == 0
}

func (d *Dealer) visitScalar(at slot, twin int) {
	t, p := at.typ, d.packOf(at.typ, at.seat)
	switch {
	case d.sees(at.owner):
		if p != nil && at.owner != 0 {
			p.held = append(p.held, d.cells[at.offset])
		} else if p != nil {
			p.shown = append(p.shown, d.cells[at.offset])
		}
	case p != nil && t.optional:
		h := holder{first: at.offset, lengthAt: noLength, capacity: 1}
		if d.guessPresent(twin) {
			h.length = 1
		}
		p.holders = append(p.holders, h)
	case p != nil:
		p.singles = append(p.singles, at.offset)
	case t.optional && !d.guessPresent(twin):
	case t.param.Size() <= math.MaxInt32:
		d.cells[at.offset] = t.param.Min + int32(d.random(int(t.param.Size())))
	default:
		// An int says nothing of its likely values.
		if own, ok := d.hint(twin); ok && own != nothing {
			d.cells[at.offset] = own
		} else if t.optional {
			d.cells[at.offset] = 0
		}
	}
}

// visitCards tells a pack of a list of its cards.
func (d *Dealer) visitCards(p *pack, at slot, twin int) {
	t, first := at.typ, at.part(0)
	if !d.sees(at.owner) {
		h := holder{first: first.offset, lengthAt: at.offset, capacity: t.length}
		_, hinted := d.hint(twin)
		if h.stock = t.contents != nil && !hinted; !h.stock {
			h.length = d.guessLength(t, twin)
		}
		p.holders = append(p.holders, h)
		return
	}
	length := int(d.cells[at.offset])
	if d.sees(first.owner) {
		p.listed = append(p.listed, d.cells[first.offset:][:length]...)
		return
	}
	for i := range length {
		p.places = append(p.places, first.offset+i)
	}
}

func (d *Dealer) addDeck(at slot) {
	card := at.typ.item
	p := d.packOf(card, at.seat)
	if p == nil || p.seat != at.seat {
		p = &pack{card: card, seat: at.seat, copies: make([]int, card.param.Size())}
		d.packs = append(d.packs, p)
	}
	for _, value := range at.typ.contents {
		p.copies[value-card.param.Min]++
	}
	p.size += len(at.typ.contents)
}

// packOf returns the pack whose cards are of a type, or nil. A seat's own comes before a common one.
func (d *Dealer) packOf(t *Type, seat int) (common *pack) {
	for _, p := range d.packs {
		if !p.card.sameValues(t) {
			continue
		}
		switch p.seat {
		case seat:
			return p
		case 0:
			common = p
		}
	}
	return common
}

func (t *Type) sameValues(other *Type) bool {
	return t.kind == other.kind && t.isSeat == other.isSeat && t.param.Min == other.param.Min && t.param.Max == other.param.Max &&
		(t.enum == other.enum || slices.Equal(t.enum.names, other.enum.names))
}
