package firmatatest

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/turnrun/turnrun/hw"
)

// Serve puts a board on a pseudo-terminal until the test ends, and returns the port's name. Like a
// Mega, it restarts when the port is opened. What it cannot carry out fails the test, unless pins
// is lost, when it just falls silent. It needs the real clock, and skips the test except on Linux.
//
// Unplugging removes the port and cuts the power to all outputs and motors. Replugging brings the
// port back under the same name.
func Serve(t testing.TB, pins hw.Board) (port string, unplug func() (replug func())) {
	t.Helper()
	port = filepath.Join(t.TempDir(), "ttyACM0")
	firmware := &Firmware{Pins: pins}
	pull := plug(t, firmware, port)
	return port, func() func() {
		pull()
		return func() { pull = plug(t, firmware, port) }
	}
}

func plug(t testing.TB, f *Firmware, port string) (pull func()) {
	t.Helper()
	master, device := openTerminal(t)
	if err := os.Symlink(device, port); err != nil {
		t.Error(err)
	}
	pulled := make(chan struct{})
	var board sync.WaitGroup
	board.Go(func() {
		for awaitHost(master, pulled) {
			if err := f.Run(master); !errors.Is(err, ErrHungUp) {
				if f.Pins.Err() == nil {
					t.Errorf("Firmata board: %v", err)
				}
				return
			}
		}
	})
	pull = sync.OnceFunc(func() {
		close(pulled)
		err := errors.Join(os.Remove(port), master.Close())
		board.Wait()
		if err = errors.Join(err, f.reset()); err != nil && f.Pins.Err() == nil {
			t.Errorf("unplugging the Firmata board: %v", err)
		}
	})
	t.Cleanup(pull)
	return pull
}

func awaitHost(master *os.File, pulled <-chan struct{}) bool {
	for {
		select {
		case <-pulled:
			return false
		case <-time.After(loopTime):
			if hasHost(master) {
				return true
			}
		}
	}
}
