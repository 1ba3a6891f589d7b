package text

import (
	"strings"
	"testing"
)

func TestForms(t *testing.T) {
	numbers := strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21")
	for _, c := range []struct{ name, got, want string }{
		{"Name composes, folds white space and keeps case", Name("\t Новыи\u0306\u00a0\n Ход "), "Новый Ход"},
		{"Key drops case and spacing", Key(" НОВЫИ\u0306  Ход"), "новыйход"},
		{"Key folds sharp s and wide digits", Key("Straße １"), "strasse1"},
		{"Printable keeps text", Printable("ёж\t🎲\n"), "ёж\t🎲\n"},
		{"Printable spells out controls", Printable("\x1b[2J\r\u009b\u202e"), `\x1b[2J\r\u009b\u202e`},
		{"List of twenty", List(numbers[:20]), strings.Join(numbers[:20], ", ")},
		{"List of more", List(numbers), strings.Join(numbers[:20], ", ") + ", …"},
		{"Count of one", Count(1, "move"), "1 move"},
		{"Count of none", Count(0, "move"), "0 moves"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, c.got, c.want)
		}
	}
}

func TestHint(t *testing.T) {
	const list = "; try roll, hold, Бросок, a"
	for word, want := range map[string]string{
		"hol":                    `; did you mean "hold"?`,
		"ROLL":                   `; did you mean "roll"?`,
		"бросак":                 `; did you mean "Бросок"?`,
		"surrender":              list,
		"b":                      list,
		"":                       list,
		strings.Repeat("a", 1e5): list,
	} {
		if got := Hint(word, "try", []string{"roll", "hold", "Бросок", "a"}); got != want {
			t.Errorf("Hint(%.20q) = %q, want %q", word, got, want)
		}
	}
	if got := Hint("roll", "try", nil); got != "" {
		t.Errorf("without candidates, got %q", got)
	}
}
