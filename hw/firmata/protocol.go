package firmata

// Commands have their top bit set, and data bytes do not.
const (
	dataMask = 0x7F

	portLevels    = 0x90 // plus the port
	reportPort    = 0xD0 // plus the port
	startSysex    = 0xF0
	setPinMode    = 0xF4
	setPinLevel   = 0xF5
	endSysex      = 0xF7
	reportVersion = 0xF9
	systemReset   = 0xFF
)

// The first byte of a system-exclusive message.
const (
	sysexStepper         = 0x62
	sysexCapabilityQuery = 0x6B
	sysexCapabilities    = 0x6C
	sysexFirmware        = 0x79
)

// Pin modes.
const (
	modeInput   = 0x00
	modeOutput  = 0x01
	modeStepper = 0x08
	modePullUp  = 0x0B
)

// maxSysex leaves room for the longest message, the capabilities of 128 pins with 16 modes each.
const maxSysex = maxPins * (2*16 + 1)

// A message comes from the board. The kind of a system-exclusive one is its first byte, which
// cannot be mistaken for a command.
type message struct {
	kind byte
	data []byte
}

func (m message) isPortLevels() bool { return m.kind&0xF0 == portLevels }

// parser picks out the messages that the driver uses. Any command abandons an unfinished message,
// so it recovers from garbage at once.
type parser struct{ unfinished message }

func (p *parser) feed(b byte) (m message, complete bool) {
	m, p.unfinished = p.unfinished, message{}
	switch {
	case b == endSysex && m.kind == startSysex && len(m.data) > 0:
		return message{m.data[0], m.data[1:]}, true
	case b > dataMask:
		p.unfinished.kind = b
	case m.kind == startSysex && len(m.data) < maxSysex:
		p.unfinished = message{m.kind, append(m.data, b)}
	case m.kind == reportVersion || m.isPortLevels():
		if m.data = append(m.data, b); len(m.data) == 2 {
			return m, true
		}
		p.unfinished = m
	}
	return message{}, false
}

func sysex(kind byte, data ...byte) []byte {
	return append(append([]byte{startSysex, kind}, data...), endSysex)
}

// septets splits a value into count data bytes, the lowest first.
func septets(value uint64, count int) []byte {
	data := make([]byte, count)
	for i := range data {
		data[i] = byte(value>>(7*i)) & dataMask
	}
	return data
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
