package interpreter

import (
	"errors"
	"fmt"
	"strings"
)

// MoveError says why a seat's input was refused. The match is unharmed.
type MoveError struct {
	Reason string
	// Private says that the reason must be kept from other seats.
	Private bool
}

func (e *MoveError) Error() string { return e.Reason }

// Error is a fault of the game that showed in play.
type Error struct {
	// At is the spec's element. It is empty for hooks that no element calls.
	At Position
	// Step names the element or hook that Err came from. It is empty for a fault of the flow itself.
	Step string
	Err  error
}

// Discloser is a hook's error whose message holds something back, as it might betray a secret.
type Discloser interface {
	error
	// Disclose returns the whole message.
	Disclose() string
}

// Disclose returns any error's message with nothing held back, for a reader who may know every secret.
func Disclose(err error) string {
	if cause, ok := errors.AsType[Discloser](err); ok {
		return strings.Replace(err.Error(), cause.Error(), cause.Disclose(), 1)
	}
	return err.Error()
}

func flowError(e *element, format string, args ...any) error {
	return &Error{At: e.at, Err: fmt.Errorf(format, args...)}
}

func hookError(e *element, err error) error {
	return &Error{At: e.at, Step: e.String(), Err: err}
}

func (e *Error) Error() string { return e.describe(e.Err.Error()) }
func (e *Error) Unwrap() error { return e.Err }

// Disclose is Error with nothing held back, for a reader who may know every secret.
func (e *Error) Disclose() string { return e.describe(Disclose(e.Err)) }

func (e *Error) describe(cause string) string {
	switch {
	case e.Step == "":
		return fmt.Sprintf("%s: %s", e.At, cause)
	case e.At.Line == 0:
		return fmt.Sprintf("%s\n  in %s", cause, e.Step)
	}
	return fmt.Sprintf("%s\n  in %s at %s", cause, e.Step, e.At)
}
