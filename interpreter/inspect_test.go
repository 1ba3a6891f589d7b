package interpreter_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func TestBotSeesItsOwnSeatAndMustChooseALegalMove(t *testing.T) {
	xml := `<round by="seats 2"><turn><choice><action type="a"/><action type="b"/><action type="admin"/></choice></turn></round>`
	decision := next(newMatch(t, xml, literalRules(xml, 2)))
	last := func(n int) int { return n - 1 }
	bot := interpreter.Bot{Name: "robot", Choose: func(c *interpreter.Context, d interpreter.Decision, random func(int) int) (interpreter.Move, error) {
		equal(t, "viewer and may write", fmt.Sprint(c.Viewer(), c.Acting()), "2 false")
		_, err := d.View()
		return d.At(random(d.Len())), err
	}}
	equal(t, "move", must(decision.AskBot(bot, last)), interpreter.Move{Action: 1})

	for _, move := range []interpreter.Move{interpreter.Pass(), {Action: 2}, {Action: 99}, {Args: interpreter.Args{1}}} {
		bot.Choose = func(*interpreter.Context, interpreter.Decision, func(int) int) (interpreter.Move, error) {
			return move, nil
		}
		_, err := decision.AskBot(bot, last)
		wantError(t, err, `bot "robot"`, "not legal")
	}
}

func TestQueries(t *testing.T) {
	query := func(name string, params ...interpreter.Param) interpreter.Query {
		return interpreter.Query{Name: name, Params: params, Answer: func(c *interpreter.Context, seat int, args interpreter.Args) (interpreter.View, error) {
			return interpreter.View{{Text: fmt.Sprintf("%s %d, for viewer %d in turn %d", name, args[0], c.Viewer(), seat)}}, nil
		}}
	}
	xml := oneTurn(`<action type="a"/>`)
	rules := literalRules(xml, 2)
	rules.Queries = []interpreter.Query{query("odds", interpreter.Range(2, 12)), query("odds table")}
	m := newMatch(t, xml, rules)
	equal(t, "answer", must(m.Ask(2, " ODDS 7"))[0].Text, "odds 7, for viewer 2 in turn 1")
	equal(t, "answer", must(m.Ask(interpreter.Public, "odds table"))[0].Text, "odds table 0, for viewer 0 in turn 1")

	_, err := m.Ask(1, "odds 13")
	wantError(t, err, "from 2 to 12")
	_, err = m.Ask(3, "odds 7")
	wantError(t, err, "no seat 3")
	_, err = m.Ask(1, "a")
	equal(t, "a move is no query", errors.Is(err, interpreter.ErrNoQuery), true)
}
