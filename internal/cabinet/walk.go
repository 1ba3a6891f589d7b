package cabinet

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/internal/terminal"
	"github.com/turnrun/turnrun/internal/text"
)

// walk is a maker's tour of every device.
type walk struct {
	cabinet *hw.Cabinet
	answers <-chan terminal.Line
	out     io.Writer
	// unheard is the first failure to write, after which no answer is worth waiting for.
	unheard error
}

// errFaulty says that the device being tried did not work.
var errFaulty = errors.New("faulty")

// Walk takes a person through every input and output, and returns the names of those that failed.
func Walk(cabinet *hw.Cabinet, needs []hw.Need, in io.Reader, out io.Writer) (faulty []string, err error) {
	w := &walk{cabinet: cabinet, answers: terminal.ReadLines(in), out: out}
	w.say("Work each input when asked, or press Enter if it does not respond. Answer questions with y or n; quit stops.")
	homed := false
	for i, need := range needs {
		w.say("\n[%d/%d] %s (%s)", i+1, len(needs), need.Name, need.Kind)
		switch need.Kind {
		case hw.LED:
			err = w.tryLED(need.Name)
		case hw.Display:
			err = w.tryDisplay(need)
		case hw.Motor:
			if !homed {
				w.say("  Homing the motors.")
				cabinet.Home()
				homed = true
			}
			err = w.tryMotor(need)
		default:
			err = w.tryInput(need)
		}
		switch {
		case w.unheard != nil:
			return faulty, w.unheard
		case errors.Is(err, errFaulty):
			faulty = append(faulty, need.Name)
			w.say("  FAILED")
		case err != nil:
			return faulty, fmt.Errorf("while trying %q: %w", need.Name, err)
		default:
			w.say("  ok")
		}
	}
	return faulty, w.unheard
}

func (w *walk) say(format string, args ...any) {
	if w.unheard == nil {
		_, w.unheard = fmt.Fprintln(w.out, text.Printable(fmt.Sprintf(format, args...)))
	}
}

// next waits for an event or an answer, and returns the one that came.
func (w *walk) next() (*hw.Event, string, error) {
	if w.unheard != nil {
		return nil, "", w.unheard
	}
	select {
	case event := <-w.cabinet.Events():
		return &event, "", nil
	case line, open := <-w.answers:
		if !open {
			line.Err = errors.New("the input ended")
		}
		if text.Key(line.Text) == "quit" {
			line.Err = errors.New("stopped")
		}
		return nil, text.Key(line.Text), line.Err
	case <-w.cabinet.Failed():
		return nil, "", w.cabinet.Err()
	}
}

func (w *walk) tryInput(need hw.Need) error {
	now := w.cabinet.Read(need.Name)
	if rest := need.Kind.Readings()[0]; need.Kind != hw.Switch && now != rest {
		// An inverted button goes through both readings too.
		w.say("  Left alone, it should read %s. If it does not, check its wires and the setting \"invert\".", rest)
	}
	var readings []string
	switch {
	case need.Kind == hw.Joystick:
		readings = []string{"N", "E", "S", "W", hw.Centre}
	case need.Kind == hw.Button:
		readings = []string{hw.Pressed, hw.Released}
	case now == hw.SwitchOn:
		readings = []string{hw.SwitchOff, hw.SwitchOn}
	default:
		readings = []string{hw.SwitchOn, hw.SwitchOff}
	}
	for _, wanted := range readings {
		w.say("  It reads %s. Make it read %s.", w.cabinet.Read(need.Name), wanted)
		if err := w.awaitReading(hw.Event{Device: need.Name, Reading: wanted}); err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) awaitReading(wanted hw.Event) error {
	for {
		switch event, _, err := w.next(); {
		case err != nil:
			return err
		case event == nil:
			return errFaulty
		case *event == wanted:
			return nil
		case event.Reading != hw.Centre && event.Reading != hw.Released:
			w.say("  That was %s: %s.", event.Device, event.Reading)
		}
	}
}

func (w *walk) confirm(question string) error {
	for w.say("  %s (y/n)", question); ; {
		switch event, answer, err := w.next(); {
		case err != nil:
			return err
		case answer == "y" || answer == "yes":
			return nil
		case answer == "n" || answer == "no":
			return errFaulty
		case event == nil:
			w.say("  Answer y or n.")
		}
	}
}

func (w *walk) tryLED(name string) error {
	w.cabinet.SetLight(name, hw.Slow)
	defer w.cabinet.SetLight(name, hw.Off)
	return w.confirm("Is this LED blinking, and no other lit?")
}

func (w *walk) tryDisplay(need hw.Need) error {
	defer w.cabinet.SetText(need.Name, "")
	w.say("  Watch it count from 0 to 9.")
	for digit := '0'; digit <= '9'; digit++ {
		w.cabinet.SetText(need.Name, strings.Repeat(string(digit), need.Digits))
		time.Sleep(400 * time.Millisecond)
	}
	last := strings.Repeat("1234567890", need.Digits)[:need.Digits]
	w.cabinet.SetText(need.Name, last)
	return w.confirm("Did it count, and does it now show " + last + "?")
}

func (w *walk) tryMotor(need hw.Need) error {
	if err := w.turn(need.Name, 0); err != nil {
		return err
	}
	if err := w.confirm("Does it stand at notch 0?"); err != nil {
		return err
	}
	if err := w.turn(need.Name, float64(need.Notches)/4); err != nil {
		return err
	}
	answer := w.confirm("Has it gone a quarter turn clockwise?")
	if err := w.turn(need.Name, 0); err != nil {
		return err
	}
	return answer
}

func (w *walk) turn(name string, notches float64) error {
	for w.cabinet.MoveTo(name, notches); !w.cabinet.Settled() && w.cabinet.Err() == nil; {
		time.Sleep(PollInterval)
	}
	return w.cabinet.Err()
}
