package interpreter_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

// offering returns a match whose first decision is a choice of the actions.
func offering(t testing.TB, canPass bool, actions ...interpreter.Action) *interpreter.Match {
	xml := map[bool]string{false: `<choice>`, true: `<choice minOccurs="0">`}[canPass]
	for _, a := range actions {
		xml += `<action type="` + a.Name + `"/>`
	}
	return newMatch(t, "<round><turn>"+xml+"</choice></turn></round>", &interpreter.Rules{Players: 1, Actions: actions})
}

func market(t testing.TB) *interpreter.Match {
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
		"build barn 1":            "one of wheat field, wheat, Café, then a number from -1 to 1; argument 1 does not fit",
		"build wheat 2":           "argument 2 does not fit",
		"build wheat":             "argument 2 is missing",
		"build wheat 1 1":         "more follows the last",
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

func TestRefusalsOfAnActionThatIsNotOnOffer(t *testing.T) {
	const stepOrJump = `<choice><action type="step"/><action type="jump"/></choice>`
	for _, c := range []struct{ steps, typed, want string }{
		{stepOrJump, "step 3", `"step" is not possible now (you must jump); you can: jump`},
		{stepOrJump, "step", `"step" is not possible now; you can: jump`},
		{stepOrJump, "step 9", `"step" is not possible now; you can: jump`},
		{stepOrJump, "3", `"step" is not possible now (you must jump), and that is no legal "jump"`},
		{stepOrJump, "4", `"step" is not possible now (you must jump), and as "jump": too far`},
		{stepOrJump, "jump 4", `too far`},
		{stepOrJump, "7", `"step" is not possible now (you must jump); you can: jump`},
		{stepOrJump, "77", `"jump" takes a number from 1 to 5`},
		{`<action type="step" minOccurs="0"/>`, "3", `"step" is not possible now (you must jump); you can: pass`},
		{`<action type="jump"/><action type="step"/>`, "step 3", `"step" is not possible now; you can: jump`},
		{`<action type="jump"/><action type="step"/>`, "4", `too far`},
		{`<action type="jump"/><action type="step"/>`, "7", `"step" is not possible now, and "jump" takes a number from 1 to 5`},
		{`<choice><action type="step" unless="own"/><action type="jump"/></choice>`, "step 3", `"step" is not possible now; you can: jump`},
		{`<choice><action type="step" if="own"/><action type="jump"/></choice>`, "step 3", `"step" is not possible now (you must jump); you can: jump`},
		// The reason would betray the answer of a test that reads another seat's secret.
		{`<choice><action type="step" if="other's"/><action type="jump"/></choice>`, "step 3", `"step" is not possible now; you can: jump`},
	} {
		step, jump := action("step", interpreter.Range(1, 9)), action("jump", interpreter.Range(1, 5))
		step.Moves = func(*interpreter.Context, int) error { return nil }
		step.WhyNot = func(_ *interpreter.Context, _ int, args interpreter.Args) (string, error) {
			return "you must jump", map[int32]error{9: errHook}[args[0]]
		}
		jump.Moves = func(c *interpreter.Context, _ int) error { return c.Offer(interpreter.Args{1}) }
		jump.WhyNot = func(_ *interpreter.Context, _ int, args interpreter.Args) (string, error) {
			return map[int32]string{4: "too far"}[args[0]], nil
		}
		secret := func(name string, owner int) interpreter.Test {
			return test(name, func(c *interpreter.Context, _ int) bool { c.NoteSecret(owner); return true })
		}
		m := newMatch(t, "<round><turn>"+c.steps+"</turn></round>", &interpreter.Rules{
			Players: 2, Actions: []interpreter.Action{step, jump}, Tests: []interpreter.Test{secret("own", 1), secret("other's", 2)},
		})
		var refusal *interpreter.MoveError
		if _, err := next(m).Parse(c.typed); !errors.As(err, &refusal) || refusal.Reason != c.want {
			t.Errorf("%q in %s:\n got %v\nwant %s", c.typed, c.steps, err, c.want)
		}
	}
}

// countingForm reads any words but those that end a line in "no".
type countingForm struct {
	interpreter.Form
	reads *int
}

func (f countingForm) Parse(typed string) (int32, bool) {
	*f.reads++
	return 0, !strings.HasSuffix(typed, "no")
}

func TestNoPartOfALineIsReadTwiceAsOneArgument(t *testing.T) {
	reads := 0
	param := interpreter.Param{Form: countingForm{interpreter.Names("x").Form, &reads}}
	_, err := next(offering(t, false, action("say", slices.Repeat([]interpreter.Param{param}, 6)...))).Parse(strings.Repeat("x ", 63) + "no")
	if wantError(t, err, `"say" takes`); reads > 6*64*64/2 {
		t.Errorf("%d reads", reads)
	}
}
