// Package sim is a cabinet without hardware. It stands on the far side of the pins: its contacts
// bounce, its discs take time to turn, and its LEDs and displays show what their pins say.
package sim

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"

	"github.com/turnrun/turnrun/hw"
)

// Cabinet is the physical thing, which outlives its connections. It is safe for concurrent use.
// A name that is not a device of the right kind is ignored.
type Cabinet struct {
	lock     sync.Mutex
	random   *rand.Rand
	controls map[string]*control
	lamps    map[string]lamp
	displays map[string]display
	discs    map[string]*disc

	// What is on the end of each pin.
	contacts map[string]contact
	wires    map[string]*wire

	unplugged bool
	board     *board // nil unless connected
}

// Wire makes a wiring for any game.
func Wire(needs []hw.Need) *hw.Wiring {
	wiring := &hw.Wiring{Driver: hw.DriverSim, Debounce: hw.DefaultDebounce}
	used := 0
	take := func(count int) (pins []string) {
		for range count {
			used++
			pins = append(pins, strconv.Itoa(used))
		}
		return pins
	}
	for _, need := range needs {
		d := hw.Device{Name: need.Name, Kind: need.Kind, Pull: hw.PullUp}
		switch need.Kind {
		case hw.Joystick:
			d.Pins = take(4)
		case hw.Display:
			d.Display, d.Digits = hw.BCD, max(need.Digits, 1)
			d.Pins = take(4 * d.Digits)
		case hw.Motor:
			// A 28BYJ-48, with as many steps more as it takes for whole notches.
			notches := max(need.Notches, 1)
			d.Stepper, d.Steps, d.Rate = hw.HalfStep, (4096+notches-1)/notches*notches, hw.DefaultRate
			d.Pins, d.Home = take(4), take(1)[0]
		default:
			d.Pins = take(1)
		}
		wiring.Devices = append(wiring.Devices, d)
	}
	return wiring
}

// New builds the cabinet that a wiring describes, for whichever driver. Its controls are at rest,
// and its discs at arbitrary angles that are the same on every run.
func New(wiring *hw.Wiring) *Cabinet {
	c := &Cabinet{
		random:   rand.New(rand.NewPCG(4, 16)),
		controls: map[string]*control{},
		lamps:    map[string]lamp{},
		displays: map[string]display{},
		discs:    map[string]*disc{},
		contacts: map[string]contact{},
		wires:    map[string]*wire{},
	}
	for _, d := range wiring.Devices {
		if len(d.Pins) > 0 {
			c.build(d)
		}
	}
	return c
}

func (c *Cabinet) build(d hw.Device) {
	switch d.Kind {
	case hw.Button, hw.Switch, hw.Joystick:
		control := &control{kind: d.Kind, reading: d.Kind.Readings()[0]}
		for _, lead := range d.Leads() {
			blade := &blade{side: lead.Role}
			control.blades = append(control.blades, blade)
			c.contacts[lead.Pin] = contact{blade.active, d.Pull, d.Invert}
		}
		c.controls[d.Name] = control
	case hw.LED:
		c.lamps[d.Name] = lamp{c.addWires(d.Pins)[0], d.Invert}
	case hw.Display:
		if wires := c.addWires(d.Pins); d.Display == hw.TM1637 && len(wires) == 2 {
			c.displays[d.Name] = newTM1637(wires[0], wires[1], d.Digits)
		} else {
			c.displays[d.Name] = decoders(wires)
		}
	case hw.Motor:
		d.Steps = cmp.Or(d.Steps, 1)
		disc := &disc{device: d, from: c.random.IntN(d.Steps)}
		c.discs[d.Name] = disc
		c.contacts[d.Home] = contact{disc.overSensor, d.Pull, d.Invert}
	}
}

func (c *Cabinet) addWires(pins []string) (wires []*wire) {
	for _, pin := range pins {
		c.wires[pin] = &wire{}
		wires = append(wires, c.wires[pin])
	}
	return wires
}

// with looks at a device under the cabinet's lock, and returns the zero value if there is none.
func with[Device, Result any](c *Cabinet, devices map[string]Device, name string, look func(Device) Result) (result Result) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if device, ok := devices[name]; ok {
		return look(device)
	}
	return result
}

// Set is a hand that moves a button, switch or joystick. The contacts come to rest within 5 ms.
// A reading that the device does not have is ignored.
func (c *Cabinet) Set(name, reading string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if control := c.controls[name]; control != nil && slices.Contains(control.kind.Readings(), reading) {
		control.set(reading, c.random)
	}
}

// Reading returns where the hand left a button, switch or joystick.
func (c *Cabinet) Reading(name string) string {
	return with(c, c.controls, name, func(control *control) string { return control.reading })
}

// Lit reports whether an LED shines at this instant.
func (c *Cabinet) Lit(name string) bool { return with(c, c.lamps, name, lamp.lit) }

// Text returns a display's digits without leading blanks.
func (c *Cabinet) Text(name string) string { return with(c, c.displays, name, display.text) }

// Turned returns a disc's true angle from notch 0, in revolutions from 0 to below 1.
func (c *Cabinet) Turned(name string) float64 { return with(c, c.discs, name, (*disc).turned) }

// Moving reports whether a motor is in a move.
func (c *Cabinet) Moving(name string) bool { return with(c, c.discs, name, (*disc).moving) }

// Powered reports whether a motor's coils carry current.
func (c *Cabinet) Powered(name string) bool {
	return with(c, c.discs, name, func(d *disc) bool { return d.holding || d.moving() })
}

// Nudge is a hand that turns a disc behind its motor's back.
func (c *Cabinet) Nudge(name string, revolutions float64) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if disc := c.discs[name]; disc != nil {
		disc.nudge(revolutions)
	}
}

// Unplug pulls the cable. The connection is lost for good, LEDs and displays go dark, and motors
// finish the move that they are in.
func (c *Cabinet) Unplug() {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.unplugged = true
	if c.board != nil {
		c.board.err, c.board = errUnplugged, nil
	}
	for _, wire := range c.wires {
		wire.driven = false
	}
	for _, display := range c.displays {
		display.losePower()
	}
	for _, disc := range c.discs {
		disc.holding = false
	}
}

// Plug puts the cable back, so that Connect works again.
func (c *Cabinet) Plug() {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.unplugged = false
}
