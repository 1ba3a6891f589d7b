package main

import (
	"errors"
	"os"
	"os/signal"
	"slices"
	"sync"

	"github.com/spf13/cobra"
)

// cleanup releases files, devices and the screen, last first, however a command ends.
type cleanup struct {
	signals chan os.Signal
	done    chan struct{}

	mutex   sync.Mutex
	closers []func() error
	// farewell is printed if the command is interrupted.
	farewell string
}

func watchSignals(cmd *cobra.Command) *cleanup {
	c := &cleanup{signals: make(chan os.Signal, 1), done: make(chan struct{})}
	signal.Notify(c.signals, stopSignals()...)
	go func() {
		select {
		case <-c.signals:
			// The lock is kept, so that the command cannot go on to report what has been closed under it.
			c.mutex.Lock()
			report(c.release(), cmd.ErrOrStderr())
			cmd.PrintErr(c.farewell)
			os.Exit(exitInterrupted)
		case <-c.done:
		}
	}()
	return c
}

// interrupt acts as Ctrl-C does.
func (c *cleanup) interrupt() { c.signals <- os.Interrupt }

func (c *cleanup) add(release func() error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.closers = append(c.closers, release)
}

func (c *cleanup) onInterrupt(farewell string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.farewell = farewell
}

func (c *cleanup) close() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	defer close(c.done)
	defer signal.Stop(c.signals)
	return c.release()
}

func (c *cleanup) release() (err error) {
	for _, release := range slices.Backward(c.closers) {
		err = errors.Join(err, release())
	}
	c.closers = nil
	return err
}
