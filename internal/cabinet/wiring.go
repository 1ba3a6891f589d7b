package cabinet

import (
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/firmata"
	"github.com/turnrun/turnrun/hw/gpio"
	"github.com/turnrun/turnrun/interpreter"
)

// ReadWiring reads a wiring file. The wiring is nil if the file is not TOML.
func ReadWiring(path string) (*hw.Wiring, interpreter.Findings, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, hw.MaxWiringBytes+1))
	if err != nil {
		return nil, nil, err
	}
	wiring, problems := hw.ParseWiring(data, pinName)
	if wiring != nil && wiring.Driver == hw.DriverFirmata {
		problems = append(problems, firmataProblems(wiring)...)
	}
	return wiring, Findings(path, problems), nil
}

// firmataProblems finds what an Arduino cannot do, without waiting for one to refuse it.
func firmataProblems(wiring *hw.Wiring) (problems []hw.Problem) {
	const megaPins = 70
	for _, device := range wiring.Devices {
		report := func(warning bool, format string, args ...any) {
			problem := wiring.ProblemWith(device, "firmata", fmt.Sprintf(format, args...))
			problem.Warning = warning
			problems = append(problems, problem)
		}
		if device.Pull == hw.PullDown {
			report(false, `an Arduino has no pull-downs; fit one for %q, and set pull = "none" and invert`, device.Name)
		}
		for _, lead := range device.Leads() {
			name, _ := firmata.PinName(lead.Pin)
			if pin, err := strconv.Atoi(name); err == nil && pin < 2 {
				report(true, "%q is on pin %d, which carries the serial link on most Arduinos", device.Name, pin)
			} else if pin >= megaPins {
				report(true, "%q is on pin %d, but a Mega's last pin is %d", device.Name, pin, megaPins-1)
			}
		}
	}
	return problems
}

func pinName(driver, pin string) (string, error) {
	switch driver {
	case hw.DriverFirmata:
		return firmata.PinName(pin)
	case hw.DriverGPIO:
		return gpio.PinName(pin)
	}
	return pin, nil
}

// Findings puts a wiring file's problems in the form that `validate` prints.
func Findings(path string, problems []hw.Problem) (findings interpreter.Findings) {
	for _, p := range problems {
		at := interpreter.Position{File: path, Line: p.Line, Column: p.Column, Source: p.Source}
		if p.Warning {
			findings.Warnf(at, p.Rule, "%s", p.Message)
		} else {
			findings.Errorf(at, p.Rule, "%s", p.Message)
		}
	}
	return findings
}

// Connector returns the function that opens a real board.
func Connector(wiring *hw.Wiring) func() (hw.Board, error) {
	if wiring.Driver == hw.DriverGPIO {
		return gpio.Open
	}
	return func() (hw.Board, error) { return firmata.Open(wiring.Port, wiring.Baud) }
}
