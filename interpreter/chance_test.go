package interpreter_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

// diceGame rolls two dice in its setup and in each move. A move with the argument 1 then fails.
func diceGame(t *testing.T) *interpreter.Game {
	rollTwo := func(c *interpreter.Context) error {
		for i := range 2 {
			die, err := c.Roll(6)
			if err != nil {
				return err
			}
			c.State[i] = int32(die)
		}
		return nil
	}
	roll := action("roll", interpreter.Range(0, 1))
	roll.Apply = func(c *interpreter.Context, _ int, args interpreter.Args) error {
		if err := rollTwo(c); err != nil || args[0] == 0 {
			return err
		}
		return errHook
	}
	rules := &interpreter.Rules{Players: 1, State: make([]int32, 2), Setup: rollTwo, Actions: []interpreter.Action{roll}, View: viewCells}
	return newGame(t, `<round><turn><action type="roll" maxOccurs="9999"/></turn></round>`, rules)
}

func rolls(t *testing.T, m *interpreter.Match, moves int) (dice []int) {
	for range moves {
		play(t, m, 1, "roll 0")
		dice = append(dice, m.Draws()...)
	}
	return dice
}

func TestSeedDecidesTheDice(t *testing.T) {
	game := diceGame(t)
	seeded := func(seed uint64) *interpreter.Match { return must(game.NewMatch(interpreter.Start{Seed: seed})) }
	want := rolls(t, seeded(1), 10)
	equal(t, "same seed", rolls(t, seeded(1), 10), want)
	equal(t, "next seed gives the same", slices.Equal(rolls(t, seeded(2), 10), want), false)

	m := seeded(1)
	search := m.Clone()
	search.Reseed(7)
	equal(t, "a reseeded clone foresees the dice", slices.Equal(rolls(t, search, 10), want), false)
	wantError(t, try(m, 1, "roll 1"), errHook.Error())
	equal(t, "after a search and a failed move", rolls(t, m, 10), want)
}

func TestFirstDieIsFairOverConsecutiveSeeds(t *testing.T) {
	game, counts := diceGame(t), make([]int, 6)
	for seed := range uint64(6000) {
		counts[must(game.NewMatch(interpreter.Start{Seed: seed})).Draws()[0]-1]++
	}
	// The standard deviation of a count is 29.
	if slices.Min(counts) < 880 || slices.Max(counts) > 1120 {
		t.Errorf("counts of each face: %v", counts)
	}
}

func TestForcedRolls(t *testing.T) {
	m := must(diceGame(t).NewMatch(interpreter.Start{}))
	m.Force(6, 5, 4, 3, 7)
	wantError(t, try(m, 1, "roll 1"), errHook.Error())
	m = must(m.Game().Restore(must(m.Snapshot())))
	equal(t, "dice", rolls(t, m, 2), []int{6, 5, 4, 3})
	if dice := rolls(t, m, 1); dice[0] > 6 {
		t.Errorf("a die of 6 sides shows %d", dice[0])
	}
	equal(t, "message", m.Events(interpreter.Public)[1].Text, "This die cannot be forced to 7, so it is rolled.")
}

func TestReplayedDraws(t *testing.T) {
	game := diceGame(t)
	m := must(game.NewMatch(interpreter.Start{Draws: []int{1, 2}}))
	equal(t, "setup", cells(m, interpreter.Public), "[1 2]")
	roll := next(m).At(0)
	for _, misfit := range [][]int{{}, {1}, {1, 2, 3}, {0, 1}, {1, 7}} {
		wantError(t, m.Replay(1, roll, misfit), "recorded draws")
	}
	equal(t, "error", m.Replay(1, roll, []int{6, 6}), nil)
	equal(t, "move", cells(m, interpreter.Public), "[6 6]")

	uninterrupted := must(game.NewMatch(interpreter.Start{}))
	equal(t, "the dice that follow", rolls(t, m, 9), rolls(t, uninterrupted, 10)[2:])
}

func TestShuffleReachesEveryOrderAndLeavesForcedRolls(t *testing.T) {
	rules := &interpreter.Rules{Players: 1, State: []int32{1, 2, 3, 0}, View: viewCells}
	rules.Setup = func(c *interpreter.Context) error {
		err := errors.Join(c.Force(20), c.Shuffle(3, func(i, j int) { c.State[i], c.State[j] = c.State[j], c.State[i] }))
		c.State[3] = int32(must(c.Roll(20)))
		return err
	}
	game, seen := newGame(t, "<test/>", rules), map[string]bool{}
	for seed := range uint64(100) {
		seen[cells(must(game.NewMatch(interpreter.Start{Seed: seed})), interpreter.Public)] = true
	}
	equal(t, "orders", slices.Sorted(maps.Keys(seen)), []string{"[1 2 3 20]", "[1 3 2 20]", "[2 1 3 20]", "[2 3 1 20]", "[3 1 2 20]", "[3 2 1 20]"})
}

func TestOnlyApplyAndSetupMayRoll(t *testing.T) {
	roll := func(c *interpreter.Context, _ int) (bool, error) {
		_, err := c.Roll(6)
		return false, err
	}
	rules := &interpreter.Rules{Players: 1, Tests: []interpreter.Test{{Name: "lucky", Ask: roll}}}
	_, err := newGame(t, `<test type="lucky"/>`, rules).NewMatch(interpreter.Start{})
	wantError(t, err, "only allowed in apply and setup")
}
