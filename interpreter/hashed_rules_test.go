package interpreter_test

import (
	"errors"
	"fmt"
	"slices"

	"github.com/turnrun/turnrun/interpreter"
)

// The hashed rules play any generated spec. Their state is a hash of every act so far, and all
// that they answer is a function of it, so one wrong act or seat changes the rest of a match.

type hashedAction struct {
	name         string
	arguments    int
	listed, auto bool
}

var hashedActions = []hashedAction{
	{name: "a"}, {name: "b"}, {name: "c"}, {name: "d"}, {name: "e"}, {name: "pass"}, {name: "admin"},
	{name: "free", arguments: 2},
	{name: "listed", arguments: 2, listed: true},
	{name: "maybe", listed: true},
	{name: "auto", auto: true}, {name: "dice", auto: true},
}

var (
	percentTrue = map[string]uint32{"often": 80, "half": 50, "seldom": 15}
	errHook     = errors.New("the hook failed")
)

const highestArgument = 2

// history is the hash of the acts so far.
type history int32

func (h history) mix(word string, numbers ...int) uint32 {
	x := uint32(h)
	stir := func(n uint32) { x = (x ^ n + 0x9e3779b9) * 0x85ebca6b; x ^= x >> 15 }
	for _, r := range word {
		stir(uint32(r))
	}
	for _, n := range numbers {
		stir(uint32(n))
	}
	return x
}

func (h history) holds(test string, seat int) bool { return h.mix(test, seat)%100 < percentTrue[test] }

// seats returns some of the seats in some order. The sloppy list is sometimes not a valid one.
func (h history) seats(list string, seat, players int) []int {
	var seats []int
	for s := 1; s <= players; s++ {
		if x := h.mix(list, seat, s); x%4 != 0 {
			seats = slices.Insert(seats, int(x/4)%(len(seats)+1), s)
		}
	}
	if x := h.mix(list, seat); list == "sloppy" && x%16 == 0 {
		seats = append(seats, int(x/16)%(players+2))
	}
	return seats
}

// offers returns an action's legal arguments. Those of a listed action are unsorted, and may repeat.
func (h history) offers(action hashedAction, seat int) []interpreter.Args {
	all := []interpreter.Args{{}}
	if action.arguments > 0 {
		all = nil
		for i := range int32(highestArgument * highestArgument) {
			all = append(all, interpreter.Args{1 + i/highestArgument, 1 + i%highestArgument})
		}
	}
	if !action.listed {
		return all
	}
	var some []interpreter.Args
	for i := range int(h.mix(action.name, seat) % 12) {
		some = append(some, all[int(h.mix(action.name, seat, i))%len(all)])
	}
	return some
}

// after returns the history after an act, which now and then fails halfway.
func (h history) after(action string, seat, turnSeat int, args interpreter.Args) (history, error) {
	x := h.mix(action, seat, turnSeat, int(args[0]), int(args[1]))
	if x%500 == 0 {
		return history(x), errHook
	}
	return history(x), nil
}

func (h history) score(seat int) float64 { return float64(h.mix("score", seat) % 3) }

// hashedRules keeps the history in cell 0. Cell 1 sums up the dice, which steer nothing, as the
// reference player cannot know them.
func hashedRules(players int, start history) *interpreter.Rules {
	now := func(c *interpreter.Context) history { return history(c.State[0]) }
	rules := &interpreter.Rules{
		Players: players,
		State:   []int32{int32(start), 0},
		Score:   func(c *interpreter.Context, seat int) (float64, error) { return now(c).score(seat), nil },
		View:    viewCells,
	}
	for _, action := range hashedActions {
		rules.Actions = append(rules.Actions, action.bind())
	}
	for name := range percentTrue {
		rules.Tests = append(rules.Tests, test(name, func(c *interpreter.Context, seat int) bool { return now(c).holds(name, seat) }))
	}
	for _, name := range []string{"some", "sloppy"} {
		rules.Seats = append(rules.Seats, seatList(name, func(c *interpreter.Context, seat int) []int {
			return now(c).seats(name, seat, players)
		}))
	}
	return rules
}

func (a hashedAction) bind() interpreter.Action {
	bound := interpreter.Action{
		Name:   a.name,
		Params: slices.Repeat([]interpreter.Param{interpreter.Range(1, highestArgument)}, a.arguments),
		Auto:   a.auto,
		Admin:  a.name == "admin",
		Apply: func(c *interpreter.Context, seat int, args interpreter.Args) error {
			next, err := history(c.State[0]).after(a.name, seat, c.TurnSeat(), args)
			c.State[0] = int32(next)
			c.Say(interpreter.Public, fmt.Sprint(next))
			if a.name == "dice" && err == nil {
				var die int
				die, err = c.Roll(1000)
				c.State[1] = c.State[1]*31 + int32(die)
			}
			return err
		},
	}
	if a.listed {
		bound.Moves = func(c *interpreter.Context, seat int) (err error) {
			for _, args := range history(c.State[0]).offers(a, seat) {
				err = errors.Join(err, c.Offer(args))
			}
			return err
		}
	}
	return bound
}
