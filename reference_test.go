package turnrun_test

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/interpreter"
)

// The counts, and the odds of tic-tac-toe and connect four, agree with OpenSpiel's. Brandubh's counts are
// those of a separate program in Python.

func TestPerft(t *testing.T) {
	ticTacToe := []uint64{1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872}
	for name, counts := range map[string][]uint64{
		"tic-tac-toe":           ticTacToe,
		"notation/tic-tac-toe":  ticTacToe[:7],
		"connect-four":          {1, 7, 49, 343, 2401, 16807, 117649, 823536},
		"examples/othello.xml":  {1, 4, 12, 56, 244, 1396, 8200},
		"examples/oware.xml":    {1, 6, 36, 190, 1014, 5219, 27332},
		"examples/brandubh.xml": {1, 40, 960, 39512},
		"examples/checkers.xml": {1, 7, 49, 302, 1469, 7361, 36768, 179255},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game := load(t, name, 0)
			for depth, want := range counts {
				if got, err := playtest.Perft(game.Game, depth, 2); err != nil || got != want {
					t.Errorf("depth %d: got %d, %v; want %d", depth, got, err, want)
				}
			}
		})
	}
}

// expectShare allows four standard errors.
func expectShare(t *testing.T, what string, count, games int, want float64) {
	t.Helper()
	if got := float64(count) / float64(games); math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/float64(games)) {
		t.Errorf("%s: %.4f of %d games, want %.4f", what, got, games, want)
	}
}

func TestOddsOfRandomPlay(t *testing.T) {
	t.Parallel()
	s := simulate(t, load(t, "tic-tac-toe", 0), 40_000, 2)
	expectShare(t, "tic-tac-toe, first seat", s.Wins[0], s.Games, 737.0/1260)
	expectShare(t, "tic-tac-toe, second seat", s.Wins[1], s.Games, 121.0/420)
	expectShare(t, "tic-tac-toe, draws", s.Draws, s.Games, 8.0/63)

	s = simulate(t, load(t, "connect-four", 0), 20_000, 2)
	expectShare(t, "connect four, first seat", s.Wins[0], s.Games, 0.5557)
	expectShare(t, "connect four, draws", s.Draws, s.Games, 0.0026)
	if math.Abs(s.MeanMoves-21.31) > 0.21 { // Lengths spread by 7.4, so this is four standard errors.
		t.Errorf("connect four lasts %.2f moves, want 21.31", s.MeanMoves)
	}

	// A showdown is even. Seat 2 folds in 1/4 of the games and seat 1 in 1/8, for one chip each.
	s = simulate(t, load(t, "kuhn-poker", 0), 40_000, 2)
	expectShare(t, "Kuhn poker, first seat", s.Wins[0], s.Games, 1.0/4+5.0/16)
	if math.Abs(s.MeanScores[0]-1.0/8) > 0.03 || s.MeanScores[1] != -s.MeanScores[0] {
		t.Errorf("Kuhn poker pays %v, want ±1/8", s.MeanScores)
	}
}

func TestResultsDoNotDependOnJobs(t *testing.T) {
	game := load(t, "pig", 3)
	want := simulate(t, game, 200, 1)
	for _, jobs := range []int{2, 7} {
		got := simulate(t, game, 200, jobs)
		if got.Seconds = want.Seconds; !reflect.DeepEqual(got, want) {
			t.Errorf("%d jobs give %+v, but one gives %+v", jobs, got, want)
		}
	}
}

// bullsAndCows answers guesses through the game itself.
type bullsAndCows struct {
	t     *testing.T
	codes interpreter.Decision
	start *interpreter.Match
}

func newBullsAndCows(t *testing.T) bullsAndCows {
	start, err := load(t, "bulls-and-cows", 0).NewMatch(interpreter.Start{})
	if err != nil {
		t.Fatal(err)
	}
	codes, _ := start.Next()
	return bullsAndCows{t, codes, start}
}

// answer takes codes by their number in ascending order.
func (b bullsAndCows) answer(secret, guess int) (bulls, cows int) {
	match := b.start.Clone()
	for _, code := range []int{0, secret, guess} {
		d, _ := match.Next()
		if err := match.Apply(d.Seat(), d.At(code)); err != nil {
			b.t.Fatal(err)
		}
	}
	if _, err := fmt.Sscanf(match.Events(interpreter.Public)[2].Text, "Bulls: %d, cows: %d.", &bulls, &cows); err != nil {
		b.t.Fatal(err)
	}
	return bulls, cows
}

func TestBullsAndCowsAnswers(t *testing.T) {
	t.Parallel()
	b := newBullsAndCows(t)
	want := [5][5]int{{360, 1440, 1260, 264, 9}, {480, 720, 216, 8}, {180, 72, 6}, {24}, {1}}
	var got [5][5]int
	for secret := range b.codes.Len() {
		bulls, cows := b.answer(secret, 2718)
		got[bulls][cows]++
	}
	if got != want {
		t.Errorf("one guess splits the secrets into %v, want %v", got, want)
	}
}

func TestBullsAndCowsSmallestFittingGuess(t *testing.T) {
	t.Parallel()
	b := newBullsAndCows(t)
	var found [10]int
	var search func(secrets []int, guesses int)
	search = func(secrets []int, guesses int) {
		groups := map[[2]int][]int{}
		for _, secret := range secrets {
			if bulls, cows := b.answer(secret, secrets[0]); bulls == 4 {
				found[guesses]++
			} else {
				groups[[2]int{bulls, cows}] = append(groups[[2]int{bulls, cows}], secret)
			}
		}
		for _, group := range groups {
			search(group, guesses+1)
		}
	}
	all := make([]int, b.codes.Len())
	for i := range all {
		all[i] = i
	}
	search(all, 1)
	if want := [10]int{0, 1, 13, 108, 596, 1668, 1768, 752, 129, 5}; found != want {
		t.Errorf("secrets found in 0 to 9 guesses: %v, want %v", found, want)
	}
}
