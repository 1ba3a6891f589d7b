package actions

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/compiler"
	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/native"
	"github.com/turnrun/turnrun/interpreter"
)

// Explanation says how much of a script's rules becomes machine code.
type Explanation struct {
	// Hooks counts setup, score, tests, seat lists, invariants and actions' moves and apply.
	Hooks    int `json:"hooks"`
	Compiled int `json:"compiled"`
	// Whole says that the flow is compiled too, for random play. That takes every rule hook, and a spec that is not huge.
	Whole    bool      `json:"whole"`
	Refusals []Refusal `json:"refusals"`
	// Mistakes warns of the misspelt and misused names that compiling has come upon.
	Mistakes interpreter.Findings `json:"-"`
}

// Refusal says why a function stays on the VM.
type Refusal struct {
	// Function is where it begins, and Cause where the reason lies.
	Function interpreter.Position `json:"function"`
	Cause    interpreter.Position `json:"cause"`
	Reason   string               `json:"reason"`
}

// Examine compiles the rules that [Load] has returned. Their matches go on to use the same code.
func Examine(rules *interpreter.Rules) Explanation {
	e := Explanation{Refusals: []Refusal{}}
	if rules == nil || rules.NewRuntime == nil {
		return e
	}
	runtime, _ := rules.NewRuntime() // The script has loaded before, and loads alike every time.
	m, ok := runtime.(*machine)
	if !ok {
		return e
	}
	s := cmp.Or(m.code, &code{owners: rules.Secrets.Owners}).compiled(m)
	place := func(at sandbox.Frame) interpreter.Position { return m.files.position(at.File, at.Line, 0) }
	e.Mistakes = m.warnOf(s.program.Mistakes())
	if e.Hooks = s.attempted; !native.Allowed() {
		at := place(sandbox.Frame{File: m.files.main.File})
		e.Refusals = append(e.Refusals, Refusal{at, at, "no machine code can be made on this system"})
		return e
	}
	e.Compiled, e.Whole = len(s.hooks), s.whole
	for _, r := range s.program.Refusals {
		e.Refusals = append(e.Refusals, Refusal{place(r.Function), place(r.Cause), r.Reason})
	}
	return e
}

// listedString seems to be an item of a table.
var listedString = regexp.MustCompile(`(?:^|[{,])\s*["']([^"']*)["']`)

func (m *machine) warnOf(mistakes []compiler.Mistake) (warnings interpreter.Findings) {
	// Under other options, an enum may have any name that the script lists.
	listed := map[string]bool{}
	if len(mistakes) > 0 && len(m.described.Options) > 0 {
		for _, line := range slices.Concat(slices.Collect(maps.Values(m.files.lines))...) {
			for _, found := range listedString.FindAllStringSubmatch(line, -1) {
				listed[found[1]] = true
			}
		}
	}
	for _, mistake := range mistakes {
		if len(warnings) <= interpreter.MaxFindings && (!mistake.Unlisted || !listed[mistake.Word]) {
			warnings.Warnf(m.files.positionOfWord(mistake.At.File, mistake.At.Line, mistake.Word), mistake.Rule, "%s", mistake.Message)
		}
	}
	return warnings
}
