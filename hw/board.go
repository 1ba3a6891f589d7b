// Package hw works switches, buttons, joysticks, LEDs, digit displays and stepper motors. It knows
// nothing of games.
//
// A [Board] is a driver's set of pins. A wiring file says which device is on which pins, and a
// Cabinet joins the two: it debounces inputs, blinks LEDs and homes motors, the same way on every board.
package hw

import "errors"

// Board is a driver's pins, named as its wiring files name them. One goroutine uses a board and
// its pins at a time. A claim fails if the board has no such pin, or the pin cannot do that.
type Board interface {
	// Input claims a pin for reading. Once it returns, the pin's level is known.
	Input(pin string, pull Pull) (Input, error)
	// Output claims a pin for writing, starting at the given level.
	Output(pin string, high bool) (Output, error)
	// Stepper claims a motor's pins, leaving it without current.
	Stepper(kind StepperKind, pins []string) (Stepper, error)
	// Err is nil until the board is lost, as when its cable is pulled. It never waits.
	Err() error
	// Close stops the motors and frees the pins, leaving outputs at their starting levels.
	Close() error
}

// Pull is an input's resistor.
type Pull string

// The resistors.
const (
	PullUp   Pull = "up"
	PullDown Pull = "down"
	PullNone Pull = "none"
)

// Input is a pin that is read.
type Input interface {
	// High returns the latest level, bounces included. It never waits.
	High() bool
}

// Output is a pin that is written. Writes to one board take effect in order.
type Output interface {
	Set(high bool) error
}

// StepperKind says how a motor's pins are driven.
type StepperKind string

// The ways to drive a motor.
const (
	// HalfStep has four pins, one for each coil in turning order, as for a 28BYJ-48 on a ULN2003.
	HalfStep StepperKind = "half-step"
	// StepDirection has a step pin and a direction pin, as on an A4988.
	StepDirection StepperKind = "step-direction"
)

// Stepper is a motor that makes one move at a time. Moves should be short, as a board may finish
// the one under way after the program has gone.
type Stepper interface {
	// Move starts so many steps, backwards if negative, at a rate in steps a second. It never waits
	// for them, and must not be called while Moving.
	Move(steps, rate int) error
	Moving() bool
	// Release stops the motor and takes the current off its coils.
	Release() error
}

// ErrAbsent is in the error of a driver whose device is not there, so that trying again may help.
var ErrAbsent = errors.New("device not found")
