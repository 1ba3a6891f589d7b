package search_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/search"
	"github.com/turnrun/turnrun/interpreter"
)

const eachOnce = `<round><turn><action type="a"/></turn></round>`

func TestBestMoves(t *testing.T) {
	for name, c := range map[string]struct {
		game *interpreter.Game
		// before numbers the moves that lead to the position.
		before []int
		want   string
	}{
		"only the centre answers a corner": {builtIn("tic-tac-toe"), []int{0}, "place b2"},
		"three in a column are blocked":    {builtIn("connect-four"), []int{0, 3, 0, 4, 0}, "drop 1"},
		// Move 1 wins if seat 2 errs, and move 2 if seat 2 serves itself.
		"each of three seats plays for itself": {written(eachOnce, `
			game { players = 3 }
			local S = state { n = per_seat(int(0)) }
			local SCORES = { { { 0, 2, 1 }, { 2, 1, 0 }, { 2, 1, 0 } }, { { 2, 1, 0 }, { 1, 0, 2 }, { 1, 0, 2 } } }
			action("a", { args = { range(1, 3) }, apply = function(seat, n) S.n[seat] = n end })
			score(function(seat) return SCORES[S.n[1] == 2 and 2 or 1][S.n[2]][seat] end)`), nil, "a 2"},
		// Choosing after the die always wins, which beats five chances in six.
		"later moves depend on the dice": {written(`<round><turn><action type="a"/><action type="call"/></turn></round>`, `
			game { players = 1 }
			local S = state { calls = bool(), die = int(0), won = bool() }
			action("a", { args = { bool() }, apply = function(_, calls) S.calls, S.die = calls, roll(6) end })
			action("call", { args = { range(1, 6) }, apply = function(_, n) S.won = S.die == n and S.calls or S.die > 1 and not S.calls end })
			score(function() return S.won and 1 or 0 end)`), nil, "a yes"},
		// Seat 2 finds a hiding place one time in four, but every time if it could see it; place 0 draws.
		"others do not answer a sealed move": {written(`<round order="simultaneous"><turn><action type="a"/></turn></round>`, `
			local S = state { n = per_seat(int(0)) }
			action("a", { args = { range(0, 4) }, apply = function(seat, n) S.n[seat] = n end })
			score(function(seat) return S.n[1] > 0 and (S.n[1] == S.n[2]) == (seat == 2) and 1 or 0 end)`), nil, "a 1, a 2, a 3, a 4"},
		"a win is found in a game that random play never ends": {written(`<round maxOccurs="unbounded"><turn><action type="a"/><test type="won"/></turn></round>`, `
			game { players = 1 }
			local S = state { right = int(0), wrong = bool() }
			action("a", { args = { range(1, 20) }, apply = function(_, n) S.right, S.wrong = S.right + 1, S.wrong or n ~= 7 end })
			test("won", function() return S.right == 2 and not S.wrong end)
			score(function() return 1 end)`), nil, "a 7"},
	} {
		t.Run(name, func(t *testing.T) {
			m := begin(c.game, 1)
			for _, number := range c.before {
				apply(t, m, next(m).At(number))
			}
			for seed := range 3 {
				result := choose(m, simulations(3000), seed)
				if got := c.game.Format(result.Move); !strings.Contains(c.want, got) || result.Simulations != 3000 || result.Failure != nil {
					t.Errorf("got %s (%+v), want %s", got, result, c.want)
				}
			}
		})
	}
}

func TestTheMoveDependsOnlyOnTheStreamAndOnWhatTheSeatKnows(t *testing.T) {
	for name, options := range map[string]map[string]string{
		"kuhn-poker": nil, "rock-paper-scissors": nil, "pig": nil, "aloft": {"height": "8"}, "hearts": {"limit": "1"},
	} {
		t.Run(name, func(t *testing.T) {
			var settings turnrun.Settings
			settings.Options = options
			game, chance := must(turnrun.Load(name, settings)).Game, kernel.Stream(1)
			m, used := begin(game, 1), search.New(game, simulations(15))
			for ; !m.Over() && m.Decisions() < 16; apply(t, m, next(m).At(chance.Below(next(m).Len()))) {
				seat := next(m).Seat()
				var twin interpreter.Match
				if err := twin.Sample(m, seat, chance.Below); err != nil {
					t.Fatal(err)
				}
				alike, _ := twin.Decision(seat)
				if got, want := must(used.Choose(alike, 9)), choose(m, simulations(15), 9); got != want || got.Failure != nil {
					t.Fatalf("decision %d: %+v in a match that looks the same, but %+v in the real one", m.Decisions(), got, want)
				}
			}
		})
	}
}

func TestBullsAndCowsGuessesFitEveryAnswer(t *testing.T) {
	game, chance := builtIn("bulls-and-cows"), kernel.Stream(1)
	answer := func(guess, secret string) (score int) {
		for i := range guess {
			if guess[i] == secret[i] {
				score += 10
			} else if strings.IndexByte(secret, guess[i]) >= 0 {
				score++
			}
		}
		return score
	}
	m := begin(game, 1)
	play := func(move interpreter.Move) string {
		apply(t, m, move)
		return strings.Fields(game.Format(move))[1]
	}
	atRandom := func() string { return play(next(m).At(chance.Below(next(m).Len()))) }
	atRandom()
	secret := atRandom()
	for guesses := []string{}; !m.Over(); {
		guess := play(choose(m, search.DefaultBudget(), len(guesses)).Move)
		for _, earlier := range guesses {
			if answer(earlier, guess) != answer(earlier, secret) {
				t.Fatalf("%s is ruled out by the answer to %s", guess, earlier)
			}
		}
		if guesses = append(guesses, guess); !m.Over() {
			atRandom()
		}
	}
}

func TestAGambleIsNotTakenForAnOutrightWin(t *testing.T) {
	game := written(`<round><turn><action type="a"/><test type="named"/></turn></round>`, `
		local S = state { culprit = hidden(range(1, 10)), named = int(0) }
		action("a", { args = { range(1, 300) }, apply = function(seat, n) S.named = seat == 1 and n <= 10 and n or 0 end })
		test("named", function() return S.named > 0 end)
		score(function(seat) return S.named > 0 and (S.named == S.culprit) == (seat == 1) and 1 or 0 end)`)
	if move := choose(begin(game, 1), simulations(10_000), 1).Move; move.Args[0] <= 10 {
		t.Errorf("%s loses nine times in ten", game.Format(move))
	}
}

// Waiting looks better than going on, as it keeps the other seat's winning answer out of the tree.
func TestALostMatchIsNotPutOffForEver(t *testing.T) {
	game := written(`<round><turn>
<phase name="dither" maxOccurs="unbounded" if="first"><choice><action type="wait"/><action type="go"><test ends="dither"/></action></choice></phase>
<action type="answer" unless="first"/></turn></round>`, `local S = state { answer = int(0) }
test("first", function(seat) return seat == 1 end)
action("wait", { args = { range(1, 7) } })
action("go", {})
action("answer", { args = { range(1, 4) }, apply = function(_, n) S.answer = n end })
score(function(seat) return (S.answer == 1) == (seat == 2) and 1 or 0 end)`)
	m, searcher := begin(game, 1), search.New(game, simulations(400))
	for !m.Over() {
		if m.Decisions() == 200 {
			t.Fatal("the match does not end")
		}
		apply(t, m, must(searcher.Choose(next(m), kernel.Stream(m.Decisions()))).Move)
	}
}

func TestErrorsWhileLookingAhead(t *testing.T) {
	const script = `
		local S = state { n = hidden(range(1, 3)) }
		action("a", { args = { range(1, 2) }, apply = function() assert(S.n == 1 or %s) end })
		sample(function() %s end)`
	for _, c := range []struct{ tolerant, sampler, failure, err string }{
		{"true", "", "", ""},
		{"false", "", "g.lua:3", ""},
		{"true", "return false", "turned down", ""},
		{"true", "return S.m", "", "g.lua:4"},
	} {
		game := written(eachOnce, fmt.Sprintf(script, c.tolerant, c.sampler))
		d := next(begin(game, 1))
		result, err := search.New(game, simulations(50)).Choose(d, 1)
		says := func(err error, part string) bool {
			return err == nil && part == "" || err != nil && part != "" && strings.Contains(err.Error(), part)
		}
		if !says(result.Failure, c.failure) || !says(err, c.err) || !d.Allows(result.Move) {
			t.Errorf("%+v: got %+v and %v", c, result, err)
		}
	}
}

func TestEveryBudgetEnds(t *testing.T) {
	endless := written(`<round maxOccurs="unbounded"><turn><action type="a"/><test type="never"/></turn></round>`,
		`action("a", { args = { range(1, 5) } }) test("never", function() return false end)`)
	for _, budget := range []search.Budget{search.DefaultBudget(), {Work: 1}, {Time: time.Millisecond}, {Simulations: 1}} {
		if m := begin(endless, 1); !next(m).Allows(choose(m, budget, 1).Move) {
			t.Errorf("%+v gave an illegal move", budget)
		}
	}
}

func TestMovesWhoseNumbersPass32Bits(t *testing.T) {
	if strconv.IntSize == 32 {
		t.Skip("such a decision is refused")
	}
	game := written(`<round><turn><choice><action type="a"/><action type="b"/><action type="c"/></choice><action type="d"/></turn></round>`, `
		game { players = 1 }
		local S = state { won = bool() }
		for _, name in ipairs { "a", "b", "c" } do action(name, { args = { range(1, 2^30) }, apply = function() S.won = name == "c" end }) end
		action("d", {})
		score(function() return S.won and 1 or 0 end)`)
	if result := choose(begin(game, 1), simulations(600), 1); game.ActionName(result.Move.Action) != "c" || result.Failure != nil {
		t.Errorf("got %+v", result)
	}
}

func TestAWarmSearchAllocatesNothing(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector makes sync.Pool drop items at random")
	}
	cards := filepath.Join(t.TempDir(), "cards")
	err := errors.Join(os.WriteFile(cards+".xml", []byte(`<round order="simultaneous" minOccurs="2" maxOccurs="2"><turn><action type="a"/></turn></round>`), 0o600),
		os.WriteFile(cards+".lua", []byte(`
		local CARD = range(1, 9)
		local S = state { deck = hidden(deck(CARD)), hand = per_seat(private(list(3, CARD))), shown = per_seat(list(2, CARD)) }
		setup(function() S.deck:shuffle() S.deck:deal(S.hand[1], 3) S.deck:deal(S.hand[2], 3) end)
		action("a", {
			args = { CARD },
			moves = function(seat) S.hand[seat]:offer_each() end,
			apply = function(seat, card) S.hand[seat]:remove(card) S.shown[seat]:add(card) end,
		})
		score(function(seat) return S.shown[seat][1] end)`), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"tic-tac-toe", "connect-four", cards + ".xml"} {
		game := compiled(name)
		d, searcher := next(begin(game, 1)), search.New(game, simulations(300))
		if n := testing.AllocsPerRun(10, func() { must(searcher.Choose(d, 1)) }); n > 0 {
			t.Errorf("%s: %v allocations in 300 simulations", name, n)
		}
	}
}

// BenchmarkSearch searches each game's first open decision at the default budget.
func BenchmarkSearch(b *testing.B) {
	for _, name := range []string{"tic-tac-toe", "connect-four", "kuhn-poker", "pig", "aloft", "4wheels", "machi-koro", "hearts", "madn", "rithmomachia", "civilization"} {
		b.Run(name, func(b *testing.B) {
			game := compiled(name)
			m, searcher := begin(game, 1), search.New(game, search.DefaultBudget())
			for next(m).Len() == 1 {
				apply(b, m, next(m).At(0))
			}
			must(searcher.Choose(next(m), 0))
			b.ReportAllocs()
			total := 0
			for b.Loop() {
				total += must(searcher.Choose(next(m), kernel.Stream(total))).Simulations
			}
			b.ReportMetric(float64(total)/b.Elapsed().Seconds(), "simulations/s")
			b.ReportMetric(float64(total)/float64(b.N), "simulations/op")
		})
	}
}
