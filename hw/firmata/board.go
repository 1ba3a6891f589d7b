// Package firmata drives an Arduino, such as a Mega, that runs ConfigurableFirmata at the end of a
// serial port. The board reports inputs as they change, and times its motors itself.
package firmata

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"go.bug.st/serial"

	"github.com/turnrun/turnrun/hw"
)

const defaultBaud = 115200

// Open connects to the board on a serial port, or on the only likely one if port is empty. A baud
// rate of 0 means ConfigurableFirmata's 115200. A Mega takes some seconds to restart, and Open
// gives up after eight. Close a lost board before opening its port again.
func Open(port string, baud int) (hw.Board, error) {
	if baud < 0 {
		return nil, fmt.Errorf("%d is not a baud rate", baud)
	}
	baud = cmp.Or(baud, defaultBaud)
	if port == "" {
		var err error
		if port, err = onlyPort(likelyPorts()); err != nil {
			return nil, err
		}
	}
	opened, err := serial.Open(port, &serial.Mode{BaudRate: baud})
	if err != nil {
		return nil, onPort(port, explainOpen(err))
	}
	return connect(port, opened, baud)
}

func connect(name string, port serialPort, baud int) (hw.Board, error) {
	b := &board{link: newLink(name, port)}
	var err error
	if b.firmware, err = b.link.handshake(baud); err != nil {
		b.link.lose(err)
		_ = b.link.close() // the handshake's failure says more
		return nil, b.Err()
	}
	b.link.start(b.handle)
	return b, nil
}

type board struct {
	link     *link
	firmware firmware
	claimed  []byte
	outputs  []output
	steppers []*stepper
	closed   bool

	// The link's goroutine writes these.
	ports  [maxPins / pinsPerPort]atomic.Uint32
	motion [maxSteppers]motion
}

func (b *board) handle(m message) {
	switch {
	case m.isPortLevels():
		b.ports[m.kind-portLevels].Store(uint32(m.data[0]) | uint32(m.data[1])<<7)
	case m.kind == sysexStepper:
		b.handleStepper(m.data)
	}
}

// claim takes all of the pins or none. The job completes "cannot be".
func (b *board) claim(mode byte, job string, pins ...string) ([]byte, error) {
	var numbers []byte
	for _, pin := range pins {
		number, err := pinNumber(pin)
		switch {
		case err != nil:
			return nil, err
		case int(number) >= len(b.firmware.modes):
			return nil, fmt.Errorf("the board has no pin %s: its %d pins are numbered from 0 (a Mega has 70, with A0 as 54)", pin, len(b.firmware.modes))
		case !slices.Contains(b.firmware.modes[number], mode):
			if number < 2 {
				job += ": it carries the serial link"
			}
			return nil, fmt.Errorf("pin %s cannot be %s", pin, job)
		case slices.Contains(b.claimed, number), slices.Contains(numbers, number):
			return nil, fmt.Errorf("pin %s is already in use", pin)
		}
		numbers = append(numbers, number)
	}
	b.claimed = append(b.claimed, numbers...)
	return numbers, nil
}

func (b *board) Input(pin string, pull hw.Pull) (hw.Input, error) {
	mode, job := byte(modeInput), "an input"
	switch pull {
	case hw.PullNone:
	case hw.PullUp:
		mode, job = modePullUp, "an input with a pull-up"
	default:
		return nil, fmt.Errorf("pin %s: Firmata has no pull %q: wire the switch to ground and use %q, or fit a resistor and use %q", pin, pull, hw.PullUp, hw.PullNone)
	}
	numbers, err := b.claim(mode, job, pin)
	if err != nil {
		return nil, err
	}
	port, place := numbers[0]/pinsPerPort, numbers[0]%pinsPerPort
	if err := b.link.send(setPinMode, numbers[0], mode, reportPort+port, 1); err != nil {
		return nil, err
	}
	// Firmware that reports only changes starts from all low, as the cache does.
	if err := b.link.flush(); err != nil {
		return nil, err
	}
	return input{&b.ports[port], 1 << place}, nil
}

type input struct {
	port *atomic.Uint32
	mask uint32
}

func (in input) High() bool { return in.port.Load()&in.mask != 0 }

func (b *board) Output(pin string, high bool) (hw.Output, error) {
	numbers, err := b.claim(modeOutput, "an output", pin)
	if err != nil {
		return nil, err
	}
	out := output{b.link, numbers[0], high}
	if err := b.link.send(setPinMode, out.pin, modeOutput, setPinLevel, out.pin, bit(high)); err != nil {
		return nil, err
	}
	b.outputs = append(b.outputs, out)
	return out, nil
}

type output struct {
	link       *link
	pin        byte
	startsHigh bool
}

func (out output) Set(high bool) error {
	if err := out.link.awaitRoom(); err != nil {
		return err
	}
	return out.link.send(setPinLevel, out.pin, bit(high))
}

func (b *board) Err() error { return b.link.failure() }

// Close fails if the board is lost before it confirms that all is off, but not if it was lost already.
func (b *board) Close() error {
	if b.closed {
		return nil
	}
	b.closed = true
	var err error
	if b.Err() == nil {
		err = b.rest()
	}
	return errors.Join(err, b.link.close())
}

func (b *board) rest() error {
	for _, s := range b.steppers {
		if err := s.Release(); err != nil {
			return err
		}
	}
	for _, out := range b.outputs {
		if err := out.Set(out.startsHigh); err != nil {
			return err
		}
	}
	return b.link.flush()
}
