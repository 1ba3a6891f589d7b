package actions

import (
	"regexp"
	"strings"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/actions/internal/state"
	lua "github.com/yuin/gopher-lua"
)

var (
	// bareField is a field that is not indexed further, or else is indexed twice.
	bareField   = regexp.MustCompile(`(#?)[\w.]*\.(\w+)\s*(\[[^\[\]]*\]\s*\[|[^\w\s\[.:]|\s\w|$)`)
	lacksValues = regexp.MustCompile(`^bad argument #\d+ to '(say|tell|show_text|format)' \(no value\)$`)
)

// hint says how to mend one of Lua's own errors. It goes by the source and the declarations, and so tells no secret.
func (m *machine) hint(fault *sandbox.Error) string {
	message, source := fault.Message, m.files.position(fault.File, fault.Line, 1).Source
	switch {
	case fault.Raised:
	case lacksValues.MatchString(message):
		return "; the format has a % for which no value follows"
	case strings.Contains(message, "userdata"), strings.HasPrefix(message, "'for' "):
		return m.indexingHint(source, false)
	case strings.HasPrefix(message, "attempt to index field '?'"):
		return m.indexingHint(source, true)
	case strings.HasPrefix(message, "attempt to perform arithmetic") && strings.Contains(message, "a string value") && strings.Contains(source, "+"):
		return "; text is joined with .., not +"
	}
	return ""
}

// indexingHint finds a container of the state that a line uses whole or, if so asked, with two indices.
func (m *machine) indexingHint(source string, twice bool) string {
	for _, use := range bareField.FindAllStringSubmatch(source, -1) {
		if how := m.HowToIndex(use[2]); how != "" && use[1] == "" && strings.HasPrefix(use[3], "[") == twice {
			return "; " + how
		}
	}
	return ""
}

// wholeHint says how to index a field of the state that a hook has returned whole.
func (m *machine) wholeHint(answer lua.LValue) string {
	if how := m.HowToIndex(state.Quote(answer)); how != "" && answer.Type() == lua.LTUserData {
		return "; " + how
	}
	return ""
}
