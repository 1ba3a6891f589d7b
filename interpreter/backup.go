package interpreter

// backup is a match as it was before a step, so that one which fails can be taken back.
//
// A sealed move changes only its own strand unless it opens the turn, so the other strands are
// copied only then, and of its sealed acts, which only grow, the number is enough.
type backup struct {
	Match
	// mover is the strand of a sealed move, or nil. moverWas lacks its sealed acts.
	mover    *strand
	moverWas strand
	sealed   int
}

func (b *backup) take(m *Match, mover *strand) {
	if b.copyAllButStrands(m); mover == nil || mover == &m.main {
		b.mover = nil
		b.copyStrands(m)
		return
	}
	b.mover, b.sealed, b.strands = mover, len(mover.sealed), b.strands[:0]
	b.moverWas.copyAllButSealed(mover)
}

// beforeOpening completes the backup of a sealed move.
func (b *backup) beforeOpening(m *Match) { b.copyStrands(m) }

func (b *backup) restore(m *Match) {
	if m.copyAllButStrands(&b.Match); b.mover == nil || len(b.strands) > 0 {
		m.copyStrands(&b.Match)
	}
	if b.mover != nil {
		b.mover.copyAllButSealed(&b.moverWas)
		b.mover.sealed, b.strands = b.mover.sealed[:b.sealed], b.strands[:0]
	}
}
