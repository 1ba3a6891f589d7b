package compiler

import "github.com/turnrun/turnrun/internal/native"

// Join gathers lists of values from several branches.
type Join struct {
	c     *Unit
	vars  []native.Var
	types []Type
	count native.Var
	// fewest and most bound the count.
	fewest, most int64
	branches     []branch
	// origin is that of the last branch's first value.
	origin *Origin
}

// branch is finished only once all are known, as its numbers may have to become floats.
type branch struct {
	pad   native.Label
	types []Type
}

// NewJoin returns a join with no branch yet.
func (c *Unit) NewJoin() *Join { return &Join{c: c, count: c.NewMergeVar(), fewest: allValues} }

// Add ends a branch with its values.
func (m *Join) Add(values ...Value) { m.AddList(ListOf(values...)) }

// AddList is Add for a list.
func (m *Join) AddList(l List) {
	c := m.c
	own := branch{pad: c.NewLabel()}
	for i, v := range l.Values {
		if v = c.narrowed(v); !c.Live() {
			return
		}
		if i == len(m.vars) {
			m.vars, m.types = append(m.vars, c.NewMergeVar()), append(m.types, nil)
		}
		c.Set(m.vars[i], v.code)
		m.types[i], own.types = c.join(m.types[i], v.typ), append(own.types, v.typ)
	}
	if c.Live() {
		lo, hi := c.Range(l.Count)
		m.fewest, m.most, m.branches = min(m.fewest, lo), max(m.most, hi), append(m.branches, own)
		m.origin = l.Get(1).origin
		c.Set(m.count, l.Count)
		c.Jump(own.pad)
	}
}

// Done goes on where the branches meet. A branch that was not added bails.
func (m *Join) Done() List {
	c, done := m.c, m.c.NewLabel()
	c.Bail()
	for _, b := range m.branches {
		c.Bind(b.pad)
		for i, v := range m.vars {
			if i >= len(b.types) {
				c.Set(v, Nil.code)
				m.types[i] = m.types[i].orNil()
			} else if b.types[i].has(kindWhole) && m.types[i].has(kindFloat) {
				c.Set(v, c.asFloats(Value{code: c.Get(v), typ: b.types[i]}))
			}
		}
		c.Jump(done)
	}
	if c.Bind(done); !c.Live() {
		return List{}
	}
	l := List{Count: c.Assume(c.Get(m.count), m.fewest, m.most)}
	for i, v := range m.vars {
		l.Values = append(l.Values, c.typed(c.Get(v), m.types[i]))
	}
	if len(m.branches) == 1 && len(l.Values) > 0 {
		l.Values[0].origin = m.origin
	}
	return l
}
