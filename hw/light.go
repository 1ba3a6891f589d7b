package hw

import (
	"sync/atomic"
	"time"
)

// Light is what an LED does.
type Light string

// The lights. Slow blinks once a second, and Fast four times.
const (
	Off  Light = "off"
	On   Light = "on"
	Slow Light = "slow"
	Fast Light = "fast"
)

func (l Light) litAfter(elapsed time.Duration) bool {
	switch l {
	case Slow:
		return elapsed/(time.Second/2)%2 == 0
	case Fast:
		return elapsed/(time.Second/8)%2 == 0
	}
	return l == On
}

// line is an output pin that is written only when its level changes.
type line struct {
	pin  Output
	high bool
}

func claimLines(board Board, pins []string, high bool) ([]*line, error) {
	var lines []*line
	for _, pin := range pins {
		output, err := board.Output(pin, high)
		if err != nil {
			return nil, onPins(err, pin)
		}
		lines = append(lines, &line{output, high})
	}
	return lines, nil
}

func (l *line) set(high bool) error {
	if high == l.high {
		return nil
	}
	l.high = high
	return lost(l.pin.Set(high))
}

// lamp is an LED.
type lamp struct {
	line   *line
	invert bool
	wanted atomic.Value // a Light

	shown Light
	since time.Time
}

func claimLamp(board Board, d Device) (*lamp, error) {
	lines, err := claimLines(board, d.Pins, d.Invert)
	if err != nil {
		return nil, err
	}
	return &lamp{line: lines[0], invert: d.Invert}, nil
}

func (l *lamp) poll(now time.Time) error {
	if wanted, _ := l.wanted.Load().(Light); wanted != l.shown {
		l.shown, l.since = wanted, now
	}
	return l.line.set(l.shown.litAfter(now.Sub(l.since)) != l.invert)
}

func (l *lamp) rest() error { return l.line.set(l.invert) }
