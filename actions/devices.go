package actions

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// Limits on a cabinet.
const (
	maxDevices = 1000
	maxDigits  = 16
	maxNotches = 100_000
	maxTimeout = 24 * time.Hour
)

var (
	deviceKinds = []string{string(hw.Button), string(hw.Switch), string(hw.Joystick), string(hw.LED), string(hw.Display), string(hw.Motor)}
	lights      = []string{string(hw.Off), string(hw.On), string(hw.Slow), string(hw.Fast)}
)

func (m *machine) declareDevice(l *lua.LState) int {
	cabinet := &m.described.Cabinet
	device := interpreter.Device{Name: m.entry("device", l).Name, Kind: m.choice("a device's kind", l.Get(2), deviceKinds)}
	m.claim("device", device.Name, device.Name)
	if len(cabinet.Devices) == maxDevices {
		m.fail("a game has at most %d devices", maxDevices)
	}
	switch hw.Kind(device.Kind) {
	case hw.Display:
		device.Digits = m.NeedWhole("a display's digits", m.Settings("a display", l.Get(3), "digits").RawGetString("digits"), 1, maxDigits)
	case hw.Motor:
		device.Notches = m.NeedWhole("a motor's notches", m.Settings("a motor", l.Get(3), "notches").RawGetString("notches"), 1, maxNotches)
	}
	cabinet.Devices = append(cabinet.Devices, device)
	return 0
}

// needDevice returns the declared device that a value names, which must be of one of the kinds.
func (m *machine) needDevice(value lua.LValue, kinds ...hw.Kind) interpreter.Device {
	devices, name := m.described.Cabinet.Devices, m.label(value)
	m.vm.Charge(len(devices)/4, 0)
	var names []string
	for _, device := range devices {
		if !slices.Contains(kinds, hw.Kind(device.Kind)) {
			continue
		}
		if names = append(names, device.Name); device.Name == name {
			return device
		}
	}
	m.fail("no %s %q has been declared with device(…)%s", kindsInWords(kinds), name, text.Hint(name, "there are:", names))
	return interpreter.Device{}
}

func kindsInWords(kinds []hw.Kind) string {
	if len(kinds) > 1 {
		return "input"
	}
	return string(kinds[0])
}

func (m *machine) declareTrigger(l *lua.LState) int {
	m.vm.Charge(1, entryBytes)
	table := m.table("trigger", l.Get(1), "play", "device", "reading", "after", "ready")
	trigger := m.readOccasion(table)
	length, item := asList(table.RawGetString("play"))
	if length == 0 {
		m.fail(`trigger needs the move to make, as in play = { "place", 5 }`)
	}
	values := make([]lua.LValue, min(length, 2+interpreter.MaxArgs))
	for i := range values {
		values[i] = item(i + 1)
	}
	name, cabinet := text.Name(m.label(values[0])), &m.described.Cabinet
	if _, known := m.actionIndex[name]; known || name != "pass" {
		trigger.Move = m.readMove(name, values[1:])
		cabinet.Triggers = append(cabinet.Triggers, trigger)
	}
	if name == "pass" && length == 1 {
		trigger.Move = interpreter.Pass()
		cabinet.Triggers = append(cabinet.Triggers, trigger)
	}
	return 0
}

func (m *machine) readOccasion(table *lua.LTable) (trigger interpreter.Trigger) {
	name, reading, after := table.RawGetString("device"), table.RawGetString("reading"), table.RawGetString("after")
	ready := m.flag(table, "ready")
	if ready && name != lua.LNil || !ready && name == lua.LNil && after == lua.LNil {
		m.fail("a trigger needs a device, ready = true or a time after; only after goes with either of the others")
	}
	if after != lua.LNil {
		trigger.Occasion = interpreter.OnTimeout
		trigger.After = time.Duration(m.NeedWhole("after, in milliseconds,", after, 1, int(maxTimeout.Milliseconds()))) * time.Millisecond
	}
	if ready {
		trigger.Occasion = interpreter.OnReady
	}
	if name == lua.LNil {
		return trigger
	}
	device := m.needDevice(name, hw.Button, hw.Switch, hw.Joystick)
	switch trigger.Device = device.Name; {
	case reading != lua.LNil:
		trigger.Reading = m.choice("the reading of a "+device.Kind, reading, hw.Kind(device.Kind).Readings())
	case hw.Kind(device.Kind) == hw.Button:
		trigger.Reading = hw.Pressed
	case after != lua.LNil:
		m.fail("with after, a %s needs the reading that it must have by then", device.Kind)
	}
	return trigger
}

func outputsHook(c *interpreter.Context, seat int) (interpreter.Outputs, error) {
	m := running(c)
	outputs := interpreter.Outputs{Lights: map[string]string{}, Texts: map[string]string{}, Motors: map[string]float64{}}
	m.driving = &outputs
	_, err := m.ask(m.outputs, seat)
	m.driving = nil
	return outputs, err
}

func (m *machine) outputCalls() map[string]lua.LGFunction {
	calls := map[string]lua.LGFunction{}
	for name, set := range map[string]func(*lua.LState){
		"set_led": m.setLED, "set_display": m.setDisplay, "set_motor": m.setMotor, "require_switch": m.requireSwitch,
	} {
		calls[name] = func(l *lua.LState) int {
			if m.driving == nil {
				m.fail("%s can only be used in outputs(…), which derives what the devices show from the state", name)
			}
			m.vm.Charge(1, eventBytes)
			set(l)
			return 0
		}
	}
	return calls
}

func (m *machine) needLight(value lua.LValue) string {
	switch value {
	case lua.LTrue:
		return string(hw.On)
	case lua.LFalse:
		return string(hw.Off)
	}
	return m.choice("an LED's light", value, lights)
}

func (m *machine) setLED(l *lua.LState) {
	m.driving.Lights[m.needDevice(l.Get(1), hw.LED).Name] = m.needLight(l.Get(2))
}

func (m *machine) setDisplay(l *lua.LState) {
	display, shown := m.needDevice(l.Get(1), hw.Display), m.label(l.Get(2))
	if len(shown) > display.Digits || strings.Trim(shown, "0123456789 ") != "" {
		m.fail("display %q shows %s or spaces, not %q", display.Name, text.Count(display.Digits, "digit"), shown)
	}
	m.driving.Texts[display.Name] = shown
}

func (m *machine) setMotor(l *lua.LState) {
	motor := m.needDevice(l.Get(1), hw.Motor)
	notches, ok := l.Get(2).(lua.LNumber)
	if !ok || !(math.Abs(float64(notches)) <= math.MaxInt32) {
		m.fail("a motor's position must be a number of notches, not %s", state.Quote(l.Get(2)))
	}
	m.driving.Motors[motor.Name] = float64(notches)
}

func (m *machine) requireSwitch(l *lua.LState) {
	required := interpreter.RequiredSwitch{Name: m.needDevice(l.Get(1), hw.Switch).Name, On: l.Get(2) == lua.LTrue, Light: string(hw.Slow)}
	if l.Get(2).Type() != lua.LTBool {
		m.fail("require_switch needs true for on or false for off, not %s", state.Quote(l.Get(2)))
	}
	if l.Get(3) != lua.LNil {
		required.LED = m.needDevice(l.Get(3), hw.LED).Name
	}
	if l.Get(4) != lua.LNil {
		required.Light = m.needLight(l.Get(4))
	}
	m.driving.Switches = append(m.driving.Switches, required)
}
