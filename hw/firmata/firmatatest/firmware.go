// Package firmatatest stands in for an Arduino Mega that runs ConfigurableFirmata. It speaks the
// wire protocol, and carries out what it is told on any [hw.Board] whose pins are named by number.
//
// It shares no code with the driver, so that one mistake cannot hide in both.
package firmatatest

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/turnrun/turnrun/hw"
)

const (
	pinCount  = 70
	portCount = (pinCount + 7) / 8
	firstPin  = 2 // 0 and 1 carry the serial link
	loopTime  = time.Millisecond

	digitalMessage = 0x90
	reportDigital  = 0xD0
	startSysex     = 0xF0
	setPinMode     = 0xF4
	setPinValue    = 0xF5
	endSysex       = 0xF7
	reportVersion  = 0xF9
	systemReset    = 0xFF

	stepperData        = 0x62
	capabilityQuery    = 0x6B
	capabilityResponse = 0x6C
	stringData         = 0x71
	reportFirmware     = 0x79

	modeInput   = 0x00
	modeOutput  = 0x01
	modeStepper = 0x08
	modePullUp  = 0x0B
)

// ErrHungUp is in the error of a run that ended with its connection.
var ErrHungUp = errors.New("the host hung up")

// Firmware is the program on the board. It claims a pin of Pins when the host first uses it, keeps
// it through restarts, and never closes Pins.
type Firmware struct {
	Pins hw.Board
	// NoSteppers leaves them out, as the firmware's example sketch does until it is edited.
	NoSteppers bool

	inputs  map[[2]byte]hw.Input // by pin and mode
	outputs [pinCount]hw.Output
	motors  map[string]hw.Stepper // by kind and pins
	memory
	replies []byte
}

// memory is what a reset forgets.
type memory struct {
	reading   [pinCount]hw.Input
	reporting [portCount]bool
	reported  [portCount]byte
	steppers  [10]*stepper
}

// Run boots and serves the host until the connection ends, Pins fails, or the host sends what the
// real firmware would mishandle. It stops reading conn only once that is closed.
func (f *Firmware) Run(conn io.ReadWriter) error {
	if f.inputs == nil {
		f.inputs, f.motors = map[[2]byte]hw.Input{}, map[string]hw.Stepper{}
	}
	f.replies = nil
	f.sendVersion()
	f.sendName()
	f.sendSysex(stringData, wide("Booting device. Stand by...")...)
	err := f.reset()

	messages, ended := make(chan []byte, 64), make(chan struct{})
	defer close(ended)
	go readMessages(bufio.NewReader(conn), messages, ended)
	loop := time.NewTicker(loopTime)
	defer loop.Stop()
	for err == nil {
		if len(f.replies) > 0 {
			if _, err := conn.Write(f.replies); err != nil {
				return fmt.Errorf("%w: %w", ErrHungUp, err)
			}
			f.replies = nil
		}
		select {
		case message, open := <-messages:
			if !open {
				return ErrHungUp
			}
			if err = f.obey(message); err != nil {
				err = fmt.Errorf("message % X: %w", message, err)
			}
		case <-loop.C:
			f.reportChanges()
			err = f.Pins.Err()
		}
	}
	return err
}

func readMessages(from io.ByteReader, messages chan<- []byte, ended <-chan struct{}) {
	defer close(messages)
	var message []byte
	for {
		b, err := from.ReadByte()
		if err != nil {
			return
		}
		if b == systemReset {
			message = nil
		}
		if message = append(message, b); isWhole(message) {
			select {
			case messages <- message:
			case <-ended:
			}
			message = nil
		}
	}
}

func isWhole(message []byte) bool {
	switch command := message[0]; {
	case command == startSysex:
		return message[len(message)-1] == endSysex
	case command == setPinMode, command == setPinValue:
		return len(message) == 3
	case command&0xF0 == reportDigital:
		return len(message) == 2
	}
	return true
}

func (f *Firmware) obey(m []byte) error {
	switch command := m[0]; {
	case command == endSysex: // a stray one is harmless
	case command == systemReset:
		return f.reset()
	case command == reportVersion:
		f.sendVersion()
	case command == setPinMode && isPin(m[1]):
		return f.setMode(m[1], m[2])
	case command == setPinValue && isPin(m[1]) && f.outputs[m[1]] != nil:
		return f.outputs[m[1]].Set(m[2] != 0)
	case command&0xF0 == reportDigital && command&0x0F < portCount:
		f.reporting[command&0x0F] = m[1] != 0
		f.reportPort(command&0x0F, true)
	case command == startSysex && m[1] == reportFirmware:
		f.sendName()
	case command == startSysex && m[1] == capabilityQuery:
		f.sendCapabilities()
	case command == startSysex && m[1] == stepperData && !f.NoSteppers:
		return f.obeyStepper(m[2 : len(m)-1])
	default:
		return errors.ErrUnsupported
	}
	return nil
}

func isPin(pin byte) bool { return firstPin <= pin && pin < pinCount }

func pinName(pin byte) string { return strconv.Itoa(int(pin)) }

// reset leaves every pin low.
func (f *Firmware) reset() (err error) {
	f.memory = memory{}
	for _, motor := range f.motors {
		err = errors.Join(err, motor.Release())
	}
	for _, output := range f.outputs {
		if output != nil {
			err = errors.Join(err, output.Set(false))
		}
	}
	return err
}

func (f *Firmware) setMode(pin, mode byte) error {
	f.reading[pin] = nil
	pull, isInput := map[byte]hw.Pull{modeInput: hw.PullNone, modePullUp: hw.PullUp}[mode]
	switch {
	case isInput:
		key := [2]byte{pin, mode}
		if f.inputs[key] == nil {
			input, err := f.Pins.Input(pinName(pin), pull)
			if err != nil {
				return err
			}
			f.inputs[key] = input
		}
		f.reading[pin] = f.inputs[key]
	case mode != modeOutput:
		return errors.ErrUnsupported
	case f.outputs[pin] != nil:
		return f.outputs[pin].Set(false)
	default:
		output, err := f.Pins.Output(pinName(pin), false)
		if err != nil {
			return err
		}
		f.outputs[pin] = output
	}
	return nil
}

// reportChanges reads the pins before it looks for finished moves, as the real loop does.
func (f *Firmware) reportChanges() {
	for port := range byte(portCount) {
		f.reportPort(port, false)
	}
	f.reportFinishedMoves()
}

func (f *Firmware) reportPort(port byte, evenIfSame bool) {
	if !f.reporting[port] {
		return
	}
	var levels byte
	for place, input := range f.reading[8*port : min(8*port+8, pinCount)] {
		if input != nil && input.High() {
			levels |= 1 << place
		}
	}
	if evenIfSame || levels != f.reported[port] {
		f.reported[port] = levels
		f.replies = append(f.replies, digitalMessage|port, levels&0x7F, levels>>7)
	}
}

func (f *Firmware) sendVersion() { f.replies = append(f.replies, reportVersion, 2, 8) }

func (f *Firmware) sendName() {
	f.sendSysex(reportFirmware, append([]byte{3, 4}, wide("ConfigurableFirmata")...)...)
}

func (f *Firmware) sendCapabilities() {
	var list []byte
	for pin := range byte(pinCount) {
		if isPin(pin) {
			list = append(list, modeInput, 1, modePullUp, 1, modeOutput, 1)
			if !f.NoSteppers {
				list = append(list, modeStepper, 21)
			}
		}
		list = append(list, 0x7F)
	}
	f.sendSysex(capabilityResponse, list...)
}

func (f *Firmware) sendSysex(kind byte, data ...byte) {
	f.replies = append(append(append(f.replies, startSysex, kind), data...), endSysex)
}

// wide spends two bytes on each character.
func wide(text string) (data []byte) {
	for _, b := range []byte(text) {
		data = append(data, b&0x7F, b>>7)
	}
	return data
}
