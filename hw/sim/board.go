package sim

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/turnrun/turnrun/hw"
)

var (
	errUnplugged = errors.New("the simulated cabinet is unplugged")
	errClosed    = errors.New("the simulated board is closed")
)

// board is one connection to a cabinet, whose lock guards it.
type board struct {
	cabinet *Cabinet
	err     error
	claimed map[string]bool
	onClose []func()
}

// Connect returns the cabinet's pins. There is one connection at a time, as with a real board.
func (c *Cabinet) Connect() (hw.Board, error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.unplugged {
		return nil, fmt.Errorf("%w: %w", hw.ErrAbsent, errUnplugged)
	}
	if c.board != nil {
		return nil, errors.New("the simulated cabinet is in use")
	}
	c.board = &board{cabinet: c, claimed: map[string]bool{}}
	return c.board, nil
}

// use acts under the cabinet's lock, unless the connection has ended.
func (b *board) use(act func() error) error {
	b.cabinet.lock.Lock()
	defer b.cabinet.lock.Unlock()
	if b.err != nil {
		return b.err
	}
	return act()
}

func (b *board) claim(pins ...string) error {
	for _, pin := range pins {
		if b.claimed[pin] {
			return fmt.Errorf("pin %s is claimed already", pin)
		}
		b.claimed[pin] = true
	}
	return nil
}

func (b *board) Input(pin string, pull hw.Pull) (hw.Input, error) {
	in := &input{board: b, pull: pull}
	return in, b.use(func() error {
		var ok bool
		if in.contact, ok = b.cabinet.contacts[pin]; !ok {
			return errors.New("no contact is wired to it")
		}
		in.high = in.contact.level(pull)
		return b.claim(pin)
	})
}

func (b *board) Output(pin string, high bool) (hw.Output, error) {
	wire := b.cabinet.wires[pin]
	return output{b, wire}, b.use(func() error {
		if wire == nil {
			return errors.New("no LED or display is wired to it")
		}
		if err := b.claim(pin); err != nil {
			return err
		}
		wire.drive(high)
		b.onClose = append(b.onClose, func() { wire.drive(high) })
		return nil
	})
}

func (b *board) Stepper(kind hw.StepperKind, pins []string) (hw.Stepper, error) {
	for _, disc := range b.cabinet.discs {
		if disc.device.Stepper == kind && slices.Equal(disc.device.Pins, pins) {
			return stepper{b, disc}, b.use(func() error {
				if err := b.claim(pins...); err != nil {
					return err
				}
				disc.release()
				b.onClose = append(b.onClose, disc.release)
				return nil
			})
		}
	}
	return nil, fmt.Errorf("no %s motor is wired to them", kind)
}

func (b *board) Err() error { return b.use(func() error { return nil }) }

func (b *board) Close() error {
	b.cabinet.lock.Lock()
	defer b.cabinet.lock.Unlock()
	if b.err == nil {
		for _, undo := range b.onClose {
			undo()
		}
		b.err, b.cabinet.board = errClosed, nil
	}
	return nil
}

type input struct {
	board   *board
	contact contact
	pull    hw.Pull
	high    bool // outlasts the connection
}

func (i *input) High() bool {
	i.board.cabinet.lock.Lock()
	defer i.board.cabinet.lock.Unlock()
	if i.board.err == nil {
		i.high = i.contact.level(i.pull)
	}
	return i.high
}

type output struct {
	board *board
	wire  *wire
}

func (o output) Set(high bool) error {
	return o.board.use(func() error {
		o.wire.drive(high)
		return nil
	})
}

type stepper struct {
	board *board
	disc  *disc
}

func (s stepper) Move(steps, rate int) error {
	return s.board.use(func() error {
		if s.disc.moving() {
			return errors.New("the motor is still moving")
		}
		if rate < 1 {
			return fmt.Errorf("a motor cannot make %d steps a second", rate)
		}
		s.disc.start(steps, time.Second/time.Duration(rate))
		return nil
	})
}

func (s stepper) Moving() bool { return s.board.cabinet.Moving(s.disc.device.Name) }

func (s stepper) Release() error {
	return s.board.use(func() error {
		s.disc.release()
		return nil
	})
}
