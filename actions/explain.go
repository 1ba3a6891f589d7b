package actions

import (
	"github.com/turnrun/turnrun/actions/internal/compiler"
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
}

// Refusal says why a function stays on the VM.
type Refusal struct {
	// Function is where it begins, and Cause where the reason lies.
	Function interpreter.Position `json:"function"`
	Cause    interpreter.Position `json:"cause"`
	Reason   string               `json:"reason"`
}

// Explain compiles a script that [Load] has accepted.
func Explain(script Script, settings Settings) Explanation {
	e := Explanation{Refusals: []Refusal{}}
	m, s := compileAside(script, settings)
	if s == nil {
		return e
	}
	e.Hooks, e.Compiled, e.Whole = s.attempted, len(s.hooks), s.whole
	if _, err := native.Compile(s.Memory, native.Plan{}); err != nil || !native.Supported {
		at := m.files.position(script.Name, 1, 0)
		return Explanation{Hooks: e.Hooks, Refusals: []Refusal{{at, at, "no machine code can be made on this system"}}}
	}
	for _, r := range s.program.Refusals {
		e.Refusals = append(e.Refusals, Refusal{m.files.position(r.Function.File, r.Function.Line, 0), m.files.position(r.Cause.File, r.Cause.Line, 0), r.Reason})
	}
	return e
}

// Mistakes warns of the misspelt fields and helpers in the rules of a script that [Load] has accepted.
func Mistakes(script Script, settings Settings) (findings interpreter.Findings) {
	m, s := compileAside(script, settings)
	if s == nil {
		return nil
	}
	seen := map[compiler.Mistake]bool{}
	for _, mistake := range s.program.Mistakes {
		if !seen[mistake] {
			seen[mistake] = true
			findings.Warnf(m.files.position(mistake.At.File, mistake.At.Line, 0), "unknown-field", "%s", mistake.Message)
		}
	}
	return findings
}

func compileAside(script Script, settings Settings) (*machine, *compiledScript) {
	settings.Print = nil
	m := newMachine(newLibrary(script), settings)
	if loaded, _ := m.loadChecked(m.files.main); !loaded {
		return nil, nil
	}
	return m, m.compile(m.secrets().Owners)
}
