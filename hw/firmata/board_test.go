package firmata

import (
	"fmt"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/firmata/firmatatest"
	"github.com/turnrun/turnrun/hw/internal/hwtest"
)

func TestPinName(t *testing.T) {
	for pin, want := range map[string]string{"2": "2", "007": "7", "127": "127", "A0": "54", "a15": "69", "54": "54"} {
		if got := hwtest.Must(PinName(pin))(t); got != want {
			t.Errorf("PinName(%q) = %q, want %q", pin, got, want)
		}
	}
	for _, pin := range []string{"", "A", "A16", "128", "-1", "+2", " 2", "2.0", "D2", "GPIO17", "99999999999999999999"} {
		hwtest.WantError(t, hwtest.ErrOf(PinName(pin)), fmt.Sprintf("%q is not a Firmata pin", pin))
	}
}

func TestRefusedClaims(t *testing.T) {
	onBench(t, &firmatatest.Firmware{Pins: new(bench)}, func(t *testing.T, b hw.Board, _ *cable) {
		hwtest.Must(b.Output("A0", false))(t)
		hwtest.WantError(t, hwtest.ErrOf(b.Input("54", hw.PullUp)), "pin 54 is already in use")
		hwtest.WantError(t, hwtest.ErrOf(b.Input("0", hw.PullUp)), "carries the serial link")
		hwtest.WantError(t, hwtest.ErrOf(b.Input("2", hw.PullDown)), "fit a resistor")
		hwtest.WantError(t, hwtest.ErrOf(b.Output("70", false)), "no pin 70")
		hwtest.WantError(t, hwtest.ErrOf(b.Output("x", false)), "not a Firmata pin")
		hwtest.WantError(t, hwtest.ErrOf(b.Stepper(hw.HalfStep, []string{"2", "3"})), "with 2 pins")
		hwtest.WantError(t, hwtest.ErrOf(b.Stepper(hw.HalfStep, []string{"2", "3", "4", "2"})), "pin 2 is already in use")
		for i := range maxSteppers { // on pins that the refusals must have left free
			hwtest.Must(b.Stepper(hw.StepDirection, []string{strconv.Itoa(2 + 2*i), strconv.Itoa(3 + 2*i)}))(t)
		}
		hwtest.WantError(t, hwtest.ErrOf(b.Stepper(hw.StepDirection, []string{"40", "41"})), "at most 10 motors")
	})
}

func TestFirmwareWithoutSteppers(t *testing.T) {
	onBench(t, &firmatatest.Firmware{Pins: new(bench), NoSteppers: true}, func(t *testing.T, b hw.Board, _ *cable) {
		hwtest.WantError(t, hwtest.ErrOf(b.Stepper(hw.StepDirection, []string{"2", "3"})), "ConfigurableFirmata 3.4 has no steppers")
		hwtest.Must(b.Input("2", hw.PullUp))(t)
	})
}

func onMotor(t *testing.T, pins *bench, test func(*testing.T, hw.Board, hw.Stepper, *cable)) {
	onBench(t, &firmatatest.Firmware{Pins: pins}, func(t *testing.T, b hw.Board, c *cable) {
		motor := hwtest.Must(b.Stepper(hw.HalfStep, []string{"2", "3", "4", "5"}))(t)
		synctest.Wait()
		pins.take()
		test(t, b, motor, c)
	})
}

func TestShortMovesKeepTheRate(t *testing.T) {
	onMotor(t, new(bench), func(t *testing.T, _ hw.Board, motor hw.Stepper, _ *cable) {
		var took time.Duration
		for range 10 {
			hwtest.Check(t, motor.Move(60, 600))
			took += finish(t, motor)
		}
		if took < time.Second || took > 1020*time.Millisecond {
			t.Errorf("600 steps took %v", took)
		}
	})
}

func TestRefusedMoves(t *testing.T) {
	pins := new(bench)
	onMotor(t, pins, func(t *testing.T, _ hw.Board, motor hw.Stepper, _ *cable) {
		hwtest.WantError(t, motor.Move(1, 0), "cannot make 1 steps at 0")
		hwtest.WantError(t, motor.Move(-maxSteps-1, 100), "cannot make")
		hwtest.Check(t, motor.Move(0, 100))
		hwtest.Check(t, motor.Move(1, 100))
		hwtest.WantError(t, motor.Move(1, 100), "still moving")
		finish(t, motor)
		pins.expect(t, "2 moves 1 at 100")
	})
}

func TestAStopDoesNotEndTheNextMove(t *testing.T) {
	onMotor(t, &bench{stuck: true}, func(t *testing.T, _ hw.Board, motor hw.Stepper, c *cable) {
		hwtest.Check(t, motor.Move(60, 600))
		c.hold()
		hwtest.Check(t, motor.Release())
		if motor.Moving() {
			t.Error("a released motor is moving")
		}
		hwtest.Check(t, motor.Move(1, 600))
		c.resume(t)
		time.Sleep(time.Second)
		if !motor.Moving() {
			t.Error("the report of the stop ended the move after it")
		}
	})
}

func TestAMoveThatNeverEndsLosesTheBoard(t *testing.T) {
	onMotor(t, &bench{stuck: true}, func(t *testing.T, b hw.Board, motor hw.Stepper, _ *cable) {
		hwtest.Check(t, motor.Move(60, 600))
		if took := finish(t, motor); took > 3*time.Second {
			t.Errorf("gave up after %v", took)
		}
		hwtest.WantError(t, b.Err(), "never finished")
	})
}
