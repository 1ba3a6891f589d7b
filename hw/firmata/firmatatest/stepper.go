package firmatatest

import (
	"errors"
	"fmt"
	"math"

	"github.com/turnrun/turnrun/hw"
)

const (
	stepperConfig   = 0x00
	stepperStep     = 0x02
	stepperEnable   = 0x04
	stepperStop     = 0x05
	stepperSetSpeed = 0x09
	stepperComplete = 0x0A

	driverInterface       = 0b001_000_0
	halfFourWireInterface = 0b100_001_0
)

type stepper struct {
	motor   hw.Stepper
	rate    int
	target  int
	running bool
}

func (f *Firmware) obeyStepper(m []byte) error {
	if len(m) < 2 || int(m[1]) >= len(f.steppers) {
		return errors.ErrUnsupported
	}
	command, device, data := m[0], m[1], m[2:]
	switch s := f.steppers[device]; {
	case command == stepperConfig && len(data) > 1:
		return f.configure(device, data[0], data[1:len(data)-1], data[len(data)-1])
	case s == nil:
		return errors.New("the stepper is not configured")
	case command == stepperSetSpeed && len(data) == 4:
		s.rate = int(math.Round(decodeFloat(data)))
	case command == stepperStep && len(data) == 5:
		steps := decodeInteger(data)
		s.target, s.running = s.target+steps, true
		return s.motor.Move(steps, s.rate)
	case command == stepperEnable && len(data) == 1 && data[0] == 0:
		if s.running {
			return errors.New("the next step would put the current back on: stop first")
		}
		return s.motor.Release()
	case command == stepperStop:
		f.complete(device) // whether or not it was running
		return s.motor.Release()
	default:
		return errors.ErrUnsupported
	}
	return nil
}

// configure insists on the byte of inverted pins. The protocol lets a host leave it out, but the
// real firmware then reads what an earlier message left in its place.
func (f *Firmware) configure(device, wiring byte, pins []byte, inverted byte) error {
	var kind hw.StepperKind
	switch {
	case inverted != 0:
		return errors.ErrUnsupported
	case wiring == driverInterface && len(pins) == 2:
		kind = hw.StepDirection
	case wiring == halfFourWireInterface && len(pins) == 4:
		kind, pins = hw.HalfStep, []byte{pins[0], pins[2], pins[1], pins[3]} // the order in which it turns
	default:
		return errors.ErrUnsupported
	}
	var names []string
	for _, pin := range pins {
		names = append(names, pinName(pin))
	}
	key := fmt.Sprint(kind, names)
	if f.motors[key] == nil {
		motor, err := f.Pins.Stepper(kind, names)
		if err != nil {
			return err
		}
		f.motors[key] = motor
	}
	f.steppers[device] = &stepper{motor: f.motors[key], rate: 1}
	return nil
}

func (f *Firmware) reportFinishedMoves() {
	for device, s := range f.steppers {
		if s != nil && s.running && !s.motor.Moving() {
			f.complete(byte(device))
		}
	}
}

// complete reports the target even after a stop, since an hw.Stepper does not tell how far it got.
func (f *Firmware) complete(device byte) {
	s := f.steppers[device]
	s.running = false
	size, data := max(s.target, -s.target), []byte{stepperComplete, device}
	for shift := 0; shift <= 28; shift += 7 {
		data = append(data, byte(size>>shift)&0x7F)
	}
	if s.target < 0 {
		data[len(data)-1] |= 0x08
	}
	f.sendSysex(stepperData, data...)
}

// decodeInteger reads a size and a sign, not a two's complement.
func decodeInteger(d []byte) int {
	size := int(d[0]) | int(d[1])<<7 | int(d[2])<<14 | int(d[3])<<21
	if d[4]&0x08 != 0 {
		return -size
	}
	return size
}

// decodeFloat ignores the sign, as the firmware does for a speed.
func decodeFloat(d []byte) float64 {
	significand := int(d[0]) | int(d[1])<<7 | int(d[2])<<14 | int(d[3]&0x03)<<21
	return float64(significand) * math.Pow10(int(d[3]>>2&0x0F)-11)
}
