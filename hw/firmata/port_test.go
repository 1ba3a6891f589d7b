package firmata

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"go.bug.st/serial"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/firmata/firmatatest"
	"github.com/turnrun/turnrun/hw/internal/hwtest"
)

func TestInputsOverPty(t *testing.T) {
	pins := new(bench)
	pins.drive("23", false)
	pins.drive("69", true)
	port, _ := firmatatest.Serve(t, pins)
	board := hwtest.Must(Open(port, 0))(t)
	defer board.Close()

	for _, c := range []struct {
		pin, number string
		pull        hw.Pull
		high        bool
	}{
		{"22", "22", hw.PullUp, true},
		{"23", "23", hw.PullUp, false}, // a port's eighth pin travels in a byte of its own
		{"16", "16", hw.PullNone, false},
		{"A15", "69", hw.PullNone, true},
	} {
		input := hwtest.Must(board.Input(c.pin, c.pull))(t)
		if input.High() != c.high {
			t.Errorf("pin %s starts at %v", c.pin, !c.high)
		}
		pins.drive(c.number, !c.high)
		await(t, "pin "+c.pin+" changes", func() bool { return input.High() != c.high })
	}
}

func TestOutputsAndMotorsOverPty(t *testing.T) {
	pins := new(bench)
	port, _ := firmatatest.Serve(t, pins)
	board := hwtest.Must(Open(port, 0))(t)
	led, activeLow := hwtest.Must(board.Output("13", false))(t), hwtest.Must(board.Output("A0", true))(t)
	disc := hwtest.Must(board.Stepper(hw.HalfStep, []string{"30", "31", "32", "33"}))(t)
	belt := hwtest.Must(board.Stepper(hw.StepDirection, []string{"8", "9"}))(t)
	hwtest.Check(t, led.Set(true))
	hwtest.Check(t, activeLow.Set(false))
	hwtest.Check(t, disc.Move(-6, 600))
	finish(t, disc)
	hwtest.Check(t, belt.Move(200_000, 60))
	hwtest.Check(t, board.Close())

	pins.expect(t, "13 false", "13 false", "54 false", "54 true",
		"half-step [30 31 32 33]", "30 released", "step-direction [8 9]", "8 released",
		"13 true", "54 false", "30 moves -6 at 630", "8 moves 200000 at 60",
		"30 released", "8 released", "8 released", "13 false", "54 true")
	hwtest.WantError(t, led.Set(true), "closed")
	hwtest.Check(t, board.Close())
}

func TestPulledCableOverPty(t *testing.T) {
	pins := new(bench)
	port, unplug := firmatatest.Serve(t, pins)
	for range 3 {
		board := hwtest.Must(Open(port, 0))(t)
		led := hwtest.Must(board.Output("13", false))(t)
		motor := hwtest.Must(board.Stepper(hw.StepDirection, []string{"8", "9"}))(t)
		hwtest.Check(t, motor.Move(100_000, 1))
		if !hwtest.Must(board.Input("2", hw.PullUp))(t).High() {
			t.Error("a pulled-up input is low")
		}

		replug := unplug()
		await(t, "the loss shows", func() bool { return board.Err() != nil })
		hwtest.WantError(t, board.Err(), port+": the board is disconnected")
		hwtest.WantError(t, led.Set(true), "check its cable")
		hwtest.WantError(t, motor.Move(1, 1), "check its cable")
		hwtest.Check(t, board.Close())
		if _, err := Open(port, 0); !errors.Is(err, hw.ErrAbsent) {
			t.Errorf("opening an unplugged board: %v", err)
		}
		replug()
	}
}

func TestOpenExplains(t *testing.T) {
	port, _ := firmatatest.Serve(t, new(bench))
	file := filepath.Join(t.TempDir(), "notes.txt")
	hwtest.Check(t, os.WriteFile(file, nil, 0o600))
	hwtest.WantError(t, hwtest.ErrOf(Open(file, 0)), file+": not a serial port")
	hwtest.WantError(t, hwtest.ErrOf(Open(file+"2", 0)), "plug the board in")
	hwtest.WantError(t, hwtest.ErrOf(Open(port, -9600)), "-9600 is not a baud rate")
	hwtest.WantError(t, explainOpen(&serial.PortError{}), "busy: close the program")
	hwtest.WantError(t, explainOpen(fs.ErrPermission), "dialout")

	if os.Geteuid() == 0 {
		return // root may open any port
	}
	board := hwtest.Must(Open(port, 0))(t)
	hwtest.WantError(t, hwtest.ErrOf(Open(port, 0)), "busy")
	hwtest.Check(t, board.Close())
	hwtest.Check(t, os.Chmod(port, 0))
	hwtest.WantError(t, hwtest.ErrOf(Open(port, 0)), "dialout")
}

func TestOnlyPort(t *testing.T) {
	if _, err := onlyPort(nil); !errors.Is(err, hw.ErrAbsent) {
		t.Errorf("with no ports: %v", err)
	}
	if port := hwtest.Must(onlyPort([]string{"COM3"}))(t); port != "COM3" {
		t.Errorf("chose %q", port)
	}
	hwtest.WantError(t, hwtest.ErrOf(onlyPort([]string{"COM3", "COM4"})), "COM3, COM4")
}
