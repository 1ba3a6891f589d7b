package compiler

import (
	"slices"

	"github.com/turnrun/turnrun/internal/native"
)

// inference is what the passes over one hook have found out. It only grows. A pass that learns
// something after it has relied on the opposite is stale, and its code is thrown away.
type inference struct {
	pass  int
	stale bool
	// facts holds slots, classes and the like, by the path of calls and the node that they belong to.
	facts map[factKey]any
	sites []*closureSite
	// shared holds the functions that are called rather than written in place.
	shared     map[*function]bool
	signatures map[instanceKey]*signature
	// allocates says that the hook uses the heap, and recurs that some function in it calls itself.
	allocates, recurs bool
}

// path stands for the calls that lead to a function written in place.
type path struct{ _ byte }

type factKey struct {
	path *path
	key  any
}

// fact returns the one of its type that a key has in the present function.
func fact[T any](c *Unit, key any) (found *T, isNew bool) {
	type ofType struct{ key any }
	full := factKey{c.frame.path, ofType{key}}
	found, known := c.facts[full].(*T)
	if !known {
		found = new(T)
		c.facts[full] = found
	}
	return found, !known
}

// learn sets a flag on which the code so far may depend.
func (in *inference) learn(flag *bool) {
	if !*flag {
		*flag, in.stale = true, true
	}
}

// slot is what a variable, or a field of a class of tables, may hold.
type slot struct {
	typ Type
	// These are the passes in which it was first written, last written and last read.
	born, written, read int
}

// admit widens a slot to a type.
func (in *inference) admit(s *slot, t Type) {
	if s.born == 0 {
		s.born = in.pass
	}
	before, t := s.typ, in.weigh(t)
	// Joining may unite classes, and so come back to this slot.
	if joined := in.join(before, t); !joined.equals(before) {
		s.typ = in.join(joined, s.typ)
		if s.read == in.pass && s.born < in.pass {
			s.widen(before, in.pass-s.born)
		}
		in.stale = in.stale || s.read == in.pass || s.written == in.pass && before.has(kindWhole) && s.typ.has(kindFloat)
	}
	s.written = in.pass
}

// widen gives up the bounds that keep moving, so that the passes end.
func (s *slot) widen(before Type, passes int) {
	// A list of strings is worth waiting for, as few scripts build them up in a loop.
	const patience = 4
	for i := range s.typ {
		p := &s.typ[i]
		j := slices.IndexFunc(before, func(q part) bool { return q.kind == p.kind })
		if j < 0 {
			continue
		}
		if p.kind == kindString && (p.members == nil && p.longest > before[j].longest || passes > patience && len(p.members) > len(before[j].members)) {
			*p = anyString(max(p.longest, longestMade))
		}
		if p.kind == kindWhole && p.hi > before[j].hi {
			p.hi = largestWhole
		}
		if p.kind == kindWhole && p.lo < before[j].lo {
			if p.lo = min(p.lo, 0); p.lo < 0 {
				p.lo = -largestWhole
			}
		}
	}
}

// into returns the code with which a slot holds a value.
func (c *Unit) into(s *slot, v Value) native.Value {
	if v = c.narrowed(v); c.Live() {
		c.admit(s, v.typ)
	}
	return c.as(s.typ, v)
}

// typeOf returns what a slot holds.
func (in *inference) typeOf(s *slot) Type {
	s.read = in.pass
	return s.typ
}

// class is the tables that can meet in a variable or table, and so must be laid out alike.
type class struct {
	// merged is the class that this one has become part of.
	merged *class
	// heavy tables are not light lists. changesInLoop says that a loop over a light one changes its length.
	heavy, changesInLoop bool
	// listed tables have a header, for their list part and other keys. The fields follow it.
	listed bool
	// keyed tables keep their fields among the other keys, as some name or their order is looked up.
	keyed bool
	// measured tables have their length or order looked at.
	measured bool

	names       []string
	numbers     map[string]int
	fields      []*slot
	keys, items slot
}

func (k *class) root() *class {
	for k.merged != nil {
		k = k.merged
	}
	return k
}

// field returns the number of a field, which it adds if it is new.
func (in *inference) field(k *class, name string) int {
	i, known := k.numbers[name]
	if !known {
		if i = len(k.names); i == 0 {
			k.numbers = map[string]int{}
		}
		k.numbers[name], k.names, k.fields, in.stale = i, append(k.names, name), append(k.fields, &slot{}), true
	}
	return i
}

func (in *inference) unite(a, b *class) {
	if a, b = a.root(), b.root(); a == b {
		return
	}
	b.merged, a.heavy, in.stale = a, true, true
	a.listed, a.keyed, a.measured = a.listed || b.listed, a.keyed || b.keyed, a.measured || b.measured
	in.admit(&a.root().keys, b.keys.typ)
	in.admit(&a.root().items, b.items.typ)
	for i, name := range b.names {
		k := a.root()
		in.admit(k.fields[in.field(k, name)], b.fields[i].typ)
	}
}
