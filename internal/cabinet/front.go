// Package cabinet is the front end for physical devices. It turns their input into the pending
// seat's moves, and keeps their output in step with the live match, the only one that it sees.
package cabinet

import (
	"cmp"
	"sync"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/terminal"
	"github.com/turnrun/turnrun/interpreter"
)

// Config says what a match is played on.
type Config struct {
	Wiring *hw.Wiring
	Needs  []hw.Need
	// Connect opens the board, at first and again after it was lost.
	Connect func() (hw.Board, error)
	// Screen shows the match, takes typed commands, and serves the people who are not at the cabinet.
	Screen *terminal.Terminal
	// Seats says, for each seat from 1, whether it is played on the devices.
	Seats []bool
	// Unattended says that nobody can touch the devices, so that the end of the input ends play.
	Unattended bool
}

// Front is a [play.Front].
type Front struct {
	Config
	outputs interpreter.Outputs
	// readings are the inputs as of the last event handled, which may be older than the cabinet's own.
	readings map[string]string
	// checked says that the switches have all matched since the board was last connected.
	checked, homed bool
	inputEnded     bool

	// mutex lets Close come from another goroutine, at any moment.
	mutex   sync.Mutex
	cabinet *hw.Cabinet
	closed  bool
}

// Needs returns a game's devices in the terms of package hw.
func Needs(game *interpreter.Game) []hw.Need {
	var needs []hw.Need
	for _, d := range game.Devices() {
		needs = append(needs, hw.Need{Name: d.Name, Kind: hw.Kind(d.Kind), Digits: d.Digits, Notches: d.Notches})
	}
	return needs
}

// Open connects to the cabinet. Nothing moves until the match is first shown or asked.
func Open(config Config) (*Front, error) {
	f := &Front{Config: config}
	return f, f.connect()
}

// Close stops the motors and darkens the LEDs.
func (f *Front) Close() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.closed = true
	return f.cabinet.Close()
}

// Show implements [play.Front]. The devices come first, as they are what the player is watching.
func (f *Front) Show(step play.Step) (err error) {
	if f.outputs, err = step.Outputs(); err != nil {
		return err
	}
	f.drive(nil)
	if err := f.Screen.Show(step); err != nil || !step.Over() {
		return err
	}
	f.linger()
	return nil
}

// endPause is how long the last position stays on the devices.
const endPause = 3 * time.Second

// linger lets the motors arrive and the last position be seen. The match is over, so a lost board no longer matters.
func (f *Front) linger() {
	for f.homed && !f.cabinet.Settled() && f.cabinet.Err() == nil {
		time.Sleep(PollInterval)
	}
	if !f.Unattended {
		time.Sleep(endPause)
	}
}

// drive sets every output from the state. Lights, if any, overrule the state's.
func (f *Front) drive(overruling map[string]string) {
	for _, need := range f.Needs {
		switch need.Kind {
		case hw.LED:
			f.cabinet.SetLight(need.Name, hw.Light(cmp.Or(overruling[need.Name], f.outputs.Lights[need.Name], string(hw.Off))))
		case hw.Display:
			f.cabinet.SetText(need.Name, f.outputs.Texts[need.Name])
		case hw.Motor:
			if notches, set := f.outputs.Motors[need.Name]; set && f.homed {
				f.cabinet.MoveTo(need.Name, notches)
			}
		}
	}
}

// Poll implements [play.Front]. A bot keeps to the cabinet's pace, so that its turn can be followed.
func (f *Front) Poll(host play.Host, d interpreter.Decision) error {
	if err := f.prepare(host); err != nil {
		return err
	}
	defer f.forgetInput()
	if err := f.waitUntil(host, f.begin(d).letsBotMove); err != nil {
		return err
	}
	return f.prepare(host)
}

// Ask implements [play.Front].
func (f *Front) Ask(turn play.Turn) error {
	if err := f.prepare(turn.Host); err != nil {
		return err
	}
	if f.Seats[turn.Seat()-1] {
		return f.askDevices(turn)
	}
	defer f.forgetInput()
	return f.Screen.Ask(turn)
}

// forgetInput drops what was done on the devices while they had no say.
func (f *Front) forgetInput() {
	for len(f.cabinet.Events()) > 0 {
		<-f.cabinet.Events()
	}
	f.readings = map[string]string{}
	for _, need := range f.Needs {
		if len(need.Kind.Readings()) > 0 {
			f.readings[need.Name] = f.cabinet.Read(need.Name)
		}
	}
}

// lines returns the typed input, or nil once it has ended: a cabinet needs no keyboard.
func (f *Front) lines() <-chan terminal.Line {
	if f.inputEnded {
		return nil
	}
	return f.Screen.Lines()
}
