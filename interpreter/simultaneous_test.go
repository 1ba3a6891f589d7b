package interpreter_test

import (
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func TestSimultaneousFlow(t *testing.T) {
	checkFlows(t, []flowCase{
		{"acts are applied in seat order", `<round order="simultaneous" by="seats 3 1"><turn><action type="a"/></turn></round>`, "1:a 3:a"},
		{"tests see the seat's own copy, and are not asked again",
			`<round order="simultaneous"><turn maxOccurs="unbounded"><action type="a"/><test type="acts 2"/></turn></round>`,
			"1:a 1:a 2:a 2:a 3:a 3:a"},
		{"passes and automatic acts are sealed too",
			`<round order="simultaneous"><turn unless="seat 2"><action type="auto"/><action type="a" minOccurs="0"/><action type="b" by="game"/></turn></round>`,
			"(1:auto) 1:- (0:b) (3:auto) 3:a? (0:b)"},
		{"a turn opens before the next begins",
			`<round order="simultaneous" by="seats 1 2"><turn><action type="a"/></turn><turn if="acts 2"><action type="b"/></turn></round>`,
			"1:a 2:a 1:b 2:b"},
		{"a turn that asks nobody opens at once", `<round order="simultaneous"><turn><action type="auto"/></turn></round>`, "(1:auto) (2:auto) (3:auto)"},
	})
}

const sealedClaims = `<round order="simultaneous"><turn>
<action type="claim"/></turn></round>`

// claimRules let each seat claim a free cell.
func claimRules() *interpreter.Rules {
	claim := action("claim", interpreter.Range(0, 2))
	claim.Moves = func(c *interpreter.Context, _ int) (err error) {
		for cell, owner := range c.State {
			if owner == 0 && err == nil {
				err = c.Offer(interpreter.Args{int32(cell)})
			}
		}
		return err
	}
	claim.Apply = func(c *interpreter.Context, seat int, args interpreter.Args) error {
		c.State[args[0]] = int32(seat)
		c.Say(interpreter.Public, "claimed")
		return nil
	}
	return &interpreter.Rules{Players: 2, State: make([]int32, 3), Actions: []interpreter.Action{claim}, View: viewCells}
}

func TestSealedMovesAreUnseenUntilAllAreMade(t *testing.T) {
	m := newMatch(t, sealedClaims, claimRules())
	equal(t, "has secrets", m.Game().HasSecrets(), true)
	equal(t, "seats asked", pendingSeats(m), []int{1, 2})

	play(t, m, 2, "claim 0")
	equal(t, "seats asked", pendingSeats(m), []int{1})
	equal(t, "events", events(m, interpreter.Everything), "")
	equal(t, "revealed", m.Revealed(), false)
	equal(t, "views", []string{cells(m, interpreter.Public), cells(m, 1), cells(m, 2)}, []string{"[0 0 0]", "[0 0 0]", "[2 0 0]"})
	equal(t, "the other seat's moves", menu(m), "claim 0, claim 1, claim 2")
	wantError(t, m.Apply(2, next(m).At(1)), "seat 2 is not being asked")

	play(t, m, 1, "claim 2")
	equal(t, "events", events(m, interpreter.Public), `1:claim[2] "claimed" 2:claim[0] "claimed" end[0 0]`)
	equal(t, "revealed", m.Revealed(), true)
	equal(t, "state", cells(m, interpreter.Public), "[2 0 1]")
}

func TestSealedMoveThatIsNoLongerLegalIsTheGamesError(t *testing.T) {
	m := newMatch(t, sealedClaims, claimRules())
	play(t, m, 2, "claim 1")
	wantError(t, try(m, 1, "claim 1"), "spec.xml:2:1", "seat 2", "no longer legal")
	play(t, m, 1, "claim 0")
	equal(t, "state", cells(m, interpreter.Public), "[1 2 0]")
}

func TestChanceIsRefusedInASimultaneousTurn(t *testing.T) {
	rules := claimRules()
	rules.Actions[0].Apply = func(c *interpreter.Context, _ int, _ interpreter.Args) error {
		_, err := c.Roll(6)
		return err
	}
	wantError(t, try(newMatch(t, sealedClaims, rules), 1, "claim 0"), "spec.xml:2:1", "simultaneous")
}

func TestMovesAfterASealedOneArePrivate(t *testing.T) {
	m := newMatch(t, `<round order="simultaneous"><turn><action type="claim" maxOccurs="2"/></turn></round>`, claimRules())
	equal(t, "private at first", next(m).Private(), false)
	play(t, m, 1, "claim 0")
	equal(t, "moves", menu(m), "claim 1, claim 2, pass")
	equal(t, "private then", next(m).Private(), true)
}

// Compiled rules make such a move a second time, for the sake of its error.
func TestDecisionOutlastsAFailedMoveThatBeganAWiderTurn(t *testing.T) {
	xml := `<game><round order="simultaneous" by="seats 1"><turn><action type="a"/></turn></round>
		<round order="simultaneous"><turn><action type="blocked" if="seat 9"/></turn></round></game>`
	started := newMatch(t, xml, literalRules(xml, 9))
	for _, m := range []*interpreter.Match{started.Clone(), must(started.Game().Restore(must(started.Snapshot()))), started} {
		d := next(m)
		wantError(t, m.Apply(1, d.At(0)), "dead end")
		equal(t, "the decision is the same", d == next(m), true)
	}
}
