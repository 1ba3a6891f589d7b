package hw

import (
	"fmt"
	"slices"
	"time"
)

// Kind is a sort of device.
type Kind string

// The kinds of device.
const (
	Button   Kind = "button"
	Switch   Kind = "switch"
	Joystick Kind = "joystick"
	LED      Kind = "led"
	Display  Kind = "display"
	Motor    Kind = "motor"
)

// The readings of a button, of a switch, and of a joystick at rest.
const (
	Pressed   = "pressed"
	Released  = "released"
	SwitchOn  = "on"
	SwitchOff = "off"
	Centre    = "centre"
)

// The drivers that a wiring can name.
const (
	DriverFirmata = "firmata"
	DriverGPIO    = "gpio"
	DriverSim     = "sim"
)

// Directions lists a pushed joystick's readings, clockwise.
func Directions() []string {
	return []string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}
}

// Readings lists what a device of this kind can read, its rest first. An output has none.
func (k Kind) Readings() []string {
	switch k {
	case Button:
		return []string{Released, Pressed}
	case Switch:
		return []string{SwitchOff, SwitchOn}
	case Joystick:
		return append([]string{Centre}, Directions()...)
	}
	return nil
}

// noun is the kind as a sentence spells it.
func (k Kind) noun() string {
	if k == LED {
		return "LED"
	}
	return string(k)
}

// Need is a device that a game declares.
type Need struct {
	Name    string
	Kind    Kind
	Digits  int // of a display
	Notches int // in one revolution of a motor
}

// Wiring says which device is on which pins of a board.
type Wiring struct {
	Driver   string
	Port     string // empty if the file gives none
	Baud     int    // 0 if the file gives none
	Debounce time.Duration
	Game     string // the game it is for, if it says
	Devices  []Device

	source   source
	sections map[Kind]place
}

// What a wiring file need not say.
const (
	DefaultDebounce = 10 * time.Millisecond
	DefaultRate     = 600
)

// DisplayKind says how a display's pins are driven.
type DisplayKind string

// The ways to drive a display.
const (
	// BCD has a decoder such as a CD4511 for each digit, on four pins worth 1, 2, 4 and 8.
	BCD DisplayKind = "bcd"
	// TM1637 has a clock pin and a data pin.
	TM1637 DisplayKind = "tm1637"
)

// Device is one entry of a wiring file.
type Device struct {
	Name         string
	Kind         Kind
	Line, Column int
	// Pins are spelled as in the file. A joystick's run N, E, S, W, and BCD digits left to right.
	Pins []string
	// Pull and Invert are of an input's contacts or a motor's sensor. An inverted LED is lit when low.
	Pull   Pull
	Invert bool

	Display DisplayKind
	Digits  int

	Stepper StepperKind
	Steps   int // in one revolution
	Rate    int // in steps a second
	Reverse bool
	Home    string // the sensor's pin
	Offset  int    // steps forwards from where the sensor closes to notch 0
}

// Lead is one of a device's wires.
type Lead struct {
	Role string // such as "N", "clock" or "home"; empty for a device's only wire
	Pin  string
}

// Leads lists every pin of the device with what it is for.
func (d Device) Leads() []Lead {
	var leads []Lead
	roles := d.roles()
	for i, pin := range d.Pins[:min(len(d.Pins), len(roles))] {
		leads = append(leads, Lead{roles[i], pin})
	}
	if d.Home != "" {
		leads = append(leads, Lead{"home", d.Home})
	}
	return leads
}

const pinsPerDigit = 4

// roles names the Pins that the device must have.
func (d Device) roles() []string {
	switch {
	case d.Kind == Joystick:
		return []string{"N", "E", "S", "W"}
	case d.Kind == Motor && d.Stepper == StepDirection:
		return []string{"step", "direction"}
	case d.Kind == Motor:
		return []string{"IN1", "IN2", "IN3", "IN4"}
	case d.Kind == Display && d.Display == TM1637:
		return []string{"clock", "data"}
	case d.Kind == Display:
		var roles []string
		for i := range d.Digits * pinsPerDigit {
			roles = append(roles, fmt.Sprintf("%c%d", 'A'+i%pinsPerDigit, 1+i/pinsPerDigit))
		}
		return roles
	}
	return []string{""}
}

// complete is false for a device whose entry lacks something that it cannot work without.
func (d Device) complete() bool {
	if d.Kind == Motor && (d.Steps < 1 || d.Rate < 1 || d.Home == "") || d.Kind == Display && d.Digits < 1 {
		return false
	}
	return len(d.Pins) == len(d.roles()) && !slices.Contains(d.Pins, "")
}

// label names the device in a message.
func (d Device) label() string {
	return fmt.Sprintf("%s %q", d.Kind.noun(), d.Name)
}

// located is the label with the device's line, if it came from a file.
func (d Device) located() string {
	if d.Line == 0 {
		return d.label()
	}
	return fmt.Sprintf("%s (wiring line %d)", d.label(), d.Line)
}
