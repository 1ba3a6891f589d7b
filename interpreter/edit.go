package interpreter

import (
	"errors"
	"fmt"
)

// Draft returns a context on a copy of the state, which a test may read and change at leisure and
// then hand to [Match.SetState].
func (m *Match) Draft() *Context {
	c := &Context{match: m.Clone()}
	c.enter(&c.match.main, m.game.code[m.main.pc].scope, true)
	return c
}

// SetState puts a position in place of the game's state, leaving the flow where it is. The caller
// answers for every cell being one that the rules allow.
func (m *Match) SetState(state []int32) error {
	if len(state) != len(m.game.rules.State) {
		return fmt.Errorf("the state has %d cells, not %d", len(m.game.rules.State), len(state))
	}
	for i := range m.strands {
		if len(m.strands[i].sealed) > 0 {
			return errors.New("the state cannot be set once a simultaneous turn has sealed moves")
		}
	}
	return m.step(nil, nil, func(w *worker) error {
		copy(m.main.cells, state)
		for i := range m.strands {
			copy(m.strands[i].cells, state)
		}
		return w.relist(m)
	})
}
