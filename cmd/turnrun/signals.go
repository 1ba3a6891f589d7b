package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// errInterrupted is in the error of a command that a signal cut short.
var errInterrupted = errors.New("interrupted")

// stopSignals are Ctrl-C and the like.
func stopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // Listening would undo nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

// untilInterrupted ends at a stop signal. Another one, a second or more later, ends the program:
// some supervisors send two at once.
func untilInterrupted() (context.Context, func()) {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	return ctx, stop
}

// surviveClosedPipes turns a closed pipe into an error, so that motors are stopped and agents ended on the
// way out. Ignoring the signal would do that too, but agents would inherit it.
func surviveClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// readerHasGone reports whether err came from a closed standard output, as `| head` leaves it.
func readerHasGone(err error) bool {
	var failure *fs.PathError
	return errors.As(err, &failure) && failure.Path == os.Stdout.Name() && errors.Is(failure, syscall.EPIPE)
}
