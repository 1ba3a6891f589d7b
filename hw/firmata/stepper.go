package firmata

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/turnrun/turnrun/hw"
)

// AccelStepperFirmata's commands.
const (
	stepperConfigure = 0x00
	stepperMove      = 0x02
	stepperEnable    = 0x04
	stepperStop      = 0x05
	stepperSpeed     = 0x09
	stepperDone      = 0x0A
)

const (
	maxSteppers = 10
	maxSteps    = 1<<21 - 1 // the resolution that the firmware declares
	maxRate     = 1 << 22   // within the significand of its numbers

	stepDirectionWiring = 1 << 4
	halfStepWiring      = 4<<4 | 1<<1

	// A move is overdue when it is this much later than even a busy board would be.
	graceEachStep = 5 * time.Millisecond
	graceEachMove = 2 * time.Second
)

// motion is what a stepper shares with the goroutine that handles the board's reports.
type motion struct {
	mu       sync.Mutex
	underWay bool
	// A stop is reported as the end of a move, perhaps after the move's own end. Reports that come
	// before this position of the link is confirmed say nothing of a later move.
	stoppedAt int64
}

func (b *board) handleStepper(data []byte) {
	if len(data) < 2 || data[0] != stepperDone || data[1] >= maxSteppers {
		return
	}
	m := &b.motion[data[1]]
	m.mu.Lock()
	defer m.mu.Unlock()
	if b.link.isConfirmed(m.stoppedAt) {
		m.underWay = false
	}
}

type stepper struct {
	*motion
	link         *link
	device       byte
	rate         int
	due, overdue time.Time
}

func (b *board) Stepper(kind hw.StepperKind, pins []string) (hw.Stepper, error) {
	var wiring byte
	switch {
	case kind == hw.HalfStep && len(pins) == 4:
		// AccelStepper takes the two ends of one winding first, and so turns through 1, 3, 2, 4.
		wiring, pins = halfStepWiring, []string{pins[0], pins[2], pins[1], pins[3]}
	case kind == hw.StepDirection && len(pins) == 2:
		wiring = stepDirectionWiring
	default:
		return nil, fmt.Errorf("there is no %q motor with %d pins: %q has 4, and %q has 2", kind, len(pins), hw.HalfStep, hw.StepDirection)
	}
	if !slices.Contains(slices.Concat(b.firmware.modes...), modeStepper) {
		return nil, fmt.Errorf("the board's %s has no steppers: upload ConfigurableFirmata with ENABLE_ACCELSTEPPER defined", b.firmware.name)
	}
	device := len(b.steppers)
	if device == maxSteppers {
		return nil, fmt.Errorf("a Firmata board drives at most %d motors", maxSteppers)
	}
	numbers, err := b.claim(modeStepper, "a motor's", pins...)
	if err != nil {
		return nil, err
	}
	s := &stepper{motion: &b.motion[device], link: b.link, device: byte(device)}
	// The last byte inverts no pins. It is optional, but without it the firmware reads a stale one.
	if err := s.send(stepperConfigure, slices.Concat([]byte{wiring}, numbers, []byte{0})...); err != nil {
		return nil, err
	}
	b.steppers = append(b.steppers, s)
	return s, s.send(stepperEnable, 0)
}

func (s *stepper) send(command byte, data ...byte) error {
	return s.link.send(sysex(sysexStepper, append([]byte{command, s.device}, data...)...)...)
}

func (s *stepper) Move(steps, rate int) error {
	switch {
	case rate < 1 || rate > maxRate || steps < -maxSteps || steps > maxSteps:
		return fmt.Errorf("a motor cannot make %d steps at %d a second", steps, rate)
	case s.Moving():
		return errors.New("the motor is still moving")
	case steps == 0:
		return s.link.failure()
	}
	if rate != s.rate {
		const timesOne = 11 << 23 // a decimal exponent, biased by 11
		if err := s.send(stepperSpeed, septets(uint64(hastened(rate))|timesOne, 4)...); err != nil {
			return err
		}
		s.rate = rate
	}
	count := max(steps, -steps)
	s.due = time.Now().Add(time.Duration(count) * time.Second / time.Duration(rate))
	s.overdue = s.due.Add(time.Duration(count)*graceEachStep + graceEachMove)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.underWay = true
	return s.send(stepperMove, septets(uint64(count)|uint64(bit(steps < 0))<<31, 5)...)
}

// hastened makes up for the firmware, which times each step from when its loop got round to the
// last, and so loses about 80 µs a step on a Mega. A quicker board runs at most 5% fast.
func hastened(rate int) int {
	interval := time.Second / time.Duration(rate)
	return int(time.Second / (interval - min(80*time.Microsecond, interval/21)))
}

// Moving lasts at least as long as the rate demands. The firmware makes each move's first step at
// once, so a run of very short moves would otherwise be too fast.
func (s *stepper) Moving() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	if s.underWay && now.After(s.overdue) {
		s.link.lose(errors.New("the board never finished a motor's move: check its cable and its power"))
	}
	return s.link.failure() == nil && (s.underWay || now.Before(s.due))
}

func (s *stepper) Release() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.underWay {
		if err := s.send(stepperStop); err != nil {
			return err
		}
		s.stoppedAt = s.link.probe()
	}
	s.underWay, s.due = false, time.Time{}
	return s.send(stepperEnable, 0)
}
