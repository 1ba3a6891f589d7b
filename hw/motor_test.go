package hw_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
)

const geared = "pins = [1, 2, 3, 4], steps = 4096, home = 5"

func motorRig(t *testing.T, settings string) *rig {
	return newRig(t, "[motors]\ndisc = { "+settings+" }")
}

// flaws are what a real board and motor add to the simulated ones.
type flaws struct {
	hw.Board
	sensorLag, moveLag time.Duration
	backlash           int
	sensor             func(high bool) bool // may be nil
}

func (f flaws) wrap(board hw.Board) hw.Board {
	f.Board = board
	return f
}

func (f flaws) Input(pin string, pull hw.Pull) (hw.Input, error) {
	input, err := f.Board.Input(pin, pull)
	return &lateInput{flaws: f, input: input, seen: []sighting{{high: input.High()}}}, err
}

func (f flaws) Stepper(kind hw.StepperKind, pins []string) (hw.Stepper, error) {
	stepper, err := f.Board.Stepper(kind, pins)
	return &looseStepper{Stepper: stepper, flaws: f}, err
}

type sighting struct {
	at   time.Time
	high bool
}

type lateInput struct {
	flaws flaws
	input hw.Input
	seen  []sighting
}

func (l *lateInput) High() bool {
	if unwatched := time.Since(l.seen[len(l.seen)-1].at); unwatched > time.Second/2 {
		l.seen = nil
	}
	l.seen = append(l.seen, sighting{time.Now(), l.input.High()})
	for len(l.seen) > 1 && time.Since(l.seen[1].at) >= l.flaws.sensorLag {
		l.seen = l.seen[1:]
	}
	if l.flaws.sensor != nil {
		return l.flaws.sensor(l.seen[0].high)
	}
	return l.seen[0].high
}

type looseStepper struct {
	hw.Stepper
	flaws  flaws
	slack  int // that a forward move takes up first
	endsAt time.Time
}

func (l *looseStepper) Move(steps, rate int) error {
	l.endsAt = time.Now().Add(l.flaws.moveLag + time.Duration(max(steps, -steps))*time.Second/time.Duration(rate))
	slack := min(max(l.slack-steps, 0), l.flaws.backlash)
	steps, l.slack = steps+slack-l.slack, slack
	return l.Stepper.Move(steps, rate)
}

func (l *looseStepper) Moving() bool { return time.Now().Before(l.endsAt) }

func TestHomingIsExactFromEveryAngle(t *testing.T) {
	late := flaws{sensorLag: 16 * time.Millisecond, moveLag: 4 * time.Millisecond}
	for _, c := range []struct {
		settings string
		flaws    flaws
	}{
		{geared, flaws{}},
		{geared, late},
		{geared, flaws{sensorLag: 45 * time.Millisecond, moveLag: 30 * time.Millisecond}},
		{geared + ", reverse = true, offset = 300, home_invert = true", late},
		{geared + ", offset = -3000, home_pull = 'down'", late},
		{geared + ", offset = 500", flaws{backlash: 50}},
		{"kind = 'step-direction', pins = [1, 2], steps = 200, rate = 400, home = 5", late},
	} {
		t.Run(fmt.Sprint(c.settings, c.flaws.sensorLag), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := motorRig(t, c.settings).open(c.flaws.wrap)
				d := r.wiring.Devices[0]
				var slowest time.Duration
				for _, fromEdge := range []int{-1, 0, 1, 20, 40, 41, -59, -60, -61, -100, 2000} {
					r.outside.Nudge("disc", float64(fromEdge-d.Offset)/float64(d.Steps)-r.outside.Turned("disc"))
					synctest.Sleep(time.Second)
					r.Home()
					equal(t, "settled at once", r.Settled(), false)
					slowest = max(slowest, r.settle())
					equal(t, fmt.Sprint("steps astray from ", fromEdge), r.stepsPast("disc", 0), 0)
				}
				t.Logf("homing took %v at most", slowest)
			})
		})
	}
}

func TestHomingIsNotMisledBySpikes(t *testing.T) {
	for _, spikes := range [][]int{{300}, {300, 600}, {300, 600, 900}} {
		synctest.Test(t, func(t *testing.T) {
			polls := 0
			r := motorRig(t, geared).open(flaws{sensor: func(high bool) bool {
				polls++
				return high && !slices.Contains(spikes, polls)
			}}.wrap)
			r.outside.Nudge("disc", 0.25-r.outside.Turned("disc"))
			r.Home()
			r.settle()
			equal(t, "steps astray", r.stepsPast("disc", 0), 0)
		})
	}
}

func TestHomingGivesUpAfterARevolution(t *testing.T) {
	for stuckHigh, want := range map[bool]string{true: "did not close", false: "did not open"} {
		synctest.Test(t, func(t *testing.T) {
			r := motorRig(t, geared).open(flaws{sensor: func(bool) bool { return stuckHigh }}.wrap)
			r.Home()
			if turned := r.travel(func() bool { return r.Err() != nil }); math.Abs(turned) < 1 || math.Abs(turned) > 1.15 {
				t.Errorf("gave up after %v revolutions", turned)
			}
			<-r.Failed()
			if !strings.Contains(r.Err().Error(), `motor "disc" (wiring line 3) cannot find home: its sensor on pin 5 `+want) {
				t.Errorf("got %v", r.Err())
			}
			equal(t, "lost", errors.Is(r.Err(), hw.ErrLost), false)
			equal(t, "powered", r.outside.Powered("disc"), false)
			equal(t, "settled", r.Settled(), false)
		})
	}
}

func TestHomingGivesUpOnASensorThatOnlySpikes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		polls := 0
		r := motorRig(t, geared).open(flaws{sensor: func(bool) bool { polls++; return polls%700 != 0 }}.wrap)
		r.Home()
		r.fail()
		if !strings.Contains(r.Err().Error(), "not again at the same place") {
			t.Errorf("got %v", r.Err())
		}
	})
}

// travel returns the revolutions that the disc makes until the condition holds.
func (r *rig) travel(done func() bool) (turned float64) {
	last := r.outside.Turned("disc")
	r.until("the disc", func() bool {
		now := r.outside.Turned("disc")
		turned, last = turned+math.Remainder(now-last, 1), now
		return done()
	})
	return turned
}

func TestAfterHomingAMotorTakesTheShortestWayAndThenFollowsDifferences(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := motorRig(t, geared).open()
		r.Home()
		r.settle()
		r.MoveTo("disc", 3*16+13)
		r.Home()
		equal(t, "notches to the target", 16*r.travel(r.Settled), -3)
		for _, c := range [][2]float64{{62, 1}, {62.5, 0.5}, {42, -20.5}, {math.NaN(), 0}, {math.Inf(1), 0}} {
			r.MoveTo("disc", c[0])
			equal(t, "settled at once", r.Settled(), c[1] == 0)
			equal(t, fmt.Sprint("notches to ", c[0]), 16*r.travel(r.Settled), c[1])
		}
	})
}

func TestAMotorSentBackIsNotSettledOnTheWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := motorRig(t, geared).open()
		start := r.outside.Turned("disc")
		r.MoveTo("disc", 1)
		synctest.Sleep(150 * time.Millisecond)
		r.MoveTo("disc", 0)
		equal(t, "settled at once", r.Settled(), false)
		r.settle()
		equal(t, "steps astray", r.stepsPast("disc", start), 0)
	})
}

func TestAMotorKeepsUpWithANotchEachHalfSecondAndThenRests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := motorRig(t, geared).open(flaws{moveLag: 12 * time.Millisecond}.wrap)
		for notch := range 10 {
			r.MoveTo("disc", float64(notch+1))
			synctest.Sleep(500 * time.Millisecond)
			equal(t, "settled", r.Settled(), true)
			equal(t, "powered between notches", r.outside.Powered("disc"), true)
		}
		synctest.Sleep(200 * time.Millisecond)
		equal(t, "powered when idle", r.outside.Powered("disc"), false)
	})
}
