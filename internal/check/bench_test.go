package check

import (
	"testing"

	"github.com/turnrun/turnrun"
)

func builtIn(t testing.TB, name string, options map[string]string) []turnrun.Sources {
	t.Helper()
	var settings turnrun.Settings
	settings.Playtest, settings.Options = true, options
	game, err := turnrun.Load(name, settings)
	if err != nil {
		t.Fatal(err)
	}
	return []turnrun.Sources{game.Sources}
}

// BenchmarkCheck takes the command's default effort, on one core.
func BenchmarkCheck(b *testing.B) {
	for _, name := range turnrun.BuiltIn() {
		b.Run(name, func(b *testing.B) {
			games := builtIn(b, name, nil)
			for b.Loop() {
				if found, err := Run(games, Plan{Jobs: 1, Positions: 20_000, MaxMoves: 100_000}, func(Coverage) {}); found != nil || err != nil {
					b.Fatal(found, err)
				}
			}
		})
	}
}
