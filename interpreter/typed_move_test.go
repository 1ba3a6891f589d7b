package interpreter_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

// offering returns a match whose first decision is a choice of the actions.
func offering(t *testing.T, canPass bool, actions ...interpreter.Action) *interpreter.Match {
	xml := map[bool]string{false: `<choice>`, true: `<choice minOccurs="0">`}[canPass]
	for _, a := range actions {
		xml += `<action type="` + a.Name + `"/>`
	}
	return newMatch(t, "<round><turn>"+xml+"</choice></turn></round>", &interpreter.Rules{Players: 1, Actions: actions})
}

func market(t *testing.T) *interpreter.Match {
	bid := action("bid", interpreter.Range(1, 9))
	bid.Moves = func(c *interpreter.Context, _ int) error {
		return errors.Join(c.Offer(interpreter.Args{2}), c.Offer(interpreter.Args{8}))
	}
	reset := action("reset", interpreter.Range(100, 101))
	reset.Admin = true
	return offering(t, true,
		bid, reset, action("sell", interpreter.Range(1, 3)), action("sell all"), action("wait, then see"),
		action("build", interpreter.Names("wheat field", "wheat", "Café"), interpreter.Range(-1, 1)),
		action("Новый ход", interpreter.Names("ёж", "Уж", "Paris, Texas")),
		action("Pass"), action("go"), action("GO"),
	)
}

func TestTypedMoves(t *testing.T) {
	m := market(t)
	for typed, want := range map[string]string{
		"bid 8":                 "bid 8",
		" \tBID   8\r":          "bid 8",
		"Sell All":              "sell all",
		"sellall":               "sell all",
		"wait then see":         "wait, then see",
		"build wheat field, -1": "build wheat field -1",
		"build WHEAT 1":         "build wheat 1",
		"build cafe\u0301 0":    "build Café 0",
		"НОВЫЙ  ХОД уж":         "Новый ход Уж",
		"новыи\u0306 ход ёж":    "Новый ход ёж",
		"е\u0308ж":              "Новый ход ёж",
		"8":                     "bid 8",
		"3":                     "sell 3",
		"wheatfield 0":          "build wheat field 0",
		"go":                    "go",
		"GO":                    "GO",
		"reset 100":             "reset 100",
		"pass":                  "pass",
		" PASS ":                "pass",
		"Pass":                  "Pass",
	} {
		if move, err := next(m).Parse(typed); err != nil || m.Game().Format(move) != want {
			t.Errorf("%q gives %q, %v; want %q", typed, m.Game().Format(move), err, want)
		}
	}
}

func TestBadMovesAreExplained(t *testing.T) {
	m := market(t)
	for typed, want := range map[string]string{
		"":                        "you can: bid,",
		"dance":                   "you can: bid,",
		"buld":                    `did you mean "build"?`,
		"2":                       "could be bid or sell",
		"100":                     "not a move here",
		"bid":                     `"bid" takes a number from 1 to 9`,
		"bid 4294967298":          `"bid" takes a number from 1 to 9`,
		"bid 2 2":                 `"bid" takes a number from 1 to 9`,
		"bid 7":                   "not legal now",
		"go 1":                    "takes no arguments",
		"build barn 1":            "one of wheat field, wheat, Café, then a number from -1 to 1",
		strings.Repeat("1 ", 1e5): "not a move here",
	} {
		_, err := next(m).Parse(typed)
		var refusal *interpreter.MoveError
		if !errors.As(err, &refusal) || !strings.Contains(refusal.Reason, want) {
			t.Errorf("%.20q gives %v; want %q", typed, err, want)
		}
	}
}

func TestRefusalDoesNotRepeatWhatWasTyped(t *testing.T) {
	decision := next(offering(t, false, action("hide", interpreter.Range(1, 9))))
	for _, typed := range []string{"hide 4711", "4711", "hdie 4711", "pass 4711"} {
		if _, err := decision.Parse(typed); err == nil || strings.Contains(err.Error(), "4711") {
			t.Errorf("%q gives %v", typed, err)
		}
	}
}

func TestTypedPassWhereItIsNotBuiltIn(t *testing.T) {
	wantError(t, try(offering(t, false, action("bid", interpreter.Range(1, 9))), 1, "pass"), "cannot pass here")
	equal(t, "an action called pass", must(next(offering(t, false, action("bid"), action("pass"))).Parse("PASS")), interpreter.Move{Action: 1})
}

func TestEveryMoveIsReadBackAsItIsWritten(t *testing.T) {
	m := market(t)
	for _, move := range legalMoves(next(m)) {
		equal(t, "parsed", must(next(m).Parse(m.Game().Format(move))), move)
		name, args := m.Game().Describe(move)
		var words []string
		for _, arg := range args {
			words = append(words, fmt.Sprint(arg))
		}
		found, err := next(m).Lookup(name, words)
		equal(t, "looked up", fmt.Sprint(found, err), fmt.Sprint(move, nil))
	}
	_, err := next(m).Lookup("bid", []string{"7"})
	wantError(t, err, "not a legal move")
}
