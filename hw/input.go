package hw

import (
	"cmp"
	"sync/atomic"
	"time"
)

// contact is an input pin that knows which of its levels counts as active.
type contact struct {
	pin        Input
	activeHigh bool
}

func claimContact(board Board, d Device, pin string) (contact, error) {
	input, err := board.Input(pin, cmp.Or(d.Pull, PullUp))
	if err != nil {
		return contact{}, onPins(err, pin)
	}
	return contact{input, (d.Pull == PullDown) != d.Invert}, nil
}

func (c contact) active() bool { return c.pin.High() == c.activeHigh }

// stickReadings is indexed by the active contacts: N is 1, E 2, S 4 and W 8. Opposite ones cancel.
var stickReadings = []string{
	Centre, "N", "E", "NE", "S", Centre, "SE", "E",
	"W", "NW", Centre, "N", "SW", "W", "S", Centre,
}

// control is a button, switch or joystick. Its contacts are debounced together: a reading counts
// once none of them has changed for the debounce time.
type control struct {
	name     string
	contacts []contact
	readings []string // indexed by a bit for each active contact
	debounce time.Duration
	emit     func(Event)

	latest    uint32
	changedAt time.Time
	steady    atomic.Uint32
}

func claimControl(board Board, d Device, debounce time.Duration, emit func(Event)) (*control, error) {
	c := &control{name: d.Name, readings: d.Kind.Readings(), debounce: debounce, emit: emit}
	if d.Kind == Joystick {
		c.readings = stickReadings
	}
	for _, pin := range d.Pins {
		contact, err := claimContact(board, d, pin)
		if err != nil {
			return nil, err
		}
		c.contacts = append(c.contacts, contact)
	}
	c.latest = c.sample()
	c.steady.Store(c.latest)
	return c, nil
}

func (c *control) sample() (bits uint32) {
	for i, contact := range c.contacts {
		if contact.active() {
			bits |= 1 << i
		}
	}
	return bits
}

func (c *control) read() string { return c.readings[c.steady.Load()] }

func (c *control) poll(now time.Time) error {
	if bits := c.sample(); bits != c.latest {
		c.latest, c.changedAt = bits, now
	}
	if reading := c.readings[c.latest]; reading != c.read() && now.Sub(c.changedAt) >= c.debounce {
		c.steady.Store(c.latest)
		c.emit(Event{c.name, reading})
	}
	return nil
}

func (c *control) rest() error { return nil }
