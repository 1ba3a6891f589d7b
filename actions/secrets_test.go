package actions_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

const withSecrets = `local S = state {
  open = int(1), vault = hidden(int(22)), pile = list(3, hidden(int(0))),
  note = per_seat(private(list(2, int(0)))), hand = per_seat(list(2, private(int(0)))), one = per_seat(private(int(0))),
}
setup(function() S.pile, S.note, S.hand = { 33, 34 }, { { 41 }, { 42, 43 } }, { { 51 }, { 52, 53 } } S.one = { 61, 62 } end)
`

func spell(values []interpreter.Value) string {
	var words []string
	for _, v := range values {
		switch v.Shape {
		case interpreter.ShapeHidden:
			words = append(words, "?")
		case interpreter.ShapeText:
			words = append(words, v.Text)
		default:
			words = append(words, "["+spell(v.Items)+"]")
		}
	}
	return strings.Join(words, " ")
}

func TestViewsHoldOnlyWhatTheViewerMayKnow(t *testing.T) {
	match := mustStart(t, oneMove, withSecrets+`action("a", {})`)
	for viewer, want := range map[interpreter.Viewer]string{
		interpreter.Public:     "1 [? ?] [? ?] [[?] [? ?]] [? ?]",
		1:                      "1 [? ?] [[41] ?] [[51] [? ?]] [61 ?]",
		2:                      "1 [? ?] [? [42 43]] [[?] [52 53]] [? 62]",
		interpreter.Everything: "1 22 [33 34] [[41] [42 43]] [[51] [52 53]] [61 62]",
	} {
		if view, err := match.View(viewer); err != nil || spell(view) != want {
			t.Errorf("viewer %d sees %s (%v), want %s", viewer, spell(view), err, want)
		}
	}
}

func TestOwnViewsCannotReadOthersSecrets(t *testing.T) {
	for read, allowed := range map[string]bool{
		"#S.pile": true, "#S.hand[2]": true, "S.hand[1]:sum()": true, "S.note[1][1]": true,
		"S.vault": false, "S.pile[1]": false, "S.pile:has(33)": false, "#S.note[2]": false, "S.hand[2]:last()": false,
		"S.one:sum()": false, "S.hand[2]:count(1)": false, "#S.hand:copy()": false, "table.concat(S.pile)": false,
		"unpack(S.one)": false, "S.note[2]:full()": false,
	} {
		match := mustStart(t, oneMove, withSecrets+`action("a", {}) view(function() show_text("%s", `+read+`) end)`)
		if _, err := match.View(1); (err == nil) != allowed || err != nil && !strings.Contains(err.Error(), "may not read a secret") {
			t.Errorf("seat 1 reading %s: %v", read, err)
		}
	}
}

func TestErrorsHoldSecretsBack(t *testing.T) {
	for _, body := range []string{
		`error("it is " .. S.vault)`, `S.one[S.vault] = 1`, `S.open = "x" .. S.vault`, `return S["k" .. S.vault]`,
		`local t return t["k" .. S.vault]`, `return ("x" .. S.vault) + 1`, `return ("%d"):format("x" .. S.vault)`,
		`return ({})["k" .. S.vault].x`, `S.pile:remove(S.vault)`, `roll(-S.vault)`, `error(S.vault)`, `S.pile["k" .. S.vault]()`,
	} {
		_, err := playOut(oneMove, withSecrets+fmt.Sprintf(`action("a", { apply = function() %s end })`, body))
		if expectError(t, err, "g.lua:6: "); err != nil && strings.Contains(err.Error(), "22") {
			t.Errorf("%s leaks: %v", body, err)
		}
	}
	_, err := playOut(oneMove, withSecrets+`action("a", { apply = function() error("it is " .. S.vault) end })`)
	var fault *interpreter.Error
	if !errors.As(err, &fault) || !strings.Contains(fault.Disclose(), "it is 22") {
		t.Errorf("the author cannot see the whole of %v", err)
	}
	_, err = playOut(oneMove, withSecrets+`action("a", { apply = function() assert(S.vault == 0, "fixed words 1") end })`)
	expectError(t, err, "fixed words 1")
}
