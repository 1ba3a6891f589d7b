package cabinet_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/sim"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/cabinet"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/terminal"
	"github.com/turnrun/turnrun/interpreter"
)

// rig is a match on a simulated cabinet. The test is the player's hands and eyes.
type rig struct {
	*sim.Cabinet
	t       testing.TB
	game    *turnrun.Game
	session *play.Session
	front   *cabinet.Front
	typing  *io.PipeWriter
	done    chan error

	mutex sync.Mutex
	log   bytes.Buffer
	moves []string
	// now is a copy of the live match.
	now *interpreter.Match
}

func shippedWiring(t testing.TB, name string) *hw.Wiring {
	t.Helper()
	wiring, findings, err := cabinet.ReadWiring("../../wiring/" + name + ".toml")
	if err != nil || len(findings) > 0 {
		t.Fatal(err, findings)
	}
	return wiring
}

func newRig(t testing.TB, wiring *hw.Wiring, kinds ...string) *rig {
	r := &rig{Cabinet: sim.New(wiring), t: t}
	r.open(wiring, r.Connect, kinds)
	return r
}

func (r *rig) open(wiring *hw.Wiring, connect func() (hw.Board, error), kinds []string) {
	var err error
	if r.game, err = turnrun.Load(wiring.Game, turnrun.Settings{}); err != nil {
		r.t.Fatal(err)
	}
	if r.session, err = play.New(r.game.Game, kinds); err != nil {
		r.t.Fatal(err)
	}
	var typed io.Reader
	typed, r.typing = io.Pipe()
	config := cabinet.Config{Wiring: wiring, Needs: cabinet.Needs(r.game.Game), Connect: connect, Seats: []bool{kinds[0] == bots.Cabinet, kinds[1] == bots.Cabinet}}
	config.Screen = terminal.New(terminal.Config{Game: r.game.Game, In: typed, Out: r, Typed: true})
	if r.front, err = cabinet.Open(config); err != nil {
		r.t.Fatal(err)
	}
	r.session.Front, r.done = watcher{r.front, r}, make(chan error, 1)
	if err := errors.Join(r.session.Start(interpreter.Start{Seed: 1}), r.session.Show()); err != nil {
		r.t.Fatal(err)
	}
	go func() { r.done <- r.session.Play(math.MaxInt) }()
	r.t.Cleanup(func() {
		go io.WriteString(r.typing, "quit\n") //nolint:errcheck // It fails if the match has ended.
		if err := <-r.done; err != nil && !errors.Is(err, terminal.ErrQuit) {
			r.t.Error(err)
		}
		r.typing.Close()
		for range config.Screen.Lines() { //nolint:revive // Draining lets the reader end.
		}
		r.front.Close()
	})
}

// watcher notes each step for the test, before the front end shows it.
type watcher struct {
	play.Front
	rig *rig
}

func (w watcher) Show(step play.Step) error {
	w.rig.mutex.Lock()
	w.rig.now = w.rig.session.Match().Clone()
	for _, e := range step.Events(interpreter.Public) {
		if e.Kind == interpreter.EventMove && !e.Automatic {
			w.rig.moves = append(w.rig.moves, strings.TrimSpace(fmt.Sprintln(append([]any{e.Action}, e.Args...)...)))
		}
	}
	w.rig.mutex.Unlock()
	return w.Front.Show(step)
}

func (r *rig) Write(p []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.log.Write(p)
}

func (r *rig) seen() (match *interpreter.Match, moves []string, log string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.now, r.moves, r.log.String()
}

func (r *rig) await(what string, happened func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			_, moves, log := r.seen()
			r.t.Fatalf("no sign of %s after %v\n%s", what, moves, log[max(len(log)-1500, 0):])
		}
	}
}

func (r *rig) awaitLog(words string) {
	r.t.Helper()
	r.await(words, func() bool { _, _, log := r.seen(); return strings.Contains(log, words) })
}

func (r *rig) awaitMoves(n int) {
	r.t.Helper()
	r.await(fmt.Sprint("move ", n), func() bool { _, moves, _ := r.seen(); return len(moves) >= n })
}

func (r *rig) expectMoves(want ...string) {
	r.t.Helper()
	if _, moves, _ := r.seen(); !slices.Equal(moves, want) {
		r.t.Fatalf("the moves are %q, want %q", moves, want)
	}
}

const handTime = 60 * time.Millisecond

// nudge works a button or joystick, and lets go.
func (r *rig) nudge(name, reading, rest string) {
	r.Set(name, reading)
	time.Sleep(handTime)
	r.Set(name, rest)
	time.Sleep(handTime)
}

func (r *rig) press(name string) { r.nudge(name, hw.Pressed, hw.Released) }

func (r *rig) flip(name string) {
	r.Set(name, map[string]string{hw.SwitchOn: hw.SwitchOff, hw.SwitchOff: hw.SwitchOn}[r.Reading(name)])
}

// blinks counts how often an LED lights in two seconds.
func (r *rig) blinks(name string) int {
	count, before := 0, r.Lit(name)
	for range 200 {
		time.Sleep(10 * time.Millisecond)
		if lit := r.Lit(name); lit != before {
			if before = lit; lit {
				count++
			}
		}
	}
	return count
}

// expectDevicesShowState compares the discs' true angles and the LEDs with the match.
func (r *rig) expectDevicesShowState() {
	r.t.Helper()
	match, _, _ := r.seen()
	outputs, err := match.Outputs()
	if err != nil {
		r.t.Fatal(err)
	}
	for name, notches := range outputs.Motors {
		// Two of a notch's 256 steps are allowed for homing.
		if off := math.Remainder(16*r.Turned(name)-notches, 16); math.Abs(off) > 2.5/256 || notches != math.Round(notches) {
			r.t.Errorf("%s is %.3f off notch %v", name, off, notches)
		}
	}
	for _, need := range r.front.Needs {
		if need.Kind == hw.LED && r.Lit(need.Name) != (outputs.Lights[need.Name] == "on") {
			r.t.Errorf("LED %s is wrong for %v", need.Name, outputs.Lights)
		}
	}
}

// playFourWheels makes random moves by hand until the match has so many, checking that each is taken as meant.
func (r *rig) playFourWheels(random *rand.Rand, until int) {
	r.t.Helper()
	for {
		match, moves, _ := r.seen()
		d, waiting := match.Next()
		if !waiting || len(moves) >= until {
			return
		}
		meant := r.game.Format(d.At(random.IntN(d.Len())))
		switch action, arg, _ := strings.Cut(meant, " "); action {
		case "power", "direction":
			r.flip(meant)
		case "start":
			r.press([]string{"left button", "right button"}[random.IntN(2)])
		case "steer":
			r.Set("stick", arg)
		case "unlock":
			r.Set("stick", hw.Centre)
		case "claim":
			time.Sleep(handTime)
			r.expectDevicesShowState()
			r.nudge("stick", arg, hw.Centre)
		case "confirm":
			r.press("stick press")
		}
		r.awaitMoves(len(moves) + 1)
		if _, made, _ := r.seen(); made[len(moves)] != meant {
			r.t.Fatalf("meant %q, but made %q", meant, made[len(moves)])
		}
	}
}
