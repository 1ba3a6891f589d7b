package cabinet

import (
	"errors"
	"slices"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/terminal"
)

const (
	// PollInterval is how often a wait looks at the motors and the clock, and a [Polled] should be asked.
	PollInterval  = 10 * time.Millisecond
	retryInterval = time.Second

	homingRemark = "Homing the motors."
)

func (f *Front) connect() error {
	board, err := f.Connect()
	if err != nil {
		return err
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.closed {
		return errors.Join(terminal.ErrQuit, board.Close())
	}
	cabinet, err := hw.Open(board, f.Wiring, f.Needs)
	if err == nil {
		f.cabinet, f.homed, f.checked = cabinet, false, false
	}
	return err
}

// prepare returns once the board is connected, and its motors have been homed and stand where the state has them.
func (f *Front) prepare(host play.Host) (err error) {
	for !f.homed || f.cabinet.Err() != nil {
		if f.cabinet.Err() != nil {
			if err := f.reconnect(host); err != nil {
				return err
			}
		}
		if f.outputs, err = host.Outputs(); err != nil {
			return err
		}
		if slices.ContainsFunc(f.Needs, func(need hw.Need) bool { return need.Kind == hw.Motor }) {
			if err := f.Screen.Remark(homingRemark); err != nil {
				return err
			}
		}
		f.home()
		if err := f.waitUntil(host, f.cabinet.Settled); err != nil {
			return err
		}
		f.forgetInput()
	}
	return nil
}

func (f *Front) home() {
	f.cabinet.Home()
	f.homed = true
	f.drive(nil)
}

// reconnect waits for a lost board to come back. Any other failure ends play.
func (f *Front) reconnect(host play.Host) error {
	lost := f.cabinet.Err()
	if !errors.Is(lost, hw.ErrLost) {
		return lost
	}
	_ = f.cabinet.Close() // It cannot reach the board, and says so again.
	if err := f.Screen.Remark("%v\nThe match is paused, and no move is lost. Plug the cabinet in again, or type quit.", lost); err != nil {
		return err
	}
	for told := ""; ; {
		due := time.Now().Add(retryInterval)
		for time.Now().Before(due) {
			if err := f.idle(host); err != nil {
				return err
			}
		}
		switch err := f.connect(); {
		case err == nil:
			return f.Screen.Remark("The cabinet is back.")
		case errors.Is(err, terminal.ErrQuit):
			return err
		case !errors.Is(err, hw.ErrAbsent) && err.Error() != told:
			told = err.Error()
			if err := f.Screen.Remark("Still paused: %s", told); err != nil {
				return err
			}
		}
	}
}

// waitUntil also returns, with no error, if the cabinet fails: prepare deals with that.
func (f *Front) waitUntil(host play.Host, done func() bool) error {
	for !done() && f.cabinet.Err() == nil {
		if err := f.idle(host); err != nil {
			return err
		}
	}
	return nil
}

// idle lets a moment pass, in which a person at the terminal may quit. Piped lines are left for the seats.
func (f *Front) idle(host play.Host) error {
	var typed <-chan terminal.Line
	if f.Screen.Typed {
		typed = f.lines()
	}
	select {
	case line, open := <-typed:
		f.inputEnded = !open
		return f.Screen.ObeyHost(host, line)
	case <-time.After(PollInterval):
		return nil
	}
}
