package turnrun

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/text"
)

// Outcome is the result of one scenario. Err is nil if it passed.
type Outcome struct {
	actions.Scenario
	Err error
}

const scenarioSuffix = ".test.lua"

// Test runs a game's scenarios: those in the given files, or else in NAME.test.lua beside NAME.lua.
func Test(game string, settings Settings, files ...string) ([]Outcome, error) {
	loaded, err := Load(game, settings)
	if err != nil {
		return nil, err
	}
	scenarios, err := loaded.scenarios(files, settings.Settings)
	if err != nil {
		return nil, err
	}
	lacksWords := func(s actions.Scenario) bool { return !strings.Contains(text.Key(s.Name), text.Key(settings.Only)) }
	if scenarios = slices.DeleteFunc(scenarios, lacksWords); len(scenarios) == 0 {
		return nil, &actions.SettingError{Reason: fmt.Sprintf("no scenario has %q in its name", settings.Only)}
	}
	variants := map[string]*Game{}
	outcomes := make([]Outcome, len(scenarios))
	for i, scenario := range scenarios {
		key := fmt.Sprintf("%d %q", scenario.Settings.Players, scenario.Settings.Options)
		if outcomes[i].Scenario = scenario; variants[key] == nil {
			variants[key], outcomes[i].Err = Load(game, Settings{Settings: scenario.Settings, Script: settings.Script})
		}
		if outcomes[i].Err == nil {
			outcomes[i].Err = scenario.Run(variants[key].Game)
		}
	}
	return outcomes, nil
}

func (g *Game) scenarios(files []string, settings actions.Settings) (all []actions.Scenario, err error) {
	var places []place
	for _, file := range files {
		places = append(places, place{path: file})
	}
	if len(files) == 0 {
		places = append(places, place{withoutExtension(g.script.path) + scenarioSuffix, g.script.builtIn})
	}
	for _, p := range places {
		_, data, err := p.open(place.read)
		if err != nil {
			return nil, err
		}
		scenarios, err := actions.LoadScenarios(g.script.withModules(g.Sources.Script.forScript()), actions.File{Name: p.path, Data: data}, settings)
		if err != nil {
			return nil, err
		} else if len(scenarios) == 0 {
			return nil, fmt.Errorf("%s declares no scenario", p.path)
		}
		all = append(all, scenarios...)
	}
	return all, nil
}
