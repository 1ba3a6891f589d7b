package gpio

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/internal/hwtest"
)

func halfStepper(t *testing.T, b hw.Board, header *fakeChip) hw.Stepper {
	t.Helper()
	motor := hwtest.Must(b.Stepper(hw.HalfStep, []string{"GPIO0", "GPIO1", "GPIO2", "GPIO3"}))(t)
	header.expectWrites(t, "0000")
	return motor
}

func TestHalfSteps(t *testing.T) {
	onPi(t, func(t *testing.T, b hw.Board, header, _ *fakeChip) {
		motor := halfStepper(t, b, header)
		move(t, motor, 9, 600)
		header.expectWrites(t, "1100 0100 0110 0010 0011 0001 1001 1000 1100")
		hwtest.Check(t, motor.Release())
		move(t, motor, 0, 600)
		move(t, motor, -3, 600)
		header.expectWrites(t, "0000 1000 1001 0001")
	})
}

func TestStepAndDirectionOnTwoChips(t *testing.T) {
	onPi(t, func(t *testing.T, b hw.Board, header, expander *fakeChip) {
		motor := hwtest.Must(b.Stepper(hw.StepDirection, []string{"GPIO0", "1-0020:1"}))(t)
		move(t, motor, 1, 600)
		move(t, motor, -1, 600)
		header.expectWrites(t, "0000 0000 1000 0000 0000 1000 0000")
		expander.expectWrites(t, "0000 0100 0100 0100 0000 0000 0000")
	})
}

func TestShortMovesKeepAnEvenPace(t *testing.T) {
	onPi(t, func(t *testing.T, b hw.Board, header, _ *fakeChip) {
		motor := halfStepper(t, b, header)
		for range 5 {
			move(t, motor, 60, 600)
		}
		steps := header.takeWrites()
		if len(steps) != 300 {
			t.Fatalf("made %d steps", len(steps))
		}
		for i, step := range steps[1:] {
			if gap := step.at.Sub(steps[i].at); gap != time.Second/600 {
				t.Fatalf("step %d came after %v", i+1, gap)
			}
		}
	})
}

func TestADelayIsNotMadeUpInABurst(t *testing.T) {
	onPi(t, func(t *testing.T, b hw.Board, header, _ *fakeChip) {
		motor := halfStepper(t, b, header)
		header.change(func() { header.stall = 50 * time.Millisecond })
		move(t, motor, 20, 500)
		steps := header.takeWrites()
		for i, step := range steps[1:] {
			if gap := step.at.Sub(steps[i].at); gap < time.Millisecond {
				t.Errorf("step %d came after %v", i+1, gap)
			}
		}
	})
}

func TestReleaseStopsAMove(t *testing.T) {
	onPi(t, func(t *testing.T, b hw.Board, header, _ *fakeChip) {
		motor := halfStepper(t, b, header)
		hwtest.WantError(t, motor.Move(1, 0), "at 0 a second")
		hwtest.Check(t, motor.Move(100, 10))
		hwtest.WantError(t, motor.Move(1, 10), "still moving")
		synctest.Wait()
		hwtest.Check(t, motor.Release())
		if motor.Moving() {
			t.Error("a released motor is moving")
		}
		time.Sleep(time.Second)
		header.expectWrites(t, "1100 0000")
	})
}
