package hw

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// ErrLost is in the error of a cabinet whose board has stopped answering.
var ErrLost = errors.New("the board is lost")

// Event is a debounced change of an input.
type Event struct{ Device, Reading string }

const (
	pollInterval = time.Millisecond
	eventBacklog = 1024
)

// part is a device at work. Only the cabinet's own goroutine calls these methods.
type part interface {
	// poll does what is due, without waiting.
	poll(now time.Time) error
	// rest leaves the device dark and still.
	rest() error
}

// Cabinet is a board with the devices wired to it. It is safe for concurrent use, and only Close
// waits for the board. A name that is not a device of the right kind is ignored.
type Cabinet struct {
	board    Board
	parts    []part
	controls map[string]*control
	lamps    map[string]*lamp
	readouts map[string]*readout
	motors   map[string]*motor

	events                  chan Event
	failed, closing, parked chan struct{}
	failure                 error // set before failed is closed
	restError               error // set before parked is closed
	close                   func() error
}

// Open claims the wiring's pins and starts polling them. The cabinet owns the board from then on,
// and Open closes it on failure. Until Home, a motor counts the place where it stands as notch 0.
func Open(board Board, wiring *Wiring, needs []Need) (*Cabinet, error) {
	c := &Cabinet{
		board:    board,
		controls: map[string]*control{},
		lamps:    map[string]*lamp{},
		readouts: map[string]*readout{},
		motors:   map[string]*motor{},
		events:   make(chan Event, eventBacklog),
		failed:   make(chan struct{}),
		closing:  make(chan struct{}),
		parked:   make(chan struct{}),
	}
	if err := c.claimAll(wiring, needs); err != nil {
		if board.Err() != nil {
			err = lost(err)
		}
		board.Close()
		return nil, err
	}
	c.close = sync.OnceValue(func() error {
		close(c.closing)
		<-c.parked
		return errors.Join(c.restError, board.Close())
	})
	go c.run()
	return c, nil
}

func (c *Cabinet) claimAll(wiring *Wiring, needs []Need) error {
	if problems := wiring.Check(needs); len(problems) > 0 {
		return fmt.Errorf("the wiring does not fit: %s", problems[0].Message)
	}
	var quick, slow []part
	for _, d := range wiring.Devices {
		need, _ := d.needIn(needs)
		p, err := c.claim(d, need, wiring.Debounce)
		if err != nil {
			return fmt.Errorf("%s: %w", d.located(), err)
		}
		if d.Kind == Display {
			slow = append(slow, p)
		} else {
			quick = append(quick, p)
		}
	}
	// Nothing waits for a display, whether to change or to come to rest.
	c.parts = slices.Concat(quick, slow)
	return nil
}

func (c *Cabinet) claim(d Device, need Need, debounce time.Duration) (p part, err error) {
	if !d.complete() {
		return nil, errors.New("its pins or settings are incomplete")
	}
	switch d.Kind {
	case Button, Switch, Joystick:
		c.controls[d.Name], err = claimControl(c.board, d, debounce, c.emit)
		return c.controls[d.Name], err
	case LED:
		c.lamps[d.Name], err = claimLamp(c.board, d)
		return c.lamps[d.Name], err
	case Display:
		c.readouts[d.Name], err = claimReadout(c.board, d)
		return c.readouts[d.Name], err
	case Motor:
		c.motors[d.Name], err = claimMotor(c.board, d, max(need.Notches, 1))
		return c.motors[d.Name], err
	}
	return nil, errors.New("there is no such kind of device")
}

// onPins says which pins a refused claim was for, unless the driver has begun with that.
func onPins(err error, pins ...string) error {
	if strings.HasPrefix(err.Error(), "pin ") {
		return err
	}
	return fmt.Errorf("pin %s: %w", strings.Join(pins, ", "), err)
}

func (c *Cabinet) run() {
	defer close(c.parked)
	err := c.pollUntilClosed()
	for _, p := range c.parts {
		if restError := p.rest(); err == nil && c.restError == nil {
			c.restError = restError
		}
	}
	if err != nil {
		c.failure = err
		close(c.failed)
	}
}

func (c *Cabinet) pollUntilClosed() error {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-c.closing:
			return nil
		case <-ticker.C:
			if err := c.poll(time.Now()); err != nil {
				return err
			}
		}
	}
}

func (c *Cabinet) poll(now time.Time) error {
	if err := c.board.Err(); err != nil {
		return lost(err)
	}
	for _, p := range c.parts {
		if err := p.poll(now); err != nil {
			return err
		}
	}
	return nil
}

// lost marks an error of the board or of one of its pins.
func lost(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrLost, err)
}

func (c *Cabinet) emit(event Event) {
	if len(c.events) == cap(c.events) {
		select {
		case <-c.events:
		default: // the reader has just caught up
		}
	}
	c.events <- event
}

// Events delivers the inputs' changes in order. Beyond 1024 unread ones the oldest are dropped, so
// a device's last event always agrees with Read. The channel is never closed.
func (c *Cabinet) Events() <-chan Event { return c.events }

// Read returns an input's debounced reading.
func (c *Cabinet) Read(name string) string {
	if control := c.controls[name]; control != nil {
		return control.read()
	}
	return ""
}

// SetLight sets what an LED does. A blink starts lit.
func (c *Cabinet) SetLight(name string, l Light) {
	if lamp := c.lamps[name]; lamp != nil {
		lamp.wanted.Store(l)
	}
}

// SetText shows digits, set to the right. Any other character is a blank, and a text that is too
// long loses its start.
func (c *Cabinet) SetText(name, text string) {
	if readout := c.readouts[name]; readout != nil {
		readout.set(text)
	}
}

// MoveTo sends a motor to a place counted in notches from home. Places are not wrapped, so the
// difference from the last one gives the direction and any whole revolutions.
func (c *Cabinet) MoveTo(name string, notches float64) {
	if motor := c.motors[name]; motor != nil {
		motor.moveTo(notches)
	}
}

// Home starts every motor's search for its sensor. Each then takes the shortest way to its target.
func (c *Cabinet) Home() {
	for _, motor := range c.motors {
		motor.home()
	}
}

// Settled reports whether every motor stands at its target.
func (c *Cabinet) Settled() bool {
	for _, motor := range c.motors {
		if !motor.settled() {
			return false
		}
	}
	return true
}

// Failed is closed when the board is lost or homing fails. The cabinet is then dark and still, as
// far as the board can be reached, and only waits for Close.
func (c *Cabinet) Failed() <-chan struct{} { return c.failed }

// Err says why the cabinet has failed, and is nil if it has not.
func (c *Cabinet) Err() error {
	select {
	case <-c.failed:
		return c.failure
	default:
		return nil
	}
}

// Close stops and releases the motors, darkens the LEDs and displays, and closes the board.
// Further calls return the same.
func (c *Cabinet) Close() error { return c.close() }
