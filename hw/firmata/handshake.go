package firmata

import (
	"bytes"
	"fmt"
	"time"
)

const (
	// Opening the port restarts most boards. A Mega's boot loader stays for as long as bytes keep
	// coming, so nothing is sent until it has left.
	bootLoaderTime = 2 * time.Second
	askEvery       = 500 * time.Millisecond
	describeTime   = 2 * time.Second
	handshakeTime  = 8 * time.Second
)

// oldestProtocol introduced pull-ups and writes to single pins.
var oldestProtocol = []byte{2, 5}

// firmware is what a board says of itself.
type firmware struct {
	name     string   // with its version
	protocol []byte   // major and minor
	modes    [][]byte // of each pin
}

// handshake waits for the firmware to start, resets it and learns what it can do. The capabilities
// are asked for last, so no answer is outstanding once they have come.
func (l *link) handshake(baud int) (firmware, error) {
	var found firmware
	describing := false
	ask := time.NewTimer(bootLoaderTime)
	deadline := time.After(handshakeTime)
	for {
		select {
		case <-l.lost:
			return found, l.failure()
		case <-deadline:
			return found, noAnswer(found, l.heard.Load(), baud)
		case <-ask.C:
			describing = false
			l.write([]byte{endSysex}) // in case an earlier program stopped in mid-message
			l.write(sysex(sysexFirmware))
			ask.Reset(askEvery)
		case m := <-l.incoming:
			switch {
			case m.kind == reportVersion:
				found.protocol = m.data
			case m.kind == sysexFirmware && len(m.data) >= 2 && !describing:
				found.name, describing = firmwareName(m.data), true
				l.write(append([]byte{systemReset, reportVersion}, sysex(sysexCapabilityQuery)...))
				ask.Reset(describeTime)
			case m.kind == sysexCapabilities && describing:
				if bytes.Compare(found.protocol, oldestProtocol) < 0 {
					return found, fmt.Errorf("%s is too old: upload ConfigurableFirmata 3", found.name)
				}
				found.modes = pinModes(m.data)
				return found, nil
			}
		}
	}
}

func noAnswer(found firmware, heard bool, baud int) error {
	const rates = "ConfigurableFirmata 3 uses 115200 baud, StandardFirmata 57600"
	switch {
	case found.name != "":
		return fmt.Errorf("%s does not list its pins: upload ConfigurableFirmata 3", found.name)
	case heard:
		return fmt.Errorf("what the board sends at %d baud is not Firmata: the baud rate is wrong (%s), or it runs another sketch", baud, rates)
	}
	return fmt.Errorf("no answer at %d baud in %v: upload ConfigurableFirmata, and check the port and the baud rate (%s)", baud, handshakeTime, rates)
}

// firmwareName reads a version and a name of two bytes a character, keeping what is safe to print.
func firmwareName(data []byte) string {
	const longest = 40
	var name []byte
	for i := 2; i < len(data) && len(name) < longest; i += 2 {
		if ' ' <= data[i] && data[i] <= '~' {
			name = append(name, data[i])
		}
	}
	return fmt.Sprintf("%s %d.%d", name, data[0], data[1])
}

// pinModes reads pairs of mode and resolution, with a mark after each pin.
func pinModes(data []byte) [][]byte {
	const endOfPin = 0x7F
	var pins [][]byte
	var modes []byte
	for i := 0; i < len(data); i++ {
		if data[i] == endOfPin {
			pins, modes = append(pins, modes), nil
			continue
		}
		modes = append(modes, data[i])
		i++
	}
	return pins
}
