package sim_test

import (
	"errors"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/sim"
)

var needs = []hw.Need{
	{Name: "go", Kind: hw.Button},
	{Name: "lamp", Kind: hw.LED},
	{Name: "score", Kind: hw.Display, Digits: 2},
	{Name: "disc", Kind: hw.Motor, Notches: 12},
	{Name: "stick", Kind: hw.Joystick},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestWireFitsItsNeeds(t *testing.T) {
	wiring := sim.Wire(needs)
	cabinet, err := hw.Open(must(sim.New(wiring).Connect()), wiring, needs)
	if err != nil {
		t.Fatal(err)
	}
	cabinet.Close()
}

func TestContactsBounceAndThenRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wiring := sim.Wire(needs)
		c := sim.New(wiring)
		pin := must(must(c.Connect()).Input(wiring.Devices[0].Pins[0], hw.PullUp))
		c.Set("go", hw.Pressed)
		c.Set("go", "NE")
		edges, high := 0, true
		for range 5000 {
			time.Sleep(time.Microsecond)
			if pin.High() != high {
				edges, high = edges+1, !high
			}
		}
		if edges < 3 || high || c.Reading("go") != hw.Pressed {
			t.Errorf("%d edges, ending high: %v, reading %s", edges, high, c.Reading("go"))
		}
	})
}

func TestADecoderReadsItsPinsFromTheLowestBit(t *testing.T) {
	wiring := sim.Wire(needs)
	c := sim.New(wiring)
	board := must(c.Connect())
	for i, level := range "1000" + "0110" {
		must(board.Output(wiring.Devices[2].Pins[i], level == '1'))
	}
	if got := c.Text("score"); got != "16" {
		t.Errorf("got %q", got)
	}
}

func TestADiscTurnsAtItsRateAndFinishesItsMoveWhenUnplugged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wiring := sim.Wire(needs)
		c, d := sim.New(wiring), wiring.Devices[3]
		start := c.Turned("disc")
		if again := sim.New(wiring).Turned("disc"); start == 0 || again != start {
			t.Errorf("discs start at %v and %v", start, again)
		}
		expect := func(steps float64, moving bool) {
			t.Helper()
			got := math.Round(math.Remainder(c.Turned("disc")-start, 1) * float64(d.Steps))
			if got != steps || c.Moving("disc") != moving || c.Powered("disc") != moving {
				t.Errorf("at step %v, moving %v, powered %v", got, c.Moving("disc"), c.Powered("disc"))
			}
		}
		motor := must(must(c.Connect()).Stepper(d.Stepper, d.Pins))
		if err := motor.Move(-100, 200); err != nil || motor.Move(1, 200) == nil {
			t.Fatalf("the first move gave %v, or a second was accepted", err)
		}
		time.Sleep(time.Second / 4)
		expect(-50, true)
		c.Unplug()
		time.Sleep(time.Second)
		expect(-100, false)
	})
}

func TestAConnectionEndsWithItsCable(t *testing.T) {
	wiring := sim.Wire(needs)
	c, pin := sim.New(wiring), wiring.Devices[1].Pins[0]
	old := must(c.Connect())
	output := must(old.Output(pin, true))
	if _, err := c.Connect(); err == nil {
		t.Error("two connections at once")
	}
	c.Unplug()
	if _, err := c.Connect(); !errors.Is(err, hw.ErrAbsent) || c.Lit("lamp") {
		t.Errorf("unplugged: connecting gave %v, lit %v", err, c.Lit("lamp"))
	}
	c.Plug()
	fresh := must(c.Connect())
	if old.Err() == nil || output.Set(true) == nil {
		t.Error("the old connection came back")
	}
	old.Close()
	if err := must(fresh.Output(pin, false)).Set(true); err != nil || !c.Lit("lamp") {
		t.Errorf("the new connection gave %v, lit %v", err, c.Lit("lamp"))
	}
}
