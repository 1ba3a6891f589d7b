package actions

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	lua "github.com/yuin/gopher-lua"
)

// scriptError is a fault in a hook. If the hook knew a secret, Error holds back what could betray it.
type scriptError struct {
	fault *sandbox.Error
	safe  string
}

// Values appear in our own messages and Lua's only as numbers or in quotes.
var quotedOrNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|key '.*'|#\d+ to|32 bits|-?\b\d[\d.e+]*`)

func mask(value string) string {
	if strings.HasSuffix(value, " to") || strings.HasSuffix(value, " bits") {
		return value // These numbers belong to the message's fixed words.
	}
	return "…"
}

const howToDisclose = " (held back, as the hook knew a secret; --view all shows it)"

func (m *machine) scriptError(fault *sandbox.Error) error {
	safe := fault.Message
	switch {
	case !m.Context.KnowsSecret():
	case !fault.Raised:
		if masked := quotedOrNumber.ReplaceAllStringFunc(safe, mask); masked != safe {
			safe = masked + howToDisclose
		}
	case !m.files.hasLiteral(fault.File, fault.Line, safe):
		safe = "the script raised an error" + howToDisclose
	}
	return &scriptError{fault, safe}
}

// hasLiteral reports whether a message stands on a line of the script as a string of its own.
func (lib *library) hasLiteral(file string, line int, message string) bool {
	source := lib.position(file, line, 1).Source
	return message == "assertion failed!" || slices.ContainsFunc([]string{`"`, `'`}, func(quote string) bool {
		return strings.Contains(source, quote+message+quote)
	})
}

// resultError blames a hook for what it returned.
func (m *machine) resultError(hook *lua.LFunction, format string, args ...any) error {
	fault := &sandbox.Error{File: m.files.main.File, Line: 1, Message: fmt.Sprintf(format, args...)}
	if hook.Proto != nil {
		fault.File, fault.Line = hook.Proto.SourceName, hook.Proto.LineDefined
	}
	return m.scriptError(fault)
}

func (e *scriptError) Error() string    { return e.describe(e.safe) }
func (e *scriptError) Disclose() string { return e.describe(e.fault.Message) }

func (e *scriptError) describe(message string) string {
	out := fmt.Sprintf("%s:%d: %s", e.fault.File, e.fault.Line, message)
	for _, caller := range slices.Compact(slices.Clone(e.fault.Callers)) {
		out += fmt.Sprintf("\n  called from %s:%d", caller.File, caller.Line)
	}
	return out
}
