package sim

import (
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/turnrun/turnrun/hw"
)

// contact is what an input pin is wired to: a control's blade or a disc's sensor.
type contact struct {
	active func() bool
	// wiredFor is the resistor that the contact works against: to the supply if down, else to ground.
	wiredFor       hw.Pull
	normallyClosed bool
}

// level is what a pin with the given resistor reads.
func (c contact) level(pull hw.Pull) bool {
	if c.active() != c.normallyClosed {
		return c.wiredFor == hw.PullDown
	}
	// A wiring without a resistor on the board has one of its own.
	return pull == hw.PullUp || c.wiredFor == hw.PullNone
}

// control is a button, switch or joystick.
type control struct {
	kind    hw.Kind
	reading string
	blades  []*blade
}

func (c *control) set(reading string, random *rand.Rand) {
	c.reading = reading
	for _, blade := range c.blades {
		if c.kind == hw.Joystick {
			blade.throw(strings.Contains(reading, blade.side), random)
		} else {
			blade.throw(reading == hw.Pressed || reading == hw.SwitchOn, random)
		}
	}
}

const bounceTime = 5 * time.Millisecond

// blade is one contact of a control.
type blade struct {
	side   string
	thrown bool
	flips  []time.Time // to come, on the way there
}

func (b *blade) throw(to bool, random *rand.Rand) {
	if to == b.thrown {
		return
	}
	b.thrown, b.flips = to, nil
	now := time.Now()
	for range 3 + 2*random.IntN(3) {
		b.flips = append(b.flips, now.Add(time.Duration(random.Int64N(int64(bounceTime)))))
	}
	slices.SortFunc(b.flips, time.Time.Compare)
}

func (b *blade) active() bool {
	for len(b.flips) > 0 && time.Since(b.flips[0]) >= 0 {
		b.flips = b.flips[1:]
	}
	return b.thrown == (len(b.flips)%2 == 0)
}
