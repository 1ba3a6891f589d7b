package interpreter_test

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/interpreter"
)

// playAlike plays the match of a seed in every way that there is, and fails where two differ. It
// returns what happened, for comparing engines.
func playAlike(t *testing.T, game *interpreter.Game, seed uint64, limit int) (story string) {
	playout, trace := game.NewPlayout(), &interpreter.Trace{}
	m, err := game.NewMatch(interpreter.Start{Seed: seed})
	if err == nil {
		// These follow from the start: one is traced, and the other has only the record of the draws.
		traced := must(game.NewMatch(interpreter.Start{Seed: seed, Trace: trace}))
		replayed := must(game.NewMatch(interpreter.Start{Seed: seed + 1, Draws: append([]int{}, m.Draws()...)}))
		for err == nil && !m.Over() && m.Decisions() < limit {
			checkSamples(t, m)
			err = stepAlike(t, seed, m, traced, replayed, playout)
			trace.Notes(interpreter.Public)
			story += fmt.Sprintln(position(m), events(m, interpreter.Everything))
		}
	}
	outcome, playoutErr := playout.FromStart(seed, limit)
	if equal(t, "the playout's error", fmt.Sprint(playoutErr), fmt.Sprint(err)); err == nil {
		equal(t, "the playout's outcome", fmt.Sprint(outcome.Result, outcome.Decisions), fmt.Sprint(m.Result(), m.Decisions()))
	}
	return story + fmt.Sprint(err)
}

// stepAlike makes the next move that a playout with this seed would make.
func stepAlike(t *testing.T, seed uint64, m, traced, replayed *interpreter.Match, playout *interpreter.Playout) error {
	d, chance := next(m), kernel.Stream(seed).Branch(m.Decisions())
	seat, move := d.Seat(), d.At(chance.Below(d.Len()))
	saved := must(m.Snapshot())
	copies := map[string]*interpreter.Match{"clone": m.Clone(), "restored": must(m.Game().Restore(saved)), "traced": traced}
	glanced, glanceErr := playout.Glance(m, seat, move)
	tried := m.Try(seat, move, nil)
	if tried.Err != nil {
		equal(t, "snapshot after a failed move", string(must(m.Snapshot())), string(saved))
	} else {
		equal(t, "a glance", fmt.Sprint(glanced, glanceErr), fmt.Sprint(m.Result(), nil))
	}
	describe := func(m *interpreter.Match, err error) string {
		if err != nil {
			return fmt.Sprint(position(m), err)
		}
		return fmt.Sprint(position(m), events(m, interpreter.Everything), hex.EncodeToString(m.AppendKey(nil)), m.Revealed())
	}
	want := describe(m, tried.Err)
	if strings.Contains(want, "without asking") {
		delete(copies, "traced") // That would be most of the test's time.
	}
	for name, other := range copies {
		equal(t, name, describe(other, other.Apply(seat, move)), want)
		equal(t, "snapshot of "+name, string(must(other.Snapshot())), string(must(m.Snapshot())))
	}
	equal(t, "replayed", describe(replayed, replayed.Replay(seat, move, tried.Draws)), want)
	return tried.Err
}

// checkSamples has each seat's sample show it the same decision, and be a match like any other.
func checkSamples(t *testing.T, m *interpreter.Match) {
	chance := kernel.Stream(m.Decisions())
	for seat := 1; seat <= m.Game().Players(); seat++ {
		var sample interpreter.Match
		err := sample.Sample(m, seat, chance.Below)
		if errors.Is(err, interpreter.ErrMisfit) {
			continue
		}
		equal(t, "a sample's error", err, nil)
		if d, asked := m.Decision(seat); asked {
			alike, _ := sample.Decision(seat)
			equal(t, "a sample's decision", fmt.Sprint(legalMoves(alike), alike.Situation()), fmt.Sprint(legalMoves(d), d.Situation()))
		}
		equal(t, "a restored sample", position(must(m.Game().Restore(must(sample.Snapshot())))), position(&sample))
	}
}

// hideHistory makes the hashed rules' state a secret of seat 1, which their seat lists read.
func hideHistory(rules *interpreter.Rules) {
	rules.Secrets.Owners = []int{1, 0}
	rules.Secrets.Scramble = func(c *interpreter.Context, seat int, random func(int) int) {
		if seat != 1 {
			c.State[0] = int32(random(1 << 30))
		}
	}
	for i, seats := range rules.Seats {
		rules.Seats[i].List = func(c *interpreter.Context, seat int, list []int32) ([]int32, error) {
			c.NoteSecret(1)
			return seats.List(c, seat, list)
		}
	}
}

// eachRandomSpec checks so many specs, and shows the one that fails.
func eachRandomSpec(t *testing.T, count int, check func(xml string, random *rand.Rand)) {
	for number := range uint64(count) {
		random := rand.New(rand.NewPCG(number, 2))
		_, xml := randomSpec(random)
		func() {
			passed := false
			defer func() {
				if !passed {
					t.Logf("in spec number %d:\n%s", number, xml)
				}
			}()
			check(xml, random)
			passed = true
		}()
	}
}

func TestRandomSpecsRunCloneAndResumeAlike(t *testing.T) {
	eachRandomSpec(t, *specCount/4, func(xml string, random *rand.Rand) {
		rules := hashedRules(1+random.IntN(6), history(random.Int32()))
		if random.IntN(2) == 0 {
			hideHistory(rules)
		}
		playAlike(t, newGame(t, xml, rules), random.Uint64(), 30)
	})
}

func TestRandomSpecsRunAlikeOnBothEngines(t *testing.T) {
	eachRandomSpec(t, *specCount/40, func(xml string, random *rand.Rand) {
		settings := actions.Settings{Players: 1 + random.IntN(4), Options: map[string]string{"start": fmt.Sprint(random.IntN(60000))}}
		stories := func(engine actions.Engine) (all []string) {
			settings.Engine = engine
			game := scripted(t, xml, hashedScript, settings)
			for seed := range uint64(3) {
				all = append(all, playAlike(t, game, seed, 20))
			}
			return all
		}
		equal(t, "compiled and on the VM", stories(actions.Compiled), stories(actions.VM))
	})
}
