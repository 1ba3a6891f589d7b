package sim

import (
	"slices"
	"strings"
)

// wire is what an output pin drives.
type wire struct {
	driven, high bool
	onEdge       func() // may be nil
}

func (w *wire) drive(high bool) {
	isEdge := w.driven && w.high != high
	w.driven, w.high = true, high
	if isEdge && w.onEdge != nil {
		w.onEdge()
	}
}

type lamp struct {
	wire       *wire
	litWhenLow bool
}

func (l lamp) lit() bool { return l.wire.driven && l.wire.high != l.litWhenLow }

type display interface {
	text() string
	losePower()
}

// decoders is a CD4511 for each four wires. Codes above 9 are blank.
type decoders []*wire

func (d decoders) text() string {
	var text []byte
	for inputs := range slices.Chunk(d, 4) {
		code := 0
		for bit, wire := range inputs {
			if wire.high || !wire.driven {
				code |= 1 << bit
			}
		}
		text = append(text, "0123456789      "[code])
	}
	return strings.TrimLeft(string(text), " ")
}

func (decoders) losePower() {}

// shapes gives the character that each set of lit segments makes.
var shapes = map[string]byte{
	"": ' ', "abcdef": '0', "bc": '1', "abdeg": '2', "abcdg": '3', "bcfg": '4',
	"acdfg": '5', "acdefg": '6', "abc": '7', "abcdefg": '8', "abcdfg": '9',
}

// tm1637 follows the chip's two wires edge by edge.
type tm1637 struct {
	clock, data *wire
	digits      int

	listening bool
	bits      int // of the message so far, nine to a byte
	incoming  byte
	address   int // -1 unless the message has set one

	memory           [6]byte
	on, fixedAddress bool
}

func newTM1637(clock, data *wire, digits int) *tm1637 {
	t := &tm1637{clock: clock, data: data, digits: digits}
	clock.onEdge, data.onEdge = t.clockEdge, t.dataEdge
	t.losePower()
	return t
}

// losePower leaves rubbish in the memory, which a driver has to overwrite.
func (t *tm1637) losePower() {
	*t = tm1637{clock: t.clock, data: t.data, digits: t.digits, memory: [6]byte{1, 2, 4, 8, 16, 32}}
}

// dataEdge starts or ends a message if the clock is high.
func (t *tm1637) dataEdge() {
	if t.clock.high {
		t.listening, t.bits, t.incoming, t.address = !t.data.high, 0, 0, -1
	}
}

func (t *tm1637) clockEdge() {
	if !t.clock.high || !t.listening {
		return
	}
	if bit := t.bits % 9; bit == 8 {
		t.receive(t.incoming, t.bits == bit)
		t.incoming = 0
	} else if t.data.high {
		t.incoming |= 1 << bit
	}
	t.bits++
}

func (t *tm1637) receive(b byte, isCommand bool) {
	switch {
	case isCommand && b>>6 == 1:
		t.fixedAddress = b&4 != 0
	case isCommand && b>>6 == 2:
		t.on = b&8 != 0
	case isCommand && b>>6 == 3:
		t.address = int(b & 7)
	case t.address >= 0 && t.address < len(t.memory):
		t.memory[t.address] = b
		if !t.fixedAddress {
			t.address++
		}
	}
}

// text has a question mark for segments that make no digit.
func (t *tm1637) text() string {
	if !t.on {
		return ""
	}
	var text []byte
	for _, bits := range t.memory[:min(t.digits, len(t.memory))] {
		lit := ""
		for i, segment := range "abcdefg." {
			if bits>>i&1 == 1 {
				lit += string(segment)
			}
		}
		character, ok := shapes[lit]
		if !ok {
			character = '?'
		}
		text = append(text, character)
	}
	return strings.TrimLeft(string(text), " ")
}
