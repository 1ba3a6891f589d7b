// Package gpio drives the GPIO lines of a Linux computer, such as a Raspberry Pi, and of the
// expanders that its kernel drives. Motors are timed by this program.
package gpio

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/turnrun/turnrun/hw"
)

var errClosed = errors.New("the GPIO board is closed")

// Open gives the lines of all the computer's GPIO chips as one board. It fails on systems other than Linux.
func Open() (hw.Board, error) {
	chips, err := systemChips()
	if len(chips) == 0 {
		return nil, err
	}
	return newBoard(chips, err, systemNap), nil
}

type board struct {
	banks    []*bank
	unopened error // why a chip is missing from banks, which matters only if a pin is not found
	claimed  []line
	groups   []*outputGroup
	steppers []*stepper
	nap      func(time.Duration) // a short, exact sleep

	life     *life
	watchers sync.WaitGroup
}

// life is done once the board is lost or closed.
type life struct {
	context.Context
	cancel context.CancelCauseFunc
}

// end keeps and returns the first cause that it was given.
func (l *life) end(cause error) error {
	l.cancel(cause)
	return context.Cause(l)
}

func newBoard(chips []chip, unopened error, nap func(time.Duration)) *board {
	alive, cancel := context.WithCancelCause(context.Background())
	b := &board{unopened: unopened, nap: nap, life: &life{alive, cancel}}
	for _, c := range chips {
		b.banks = append(b.banks, &bank{description: c.describe(), chip: c, life: b.life, wake: make(chan struct{}, 1)})
	}
	return b
}

// findAll finds different lines that are free.
func (b *board) findAll(pins ...string) ([]line, error) {
	if err := b.Err(); err != nil {
		return nil, err
	}
	var lines []line
	for _, pin := range pins {
		l, err := b.find(pin)
		if err != nil {
			return nil, err
		}
		if slices.Contains(b.claimed, l) || slices.Contains(lines, l) {
			return nil, fmt.Errorf("pin %s is already in use, as %s", pin, l)
		}
		lines = append(lines, l)
	}
	return lines, nil
}

// keep records claimed lines. Only chips with one are watched, so that losing another does no harm.
func (b *board) keep(lines []line) {
	for _, l := range lines {
		if !slices.ContainsFunc(b.claimed, func(other line) bool { return other.bank == l.bank }) {
			b.watchers.Go(l.bank.watch)
		}
		b.claimed = append(b.claimed, l)
	}
}

func (b *board) Input(pin string, pull hw.Pull) (hw.Input, error) {
	if pull != hw.PullUp && pull != hw.PullDown && pull != hw.PullNone {
		return nil, fmt.Errorf("pin %s: there is no pull %q", pin, pull)
	}
	lines, err := b.findAll(pin)
	if err != nil {
		return nil, err
	}
	in, err := lines[0].bank.addInput(lines[0].offset, pull)
	if err != nil {
		return nil, fmt.Errorf("pin %s: %w", pin, err)
	}
	b.keep(lines)
	return in, nil
}

func (b *board) Output(pin string, high bool) (hw.Output, error) {
	group, err := b.claimOutputs([]string{pin}, levelsOf(high))
	if err != nil {
		return nil, err
	}
	return output{group}, nil
}

func (b *board) claimOutputs(pins []string, start levels) (*outputGroup, error) {
	lines, err := b.findAll(pins...)
	if err != nil {
		return nil, err
	}
	group, err := newOutputGroup(lines, start)
	if err != nil {
		return nil, fmt.Errorf("pin %s: %w", strings.Join(pins, ", "), err)
	}
	b.groups = append(b.groups, group)
	b.keep(lines)
	return group, nil
}

func (b *board) Err() error { return context.Cause(b.life) }

// Close rests what it can even after a loss, but then reports no more failures.
func (b *board) Close() error {
	wasSound := b.life.Err() == nil
	b.life.cancel(errClosed)
	for _, s := range b.steppers {
		s.halt()
	}
	b.watchers.Wait()
	var failures []error
	for _, group := range b.groups {
		failures = append(failures, group.write(group.start))
		group.close()
	}
	for _, k := range b.banks {
		k.dropRequest()
		failures = append(failures, k.chip.Close())
	}
	b.steppers, b.groups, b.banks = nil, nil, nil
	if !wasSound {
		failures = nil
	}
	return errors.Join(failures...)
}
