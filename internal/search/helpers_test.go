package search_test

import (
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/search"
	"github.com/turnrun/turnrun/interpreter"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func builtIn(name string) *interpreter.Game { return must(turnrun.Load(name, turnrun.Settings{})).Game }

// compiled loads a game whose compilation will not fall within a measurement.
func compiled(name string) *interpreter.Game {
	return must(turnrun.Load(name, turnrun.Settings{Engine: actions.Compiled})).Game
}

func written(spec, script string) *interpreter.Game {
	sources := turnrun.Sources{Spec: turnrun.File{Name: "g.xml", Text: spec}, Script: turnrun.File{Name: "g.lua", Text: script}}
	return must(sources.Load(nil)).Game
}

func begin(game *interpreter.Game, seed int) *interpreter.Match {
	return must(game.NewMatch(interpreter.Start{Seed: uint64(seed)}))
}

func next(m *interpreter.Match) interpreter.Decision {
	d, _ := m.Next()
	return d
}

func apply(t testing.TB, m *interpreter.Match, move interpreter.Move) {
	t.Helper()
	if err := m.Apply(next(m).Seat(), move); err != nil {
		t.Fatal(err)
	}
}

func choose(m *interpreter.Match, budget search.Budget, seed int) search.Result {
	return must(search.New(m.Game(), budget).Choose(next(m), kernel.Stream(seed)))
}

func simulations(n int) search.Budget { return search.Budget{Simulations: n} }
