package interpreter

import (
	"slices"
	"time"
)

// Cabinet describes the physical devices that a game can be played on. It is only a description:
// a front end works the devices, turning their input into moves and the state into their output.
type Cabinet struct {
	Devices []Device
	// Triggers are tried in order; the first that applies and whose move is legal makes it.
	Triggers []Trigger
	// Outputs says what the devices should show, from public state. It may be nil.
	Outputs func(c *Context, seat int) (Outputs, error)
}

// Device is a named switch, LED or the like. Its kinds and readings are those of package hw.
type Device struct {
	Name, Kind      string
	Digits, Notches int
}

// Occasion is what sets a trigger off.
type Occasion uint8

// The occasions.
const (
	// OnChange is a change of the Device, to the Reading if one is given.
	OnChange Occasion = iota
	// OnTimeout is the decision having waited for After, while any Device given has the Reading.
	OnTimeout
	// OnReady is every switch standing as the outputs require, and every motor at rest, no sooner than After.
	OnReady
)

// Trigger makes a move for the seat being asked.
type Trigger struct {
	Occasion        Occasion
	Device, Reading string
	After           time.Duration
	Move            Move
}

// Outputs is what a cabinet should show. An LED or display that is left out is dark, and a motor stays.
type Outputs struct {
	Lights, Texts map[string]string
	// Motors are positions in notches from home. They do not wrap, so a difference has a direction.
	Motors   map[string]float64
	Switches []RequiredSwitch
}

// RequiredSwitch is how a switch must stand, and the LED, if any, that points it out while it does not.
type RequiredSwitch struct {
	Name       string
	On         bool
	LED, Light string
}

// Devices returns the devices that the game declares.
func (g *Game) Devices() []Device { return slices.Clone(g.rules.Cabinet.Devices) }

// Outputs derives what a cabinet should show from the state.
func (m *Match) Outputs() (outputs Outputs, err error) {
	if derive := m.game.rules.Cabinet.Outputs; derive != nil {
		err = m.inspect("the outputs", Public, func(c *Context, seat int) (err error) {
			outputs, err = derive(c, seat)
			return err
		})
	}
	return outputs, err
}

// Triggers returns those whose move is legal.
func (d Decision) Triggers() []Trigger {
	var legal []Trigger
	for _, trigger := range d.match.game.rules.Cabinet.Triggers {
		if d.Allows(trigger.Move) {
			legal = append(legal, trigger)
		}
	}
	return legal
}

// Formality reports whether the only move is one that a cabinet makes by itself, such as the end
// of a pause. A front end without a cabinet makes it at once.
func (d Decision) Formality() bool {
	return d.Len() == 1 && !d.Private() && slices.ContainsFunc(d.Triggers(), func(t Trigger) bool { return t.Occasion != OnChange })
}
