package check

import (
	"errors"
	"fmt"
	"strings"

	"github.com/turnrun/turnrun/interpreter"
)

// Kind classes a fault.
type Kind string

// The kinds of fault.
const (
	Error      Kind = "error"
	DeadEnd    Kind = "dead-end"
	Endless    Kind = "endless"
	Unfinished Kind = "unfinished"
	Invariant  Kind = "invariant"
	Divergence Kind = "divergence"
	Leak       Kind = "leak"
	Sample     Kind = "sample"
)

// Fault is something wrong with a game. Its message keeps no secret.
type Fault struct {
	Kind    Kind
	Message string
	// Twin is the other position of a leak, or the faulty sample.
	Twin *interpreter.Match

	// place tells two faults of one kind apart, whatever values their messages hold.
	place string
	// finder is the probe that saw the fault, or nil if a step or an invariant failed.
	finder *probe
}

func (f *Fault) Error() string { return f.Message }

func (f *Fault) isLike(other *Fault) bool {
	return f != nil && f.Kind == other.Kind && f.place == other.place
}

// isMisdrawn reports whether a step failed as its given draws do not fit. A script passes that on as text.
func (f *Fault) isMisdrawn() bool {
	return f != nil && strings.Contains(f.Message, "recorded draws do not fit")
}

func faultf(kind Kind, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// faultOf classes a game's error. It is nil for nil.
func faultOf(err error) *Fault {
	if err == nil {
		return nil
	}
	fault := &Fault{Kind: Error, Message: err.Error()}
	var cause *interpreter.Error
	if !errors.As(err, &cause) {
		return fault
	}
	fault.Message, fault.place = cause.Disclose(), cause.At.String()+cause.Step
	switch reason := cause.Err.Error(); {
	case cause.Step != "":
	case strings.HasPrefix(reason, "dead end: "):
		fault.Kind = DeadEnd
	case strings.HasPrefix(reason, "the invariant "):
		fault.Kind = Invariant
	case strings.Contains(reason, " steps without asking any seat"):
		fault.Kind = Endless
	}
	return fault
}

// while adds what was being done. It is nil for nil.
func (f *Fault) while(format string, args ...any) *Fault {
	if f != nil {
		f.Message += "\n  " + fmt.Sprintf(format, args...)
	}
	return f
}
