package state

// pack is the cards of all the decks of one type. Those that a seat cannot account for are dealt to
// the places that it cannot see.
type pack struct {
	card *Type
	// seat is the index of the per_seat that the decks stand in, or 0.
	seat int
	// copies counts each value, from the lowest, and size all of them.
	copies []int
	size   int

	// The cards that the seat sees: in lists, as its own single values, and as public ones.
	listed, held, shown []int32
	// The offsets that it cannot see: in lists of known length, and of single values.
	places, singles []int
	holders         []holder

	left   []int
	unseen []int32
}

// holder is a list of cards whose length is secret too, or an optional card.
type holder struct {
	first, lengthAt  int
	length, capacity int
	// stock marks a deck, which has whatever is nowhere else.
	stock bool
}

// noLength is the lengthAt of an optional card.
const noLength = -1

func (p *pack) gather() {
	p.listed, p.held, p.shown = p.listed[:0], p.held[:0], p.shown[:0]
	p.places, p.singles, p.holders = p.places[:0], p.singles[:0], p.holders[:0]
}

// findUnseen takes the cards in view from the whole pack. A value of the cards' type may only name a
// card, as a claim or a trump does, so the likeliest go first and enough are kept for the hidden places.
func (p *pack) findUnseen() {
	p.left = append(p.left[:0], p.copies...)
	remaining := p.size
	takeOut := func(cards []int32, keep int) {
		for _, card := range cards {
			if remaining > keep && card != nothing && p.left[card-p.card.param.Min] > 0 {
				p.left[card-p.card.param.Min]--
				remaining--
			}
		}
	}
	takeOut(p.listed, len(p.places))
	takeOut(p.held, len(p.places)+len(p.singles))
	takeOut(p.shown, len(p.places)+len(p.singles))
	p.unseen = p.unseen[:0]
	for i, copies := range p.left {
		for range copies {
			p.unseen = append(p.unseen, p.card.param.Min+int32(i))
		}
	}
}

func (p *pack) deal(cells []int32, random func(n int) int) {
	p.findUnseen()
	for _, offset := range p.places {
		cells[offset] = p.draw(random)
	}
	for _, offset := range p.singles {
		cells[offset] = p.draw(random)
	}
	p.fitHolders(random)
	for _, h := range p.holders {
		if h.lengthAt != noLength {
			cells[h.lengthAt] = int32(h.length)
		}
		for i := range h.length {
			cells[h.first+i] = p.draw(random)
		}
	}
}

// draw takes an unseen card. Places that outnumber the pack cannot all hold its cards, and get any value.
func (p *pack) draw(random func(n int) int) int32 {
	if len(p.unseen) == 0 {
		return p.card.param.Min + int32(random(len(p.copies)))
	}
	i, last := random(len(p.unseen)), len(p.unseen)-1
	card := p.unseen[i]
	p.unseen[i], p.unseen = p.unseen[last], p.unseen[:last]
	return card
}

// fitHolders changes the guessed lengths until they add up to the unseen cards, or all are full.
func (p *pack) fitHolders(random func(n int) int) {
	spare := len(p.unseen)
	for _, h := range p.holders {
		spare -= h.length
	}
	for i := range p.holders {
		if h := &p.holders[i]; h.stock && spare > 0 {
			h.length = min(spare, h.capacity)
			spare -= h.length
		}
	}
	if spare == 0 || len(p.holders) == 0 {
		return
	}
	step := min(max(spare, -1), 1)
	for i, stuck := random(len(p.holders)), 0; spare != 0 && stuck < len(p.holders); i++ {
		h := &p.holders[i%len(p.holders)]
		if stuck++; h.length+step >= 0 && h.length+step <= h.capacity {
			h.length, spare, stuck = h.length+step, spare-step, 0
		}
	}
}
