package turnrun

import (
	"fmt"

	"github.com/turnrun/turnrun/actions"
)

// Outcome is the result of one scenario. Err is nil if it passed.
type Outcome struct {
	actions.Scenario
	Err error
}

// Test runs a game's scenarios: those in the given files, or else in NAME.test.lua beside NAME.lua.
func Test(game string, settings Settings, files ...string) ([]Outcome, error) {
	loaded, err := Load(game, settings)
	if err != nil {
		return nil, err
	}
	places := []place{{withoutExtension(loaded.script.path) + ".test.lua", loaded.script.builtIn}}
	if len(files) > 0 {
		places = nil
	}
	for _, file := range files {
		places = append(places, place{path: file})
	}
	var outcomes []Outcome
	for _, p := range places {
		data, err := p.read()
		if err != nil {
			return nil, p.failure(err)
		}
		scenarios, err := actions.LoadScenarios(loaded.script.withModules(loaded.Sources.Script.forScript()), actions.File{Name: p.path, Data: data}, settings.Settings)
		if err != nil {
			return nil, err
		}
		if len(scenarios) == 0 {
			return nil, fmt.Errorf("%s declares no scenario", p.path)
		}
		for _, scenario := range scenarios {
			variant, err := Load(game, Settings{scenario.Settings, settings.Script})
			if err == nil {
				err = scenario.Run(variant.Game)
			}
			outcomes = append(outcomes, Outcome{scenario, err})
		}
	}
	return outcomes, nil
}
