package actions_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func seeded(seed int) func(int) int { return rand.New(rand.NewPCG(uint64(seed), 0)).IntN }

func mustSample(t *testing.T, from *interpreter.Match, seat, seed int) *interpreter.Match {
	t.Helper()
	var sample interpreter.Match
	if err := sample.Sample(from, seat, seeded(seed)); err != nil {
		t.Fatal(err)
	}
	return &sample
}

// sampledViews counts the lines that a script's view gives in samples for seat 1, with no secret kept.
func sampledViews(t *testing.T, match *interpreter.Match, samples int) map[string]int {
	t.Helper()
	counts := map[string]int{}
	for seed := range samples {
		view, err := mustSample(t, match, 1, seed).View(interpreter.Everything)
		if err != nil {
			t.Fatal(err)
		}
		counts[view[0].Text]++
	}
	return counts
}

func TestSamplesDealTheUnseenCardsEvenly(t *testing.T) {
	const prelude = `
		local CARD = enum { "a", "b", "c", "d" }
		local function all(list) return table.concat(list:copy()) end
		action("a", {})
	`
	for name, c := range map[string]struct{ script, want string }{
		"lists of known length, beside a value that only names a card": {`
			local S = state { claim = CARD, deck = deck(hidden(CARD)), hand = per_seat(list(2, private(CARD))), gone = list(4, CARD) }
			setup(function() S.deck:deal(S.gone) S.deck:deal(S.hand[1]) S.deck:deal(S.hand[2]) end)
			view(function() show_text("%s/%s/%s", all(S.hand[1]), all(S.hand[2]), all(S.deck)) end)`,
			"c/a/b c/b/a"},
		"single cards, and a deck of secret length": {`
			local S = state { deck = hidden(deck(CARD)), card = per_seat(private(CARD)), top = enum { "a", "b", "c", "d" } }
			setup(function() S.top, S.card[1], S.card[2] = S.deck:draw(), S.deck:draw(), S.deck:draw() end)
			view(function() show_text("%s/%s/%s", S.card[1], S.card[2], all(S.deck)) end)`,
			"c/a/b c/b/a"},
		"optional cards": {`
			local S = state { deck = deck(hidden(CARD)), card = per_seat(private(optional(CARD))), gone = list(4, CARD) }
			setup(function() S.deck:deal(S.gone) S.card[1], S.card[2] = S.deck:draw(), S.deck:draw() end)
			view(function() show_text("%s/%s/%s", S.card[1], S.card[2], all(S.deck)) end)`,
			"c/a/b c/b/a"},
		"hands of secret length": {`
			local S = state { deck = deck(hidden(CARD)), hand = per_seat(private(list(4, CARD))) }
			setup(function() S.deck:deal(S.hand[1]) S.deck:deal(S.hand[2], 3) end)
			view(function() show_text("%s/%s", all(S.hand[1]), all(S.hand[2])) end)`,
			"d/abc d/acb d/bac d/bca d/cab d/cba"},
		"a card that left the game unseen": {`
			local S = state { deck = deck(hidden(CARD)), hand = per_seat(list(1, private(CARD))) }
			setup(function() S.deck:deal(S.hand[1]) S.deck:deal(S.hand[2]) S.deck:clear() end)
			view(function() show_text(all(S.hand[2])) end)`,
			"a b c"},
		"a deck for each seat": {`
			local S = state { deck = per_seat(deck(hidden(range(1, 2)))), up = per_seat(list(2, range(1, 2))) }
			setup(function() S.deck[1]:deal(S.up[1]) end)
			view(function() show_text("%s/%s", all(S.deck[1]), all(S.deck[2])) end)`,
			"1/12 1/21"},
		"values that are not cards": {`
			local S = state { die = per_seat(private(range(1, 3))), coins = per_seat(private(int(0))) }
			setup(function() S.die[1], S.coins[1], S.coins[2] = 2, 5, 70 end)
			view(function() show_text("%d%d/%d", S.die[1], S.die[2], S.coins[2]) end)`,
			"21/5 22/5 23/5"},
		"a script's own sampling": {`
			local S = state { die = hidden(range(1, 6)), coin = hidden(range(0, 1)) }
			sample(function() S.coin = 1 return S.die % 2 == 0 end)
			view(function() show_text("%d/%d", S.die, S.coin) end)`,
			"2/1 4/1 6/1"},
	} {
		t.Run(name, func(t *testing.T) {
			const each = 200
			want := strings.Fields(c.want)
			counts := sampledViews(t, mustStart(t, oneMove, prelude+c.script), each*len(want))
			for _, deal := range want {
				if len(counts) != len(want) || counts[deal] < each*3/4 || counts[deal] > each*5/4 {
					t.Fatalf("got %v, want about %d each of %v", counts, each, want)
				}
			}
		})
	}
}

// In each game seat 1 makes a move that seat 2 does not see.
func TestSamplesDoNotDependOnTheTruth(t *testing.T) {
	const hide = `action("hide", { args = { range(1, 3) }, secret = true, apply = function(seat, n) S.n[seat] = n end }) action("a", {})`
	const inTurn = `<game><action type="hide" by="first"/>%s</game>`
	const first = `seats("first", function() return { 1 } end)`
	for name, c := range map[string]struct{ spec, script string }{
		"a secret argument": {fmt.Sprintf(inTurn, `<action type="a" by="second"/>`), first + `seats("second", function() return { 2 } end)`},
		"a script's sampler that looks at the secret": {
			fmt.Sprintf(inTurn, `<action type="a" by="second"/>`),
			first + `seats("second", function() return { 2 } end) sample(function() S.n[3] = S.n[1] end)`,
		},
		"seats that are yet to be asked": {
			fmt.Sprintf(inTurn, `<round by="plotters"><turn><action type="a"/></turn></round>`),
			first + `seats("plotters", function() return ({ { 2 }, { 2, 3 }, { 2, 1, 3 } })[S.n[1]] end)`,
		},
		"sealed moves, however many": {
			`<round order="simultaneous"><turn><action type="hide"/><action type="a" if="odd"/></turn></round>`,
			`test("odd", function(seat) return S.n[seat] == 1 end)`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			begun := mustStart(t, c.spec, `game { players = 3 } S = state { n = per_seat(private(range(1, 3))) } `+hide+c.script)
			var snapshots [][]byte
			for truth := range 3 {
				match := begun.Clone()
				match.Reseed(uint64(truth))
				match.Force(truth + 1)
				for move := truth; ; move = 0 {
					d, asked := match.Decision(1)
					if !asked {
						break
					}
					if err := match.Apply(1, d.At(move)); err != nil {
						t.Fatal(err)
					}
				}
				var all []byte
				for seed := range 20 {
					snapshot, err := mustSample(t, match, 2, seed).Snapshot()
					if err != nil {
						t.Fatal(err)
					}
					all = append(all, snapshot...)
				}
				snapshots = append(snapshots, all)
			}
			if len(slices.CompactFunc(snapshots, bytes.Equal)) != 1 {
				t.Error("the samples differ with what seat 1 did unseen")
			}
		})
	}
}

func TestSampleKeepsTheSeatsMovesButScrambleShowsALeak(t *testing.T) {
	match := mustStart(t, oneMove, `
		local S = state { n = hidden(range(1, 4, 3)) }
		action("a", { args = { range(1, 4) }, moves = function() offer(S.n) end })`)
	offered := func(m *interpreter.Match) int32 {
		d, _ := m.Next()
		return d.At(0).Args[0]
	}
	scrambled := map[int32]bool{}
	for seed := range 40 {
		sample := mustSample(t, match, 1, seed)
		if offered(sample) != 3 {
			t.Fatalf("a sample offers %d, not 3", offered(sample))
		}
		if err := sample.Scramble(match, 1, seeded(seed)); err != nil {
			t.Fatal(err)
		}
		scrambled[offered(sample)] = true
	}
	if len(scrambled) != 4 {
		t.Errorf("scrambling offered only %v", scrambled)
	}
}

func TestFaultySamplers(t *testing.T) {
	for body, want := range map[string]string{
		`S.open = 1`:     "sees what it changes in open",
		`S.n[seat] = 2`:  "sees what it changes in n",
		`return 0`:       "true, false or nothing",
		`return S.nough`: "g.lua:2",
		`return false`:   "turned down",
	} {
		match := mustStart(t, oneMove, `local S = state { open = int(0), n = per_seat(private(range(1, 3))) } action("a", {})
			sample(function(seat) `+body+` end)`)
		err := new(interpreter.Match).Sample(match, 1, seeded(1))
		if expectError(t, err, want); errors.Is(err, interpreter.ErrMisfit) != (body == "return false") {
			t.Errorf("%s: %v is of the wrong kind", body, err)
		}
	}
}

func TestAScriptMayHaveItsOwnGlobalCalledSample(t *testing.T) {
	said, err := playOut(oneMove, `function sample(n) return n + 1 end action("a", { apply = function(seat) say(sample(seat)) end })`)
	if err != nil || !slices.Equal(said, []string{"2", "3"}) {
		t.Error(said, err)
	}
}
