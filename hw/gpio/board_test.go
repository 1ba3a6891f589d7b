package gpio

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/internal/hwtest"
)

func TestPinName(t *testing.T) {
	for pin, want := range map[string]string{
		"GPIO17": "GPIO17", "ID_SDA": "ID_SDA", "gpiochip2:05": "gpiochip2:5", "/dev/gpiochip2:5": "gpiochip2:5",
		"1-0020:15": "1-0020:15", "INT34C5:00:3": "INT34C5:00:3",
	} {
		if got := hwtest.Must(PinName(pin))(t); got != want {
			t.Errorf("PinName(%q) = %q, want %q", pin, got, want)
		}
	}
	for _, pin := range []string{"", "17", ":3", "chip:", "chip:-1", "chip:x", "chip:99999", " GPIO17", "GP\nIO", strings.Repeat("x", 32)} {
		hwtest.WantError(t, hwtest.ErrOf(PinName(pin)), fmt.Sprintf("%q is not a GPIO pin", pin))
	}
}

func TestRefusedClaims(t *testing.T) {
	onPi(t, func(t *testing.T, b hw.Board, header, _ *fakeChip) {
		defer hwtest.Must(header.claim([]int{5}, nil))(t).Close()
		hwtest.Must(b.Output("GPIO4", false))(t)
		for pin, want := range map[string]string{
			"pinctrl-rp1:4": "already in use, as gpiochip0:4",
			"GPIO5":         `held by "spi0"`,
			"GPIO99":        "among gpiochip0 (pinctrl-rp1), gpiochip2 (1-0020)",
			"-":             "ambiguous: use one of gpiochip0:6, gpiochip0:7",
			"1-0020:8":      "only the lines 0 to 7",
			"7":             "not a GPIO pin",
		} {
			hwtest.WantError(t, hwtest.ErrOf(b.Input(pin, hw.PullUp)), want)
			hwtest.WantError(t, hwtest.ErrOf(b.Output(pin, false)), want)
			hwtest.WantError(t, hwtest.ErrOf(b.Stepper(hw.StepDirection, []string{"1-0020:0", pin})), want)
		}
		if _, err := b.Input("1-0021:0", hw.PullNone); !errors.Is(err, hw.ErrAbsent) {
			t.Errorf("a missing expander: %v", err)
		}
		hwtest.WantError(t, hwtest.ErrOf(b.Input("1-0020:0", hw.PullUp)), `fit a resistor and use "none"`)
		hwtest.WantError(t, hwtest.ErrOf(b.Input("GPIO0", "sideways")), `no pull "sideways"`)
		hwtest.WantError(t, hwtest.ErrOf(b.Stepper(hw.HalfStep, []string{"GPIO0"})), "with 1 pins")
		hwtest.WantError(t, hwtest.ErrOf(b.Stepper(hw.StepDirection, []string{"GPIO0", "gpiochip0:0"})), "already in use")
		hwtest.Must(b.Input("1-0020:0", hw.PullNone))(t) // the refusals left it free
	})
}

func TestAChipThatCannotBeOpenedIsBlamed(t *testing.T) {
	b := newBoard([]chip{new(fakeChip)}, explainOpen("gpiochip2", fs.ErrPermission), time.Sleep)
	defer b.Close()
	hwtest.WantError(t, hwtest.ErrOf(b.Output("1-0020:0", false)), "/dev/gpiochip2: permission denied: join its group")
}

func TestInputsWithInterrupts(t *testing.T) {
	onPi(t, func(t *testing.T, b hw.Board, header, _ *fakeChip) {
		header.drive(1, 1)
		first, second := hwtest.Must(b.Input("GPIO0", hw.PullDown))(t), hwtest.Must(b.Input("GPIO1", hw.PullUp))(t)
		if first.High() || !second.High() {
			t.Error("the levels are not known at once")
		}
		synctest.Wait()
		header.drive(0, 1)
		synctest.Wait()
		if !first.High() {
			t.Error("an edge went unnoticed")
		}
		header.change(func() { header.levels[1] = 0 })
		time.Sleep(checkEvery + time.Millisecond)
		if second.High() {
			t.Error("a missed edge was never made up for")
		}
	})
}

func TestInputsWithoutInterruptsShareOneRead(t *testing.T) {
	onPi(t, func(t *testing.T, b hw.Board, _, expander *fakeChip) {
		hwtest.Must(b.Output("1-0020:7", false))(t)
		synctest.Wait()
		var inputs []hw.Input
		for offset := range 7 {
			inputs = append(inputs, hwtest.Must(b.Input(fmt.Sprint("gpiochip2:", offset), hw.PullNone))(t))
		}
		synctest.Wait()
		expander.change(func() { expander.reads = 0 })
		for offset, input := range inputs {
			before := input.High()
			expander.drive(offset, 1)
			synctest.Sleep(pollEvery)
			if before || !input.High() {
				t.Errorf("line %d went from %v to %v", offset, before, input.High())
			}
		}
		if expander.reads != len(inputs) {
			t.Errorf("%d polls took %d reads", len(inputs), expander.reads)
		}
	})
}

func TestCloseRestsEverything(t *testing.T) {
	onPi(t, func(t *testing.T, b hw.Board, header, expander *fakeChip) {
		led, activeLow := hwtest.Must(b.Output("1-0020:0", false))(t), hwtest.Must(b.Output("1-0020:1", true))(t)
		hwtest.Check(t, led.Set(true))
		hwtest.Check(t, activeLow.Set(false))
		motor := halfStepper(t, b, header)
		hwtest.Check(t, motor.Move(1000, 1))
		synctest.Wait()
		hwtest.Check(t, b.Close())
		expander.expectWrites(t, "0000 0100 1100 1000 0000 0100")
		header.expectWrites(t, "1100 0000")
		hwtest.WantError(t, led.Set(true), "board is closed")
		hwtest.WantError(t, motor.Move(1, 1), "board is closed")
	})
}

func TestLossOfAChip(t *testing.T) {
	for _, claim := range []func(hw.Board) error{
		func(b hw.Board) error { return hwtest.ErrOf(b.Input("1-0020:0", hw.PullNone)) },
		func(b hw.Board) error { return hwtest.ErrOf(b.Output("1-0020:0", false)) },
	} {
		onPi(t, func(t *testing.T, b hw.Board, header, expander *fakeChip) {
			hwtest.Check(t, claim(b))
			motor := halfStepper(t, b, header)
			hwtest.Check(t, motor.Move(1000, 1))
			synctest.Wait()
			expander.change(func() { expander.gone = true })
			time.Sleep(checkEvery + time.Millisecond)
			hwtest.WantError(t, b.Err(), "gpiochip2 (1-0020) stopped answering")
			hwtest.WantError(t, hwtest.ErrOf(b.Output("GPIO4", false)), "stopped answering")
			if motor.Moving() {
				t.Error("a motor runs on")
			}
			hwtest.Check(t, b.Close())
			header.expectWrites(t, "1100 0000")
		})
	}
}

func TestOnlyChipsInUseMatter(t *testing.T) {
	onPi(t, func(t *testing.T, b hw.Board, header, expander *fakeChip) {
		led := hwtest.Must(b.Output("GPIO0", false))(t)
		expander.change(func() { expander.gone = true })
		time.Sleep(time.Second + time.Millisecond)
		hwtest.Check(t, b.Err())
		header.change(func() { header.gone = true })
		hwtest.WantError(t, led.Set(true), "gpiochip0 (pinctrl-rp1) stopped answering")
		hwtest.WantError(t, b.Err(), "gpiochip0")
	})
}
