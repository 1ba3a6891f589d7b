package interpreter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func TestElements(t *testing.T) {
	checkFlows(t, []flowCase{
		{"the root may be any step", `<action type="a" by="game"/>`, "(0:a)"},
		{"a game is a sequence",
			`<game><action type="a" by="game"/><round><turn><action type="b"/></turn></round></game>`,
			"(0:a) 1:b 2:b 3:b"},
		{"every seat plays a turn before the round's next child",
			`<round><turn><action type="a"/><action type="b"/></turn><action type="c" by="game"/><turn><action type="d"/></turn></round>`,
			"1:a 1:b 2:a 2:b 3:a 3:b (0:c) 1:d 2:d 3:d"},
		{"a turn inside a phase is the round's",
			`<round><phase><phase><turn><action type="a"/></turn></phase></phase></round>`,
			"1:a 2:a 3:a"},
		{"a repeated turn stays with its seat",
			`<round><turn minOccurs="2" maxOccurs="2"><action type="a"/></turn></round>`,
			"1:a 1:a 2:a 2:a 3:a 3:a"},
		{"a turn or a phase inside a turn stays with its seat",
			`<round><turn><turn><action type="a"/></turn><phase><action type="b"/></phase></turn></round>`,
			"1:a 1:b 2:a 2:b 3:a 3:b"},
		{"an action's children run after it",
			oneTurn(`<action type="a"><action type="b"/><action type="auto"/></action><action type="c"/>`),
			"1:a 1:b (1:auto) 1:c"},
		{"a choice runs one child to its end",
			`<round><turn><choice>
				<action type="a"><action type="b"/></action>
				<phase><action type="c"/><action type="d"/></phase>
				<choice><action type="e" maxOccurs="2"/><turn><action type="f"/></turn></choice>
			</choice></turn></round>`,
			"1:a 1:b 2:c 2:d 3:e 3:e?"},
		{"a repeated choice inside a choice repeats alone",
			oneTurn(`<choice><action type="a"/><choice maxOccurs="3" unless="acts 1"><action type="b"/><action type="c"/></choice></choice>`),
			"1:b 1:c? 1:b?"},
	})
}

func TestOrderAndBy(t *testing.T) {
	inTurnOf2 := func(steps string) string { return `<round by="seats 2"><turn>` + steps + `</turn></round>` }
	checkFlows(t, []flowCase{
		{"reverse", `<round order="reverse"><turn><action type="a"/></turn></round>`, "3:a 2:a 1:a"},
		{"a nested round starts from seat 1, and the outer seat resumes",
			inTurnOf2(`<round><turn><action type="a"/></turn><action type="b"/></round><action type="c"/>`),
			"1:a 2:a 3:a 2:b 2:c"},
		{"others go clockwise from the next seat", inTurnOf2(`<round by="others"><turn><action type="a"/></turn></round>`), "3:a 1:a"},
		{"from-current", inTurnOf2(`<round by="from-current"><turn><action type="a"/></turn></round>`), "2:a 3:a 1:a"},
		{"reverse is the same list backwards",
			inTurnOf2(`<round by="from-current" order="reverse"><turn><action type="a"/></turn></round>`),
			"1:a 3:a 2:a"},
		{"a round by game plays its turns once", inTurnOf2(`<round by="game"><turn><action type="a"/></turn></round>`), "2:a"},
		{"a round's seats are fixed for a lap",
			`<round by="rotating" minOccurs="2" maxOccurs="2"><turn><action type="a"/></turn><turn><action type="b"/></turn></round>`,
			"1:a 1:b 3:a 3:b"},
		{"an action's seats are listed for each repetition", `<action type="a" by="rotating" minOccurs="3" maxOccurs="3"/>`, "1:a 2:a 3:a"},
		{"an empty list skips only the turns", `<round by="seats"><turn><action type="a"/></turn><action type="b" by="game"/></round>`, "(0:b)"},
		{"an empty list skips an action and its children", `<action type="a" by="seats"><action type="b"/></action>`, ""},
		{"the game's act keeps the current seat for its children",
			inTurnOf2(`<action type="a" by="game" if="seat 2"><action type="b"/></action>`),
			"(0:a) 2:b"},
	})
}

func TestConditions(t *testing.T) {
	checkFlows(t, []flowCase{
		{"a round's turn is checked for each seat", `<round><turn if="seat 1 3" unless="seat 1"><action type="a"/></turn></round>`, "3:a"},
		{"an act with seats is checked for each, in each repetition",
			`<action type="a" by="seats 3 1 2" unless="acts 4" minOccurs="2" maxOccurs="2"/>`,
			"3:a 1:a 2:a 3:a"},
		{"a repeated step is checked only on arrival", oneTurn(`<action type="a" unless="acts 1" minOccurs="2" maxOccurs="2"/>`), "1:a 1:a"},
		{"a round is checked once, for the seat outside it", `<round by="seats 2 3" if="seat 0"><turn><action type="a"/></turn></round>`, "2:a 3:a"},
		{"a test may have one", `<round name="r"><turn><action type="a"/><test ends="r" if="seat 2"/></turn></round>`, "1:a 2:a"},
	})
}

func TestChoiceOffersChildrenWithALegalMove(t *testing.T) {
	xml := oneTurn(`<choice maxOccurs="2">
		<action type="z"/><action type="blocked"/><action type="early" unless="acts 1"/>
		<phase if="acts 1"><action type="late"/></phase>
	</choice>`)
	m := newMatch(t, xml, literalRules(xml, 1))
	equal(t, "first moves", menu(m), "z, early")
	play(t, m, 1, "z")
	equal(t, "second moves", menu(m), "z, late, pass")
}

func TestWhatATestEnds(t *testing.T) {
	checkFlows(t, []flowCase{
		{"the nearest element of varying count, at once",
			`<game>
				<round maxOccurs="unbounded"><turn><action type="a"/><test type="acts 3"/><action type="b"/></turn></round>
				<action type="c" by="game"/>
			</game>`,
			"1:a 1:b 2:a (0:c)"},
		{"not an element of fixed count",
			oneTurn(`<phase maxOccurs="5"><action type="a" minOccurs="2" maxOccurs="2"><test type="acts 3"/></action></phase><action type="b"/>`),
			"1:a 1:a 1:a 1:b"},
		{"not an element that runs at most once",
			oneTurn(`<phase maxOccurs="5"><action type="a" minOccurs="0"><test/></action><action type="b"/></phase><action type="c"/>`),
			"1:- 1:b 1:a? 1:c"},
		{"nothing before repetition minOccurs",
			oneTurn(`<phase minOccurs="3" maxOccurs="unbounded"><test/><action type="a"/></phase><action type="b"/>`),
			"1:a 1:a 1:b"},
		{"the named element even before minOccurs",
			oneTurn(`<phase name="p" minOccurs="3" maxOccurs="9"><action type="a"/><test ends="p"/></phase><action type="b"/>`),
			"1:a 1:b"},
		{"else the game",
			`<game><round><turn><action type="a"/><test type="seat 2"/></turn></round><action type="b" by="game"/></game>`,
			"1:a 2:a"},
		{"a round's turn for this seat only",
			`<round><turn name="t"><action type="a"/><test type="seat 2" ends="t"/><action type="b"/></turn></round>`,
			"1:a 1:b 2:a 3:a 3:b"},
		{"a step of several seats for all that remain",
			oneTurn(`<action type="a"><counteraction type="b" name="c"><test ends="c"/></counteraction><action type="d"/></action>`),
			"1:a 2:b 1:d"},
	})
}

func TestOptionalRepetitions(t *testing.T) {
	checkFlows(t, []flowCase{
		{"a pass ends them, and runs no children",
			oneTurn(`<action type="a" minOccurs="2" maxOccurs="9"><action type="auto"/></action><action type="b"/>`),
			"1:a (1:auto) 1:a (1:auto) 1:a? (1:auto) 1:- 1:b"},
		{"maxOccurs ends them", oneTurn(`<action type="a" minOccurs="0" maxOccurs="2"/>`), "1:a? 1:a?"},
		{"a choice has them", oneTurn(`<choice maxOccurs="3"><action type="a"/><action type="b"/></choice>`), "1:a 1:b? 1:-"},
		{"a seat that can only pass is asked", oneTurn(`<action type="blocked" minOccurs="0"/>`), "1:-"},
		{"a phase repeats unasked", oneTurn(`<phase minOccurs="0" maxOccurs="2"><action type="a"/></phase>`), "1:a 1:a"},
		{"so does an automatic act", oneTurn(`<action type="auto" minOccurs="0" maxOccurs="2"/>`), "(1:auto) (1:auto)"},
		{"maxOccurs 0 is never", oneTurn(`<action type="a" minOccurs="0" maxOccurs="0"/><action type="b"/>`), "1:b"},
		{"an action may be called pass", oneTurn(`<choice><action type="pass"/><action type="bid"/></choice>`), "1:pass"},
	})
}

func TestSeveralSeatsOnOneStep(t *testing.T) {
	checkFlows(t, []flowCase{
		{"all others make a mandatory counteraction",
			`<round by="seats 2"><turn><action type="a"><counteraction type="b"><action type="c"/></counteraction><action type="d"/></action></turn></round>`,
			"2:a 3:b 3:c 1:b 1:c 2:d"},
		{"the first to act completes an optional repetition, and all passing ends the step",
			oneTurn(`<action type="a"><counteraction type="b" maxOccurs="9"/></action>`),
			"1:a 2:b 3:b 2:b? 2:- 3:b? 2:- 3:-"},
		{"an answer is answered by the answerer's others",
			oneTurn(`<action type="a"><counteraction type="b" minOccurs="0"><counteraction type="c"/></counteraction></action>`),
			"1:a 2:b? 3:c 1:c"},
		{"every seat makes an automatic act", oneTurn(`<action type="auto" by="others" minOccurs="0"/>`), "(2:auto) (3:auto)"},
	})
}

func TestHooksKnowTheSeatsAroundThem(t *testing.T) {
	xml := `<round by="seats 1"><turn><action type="auto"><counteraction type="auto" by="seats 2">
		<action type="auto" by="game"/>
		<turn><action type="auto"/></turn>
		<round by="seats 3"><turn><action type="auto"/></turn></round>
	</counteraction></action></turn></round>`
	rules := literalRules(xml, 3)
	var seen []string
	rules.Actions[0].Apply = func(c *interpreter.Context, seat int, _ interpreter.Args) error {
		seen = append(seen, fmt.Sprint(seat, c.TurnSeat(), c.OuterSeat(1), c.OuterSeat(2)))
		return nil
	}
	newMatch(t, xml, rules)
	equal(t, "seat, turn's seat and outer seats", seen, []string{"1 1 0 0", "2 1 1 0", "2 1 1 0", "2 2 1 0", "3 3 2 1"})
}

func TestFaultsOfTheFlowNameTheElement(t *testing.T) {
	for _, fault := range []struct {
		flowCase
		message string
	}{
		{flowCase{"dead end", oneTurn("<action type=\"a\"/>\n  <action type=\"blocked\"/>"), "1:a"}, "dead end: seat 1 has no legal move"},
		{flowCase{"dead end in a choice", oneTurn("\n  <choice><action type=\"a\" if=\"never\"/></choice>"), ""}, "no legal move"},
		{flowCase{"only the host can move", oneTurn("\n  <action type=\"admin\"/>"), ""}, "no legal move"},
		{flowCase{"one type twice", oneTurn("<choice><action type=\"a\"/>\n  <action type=\"a\" if=\"seat 1\"/></choice>"), ""}, "twice"},
		{flowCase{"two passes", oneTurn("<choice minOccurs=\"0\">\n  <action type=\"pass\" if=\"seat 1\"/></choice>"), ""}, "built-in pass"},
		{flowCase{"seat listed twice", "\n  <action type=\"a\" by=\"seats 1 1\"/>", ""}, "twice"},
		{flowCase{"unknown seat", "\n  <action type=\"a\" by=\"seats 4\"/>", ""}, "outside 1 to 3"},
		{flowCase{"spinning without acts", "\n  <phase maxOccurs=\"unbounded\"><test type=\"never\"/></phase>", ""}, "without asking"},
		{flowCase{"spinning around a loop that ends", "<game>\n  " + `<round maxOccurs="unbounded">
			<turn><action type="auto" minOccurs="50" maxOccurs="50"/><test type="never"/></turn></round></game>`, ""}, "without asking"},
		{flowCase{"spinning inside a loop that is not to blame", `<round maxOccurs="unbounded"><test type="never"/><turn if="seat 2">` + "\n  " +
			`<action type="auto" maxOccurs="unbounded"><test type="never"/></action></turn></round>`, ""}, "without asking"},
		{flowCase{"spinning on simultaneous turns that nobody plays", "\n  " +
			`<round order="simultaneous" maxOccurs="unbounded"><turn if="never"><action type="a"/></turn><test type="never"/></round>`, ""}, "without asking"},
	} {
		t.Run(fault.rule, func(t *testing.T) {
			_, err := fault.follow(t)
			wantError(t, err, "spec.xml:2:3", fault.message)
		})
	}
}

func TestEachDecisionRenewsTheAllowanceOfIdleSteps(t *testing.T) {
	// Each repetition is two steps, so a turn uses two thirds of the allowance.
	xml := fmt.Sprintf(`<round><turn><action type="a"/><action type="auto" maxOccurs="%d"/></turn></round>`, interpreter.MaxIdleSteps/3)
	m := must(newGame(t, xml, literalRules(xml, 2)).NewMatch(interpreter.Start{Quiet: true}))
	play(t, m, 1, "a")
	play(t, m, 2, "a")
	equal(t, "over", m.Over(), true)
}

func TestALongRepetitionCountsAsSeveralIdleSteps(t *testing.T) {
	// The act leaves about 200 steps of the allowance for the phase's 150 repetitions.
	for tests, spins := range map[int]bool{1000: false, 1100: true} {
		xml := fmt.Sprintf(`<game><action type="auto" by="game" maxOccurs="%d"/><phase maxOccurs="150">%s</phase></game>`,
			interpreter.MaxIdleSteps/2-100, strings.Repeat(`<test type="never"/>`, tests))
		_, err := newGame(t, xml, literalRules(xml, 1)).NewMatch(interpreter.Start{Quiet: true})
		equal(t, fmt.Sprint(tests, " tests spin"), err != nil && strings.Contains(err.Error(), "without asking"), spins)
	}
}
