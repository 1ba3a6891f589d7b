package turnrun

import "github.com/turnrun/turnrun/interpreter"

// Outline is [Validate] with the game's flow, which is nil only if the spec itself has errors.
func Outline(game string, settings Settings) (*interpreter.Step, Report, error) {
	report, err := open(game, settings)
	if err != nil {
		return nil, report, err
	}
	if report.Game != nil {
		spec, _ := interpreter.Parse(report.Game.Sources.Spec.Name, []byte(report.Game.Sources.Spec.Text))
		return spec.Outline(report.Game.Game), report, nil
	}
	file, data, err := findSpec(game)
	spec, _ := interpreter.Parse(file.path, data)
	return spec.Outline(nil), report, err
}
