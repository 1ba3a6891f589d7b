package turnrun_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/interpreter"
)

// Every built-in game and every example is tested here just by existing.

func everyGame() []string {
	examples, _ := filepath.Glob("examples/*.xml")
	return append(turnrun.BuiltIn(), examples...)
}

var matches = flag.Int("matches", 0, "random matches of each game, in place of a few thousand moves")

func load(t testing.TB, name string, players int) *turnrun.Game {
	t.Helper()
	var settings turnrun.Settings
	settings.Players, settings.Playtest = players, true
	game, err := turnrun.Load(name, settings)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func forEachGame(t *testing.T, test func(t *testing.T, name string)) {
	for _, name := range everyGame() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, name)
		})
	}
}

func TestGamesHaveNoWarnings(t *testing.T) {
	forEachGame(t, func(t *testing.T, name string) {
		if report, err := turnrun.Validate(name, turnrun.Settings{}); err != nil || len(report.Findings) > 0 {
			t.Error(report.Findings, err)
		}
	})
}

func TestScenarios(t *testing.T) {
	forEachGame(t, func(t *testing.T, name string) {
		outcomes, err := turnrun.Test(name, turnrun.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		for _, outcome := range outcomes {
			if outcome.Err != nil {
				t.Errorf("%s: %v", outcome.Name, outcome.Err)
			}
		}
	})
}

func TestRandomMatchesEndAndKeepInvariants(t *testing.T) {
	forEachGame(t, func(t *testing.T, name string) {
		var games []*turnrun.Game
		fewest, most := load(t, name, 0).PlayerRange()
		for players := fewest; players <= most; players++ {
			games = append(games, load(t, name, players))
		}
		moves := 0
		for i := 0; i < *matches || *matches == 0 && (i < len(games) || moves < 3000); i++ {
			n, err := playAtRandom(games[i%len(games)].Game, uint64(i))
			if err != nil {
				t.Fatalf("seed %d, %d players, move %d: %v", i, games[i%len(games)].Players(), n, err)
			}
			moves += n
		}
	})
}

func playAtRandom(game *interpreter.Game, seed uint64) (int, error) {
	match, err := game.NewMatch(interpreter.Start{Seed: seed})
	if err != nil {
		return 0, err
	}
	random := rand.New(rand.NewPCG(seed, 1))
	for {
		n := match.Decisions()
		if err := match.CheckInvariants(); err != nil {
			return n, err
		}
		d, waiting := match.Next()
		if !waiting || random.IntN(50) == 0 {
			if _, err := match.View(interpreter.Viewer(random.IntN(game.Players()+2) - 1)); err != nil || !waiting {
				return n, err
			}
		}
		move := d.At(random.IntN(d.Len()))
		if typed, err := d.Parse(game.Format(move)); err != nil || typed != move {
			return n, fmt.Errorf("%q is not read back as itself: %w", game.Format(move), err)
		}
		if n == 1_000_000 {
			return n, fmt.Errorf("the match does not end")
		}
		if err := match.Apply(d.Seat(), move); err != nil {
			return n, err
		}
	}
}

// BenchmarkGames plays each game at random through the path that `simulate --jobs 1` takes.
func BenchmarkGames(b *testing.B) {
	for _, name := range everyGame() {
		b.Run(name, func(b *testing.B) {
			game := load(b, name, 0)
			b.ReportAllocs()
			b.ResetTimer()
			summary := simulate(b, game, b.N, 1)
			b.ReportMetric(float64(b.N)/summary.Seconds, "games/s")
			b.ReportMetric(float64(b.N)*summary.MeanMoves/summary.Seconds, "moves/s")
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, name := range everyGame() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				load(b, name, 0)
			}
		})
	}
}

func simulate(t testing.TB, game *turnrun.Game, games, jobs int) playtest.Summary {
	t.Helper()
	kinds := slices.Repeat([]string{bots.Random}, game.Players())
	summary, err := playtest.Simulate(game.Game, playtest.Plan{Games: games, Kinds: kinds, Seed: 1, Jobs: jobs, MaxMoves: 1_000_000})
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

// BenchmarkPlayouts is BenchmarkGames without the report, and without the time that compiling takes.
func BenchmarkPlayouts(b *testing.B) {
	for _, name := range everyGame() {
		b.Run(name, func(b *testing.B) {
			playout, moves, seed := load(b, name, 0).NewPlayout(), 0, uint64(0)
			play := func() {
				outcome, err := playout.FromStart(seed, 1_000_000)
				if err != nil {
					b.Fatal(err)
				}
				moves, seed = moves+outcome.Decisions, seed+1
			}
			play()
			b.ReportAllocs()
			for moves = 0; b.Loop(); {
				play()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(moves), "ns/move")
		})
	}
}

// BenchmarkCompile loads each game, and compiles its hooks for the first step.
func BenchmarkCompile(b *testing.B) {
	for _, name := range everyGame() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				game, err := turnrun.Load(name, turnrun.Settings{Engine: actions.Compiled})
				if err == nil {
					_, err = game.NewMatch(interpreter.Start{})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkSteps plays each game at random with Match.Apply, as a front end or a program of one's own does.
func BenchmarkSteps(b *testing.B) {
	for _, name := range everyGame() {
		for _, engine := range []actions.Engine{actions.Compiled, actions.VM} {
			b.Run(name+"/"+string(engine), func(b *testing.B) {
				game, err := turnrun.Load(name, turnrun.Settings{Playtest: true, Engine: engine})
				if err != nil {
					b.Fatal(err)
				}
				chance := bots.Stream(1)
				match, err := game.NewMatch(interpreter.Start{Quiet: true})
				for b.ReportAllocs(); b.Loop() && err == nil; {
					if d, waiting := match.Next(); waiting {
						err = match.Apply(d.Seat(), d.At(chance.Below(d.Len())))
					} else {
						err = match.Restart(interpreter.Start{Seed: uint64(chance), Quiet: true})
					}
				}
				if err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}
