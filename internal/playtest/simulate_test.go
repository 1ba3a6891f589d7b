package playtest

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/interpreter"
)

func loadGame(t testing.TB, name string, players int, options map[string]string) *interpreter.Game {
	t.Helper()
	var settings turnrun.Settings
	settings.Players, settings.Options = players, options
	game, err := turnrun.Load(name, settings)
	if err != nil {
		t.Fatal(err)
	}
	return game.Game
}

// Wilson's interval holds the chances that a score test would not reject. Bisection finds its ends.
func TestIntervalIsWhereTheScoreTestPasses(t *testing.T) {
	for _, c := range [][2]int64{{81, 263}, {15, 148}, {0, 20}, {1, 29}, {7, 7}, {1, 1}, {3, 1e12}} {
		share := float64(c[0]) / float64(c[1])
		end := func(outside float64) float64 {
			inside := share
			for range 200 {
				if p := (inside + outside) / 2; math.Erfc(math.Abs(share-p)/math.Sqrt(2*p*(1-p)/float64(c[1]))) > 0.05 {
					inside = p
				} else {
					outside = p
				}
			}
			return inside
		}
		if got := newRate(c[0], c[1]); math.Abs(got.Low-end(0)) > 1e-9*end(0) || math.Abs(got.High-end(1)) > 1e-9*end(1) {
			t.Errorf("%d of %d: %+v, want %g to %g", c[0], c[1], got, end(0), end(1))
		}
	}
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

// watcher notes all that happens in a match, with none of the counters that a simulation reads.
type watcher struct {
	listener
	widths []int
	moves  []interpreter.Event
}

func (w *watcher) Poll(_ play.Host, d interpreter.Decision) error {
	w.widths = append(w.widths, d.Len())
	return nil
}

func (w *watcher) Show(step play.Step) error {
	for _, e := range step.Events(interpreter.Everything) {
		if e.Kind == interpreter.EventPass {
			e.Kind, e.Action = interpreter.EventMove, "pass"
		}
		if e.Kind == interpreter.EventMove && !e.Automatic {
			w.moves = append(w.moves, e)
		}
	}
	return nil
}

// recount returns figures by name, from matches watched one by one.
func recount(t *testing.T, game *interpreter.Game, plan Plan) map[[2]any]int64 {
	counts, kinds := map[[2]any]int64{}, slices.Clone(plan.Kinds)
	for i := range plan.Games {
		session, err := play.New(game, kinds)
		if err != nil {
			t.Fatal(err)
		}
		w := &watcher{}
		session.Front = w
		if err := errors.Join(session.Start(interpreter.Start{Seed: uint64(bots.Stream(plan.Seed).Branch(i))}), session.Play(plan.MaxMoves)); err != nil {
			t.Fatal(err)
		}
		winners, once := session.Match().Result().Winners(), map[[2]any]bool{}
		for _, seat := range winners {
			what := map[bool]string{true: "wins", false: "shared"}[len(winners) == 1]
			once[[2]any{what, seat}], once[[2]any{what, kinds[seat-1]}] = true, true
		}
		once[[2]any{"draws"}], once[[2]any{"unfinished"}] = session.Match().Over() && len(winners) == 0, !session.Match().Over()
		for key, happened := range once {
			counts[key] += oneIf(happened)
		}
		used := map[[2]any]bool{}
		for _, move := range w.moves {
			won, first := slices.Contains(winners, move.Seat), !used[[2]any{move.Action, move.Seat}]
			used[[2]any{move.Action, move.Seat}] = true
			for what, applies := range map[string]bool{"uses": true, "by winners": won, "users": first, "winning users": won && first} {
				counts[[2]any{what, move.Action}] += oneIf(applies)
			}
		}
		for _, width := range w.widths {
			counts[[2]any{"decisions"}]++
			counts[[2]any{"legal moves"}] += int64(width)
			counts[[2]any{"forced"}] += oneIf(width == 1)
		}
		if plan.Rotate {
			kinds = append(kinds[len(kinds)-1:], kinds[:len(kinds)-1]...)
		}
	}
	return counts
}

func TestSummaryAgreesWithWatchedMatches(t *testing.T) {
	for _, c := range []struct {
		game    string
		options map[string]string
		plan    Plan
	}{
		{"tic-tac-toe", nil, Plan{Games: 200, Kinds: []string{"random", "random"}, MaxMoves: 100}},
		{"pig", map[string]string{"goal": "20"}, Plan{Games: 100, Kinds: []string{"random", "random", "random"}, MaxMoves: 30}},
		{"hearts", map[string]string{"limit": "1"}, Plan{Games: 30, Kinds: []string{"cautious", "cautious", "random", "cautious"}, Rotate: true, MaxMoves: 999}},
		{"machi-koro", nil, Plan{Games: 12, Kinds: []string{"builder", "random"}, MaxMoves: 999}},
	} {
		t.Run(c.game, func(t *testing.T) {
			t.Parallel()
			game := loadGame(t, c.game, len(c.plan.Kinds), c.options)
			c.plan.Jobs, c.plan.Seed = 3, 7
			s, err := Simulate(game, c.plan)
			if err != nil {
				t.Fatal(err)
			}
			want := recount(t, game, c.plan)
			expect := func(what string, of any, got int64) {
				t.Helper()
				if key := [2]any{what, of}; got != want[key] {
					t.Errorf("%v: %d, want %d", key, got, want[key])
				} else {
					delete(want, key)
				}
			}
			expect("draws", nil, int64(s.Draws))
			expect("unfinished", nil, int64(s.Unfinished))
			expect("decisions", nil, s.Branching.Decisions)
			expect("legal moves", nil, int64(math.Round(s.Branching.Mean*s.MeanMoves*float64(s.Games))))
			expect("forced", nil, s.Branching.Forced)
			for i, seat := range s.Seats {
				expect("wins", i+1, int64(s.Wins[i]))
				expect("shared", i+1, seat.Shared.Count)
			}
			for _, bot := range s.Bots {
				expect("wins", bot.Kind, bot.Wins.Count)
				expect("shared", bot.Kind, bot.Shared.Count)
			}
			for _, a := range s.Actions {
				expect("uses", a.Name, a.Uses)
				expect("by winners", a.Name, a.ByWinners)
				expect("users", a.Name, a.Users)
				expect("winning users", a.Name, a.WinningUsers)
			}
			if len(want) > 0 {
				t.Errorf("not in the summary: %v", want)
			}
		})
	}
}

func TestAnEndedContextGivesAnEmptyReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	game, plan := loadGame(t, "pig", 2, nil), Plan{Games: 9, Kinds: []string{"random", "random"}, Jobs: 2, MaxMoves: 9}
	tally, err := Play(ctx, game, plan)
	if err != nil {
		t.Fatal(err)
	}
	s := Summarise(game, plan, tally)
	if _, err := json.Marshal(s); err != nil || s.Games != 0 || !s.CutShort || len(s.Unreached) > 0 {
		t.Errorf("%+v, %v", s, err)
	}
}

// counting returns what a job does for a match besides playing it, with outcomes that cannot be foreseen.
func counting(t testing.TB) func() {
	game := loadGame(t, "tic-tac-toe", 2, nil)
	playout, outcomes := game.NewPlayout(), make([]interpreter.Outcome, 1<<12)
	for i := range outcomes {
		outcome, err := playout.FromStart(uint64(i), 9)
		if err != nil {
			t.Fatal(err)
		}
		outcomes[i].Scores, outcomes[i].Decisions = slices.Clone(outcome.Scores), outcome.Decisions
	}
	plan := Plan{Kinds: []string{"random", "random"}}
	counter, played, match := newRepeats(NewTally(game, plan), plan.lineup()), new(atomic.Int64), 0
	return func() {
		match++
		counter.add(&outcomes[uint64(bots.Stream(1).Branch(match))%(1<<12)], playout.Usage(), 0)
		played.Add(1)
	}
}

func TestCountingAMatchAllocatesNothing(t *testing.T) {
	if allocations := testing.AllocsPerRun(1000, counting(t)); allocations > 0 {
		t.Errorf("%v allocations a match", allocations)
	}
}

func BenchmarkCountingAMatch(b *testing.B) {
	count := counting(b)
	for b.Loop() {
		count()
	}
}
