// Package actions binds a spec's types to a Lua script: it runs the script's declarations in a
// sandbox, and returns them as [interpreter.Rules]. Rules written in Go need no binding, as they
// fill in that struct themselves.
package actions

import (
	"io"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// File is a script or one of its modules.
type File struct {
	// Name is how findings and errors refer to it.
	Name string
	Data []byte
}

// Script is a game's Lua.
type Script struct {
	File
	// Module finds the file for `require(name)`. It is called only during [Load], and may be nil.
	Module func(name string) (File, error)
}

// Settings are the choices that a script is loaded with.
type Settings struct {
	// Players is the number of seats, or 0 for the script's default.
	Players int
	// Options are values for the script's options, as a person would type them.
	Options map[string]string
	// Playtest gives options their `playtest` defaults, such as an end to a game that has none.
	Playtest bool
	// Print receives the script's `print`. If it is nil, that is discarded.
	Print io.Writer
	// Engine says what runs the hooks. It changes nothing but their speed.
	Engine Engine
}

// Engine is a way to run hooks.
type Engine string

// The engines.
const (
	// Auto, or no engine, compiles a script once its hooks are seen to be busy.
	Auto Engine = "auto"
	// Compiled compiles a script at its first hook. What cannot be compiled still runs on the VM.
	Compiled Engine = "compiled"
	// VM runs everything on gopher-lua.
	VM Engine = "vm"
)

// SettingError says that the script does not allow the [Settings].
type SettingError struct{ Reason string }

func (e *SettingError) Error() string { return e.Reason }

// Load runs a script's declarations. The rules are nil if the script could not run to its end;
// they may come with findings that are errors, so that a spec can still be checked against them.
// The error is a [*SettingError].
func Load(script Script, settings Settings) (*interpreter.Rules, interpreter.Findings, error) {
	files := newLibrary(script)
	m := newMachine(files, settings)
	loaded, err := m.loadChecked(files.main)
	if !loaded {
		return nil, files.findings, err
	}
	return m.rules(), files.findings, nil
}

// loadChecked loads the first machine, adding all that is wrong to the library's findings.
func (m *machine) loadChecked(chunks ...*sandbox.Chunk) (loaded bool, refusal error) {
	files := m.files
	defer func() { files.findings.Sort() }()
	if slices.Contains(chunks, nil) {
		return false, nil
	}
	fault := m.load(m.settings.Print, chunks...)
	if m.refusal != nil {
		return false, m.refusal
	}
	if files.checkGlobals(m.globals); m.score != nil {
		m.checkReturns("score", m.score)
	}
	if files.findings = append(files.findings, m.findings...); fault != nil {
		files.reportFault(fault)
		return false, nil
	}
	refusal = m.checkOptions()
	return refusal == nil, refusal
}

// MaxScriptBytes is the most that one script or module may hold.
const MaxScriptBytes = sandbox.MaxSourceBytes

// Text returns the file as the script's machine reads it: UTF-8, with every line ending in \n.
func (f File) Text() string { return text.Decode(f.Data) }
