package hw_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/sim"
)

const oneOfEach = `[buttons]
go = 1
[switches]
power = 2
[joysticks]
stick = { N = 3, E = 4, S = 5, W = 6 }
[leds]
lamp = 7
sink = { pin = 8, invert = true }
[displays]
serial = { kind = "tm1637", clock = 9, data = 10, digits = 4 }
decoded = { pins = [11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26] }
[motors]
disc = { pins = [30, 31, 32, 33], steps = 4096, home = 34 }
`

// onCabinet runs a test on the fake clock, with one of each device connected.
func onCabinet(t *testing.T, test func(t *testing.T, r *rig)) {
	synctest.Test(t, func(t *testing.T) { test(t, newRig(t, oneOfEach).open()) })
}

func TestBouncingContactsGiveOneEventEachAndLightAnLEDInTime(t *testing.T) {
	onCabinet(t, func(t *testing.T, r *rig) {
		var slowest time.Duration
		for i := range 400 {
			reading, light := hw.Pressed, hw.On
			if i%2 == 1 {
				reading, light = hw.Released, hw.Off
			}
			start := time.Now()
			r.outside.Set("go", reading)
			equal(t, "event", <-r.Events(), hw.Event{Device: "go", Reading: reading})
			equal(t, "reading", r.Read("go"), reading)
			r.SetLight("lamp", light)
			r.until("the LED", func() bool { return r.outside.Lit("lamp") == (light == hw.On) })
			slowest = max(slowest, time.Since(start))
			synctest.Sleep(time.Duration(i) * 7 * time.Microsecond)
		}
		equal(t, "further events", len(r.events()), 0)
		t.Logf("from the hand to the LED took %v at most", slowest)
		if bounceAndTwoPolls := 7 * time.Millisecond; slowest > r.wiring.Debounce+bounceAndTwoPolls {
			t.Errorf("that is too slow")
		}
	})
}

func TestABriefTouchIsNoEvent(t *testing.T) {
	onCabinet(t, func(t *testing.T, r *rig) {
		r.outside.Set("power", hw.SwitchOn)
		synctest.Sleep(5 * time.Millisecond)
		r.outside.Set("power", hw.SwitchOff)
		equal(t, "events", len(r.events()), 0)
	})
}

func TestAJoystickIsDebouncedAsAWhole(t *testing.T) {
	onCabinet(t, func(t *testing.T, r *rig) {
		for _, from := range hw.Joystick.Readings() {
			for _, to := range hw.Directions() {
				r.outside.Set("stick", from)
				r.events()
				if from == to {
					continue
				}
				r.outside.Set("stick", to[:1])
				synctest.Sleep(4 * time.Millisecond)
				r.outside.Set("stick", to)
				equal(t, from+" to "+to, fmt.Sprint(r.events()), "[{stick "+to+"}]")
			}
		}
	})
}

// levels is a board whose inputs stand at the given levels.
type levels struct {
	hw.Board
	high map[string]level
}

type level bool

func (l level) High() bool { return bool(l) }

func (l levels) Input(pin string, _ hw.Pull) (hw.Input, error) { return l.high[pin], nil }

func TestLevelsBecomeReadings(t *testing.T) {
	for _, c := range []struct {
		settings     string
		whenLow, not string
	}{
		{"", hw.SwitchOn, hw.SwitchOff},
		{", invert = true", hw.SwitchOff, hw.SwitchOn},
		{", pull = 'none'", hw.SwitchOn, hw.SwitchOff},
		{", pull = 'down'", hw.SwitchOff, hw.SwitchOn},
		{", pull = 'down', invert = true", hw.SwitchOn, hw.SwitchOff},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t, fmt.Sprintf("[switches]\nlow = { pin = 1%s }\nhigh = { pin = 2%[1]s }", c.settings))
			r.open(func(b hw.Board) hw.Board { return levels{b, map[string]level{"2": true}} })
			equal(t, "low"+c.settings, r.Read("low"), c.whenLow)
			equal(t, "high"+c.settings, r.Read("high"), c.not)
			r.Close()

			r.outside.Set("low", hw.SwitchOn)
			synctest.Sleep(time.Second)
			r.open()
			equal(t, "simulated"+c.settings, r.Read("low")+" "+r.Read("high"), "on off")
			equal(t, "events for the state at the start", len(r.events()), 0)
		})
	}
}

func TestOppositeContactsOfAJoystickCancel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, oneOfEach).open(func(b hw.Board) hw.Board { return levels{b, map[string]level{"6": true}} })
		equal(t, "N, E and S together", r.Read("stick"), "E")
	})
}

func TestUnreadEventsGiveWayToNewerOnes(t *testing.T) {
	onCabinet(t, func(t *testing.T, r *rig) {
		for i := range cap(r.Events()) + 2 {
			r.outside.Set("go", hw.Button.Readings()[(i+1)%2])
			synctest.Sleep(20 * time.Millisecond)
		}
		r.outside.Set("power", hw.SwitchOn)
		synctest.Sleep(20 * time.Millisecond)
		backlog := len(r.Events())
		equal(t, "backlog", backlog, 1024)
		equal(t, "last event", r.events()[backlog-1], hw.Event{Device: "power", Reading: hw.SwitchOn})
	})
}

func TestLightsBlinkInTimeHoweverOftenTheyAreSet(t *testing.T) {
	onCabinet(t, func(t *testing.T, r *rig) {
		for light, want := range map[hw.Light]string{
			hw.Off: "................", hw.On: "****************", hw.Slow: "****....****....", hw.Fast: "*.*.*.*.*.*.*.*.",
		} {
			for _, name := range []string{"lamp", "sink"} {
				seen := ""
				for range want {
					r.SetLight(name, light)
					synctest.Sleep(time.Millisecond)
					seen += map[bool]string{true: "*", false: "."}[r.outside.Lit(name)]
					synctest.Sleep(124 * time.Millisecond)
				}
				equal(t, name+" "+string(light), seen, want)
			}
		}
	})
}

func TestDisplaysShowDigitsToTheRight(t *testing.T) {
	onCabinet(t, func(t *testing.T, r *rig) {
		for _, name := range []string{"decoded", "serial"} {
			for _, c := range [][2]string{
				{"0123", "0123"}, {"4567", "4567"}, {"89", "89"}, {"1 2 ", "1 2 "}, {"", ""}, {"123456", "3456"}, {"1ä-2", "1  2"},
			} {
				r.SetText(name, "7777")
				synctest.Sleep(30 * time.Millisecond)
				r.SetText(name, c[0])
				synctest.Sleep(500 * time.Millisecond)
				equal(t, name, r.outside.Text(name), c[1])
			}
		}
	})
}

func TestATM1637KeepsUpWithACountdownAndHoldsUpNoLED(t *testing.T) {
	onCabinet(t, func(t *testing.T, r *rig) {
		synctest.Sleep(time.Second)
		for digit := range strings.FieldsSeq("1 2 3 4 5") {
			r.SetText("serial", digit)
			r.SetLight("lamp", hw.On)
			equal(t, "the LED's delay", r.until("the LED", func() bool { return r.outside.Lit("lamp") }), time.Millisecond)
			if took := r.until("the digit", func() bool { return r.outside.Text("serial") == digit }); took > 80*time.Millisecond {
				t.Errorf("%s took %v", digit, took)
			}
			r.SetLight("lamp", hw.Off)
			synctest.Sleep(400 * time.Millisecond)
		}
	})
}

func (r *rig) switchEverythingOn() {
	r.SetLight("lamp", hw.On)
	r.SetLight("sink", hw.On)
	r.SetText("decoded", "8")
	r.SetText("serial", "8")
	r.MoveTo("disc", 100)
	synctest.Sleep(550 * time.Millisecond)
	equal(r.t, "outputs", r.outputs(), "true true 8 8 true")
}

func (r *rig) outputs() string {
	o := r.outside
	return fmt.Sprintf("%v %v %s %s %v", o.Lit("lamp"), o.Lit("sink"), o.Text("decoded"), o.Text("serial"), o.Powered("disc"))
}

const darkAndStill = "false false   false"

func TestCloseLeavesAllDarkAndStill(t *testing.T) {
	onCabinet(t, func(t *testing.T, r *rig) {
		r.switchEverythingOn()
		stoppedAt := r.outside.Turned("disc")
		var closers sync.WaitGroup
		equal(t, "error", r.Close(), nil)
		for range 3 {
			closers.Go(func() { equal(t, "error on closing again", r.Close(), nil) })
		}
		closers.Wait()
		r.SetLight("lamp", hw.Fast)
		synctest.Sleep(time.Second)
		equal(t, "outputs", r.outputs(), darkAndStill)
		equal(t, "steps since", r.stepsPast("disc", stoppedAt), 0)
		equal(t, "failure", r.Err(), nil)
	})
}

func TestAPulledCableFailsAndANewConnectionRecovers(t *testing.T) {
	onCabinet(t, func(t *testing.T, r *rig) {
		r.switchEverythingOn()
		pulledAt := r.outside.Turned("disc")
		r.outside.Unplug()
		<-r.Failed()
		equal(t, "lost", errors.Is(r.Err(), hw.ErrLost), true)
		synctest.Sleep(time.Second)
		if steps := r.stepsPast("disc", pulledAt); steps > 60 {
			t.Errorf("the disc went on for %d steps", steps)
		}
		equal(t, "error on closing", r.Close(), nil)

		r.outside.Set("power", hw.SwitchOn)
		r.outside.Nudge("disc", 0.3)
		synctest.Sleep(time.Second)
		r.outside.Plug()
		r.open().MoveTo("disc", 100)
		r.Home()
		r.settle()
		equal(t, "switch", r.Read("power"), hw.SwitchOn)
		equal(t, "steps astray", r.stepsPast("disc", 100.0/16), 0)
	})
}

func TestOtherNamesAreIgnored(t *testing.T) {
	onCabinet(t, func(t *testing.T, r *rig) {
		r.SetLight("disc", hw.On)
		r.SetText("lamp", "1")
		r.MoveTo("nothing", 1)
		synctest.Sleep(time.Second)
		equal(t, "reading", r.Read("lamp"), "")
		equal(t, "outputs", r.outputs(), darkAndStill)
	})
}

func TestOpenNamesWhatItCannotClaimAndClosesTheBoard(t *testing.T) {
	outside := sim.New(parse(t, "driver = 'sim'\n"+oneOfEach))
	for devices, want := range map[string]string{
		"[leds]\nlamp = 99":  `LED "lamp" (wiring line 3): pin 99: no LED`,
		"[buttons]\ngo = 99": `button "go" (wiring line 3): pin 99: no contact`,
		"[motors]\nm = { pins = [1, 2, 3, 4], steps = 8, home = 34 }": `motor "m" (wiring line 3): pin 1, 2, 3, 4: no half-step`,
		"[motors]\nm = { pins = [30, 31, 32, 33], home = 34 }":        "incomplete",
	} {
		wiring, _ := hw.ParseWiring([]byte("driver = 'sim'\n"+devices), nil)
		board, err := outside.Connect()
		if err != nil {
			t.Fatal(err)
		}
		if _, err := hw.Open(board, wiring, wiring.Needs()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
