package cabinet_test

import (
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/internal/bots"
)

// onFourWheels runs a test on a fake clock, once the first turn's switches may be flipped.
func onFourWheels(t *testing.T, second string, test func(t *testing.T, r *rig)) {
	t.Parallel()
	wiring := shippedWiring(t, "4wheels-mega")
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, wiring, bots.Cabinet, second)
		r.awaitMoves(1)
		test(t, r)
	})
}

// startCountdown turns the disc N on.
func (r *rig) startCountdown() {
	r.flip("power N")
	r.flip("direction E") // in the same instant
	r.awaitMoves(3)
	r.Set("left button", hw.Pressed)
	r.awaitMoves(4)
	r.Set("left button", hw.Released)
}

func TestWholeGamesOfFourWheels(t *testing.T) {
	for seed, board := range []string{"4wheels-mega", "4wheels-pi"} {
		t.Run(board, func(t *testing.T) {
			t.Parallel()
			wiring := shippedWiring(t, board)
			synctest.Test(t, func(t *testing.T) {
				r := newRig(t, wiring, bots.Cabinet, bots.Cabinet)
				r.playFourWheels(rand.New(rand.NewPCG(uint64(seed), 0)), math.MaxInt)
				r.awaitLog("Game over")
				r.expectDevicesShowState()
			})
		})
	}
}

func TestWrongSwitchesBlinkUntilCorrected(t *testing.T) {
	onFourWheels(t, bots.Cabinet, func(t *testing.T, r *rig) {
		r.flip("power S")
		r.awaitMoves(2)
		r.flip("power W") // a second left switch
		r.awaitLog("Set power W to off")
		r.flip("direction N") // would be legal, were nothing wrong
		slow, fast := r.blinks("NW"), r.blinks("NE")
		if slow == 0 || fast <= slow || r.blinks("SW") != 0 {
			t.Errorf("%d blinks for power and %d for direction, or the wrong LED", slow, fast)
		}
		r.flip("power W")
		time.Sleep(handTime)
		r.flip("direction N")
		time.Sleep(handTime)
		r.press("left button") // too early
		r.expectMoves("ready", "power S")
		r.expectDevicesShowState()
	})
}

func TestCountdownAndLockOut(t *testing.T) {
	onFourWheels(t, bots.Cabinet, func(t *testing.T, r *rig) {
		r.startCountdown()
		began, shown := time.Now(), ""
		r.Set("stick", "N")
		for tick := range 10 {
			time.Sleep(time.Until(began.Add(time.Duration(500*tick+250) * time.Millisecond)))
			if shown += r.Text("countdown"); tick == 3 {
				r.Set("stick", "E") // E is off, so this gives N a tenth a tick: 3 + 0.7 in all.
			}
		}
		time.Sleep(750 * time.Millisecond)
		r.nudge("stick", "NE", hw.Centre) // during the lock-out
		r.awaitMoves(15)
		if elapsed := time.Since(began); shown != "1234554321" || r.Text("countdown") != "" || elapsed < 5990*time.Millisecond || elapsed > 6150*time.Millisecond {
			t.Errorf("the display showed %q, then %q; countdown and lock-out took %v", shown, r.Text("countdown"), elapsed)
		}
		time.Sleep(handTime)
		if _, moves, _ := r.seen(); len(moves) != 15 || math.Abs(16*r.Turned("disc N")-4) > 0.02 || math.Abs(math.Remainder(r.Turned("disc E"), 1)) > 0.001 {
			t.Errorf("N is at %.2f and E at %.2f after %v", 16*r.Turned("disc N"), 16*r.Turned("disc E"), moves)
		}
	})
}

func TestPulledCableLosesNoMove(t *testing.T) {
	onFourWheels(t, bots.Cabinet, func(t *testing.T, r *rig) {
		r.startCountdown()
		r.Set("stick", "N")
		r.awaitMoves(7)
		time.Sleep(200 * time.Millisecond)
		r.Unplug()
		r.awaitLog("The match is paused")
		r.Nudge("disc N", 0.37)
		r.flip("power N")
		time.Sleep(time.Minute)
		r.Plug()
		r.awaitLog("Set power N to on")
		time.Sleep(5 * time.Second)
		if _, moves, _ := r.seen(); len(moves) != 7 || math.Abs(16*r.Turned("disc N")-3) > 0.02 {
			t.Fatalf("N is at %.2f after %v", 16*r.Turned("disc N"), moves)
		}
		r.flip("power N")
		r.awaitMoves(8)
		r.playFourWheels(rand.New(rand.NewPCG(1, 1)), 40)
	})
}

func TestTypingAtTheCabinet(t *testing.T) {
	onFourWheels(t, bots.Cabinet, func(_ *testing.T, r *rig) {
		_, _ = io.WriteString(r.typing, "power n; direction e; start\n")
		r.awaitMoves(5)
		r.expectMoves("ready", "power N", "direction E", "start", "steer centre")
		_, _ = io.WriteString(r.typing, "undo\n")
		r.awaitLog("the cabinet's clock has run")
	})
}

func TestClosingStopsEverything(t *testing.T) {
	onFourWheels(t, bots.Cabinet, func(t *testing.T, r *rig) {
		r.startCountdown()
		r.Set("stick", "N")
		r.flip("power S")
		r.await("a turning disc and a lit LED", func() bool { return r.Moving("disc N") && r.Lit("SW") })
		if err := r.front.Close(); err != nil || r.Moving("disc N") || r.Powered("disc N") || r.Lit("SW") || r.Text("countdown") != "" {
			t.Errorf("something is still on: %v", err)
		}
	})
}

func TestOtherSeatsMoveTheDiscsAndLeaveSwitchesToSet(t *testing.T) {
	for _, second := range []string{bots.Random, bots.Human} {
		t.Run(second, func(t *testing.T) {
			onFourWheels(t, second, func(_ *testing.T, r *rig) {
				r.playFourWheels(rand.New(rand.NewPCG(1, 2)), 15)
				r.nudge("stick", "NE", hw.Centre)
				r.press("stick press")
				if second == bots.Human {
					_, _ = io.WriteString(r.typing, "power e; direction n; start"+strings.Repeat("; e", 10)+"; sw; confirm\n")
				}
				r.awaitLog("The switches do not match")
				match, _, _ := r.seen()
				outputs, _ := match.Outputs()
				for _, s := range outputs.Switches {
					r.Set(s.Name, map[bool]string{true: hw.SwitchOn, false: hw.SwitchOff}[s.On])
				}
				r.await("seat 1's turn", func() bool { _, moves, _ := r.seen(); return moves[len(moves)-1] == "ready" })
				time.Sleep(handTime)
				r.expectDevicesShowState()
			})
		})
	}
}

func TestTicTacToeOnButtons(t *testing.T) {
	wiring := shippedWiring(t, "tic-tac-toe-mega")
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, wiring, bots.Cabinet, bots.Cabinet)
		time.Sleep(handTime)
		for _, button := range []string{"a1", "a1", "b2", "b1", "c3"} {
			r.press(button)
		}
		r.expectMoves("place a1", "place b2", "place b1", "place c3")
		r.Set("c1", hw.Pressed)
		r.awaitLog("Seat 1 wins")
		time.Sleep(handTime)
		lit := slices.DeleteFunc(slices.Clone(r.front.Needs), func(n hw.Need) bool { return !r.Lit(n.Name) })
		if len(lit) != 5 || !r.Lit("X c1") || !r.Lit("O b2") {
			t.Errorf("lit: %v", lit)
		}
	})
}

// BenchmarkEdgeToLED is the time from a contact first closing until its LED is lit, on the real clock.
func BenchmarkEdgeToLED(b *testing.B) {
	wiring := shippedWiring(b, "4wheels-mega")
	r := newRig(b, wiring, bots.Cabinet, bots.Cabinet)
	r.playFourWheels(rand.New(rand.NewPCG(1, 2)), 15)
	var waits []time.Duration
	for b.Loop() {
		time.Sleep(handTime)
		lit, began := r.Lit("NE"), time.Now()
		for r.Set("stick", "NE"); r.Lit("NE") == lit; {
			time.Sleep(100 * time.Microsecond)
		}
		waits = append(waits, time.Since(began))
		r.Set("stick", hw.Centre)
	}
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "worst-ms")
	b.ReportMetric(wiring.Debounce.Seconds()*1000, "debounce-ms")
}
