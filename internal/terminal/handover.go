package terminal

import (
	"fmt"
	"io"

	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/interpreter"
)

// clearScreen also empties the scrollback, where the last seat's secrets would otherwise stay.
const clearScreen = "\x1b[H\x1b[2J\x1b[3J"

func (t *Terminal) keepForOthers(step play.Step) {
	for _, seat := range t.HandOver {
		if viewer := interpreter.Viewer(seat); viewer != t.Viewer {
			t.missed[seat] = append(t.missed[seat], t.narrate(step, viewer)...)
		}
	}
	if step.Over() {
		t.hideSecrets()
	}
}

func (t *Terminal) hideSecrets() {
	if t.exposed.Swap(false) {
		t.talk.WriteString(clearScreen)
		t.Viewer = interpreter.Public
	}
}

// handOver gives the screen to the seat being asked.
func (t *Terminal) handOver(turn play.Turn) error {
	seat := turn.Seat()
	if len(t.HandOver) == 0 || t.Viewer == interpreter.Viewer(seat) {
		return nil
	}
	if t.Viewer != interpreter.Public {
		if err := t.sayView(turn.ViewAs(t.Viewer)); err != nil {
			return err
		}
		if err := t.awaitEnter(turn, "Press Enter to clear the screen for %s."); err != nil {
			return err
		}
		t.hideSecrets()
	}
	if err := t.awaitEnter(turn, "%s, press Enter when only you can see the screen."); err != nil {
		return err
	}
	t.talk.WriteString(clearScreen)
	t.exposed.Store(true)
	t.say(t.missed[seat]...)
	t.Viewer, t.missed[seat] = interpreter.Viewer(seat), nil
	return nil
}

func (t *Terminal) awaitEnter(turn play.Turn, request string) error {
	t.say(fmt.Sprintf(request, t.seat(turn.Seat()).text))
	// Only an empty line will do, so that a move typed too early cannot open the next seat's view.
	for {
		line, err := t.readLine(turn)
		if name, _ := splitCommand(line.Text); name == quitWord {
			return ErrQuit
		} else if err != nil || line.Text == "" {
			return err
		}
		t.say("Press Enter alone, or type quit.")
	}
}

// Abandon takes any secrets off a shared screen. Unlike the other methods, it may be called from
// another goroutine.
func (t *Terminal) Abandon() error {
	if !t.exposed.Load() {
		return nil
	}
	_, err := io.WriteString(t.Out, clearScreen)
	return err
}
