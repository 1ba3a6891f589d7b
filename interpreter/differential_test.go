package interpreter_test

import (
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

var specCount = flag.Int("specs", 400, "how many random specs the reference player gets; slower tests take a share of that")

func TestAgreesWithReferencePlayer(t *testing.T) {
	seen := map[string]int{}
	// One match is reused throughout, so that CopyFrom meets the leftovers of other games.
	reused := &interpreter.Match{}
	for seed := range uint64(*specCount) {
		compareSpec(t, seed, reused, seen)
	}
	t.Log(seen)
	for _, outcome := range []string{"end", "sealed", "no legal move", "on offer", "no longer legal", "seat", "chance", errHook.Error()} {
		if seen[outcome] == 0 {
			t.Errorf("no random match came to %q", outcome)
		}
	}
}

func compareSpec(t *testing.T, seed uint64, reused *interpreter.Match, seen map[string]int) {
	random := rand.New(rand.NewPCG(seed, 0))
	root, xml := randomSpec(random)
	agreed := false
	defer func() {
		if !agreed {
			t.Logf("in spec number %d:\n%s", seed, xml)
		}
	}()
	for range 3 {
		players, start := 1+random.IntN(4), history(random.Int32())
		c := comparison{T: t, random: random, reused: reused, seen: seen}
		c.follow(newGame(t, xml, hashedRules(players, start)), playReference(root, players, start, random))
	}
	agreed = true
}

// comparison makes the reference player's moves in a real match.
type comparison struct {
	*testing.T
	random *rand.Rand
	reused *interpreter.Match
	seen   map[string]int
	match  *interpreter.Match
}

func (c *comparison) follow(game *interpreter.Game, stages []*stage) {
	for i, s := range stages {
		if i == 0 {
			var err error
			c.match, err = game.NewMatch(interpreter.Start{Seed: c.random.Uint64()})
			if c.failed(err, s.faults) {
				return
			}
		} else if !c.answer(s) {
			return
		}
		equal(c.T, "events", events(c.match, interpreter.Public), strings.Join(s.events, " "))
		if c.match.Over() {
			equal(c.T, "seats asked after the end", pendingSeats(c.match), nil)
			c.seen["end"]++
		}
	}
}

// answer takes the seats of a stage in random order, and reports whether the match goes on.
func (c *comparison) answer(s *stage) bool {
	for len(s.questions) > 0 {
		seats := slices.Sorted(maps.Keys(s.questions))
		equal(c.T, "seats asked", pendingSeats(c.match), seats)
		seat := pick(c.random, seats...)
		q := s.questions[seat][0]
		if s.questions[seat] = s.questions[seat][1:]; len(s.questions[seat]) == 0 {
			delete(s.questions, seat)
		}
		c.checkDecision(seat, q, s.sealed)
		faults := q.faults
		if faults == nil && len(s.questions) == 0 {
			faults = s.faults
		}
		if c.failed(c.applyToCopies(seat, q.answer), faults) {
			return false
		}
		if len(s.questions) > 0 {
			equal(c.T, "events before the turn opens", events(c.match, interpreter.Everything), "")
			c.seen["sealed"]++
		}
	}
	return true
}

func (c *comparison) checkDecision(seat int, q *question, sealed bool) {
	c.seen["decisions"]++
	decision, _ := c.match.Decision(seat)
	equal(c.T, "legal moves", legalMoves(decision), q.moves)
	equal(c.T, "can pass", decision.CanPass(), slices.Contains(q.moves, interpreter.Pass()))
	equal(c.T, "sealed", decision.Sealed(), sealed)

	guess := interpreter.Move{Action: c.random.Int32N(int32(len(hashedActions))+2) - 1}
	if c.random.IntN(2) == 0 {
		guess.Args = interpreter.Args{c.random.Int32N(4), c.random.Int32N(4)}
	}
	legal := slices.Contains(slices.Concat(q.moves, q.adminMoves), guess)
	equal(c.T, "a guessed move is allowed", decision.Allows(guess), legal)
	var refusal *interpreter.MoveError
	if !legal && !errors.As(c.apply(c.match, seat, guess), &refusal) {
		c.Fatalf("the illegal move %v is not refused", guess)
	}
}

// apply checks that a move which fails changes nothing.
func (c *comparison) apply(m *interpreter.Match, seat int, move interpreter.Move) error {
	before, saved := position(m), must(m.Snapshot())
	err := m.Apply(seat, move)
	if err != nil {
		equal(c.T, "position after a failed move", position(m), before)
		equal(c.T, "snapshot after a failed move", string(must(m.Snapshot())), string(saved))
	}
	return err
}

// applyToCopies makes a move in the match and in each sort of copy, and goes on with any one of them.
func (c *comparison) applyToCopies(seat int, move interpreter.Move) error {
	c.reused.CopyFrom(c.match)
	copies := []*interpreter.Match{c.match.Clone(), must(c.match.Game().Restore(must(c.match.Snapshot()))), c.reused}
	before := position(c.match)
	err := c.apply(c.match, seat, move)
	after := position(c.match) + events(c.match, interpreter.Everything)
	for _, m := range copies {
		equal(c.T, "a copy's position", position(m), before)
		equal(c.T, "a copy's error", m.Apply(seat, move), err)
		if err == nil {
			equal(c.T, "a copy's next position", position(m)+events(m, interpreter.Everything), after)
		}
	}
	if successor := pick(c.random, copies...); successor == c.reused {
		c.match, *c.reused = new(*c.reused), *c.match
	} else {
		c.match = successor
	}
	return err
}

// failed checks that an error is one of the faults, or that there is neither.
func (c *comparison) failed(err error, faults []fault) bool {
	if err == nil && faults == nil {
		return false
	}
	var got *interpreter.Error
	for _, f := range faults {
		if errors.As(err, &got) && strings.Contains(got.Err.Error(), f.reason) &&
			slices.ContainsFunc(f.at, func(n *node) bool { return n.line == got.At.Line }) {
			c.seen[f.reason]++
			return true
		}
	}
	c.Fatalf("got error %v, want one of %v", err, faults)
	return true
}
