package actions

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// mostSuggested bounds the passes over the source that suggestions take.
const mostSuggested = 20

// checkGlobals reports each read of a global that neither turnrun nor any of the files defines.
func (lib *library) checkGlobals(provided []string) {
	names := slices.Concat(provided, sandbox.Globals())
	for _, chunk := range lib.chunks {
		names = append(names, chunk.Defines...)
	}
	slices.Sort(names)
	// A hook that assigns to a global has its finding, and the reads of that name need no more.
	assigned := map[string]bool{}
	for _, f := range lib.findings {
		if source := []rune(f.Source); f.Rule == "undeclared-state" && f.Column <= len(source) {
			name, _, _ := strings.Cut(strings.Join(identifiers(string(source[f.Column-1:])), " "), " ")
			assigned[name] = true
		}
	}
	for _, chunk := range lib.chunks {
		for _, use := range chunk.Reads {
			if _, defined := slices.BinarySearch(names, use.Name); !defined && !assigned[use.Name] && len(lib.findings) <= interpreter.MaxFindings {
				lib.reportUndefined(lib.position(chunk.File, use.Line, use.Column), use.Name, names)
			}
		}
	}
}

func (lib *library) reportUndefined(at interpreter.Position, name string, globals []string) {
	message := name + " is not defined"
	_, ofScenarios := new(tester).scenarioCalls()[name]
	switch reason := sandbox.Missing(name); {
	case reason != "":
		message = fmt.Sprintf("scripts have no %s: %s", name, reason)
	case name == "seat" && strings.Contains(at.Source, "seat()"):
		message += "; the type of a seat is any_seat()"
	case name == "seat":
		message += "; a hook gets it as a parameter: function(seat)"
	case len(lib.findings) < mostSuggested:
		hint := lib.misplacedLocal(at, name)
		if hint == "" && ofScenarios {
			hint = "; only scenarios have it"
		} else if hint == "" {
			hint = text.Suggest(name, slices.DeleteFunc(append(lib.declaredBefore(at), globals...), func(other string) bool { return other == name }))
		}
		message += hint
	}
	lib.findings.Errorf(at, "undefined-global", "%s", message)
}

// misplacedLocal looks for a file-level local of that name which the place of use cannot see.
func (lib *library) misplacedLocal(at interpreter.Position, name string) string {
	for _, file := range append([]string{at.File}, slices.Sorted(maps.Keys(lib.lines))...) {
		for i, line := range lib.lines[file] {
			switch {
			case !strings.HasPrefix(line, "local ") || !slices.Contains(declaredIn(strings.Split(line, "(")[0]), name):
			case file != at.File:
				return fmt.Sprintf("; it is local to %s, so declare it here too, or return it from a module that both require", file)
			case i >= at.Line:
				return fmt.Sprintf("; the local of that name on line %d must come before its first use", i+1)
			}
		}
	}
	return ""
}

func (lib *library) declaredBefore(at interpreter.Position) (names []string) {
	for _, line := range lib.lines[at.File][:min(at.Line, len(lib.lines[at.File]))] {
		names = append(names, declaredIn(line)...)
	}
	return names
}

var keywords = strings.Fields("and do else end for function if in local not or return then")

// declaredIn returns the words that a line seems to declare as locals or parameters.
func declaredIn(line string) []string {
	if !strings.Contains(line, "local ") && !strings.Contains(line, "function") && !strings.Contains(line, "for ") {
		return nil
	}
	names, _, _ := strings.Cut(strings.Replace(line, "= function", " ", 1), "=")
	return slices.DeleteFunc(identifiers(names), func(word string) bool { return slices.Contains(keywords, word) })
}

func identifiers(source string) []string {
	return strings.FieldsFunc(source, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
