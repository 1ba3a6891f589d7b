package hw

import (
	"bytes"
	"time"
)

// The TM1637's commands.
const (
	tmFixedAddress = 0x44
	tmFirstDigit   = 0xC0
	tmDisplayOff   = 0x80
	tmDisplayOn    = 0x8B // at the fourth of its eight levels of brightness
)

// segments has a bit for each of the segments a to g of a digit.
var segments = [blank + 1]byte{0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F}

// tm1637 clocks out its messages at one edge for each poll. The chip has no lowest speed, and so
// a display never holds up the other devices, even over a serial line.
type tm1637 struct {
	clock, data *line
	edges       []edge // yet to be sent
	shown       []byte // once they are; nil while the chip's memory is unknown
}

type edge struct {
	line *line
	high bool
}

func (t *tm1637) show(digits []byte) error {
	if len(t.edges) == 0 && !bytes.Equal(digits, t.shown) {
		t.queue(tmFixedAddress)
		for i, digit := range digits {
			if t.shown == nil || t.shown[i] != digit {
				t.queue(tmFirstDigit+byte(i), segments[digit])
			}
		}
		t.queue(tmDisplayOn)
		t.shown = digits
	}
	return t.sendEdge()
}

// darken has to wait, as the chip goes on showing its digits whatever the pins are left at.
func (t *tm1637) darken() error {
	t.queue(tmDisplayOff)
	for len(t.edges) > 0 {
		time.Sleep(pollInterval)
		if err := t.sendEdge(); err != nil {
			return err
		}
	}
	return nil
}

// queue adds one message: a start, each byte from its lowest bit, and a stop.
func (t *tm1637) queue(message ...byte) {
	t.edges = append(t.edges, edge{t.data, false})
	for _, b := range message {
		// The ninth bit is the chip's, which answers by pulling the data low: hold it low too.
		for bit := range 9 {
			t.queueBit(b>>bit&1 == 1)
		}
	}
	t.queueBit(false)
	t.edges = append(t.edges, edge{t.data, true})
}

func (t *tm1637) queueBit(high bool) {
	t.edges = append(t.edges, edge{t.clock, false}, edge{t.data, high}, edge{t.clock, true})
}

// sendEdge sends the next edge that changes a level.
func (t *tm1637) sendEdge() error {
	for len(t.edges) > 0 {
		next := t.edges[0]
		t.edges = t.edges[1:]
		if next.line.high != next.high {
			return next.line.set(next.high)
		}
	}
	return nil
}
