package hw

import (
	"bytes"
	"sync/atomic"
	"time"
)

// blank stands for a dark digit. It is also the code that darkens a BCD decoder.
const blank = 15

// displayChip puts digits, each 0 to 9 or blank, on a display's pins.
type displayChip interface {
	// show is called at every poll, and may take many to finish.
	show(digits []byte) error
	darken() error
}

// readout is a display.
type readout struct {
	chip   displayChip
	digits int
	wanted atomic.Pointer[[]byte]
}

func claimReadout(board Board, d Device) (*readout, error) {
	// High is blank to a decoder and idle to a TM1637.
	lines, err := claimLines(board, d.Pins, true)
	if err != nil {
		return nil, err
	}
	r := &readout{chip: decoders(lines), digits: d.Digits}
	if d.Display == TM1637 {
		r.chip = &tm1637{clock: lines[0], data: lines[1]}
	}
	r.set("")
	return r, nil
}

func blanks(count int) []byte { return bytes.Repeat([]byte{blank}, count) }

func (r *readout) set(text string) {
	digits := blanks(r.digits)
	for _, character := range text {
		digit := byte(blank)
		if '0' <= character && character <= '9' {
			digit = byte(character - '0')
		}
		digits = append(digits[1:], digit)
	}
	r.wanted.Store(&digits)
}

func (r *readout) poll(time.Time) error { return r.chip.show(*r.wanted.Load()) }

func (r *readout) rest() error { return r.chip.darken() }

// decoders are the inputs of a BCD decoder for each digit.
type decoders []*line

func (d decoders) show(digits []byte) error {
	for i, line := range d {
		if err := line.set(digits[i/pinsPerDigit]>>(i%pinsPerDigit)&1 == 1); err != nil {
			return err
		}
	}
	return nil
}

func (d decoders) darken() error { return d.show(blanks(len(d) / pinsPerDigit)) }
