package actions_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/interpreter"
)

// oneMove asks seat 1 and then seat 2 for the action "a".
const oneMove = `<round><turn><action type="a"/></turn></round>`

func start(spec, script string) (*interpreter.Match, error) {
	return startWith(actions.Settings{}, spec, script)
}

func startWith(settings actions.Settings, spec, script string) (*interpreter.Match, error) {
	parsed, findings := interpreter.Parse("g.xml", []byte(spec))
	rules, scriptFindings, err := actions.Load(actions.Script{Name: "g.lua", Data: []byte(script)}, settings)
	if err = errors.Join(err, findings.Err(), scriptFindings.Err()); err != nil {
		return nil, err
	}
	game, findings := interpreter.NewGame(parsed, rules)
	if game == nil {
		return nil, findings
	}
	return game.NewMatch(interpreter.Start{Seed: 1})
}

func mustStart(t *testing.T, spec, script string) *interpreter.Match {
	t.Helper()
	match, err := start(spec, script)
	if err != nil {
		t.Fatal(err)
	}
	return match
}

// playOut makes the first legal move until the match ends or fails.
func playOut(spec, script string) (said []string, err error) {
	match, err := start(spec, script)
	for err == nil {
		for _, event := range match.Events(interpreter.Everything) {
			if event.Kind == interpreter.EventMessage {
				said = append(said, event.Text)
			}
		}
		d, waiting := match.Next()
		if !waiting {
			break
		}
		err = match.Apply(d.Seat(), d.At(0))
	}
	return said, err
}

func expectError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}
