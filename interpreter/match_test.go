package interpreter_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func TestMovesAreSortedAndCountOnce(t *testing.T) {
	listed := action("listed", interpreter.Range(-1, 9), interpreter.Range(0, 9))
	listed.Moves = func(c *interpreter.Context, _ int) error {
		return errors.Join(c.Offer(interpreter.Args{2, 1}), c.Offer(interpreter.Args{-1, 5}), c.Offer(interpreter.Args{2, 0}), c.Offer(interpreter.Args{2, 1, 7}))
	}
	rules := &interpreter.Rules{Players: 1, Actions: []interpreter.Action{action("free", interpreter.Range(1, 2), interpreter.Names("x", "y")), listed}}
	m := newMatch(t, `<round><turn><choice><action type="listed"/><action type="free"/></choice></turn></round>`, rules)
	equal(t, "moves", menu(m), "listed -1 5, listed 2 0, listed 2 1, free 1 x, free 1 y, free 2 x, free 2 y")
	offers := next(m).Offers()
	equal(t, "offers", fmt.Sprint(offers[0].Count, offers[0].Unrestricted, offers[1].Count, offers[1].Unrestricted), "3 false 4 true")
}

func TestEachOfManyListedMovesIsFound(t *testing.T) {
	even := action("even", interpreter.Range(0, 9), interpreter.Range(0, 99))
	even.Moves = func(c *interpreter.Context, _ int) (err error) {
		for n := int32(0); n < 1000; n += 2 {
			err = errors.Join(err, c.Offer(interpreter.Args{n / 100, n % 100}))
		}
		return err
	}
	d := next(offering(t, false, even))
	for n := range int32(1000) {
		equal(t, fmt.Sprint(n, " is legal"), d.Allows(interpreter.Move{Args: interpreter.Args{n / 100, n % 100}}), n%2 == 0)
	}
}

func TestOfferOutsideTheParamsIsAnError(t *testing.T) {
	rules := claimRules()
	rules.State = make([]int32, 4)
	_, err := newGame(t, sealedClaims, rules).NewMatch(interpreter.Start{})
	wantError(t, err, "from 0 to 2, not 3", "spec.xml:2:1")
}

func TestFailedHookChangesNothingAndNamesItsElement(t *testing.T) {
	xml := oneTurn("<action type=\"a\"/>\n<test type=\"broken\"/>")
	rules := literalRules(xml, 1)
	rules.Tests[0].Ask = func(*interpreter.Context, int) (bool, error) { return false, errHook }
	m := newMatch(t, xml, rules)
	before := position(m)
	err := try(m, 1, "a")
	wantError(t, err, `<test type="broken"> at spec.xml:2:1`)
	equal(t, "wraps the cause", errors.Is(err, errHook), true)
	equal(t, "position", position(m), before)
}

func TestAdminMovesAreLegalButNotListed(t *testing.T) {
	xml := `<round><turn name="t"><choice><action type="admin skip"><test ends="t"/></action><action type="a"/></choice><action type="b"/></turn></round>`
	m := newMatch(t, xml, literalRules(xml, 2))
	equal(t, "moves", menu(m), "a")
	equal(t, "offered to the host", next(m).Offers()[0].Admin, true)
	play(t, m, 1, "admin skip")
	equal(t, "events", events(m, interpreter.Public), "1:admin skip")
	equal(t, "seats asked", pendingSeats(m), []int{2})
}

func TestLiveOption(t *testing.T) {
	for _, order := range []string{"straight", "simultaneous"} {
		xml := `<round order="` + order + `"><turn><choice><action type="a" unless="acts 2"/><action type="b" if="acts 1" unless="acts 3"/></choice></turn></round>`
		rules := literalRules(xml, 2)
		rules.Options = []interpreter.Option{{Name: "level", Param: interpreter.Range(0, 3), Live: true}, {Name: "goal"}}
		m := newMatch(t, xml, rules)
		equal(t, "moves", menu(m), "a")
		equal(t, "error", m.SetOption("Level", "2"), nil)
		equal(t, "moves after the change", menu(m), "b")

		wantError(t, m.SetOption("level", "4"), "from 0 to 3")
		wantError(t, m.SetOption("goal", "0"), "no live option", "level")
		wantError(t, m.SetOption("level", "3"), "no legal move")
		equal(t, "moves after refused changes", menu(m), "b")
		equal(t, "state and decisions", fmt.Sprint(cells(m, interpreter.Public), m.Decisions()), "[2]0")
	}
}

func TestResult(t *testing.T) {
	for _, c := range []struct {
		name            string
		scores          []float64
		winners, places []int
	}{
		{"sole win", []float64{-2, -1, -3}, []int{2}, []int{2, 1, 3}},
		{"shared win", []float64{5, 1, 5}, []int{1, 3}, []int{1, 3, 1}},
		{"draw", []float64{4, 4}, []int{}, []int{1, 1}},
		{"lone seat wins", []float64{0.5}, []int{1}, []int{1}},
		{"lone seat loses", []float64{0}, []int{}, []int{1}},
	} {
		result := must(scored(t, c.scores...)).Result()
		var places []int
		for seat := range c.scores {
			places = append(places, result.Place(seat+1))
		}
		equal(t, c.name, [][]int{result.Winners(), places}, [][]int{c.winners, c.places})
	}
}

func TestScoresAreFiniteAndHaveOneZero(t *testing.T) {
	equal(t, "scores", fmt.Sprint(must(scored(t, math.Copysign(0, -1), 0)).Result().Scores), "[0 0]")
	for _, score := range []float64{math.NaN(), math.Inf(-1)} {
		_, err := scored(t, 1, score)
		wantError(t, err, "seat 2", "finite")
	}
}

func scored(t *testing.T, scores ...float64) (*interpreter.Match, error) {
	rules := &interpreter.Rules{
		Players: len(scores),
		Score:   func(_ *interpreter.Context, seat int) (float64, error) { return scores[seat-1], nil },
	}
	return newGame(t, "<test/>", rules).NewMatch(interpreter.Start{})
}

func TestRestartForgetsASimultaneousTurn(t *testing.T) {
	m := newMatch(t, sealedClaims, claimRules())
	fresh := position(m)
	play(t, m, 1, "claim 1")
	equal(t, "error", m.Restart(interpreter.Start{}), nil)
	equal(t, "position", position(m), fresh)
	play(t, m, 1, "claim 0")
	play(t, m, 2, "claim 1")
	equal(t, "state", cells(m, interpreter.Public), "[1 2 0]")
}
