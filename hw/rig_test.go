package hw_test

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/sim"
)

// rig is a cabinet at work on a simulated one.
type rig struct {
	*hw.Cabinet
	t       *testing.T
	wiring  *hw.Wiring
	outside *sim.Cabinet
}

func parse(t *testing.T, document string) *hw.Wiring {
	t.Helper()
	wiring, problems := hw.ParseWiring([]byte(document), nil)
	if len(problems) > 0 {
		t.Fatalf("problems: %+v", problems)
	}
	return wiring
}

// newRig builds the given devices, not yet connected.
func newRig(t *testing.T, devices string) *rig {
	t.Helper()
	wiring := parse(t, "driver = 'sim'\n"+devices)
	return &rig{t: t, wiring: wiring, outside: sim.New(wiring)}
}

// open connects through the given wrappers, with 16 notches to each motor where they fit.
func (r *rig) open(wrappers ...func(hw.Board) hw.Board) *rig {
	r.t.Helper()
	board, err := r.outside.Connect()
	if err != nil {
		r.t.Fatal(err)
	}
	for _, wrap := range wrappers {
		board = wrap(board)
	}
	needs := r.wiring.Needs()
	for i, d := range r.wiring.Devices {
		if d.Kind == hw.Motor && d.Steps%16 == 0 {
			needs[i].Notches = 16
		}
	}
	cabinet, err := hw.Open(board, r.wiring, needs)
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { cabinet.Close() })
	r.Cabinet = cabinet
	return r
}

// until returns how long it takes for the condition to hold.
func (r *rig) until(what string, holds func() bool) time.Duration {
	r.t.Helper()
	start := time.Now()
	for !holds() {
		if time.Since(start) > time.Minute {
			r.t.Fatalf("still waiting for %s; the cabinet's error is %v", what, r.Err())
		}
		synctest.Sleep(time.Millisecond)
	}
	return time.Since(start)
}

func (r *rig) settle() time.Duration {
	r.t.Helper()
	return r.until("the motors", r.Settled)
}

func (r *rig) fail() {
	r.t.Helper()
	r.until("a failure", func() bool { return r.Err() != nil })
}

// events returns those that come within a tenth of a second.
func (r *rig) events() (events []hw.Event) {
	synctest.Sleep(100 * time.Millisecond)
	for len(r.Events()) > 0 {
		events = append(events, <-r.Events())
	}
	return events
}

// stepsPast returns how far a disc stands beyond the given angle.
func (r *rig) stepsPast(name string, revolutions float64) int {
	for _, d := range r.wiring.Devices {
		if d.Name == name {
			return int(math.Round(math.Remainder(r.outside.Turned(name)-revolutions, 1) * float64(d.Steps)))
		}
	}
	r.t.Fatalf("there is no %s", name)
	return 0
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}
