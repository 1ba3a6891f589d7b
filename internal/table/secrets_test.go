package table

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/table/tabletest"
	"github.com/turnrun/turnrun/interpreter"
)

// These tests play two matches that differ only in the seed and in seat 2's secrets. Every byte that
// seat 1, the host or a spectator can get must be the same in both, which rules out any encoding of a secret.

// scene is a seat's moves, after which the others look at everything.
type scene struct {
	seat  int
	moves []string
}

// observe returns all that the others were sent, and all that seat 2 was.
func observe(t *testing.T, game string, seed uint64, story ...scene) (others, own string) {
	t.Helper()
	r := open(t, func(r *rig) { r.config.Seed = &seed })
	made := r.create(setupOf(game, "human", "guest"))
	tokens := []string{made.Tokens[0], made.Host, made.Spectator, made.Tokens[1]}
	sent := make([]strings.Builder, len(tokens))
	var sockets []tabletest.Socket
	for _, token := range tokens {
		sockets = append(sockets, r.connect(r.Link(token)))
	}
	heard := []int{-1, -1, -1, -1}
	listen := func() {
		for i, token := range tokens {
			if version := r.ok(r.Link(token).Get("")).Version; version != heard[i] {
				heard[i] = r.await(sockets[i], func(s answer) bool {
					sent[i].WriteString(s.Raw + "\n")
					return s.Version == version
				}).Version
			}
		}
	}
	listen()
	for _, s := range story {
		for _, move := range s.moves {
			sent[3*(s.seat-1)].WriteString(r.try(r.Link(made.Tokens[s.seat-1]), move).Raw)
			listen()
		}
		for i, token := range tokens {
			sent[i].WriteString(askEverything(r.Link(token)))
		}
	}
	r.restart()
	for i, token := range tokens {
		sent[i].WriteString(askEverything(r.Link(token)))
	}
	others = sent[0].String() + sent[1].String() + sent[2].String()
	if strings.Contains(others+sent[3].String(), strconv.FormatUint(seed, 10)) {
		t.Error("the seed was sent")
	}
	for i, token := range tokens {
		if strings.Contains(sent[0].String()+sent[2].String()+sent[3].String(), token) {
			t.Error("a guest was sent a token")
		}
		others = strings.ReplaceAll(others, token, fmt.Sprint("token ", i))
	}
	return others, sent[3].String()
}

func askEverything(link tabletest.Link) string {
	state := link.Get("")
	answers := []answer{
		state, link.Get("/spec"), link.Get("/record"), link.Get("?seat=2"), link.Get("/replay?seat=2"),
		link.Get("/values?action=guess"), link.Get("/values?action=side"),
		link.Post("/query", object{"text": "look"}),
		link.Post("/undo", object{"version": -1}),
		link.Post("/admin", object{"version": state.Version, "text": "x"}),
		link.Post("/move", object{"version": -1, "text": "x"}),
		link.Post("/move", object{"version": state.Version, "text": "x"}),
		link.Post("/move", object{"version": state.Version, "seat": 2, "text": "x"}),
		link.Post("/again", object{"keep_moves": true}),
	}
	for step := range state.Version + 2 {
		answers = append(answers, link.Get(fmt.Sprint("/replay?step=", step)))
	}
	var all strings.Builder
	for _, a := range answers {
		fmt.Fprintln(&all, a.Status, a.Raw)
	}
	return all.String()
}

func checkAlike(t *testing.T, game string, seeds [2]uint64, story func(world int) []scene) {
	t.Helper()
	others, own := observe(t, game, seeds[0], story(0)...)
	otherOthers, otherOwn := observe(t, game, seeds[1], story(1)...)
	if own == otherOwn {
		t.Fatal("the two matches do not differ even for seat 2")
	}
	a, b := strings.Split(others, "\n"), strings.Split(otherOthers, "\n")
	for i := range max(len(a), len(b)) {
		if i == min(len(a), len(b)) || a[i] != b[i] {
			t.Fatalf("the matches can be told apart:\n%s\n%s", a[min(i, len(a)-1)], b[min(i, len(b)-1)])
		}
	}
}

var twoSeeds = [2]uint64{7_000_000_000_000_000_001, 7_000_000_000_000_000_002}

func TestSecretArgumentIsNeverSent(t *testing.T) {
	checkAlike(t, "bulls-and-cows", twoSeeds, func(world int) []scene {
		return []scene{{1, []string{"0123"}}, {2, []string{[]string{"9876", "9567"}[world]}}, {1, []string{"9012"}}}
	})
}

func TestSealedMoveIsNeverSent(t *testing.T) {
	checkAlike(t, "rock-paper-scissors", twoSeeds, func(world int) []scene {
		return []scene{{2, []string{[]string{"rock", "paper"}[world]}}}
	})
}

func TestSealedTurnDoesNotShowItsLength(t *testing.T) {
	checkAlike(t, "plot", twoSeeds, func(world int) []scene {
		return []scene{{2, [][]string{{"side 1"}, {"side 2"}}[world]}, {2, [][]string{nil, {"victim"}}[world]}}
	})
}

func TestElementAndFaultDoNotShowASecret(t *testing.T) {
	checkAlike(t, "moles", twoSeeds, func(world int) []scene {
		return []scene{
			{1, []string{"side 1"}}, {2, []string{fmt.Sprint("side ", world+1)}},
			{1, []string{"vote"}}, {2, []string{"vote"}}, {1, []string{"trip"}},
		}
	})
}

func TestDealtCardsAreNeverSent(t *testing.T) {
	game, err := turnrun.Load("kuhn-poker", turnrun.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	hand := func(seed uint64, seat interpreter.Viewer) string {
		match, err := game.NewMatch(interpreter.Start{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(match.View(seat))
	}
	seeds := twoSeeds
	for hand(seeds[0], 1) != hand(seeds[1], 1) || hand(seeds[0], 2) == hand(seeds[1], 2) {
		seeds[1]++
	}
	checkAlike(t, "kuhn-poker", seeds, func(int) []scene { return []scene{{1, []string{"check"}}, {2, []string{"bet"}}} })
}
