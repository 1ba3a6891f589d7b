package native

// block is a stretch of code with one way in. Its parent is the nearest block that every path to it
// goes through, so all that was learnt in its ancestors holds in it.
type block struct {
	parent *block
	// leap is a farther ancestor, which makes a search among them take logarithmic time.
	leap  *block
	depth int
	loop  *loop
}

type loop struct {
	before *block
	closed bool
	// refuelled is the last block in it that sets the fuel.
	refuelled *block
}

func (b *block) child(l *loop) *block {
	child := &block{parent: b, leap: b, depth: b.depth + 1, loop: l}
	if far := b.leap; b.depth-far.depth == far.depth-far.leap.depth {
		child.leap = far.leap
	}
	return child
}

func (b *block) ancestorAt(depth int) *block {
	for b.depth > depth {
		if b.leap.depth >= depth {
			b = b.leap
		} else {
			b = b.parent
		}
	}
	return b
}

func (b *block) dominates(other *block) bool {
	return b != nil && other != nil && other.ancestorAt(b.depth) == b
}

// commonAncestor takes nil for a way in that does not exist.
func commonAncestor(a, b *block) *block {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	a, b = a.ancestorAt(b.depth), b.ancestorAt(a.depth)
	for a != b {
		if a.leap != b.leap {
			a, b = a.leap, b.leap
		} else {
			a, b = a.parent, b.parent
		}
	}
	return a
}

// outsideLoops forgets finished loops, whose values must not be used later: they may be unrolled.
func (b *block) outsideLoops() *block {
	for b.loop != nil && b.loop.closed {
		b = b.loop.before
	}
	return b
}
