// Package turnrun loads a game from its XML spec and Lua script, on disk or built in.
// Package interpreter plays it.
package turnrun

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/interpreter"
)

// Settings are the choices that a game is loaded with. The zero value gives its defaults.
type Settings struct {
	actions.Settings
	// Script is the path of a script to use in place of the spec's own.
	Script string
	// Only makes [Test] leave out the scenarios whose name lacks these words.
	Only string
}

// Game is a playable game, with all that it was made from.
type Game struct {
	*interpreter.Game
	Sources  Sources
	Warnings interpreter.Findings

	script place
	rules  *interpreter.Rules
}

// Sources are a game's files and settings, from which it can be made again with no file at hand.
type Sources struct {
	Spec    File              `json:"spec"`
	Script  File              `json:"script"`
	Modules map[string]File   `json:"modules,omitempty"`
	Players int               `json:"players"`
	Options map[string]string `json:"options,omitempty"`
	// Engine is not saved, as it changes nothing but speed.
	Engine actions.Engine `json:"-"`
}

// File is a spec, script or module, as UTF-8.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Report is the outcome of checking a game.
type Report struct {
	Findings interpreter.Findings
	// Unscripted is set if no script was found, so that only the notation was checked. It says where
	// the script was looked for.
	Unscripted string
	// Game is nil if there are errors or there is no script.
	Game *Game
}

// ErrNotFound is in the error for a game or script that was named but cannot be read.
var ErrNotFound = errors.New("cannot open")

// Validate checks a game, given as a spec's path or a built-in name. The error is about the call,
// not the game: it holds [ErrNotFound], or is an [*actions.SettingError].
func Validate(game string, settings Settings) (Report, error) {
	report, err := open(game, settings)
	if report.Game != nil {
		report.Findings = append(report.Findings, actions.Examine(report.Game.rules).Mistakes...)
		report.Findings.Sort()
		report.Game.Warnings = report.Findings
	}
	return report, err
}

// open is Validate without the warnings that take compiling.
func open(game string, settings Settings) (Report, error) {
	specFile, data, err := findSpec(game)
	if err != nil {
		return Report{}, err
	}
	spec, findings := interpreter.Parse(specFile.path, data)
	script, data, err := findScript(specFile, spec, settings.Script)
	var none *noScript
	switch {
	case errors.As(err, &none):
		return Report{Findings: findings, Unscripted: none.Error()}, nil
	case err != nil && settings.Script != "":
		return Report{}, err
	case err != nil:
		_, at := spec.Script()
		at.File, at.Line, at.Column = specFile.path, max(at.Line, 1), max(at.Column, 1)
		findings.Errorf(at, "script", "%v", err)
		findings.Sort()
		return Report{Findings: findings}, nil
	}
	report, err := assemble(specFile.path, spec, findings, script.withModules(actions.File{Name: script.path, Data: data}), settings.Settings)
	if report.Game != nil {
		report.Game.script = script
	}
	return report, err
}

// Load is Validate for playing: errors in the game come back as [interpreter.Findings].
func Load(game string, settings Settings) (*Game, error) {
	report, err := open(game, settings)
	if err == nil && report.Unscripted != "" {
		report.Findings.Errorf(interpreter.Position{File: game, Line: 1, Column: 1}, "script", "%s", report.Unscripted)
	}
	return report.playable(err)
}

// Load makes the game again. What its script prints goes to printed, which may be nil.
func (s Sources) Load(printed io.Writer) (*Game, error) {
	spec, findings := interpreter.Parse(s.Spec.Name, []byte(s.Spec.Text))
	report, err := assemble(s.Spec.Name, spec, findings, s.script(), s.settings(printed))
	return report.playable(err)
}

// Explain says how much of the game becomes machine code, and why the rest does not.
func (s Sources) Explain() actions.Explanation {
	s.Engine = actions.Compiled
	game, err := s.Load(nil)
	if err != nil {
		return actions.Examine(nil)
	}
	e := actions.Examine(game.rules)
	e.Whole = e.Whole && game.NewPlayout().Compiled()
	return e
}

func (s Sources) settings(printed io.Writer) actions.Settings {
	return actions.Settings{Players: s.Players, Options: s.Options, Engine: s.Engine, Print: printed}
}

func (s Sources) script() actions.Script {
	return actions.Script{File: s.Script.forScript(), Module: func(name string) (actions.File, error) {
		module, ok := s.Modules[name]
		if !ok {
			return actions.File{}, fmt.Errorf("the saved game has no module %q", name)
		}
		return module.forScript(), nil
	}}
}

func (f File) forScript() actions.File { return actions.File{Name: f.Name, Data: []byte(f.Text)} }

func (r Report) playable(err error) (*Game, error) {
	if err != nil {
		return nil, err
	}
	return r.Game, r.Findings.Err()
}

// assemble binds a spec to its script, keeping a copy of every file that the script asks for.
func assemble(name string, spec *interpreter.Spec, findings interpreter.Findings, script actions.Script, settings actions.Settings) (Report, error) {
	sources := Sources{Spec: File{name, spec.Text()}, Script: File{script.Name, script.Text()}, Modules: map[string]File{}, Options: map[string]string{}, Engine: settings.Engine}
	find := script.Module
	script.Module = func(name string) (actions.File, error) {
		module, err := find(name)
		if err == nil {
			sources.Modules[name] = File{module.Name, module.Text()}
		}
		return module, err
	}
	rules, scriptFindings, err := actions.Load(script, settings)
	if err != nil {
		return Report{}, err
	}
	var game *interpreter.Game
	if rules != nil {
		if rules.Title == "" {
			rules.Title = sources.Name()
		}
		var bindFindings interpreter.Findings
		game, bindFindings = interpreter.NewGame(spec, rules)
		findings = append(findings, bindFindings...)
	}
	findings = append(findings, scriptFindings...)
	if findings.Sort(); findings.Count(interpreter.SeverityError) > 0 {
		return Report{Findings: findings}, nil
	}
	sources.Players = game.Players()
	for _, option := range game.Options() {
		sources.Options[option.Name] = option.Param.Format(option.Value)
	}
	return Report{Findings: findings, Game: &Game{Game: game, Sources: sources, Warnings: findings, rules: rules}}, nil
}

// Name returns the spec's file name, without folder or extension.
func (s Sources) Name() string { return ShortName(s.Spec.Name) }

// ShortName returns the name in a game's or script's path, as saved on any system.
func ShortName(path string) string {
	return withoutExtension(path[strings.LastIndexAny(path, `/\`)+1:])
}
