package gpio

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/turnrun/turnrun/hw"
)

// halfSteps are the coils that carry current, through one cycle.
var halfSteps = [...]levels{0b0001, 0b0011, 0b0010, 0b0110, 0b0100, 0b1100, 0b1000, 0b1001}

const (
	stepLine    levels = 0b01
	forwardLine levels = 0b10

	// A DRV8825 needs a pulse of 1.9 µs, which is the longest among the common drivers.
	pulseWidth = 2 * time.Microsecond
	// Go's timers wake on whole milliseconds, which is too coarse for the end of a wait.
	longestNap = 3 * time.Millisecond
)

type stepper struct {
	alive context.Context
	lines *outputGroup
	nap   func(time.Duration)
	step  func(forward bool) error

	moving atomic.Bool
	cancel context.CancelFunc
	mover  sync.WaitGroup

	// The mover has these to itself.
	phase    int
	lastStep time.Time
}

func (b *board) Stepper(kind hw.StepperKind, pins []string) (hw.Stepper, error) {
	s := &stepper{alive: b.life, nap: b.nap}
	switch {
	case kind == hw.HalfStep && len(pins) == 4:
		s.step = s.halfStep
	case kind == hw.StepDirection && len(pins) == 2:
		s.step = s.pulse
	default:
		return nil, fmt.Errorf("there is no %q motor with %d pins: %q has 4, and %q has 2", kind, len(pins), hw.HalfStep, hw.StepDirection)
	}
	var err error
	if s.lines, err = b.claimOutputs(pins, 0); err != nil {
		return nil, err
	}
	b.steppers = append(b.steppers, s)
	return s, nil
}

func (s *stepper) halfStep(forward bool) error {
	turn := len(halfSteps) - 1
	if forward {
		turn = 1
	}
	s.phase = (s.phase + turn) % len(halfSteps)
	return s.lines.set(halfSteps[s.phase])
}

func (s *stepper) pulse(forward bool) error {
	direction := levelsOf(forward) * forwardLine
	if err := s.lines.set(direction); err != nil {
		return err
	}
	if err := s.lines.set(direction | stepLine); err != nil {
		return err
	}
	s.nap(pulseWidth)
	return s.lines.set(direction)
}

func (s *stepper) Move(steps, rate int) error {
	switch {
	case s.alive.Err() != nil:
		return context.Cause(s.alive)
	case rate < 1:
		return fmt.Errorf("a motor cannot make %d steps at %d a second", steps, rate)
	case s.Moving():
		return errors.New("the motor is still moving")
	}
	s.halt()
	var wanted context.Context
	wanted, s.cancel = context.WithCancel(s.alive)
	s.moving.Store(true)
	s.mover.Go(func() {
		defer s.moving.Store(false)
		s.run(wanted, max(steps, -steps), steps > 0, time.Second/time.Duration(rate))
	})
	return nil
}

// run keeps to a schedule, so that late wake-ups do not add up. But it never catches up with less
// than half an interval between steps, which the motor could not follow.
func (s *stepper) run(wanted context.Context, count int, forward bool, interval time.Duration) {
	due := time.Now().Add(max(0, interval-time.Since(s.lastStep)))
	for range count {
		if s.sleepUntil(wanted, due); wanted.Err() != nil {
			return
		}
		s.lastStep = time.Now()
		if s.step(forward) != nil {
			return // shows in Err
		}
		due = due.Add(interval)
		if earliest := s.lastStep.Add(interval / 2); due.Before(earliest) {
			due = earliest
		}
	}
}

func (s *stepper) sleepUntil(wanted context.Context, due time.Time) {
	if coarse := time.Until(due) - longestNap; coarse > 0 {
		select {
		case <-wanted.Done():
			return
		case <-time.After(coarse):
		}
	}
	s.nap(time.Until(due))
}

func (s *stepper) Moving() bool { return s.moving.Load() }

func (s *stepper) halt() {
	if s.cancel != nil {
		s.cancel()
	}
	s.mover.Wait()
}

func (s *stepper) Release() error {
	s.halt()
	return s.lines.set(0)
}
