package table

import (
	"cmp"
	"encoding/json"

	"github.com/turnrun/turnrun/interpreter"
)

// picture is the position as one viewer may know it.
type picture struct {
	view, scene json.RawMessage
	cabinet     *cabinetPicture
	fault       error
}

func (m moment) picture(viewer int) *picture {
	if m.game.LooksAlike() {
		viewer = 0
	}
	c := m.chronicle
	if c.pictures[viewer] == nil {
		p := &picture{}
		p.fault = m.game.run(func() error {
			var viewFault, sceneFault error
			p.view, viewFault = encoded(m.session.Match().View(interpreter.Viewer(viewer)))
			p.scene, sceneFault = encoded(m.session.Match().Scene(interpreter.Viewer(viewer)))
			p.cabinet = stillPicture(m.session.Match())
			return cmp.Or(viewFault, sceneFault)
		})
		if c.pictures == nil {
			c.pictures = map[int]*picture{}
		}
		c.pictures[viewer] = p
	}
	return c.pictures[viewer]
}

func encoded[T any](value T, err error) (json.RawMessage, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}
