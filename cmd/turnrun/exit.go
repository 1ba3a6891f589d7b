package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// Exit statuses. The last two are what a shell reports for a program that SIGINT or SIGPIPE has ended.
const (
	exitDone        = 0
	exitFault       = 1
	exitUsage       = 2
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported fails a command that has already said why.
var errReported = errors.New("reported")

// report prints why a command failed, and returns its exit status.
func report(err error, errOut io.Writer) int {
	switch {
	case err == nil:
		return exitDone
	case readerHasGone(err):
		return exitClosedPipe
	case errors.Is(err, errReported):
	case errors.As(err, new(interpreter.Findings)):
		fmt.Fprintln(errOut, text.Printable(err.Error()))
	default:
		fmt.Fprintln(errOut, "turnrun: "+text.Printable(err.Error()))
	}
	switch {
	case errors.Is(err, errInterrupted):
		return exitInterrupted
	case errors.As(err, new(usageError)), errors.As(err, new(*actions.SettingError)), errors.Is(err, turnrun.ErrNotFound):
		return exitUsage
	}
	return exitFault
}

// disclosed returns a game's error with nothing held back, for a reader who may know every secret.
func disclosed(err error) error {
	if errors.As(err, new(*interpreter.Error)) {
		return errors.New(interpreter.Disclose(err))
	}
	return err
}
