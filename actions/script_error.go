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
	fault      *sandbox.Error
	safe, hint string
}

// Values appear in our own messages and Lua's only as numbers or in quotes.
var quotedOrNumber = regexp.MustCompile(`^argument \d of "(?:[^"\\]|\\.)*"|no (?:field|method) "\w+"(?:; did you mean "\w+")?|"(?:[^"\\]|\\.)*"|key '.*'|#\d+ to|32 bits|-?\b\d[\d.e+]*`)

// masked returns a message without its values. What the failing line of the source spells out is no secret.
func masked(message, source string) string {
	return quotedOrNumber.ReplaceAllStringFunc(message, func(match string) string {
		lead, rest, _ := strings.Cut(match, `"`)
		name, _, _ := strings.Cut(rest, `"`)
		switch {
		case strings.HasSuffix(match, " to"), strings.HasSuffix(match, " bits"), strings.HasPrefix(lead, "argument"):
			return match // These belong to the message's fixed words.
		case strings.HasPrefix(lead, "no ") && (strings.Contains(source, "."+name) || strings.Contains(source, ":"+name)):
			return match
		case strings.HasPrefix(lead, "no "):
			return lead + "…"
		}
		return "…"
	})
}

const howToDisclose = " (held back, as the hook knew a secret; --view all shows it)"

func (m *machine) scriptError(fault *sandbox.Error) error {
	safe := fault.Message
	switch {
	case !m.Context.KnowsSecret():
	case !fault.Raised:
		if blanked := masked(safe, m.files.position(fault.File, fault.Line, 1).Source); blanked != safe {
			safe = blanked + howToDisclose
		}
	case !m.files.hasLiteral(fault.File, fault.Line, safe):
		safe = "the script raised an error" + howToDisclose
	}
	return &scriptError{fault, safe, m.hint(fault)}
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
	out := fmt.Sprintf("%s:%d: %s%s", e.fault.File, e.fault.Line, message, e.hint)
	for _, caller := range slices.Compact(slices.Clone(e.fault.Callers)) {
		out += fmt.Sprintf("\n  called from %s:%d", caller.File, caller.Line)
	}
	return out
}
