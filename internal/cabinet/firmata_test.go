package cabinet_test

import (
	"testing"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/firmata"
	"github.com/turnrun/turnrun/hw/firmata/firmatatest"
	"github.com/turnrun/turnrun/hw/sim"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/cabinet"
)

// overFirmata puts the real driver and a pseudo-terminal between the match and the simulated cabinet.
func overFirmata(t *testing.T, wiring *hw.Wiring) (r *rig, unplug func() (replug func())) {
	t.Parallel()
	// On the wire, and so to the simulation behind it, A0 is pin 54.
	number := func(pin *string) { *pin, _ = firmata.PinName(*pin) }
	for i := range wiring.Devices {
		device := &wiring.Devices[i]
		for p := range device.Pins {
			number(&device.Pins[p])
		}
		if device.Kind == hw.Motor {
			number(&device.Home)
		}
	}
	r = &rig{Cabinet: sim.New(wiring), t: t}
	pins, err := r.Connect()
	if err != nil {
		t.Fatal(err)
	}
	wiring.Port, unplug = firmatatest.Serve(t, pins)
	r.open(wiring, cabinet.Connector(wiring), []string{bots.Cabinet, bots.Cabinet})
	return r, unplug
}

func TestWholeGameOverFirmataWithAPulledCable(t *testing.T) {
	r, unplug := overFirmata(t, shippedWiring(t, "tic-tac-toe-mega"))
	place := func(button, led string) {
		r.Set(button, hw.Pressed)
		r.await(led, func() bool { return r.Lit(led) })
		r.Set(button, hw.Released)
	}
	r.awaitLog("Seat 1 to move")
	place("a1", "X a1")
	place("b2", "O b2")
	replug := unplug()
	r.awaitLog("The match is paused")
	r.await("darkness", func() bool { return !r.Lit("X a1") })
	replug()
	r.await("the position again", func() bool { return r.Lit("X a1") && r.Lit("O b2") })
	time.Sleep(handTime)
	place("b1", "X b1")
	place("c3", "O c3")
	place("c1", "X c1")
	r.awaitLog("Seat 1 wins")
	r.expectMoves("place a1", "place b2", "place b1", "place c3", "place c1")
}

func TestDiscsTurnOverFirmata(t *testing.T) {
	if testing.Short() {
		t.Skip("homing and a countdown take a quarter of a minute on the real clock")
	}
	r, _ := overFirmata(t, shippedWiring(t, "4wheels-mega"))
	r.awaitMoves(1)
	r.startCountdown()
	r.Set("stick", "N")
	r.awaitMoves(15)
	r.Set("stick", hw.Centre)
	r.await("the disc at rest", func() bool { return !r.Powered("disc N") })
	if r.expectDevicesShowState(); 16*r.Turned("disc N") < 5 {
		t.Errorf("the disc N has turned only %.2f notches", 16*r.Turned("disc N"))
	}
}
