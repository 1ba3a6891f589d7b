// Package text compares, suggests and prints the names that users write.
package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Name is the form in which specs and scripts compare names: NFC, with white space folded.
func Name(s string) string {
	return strings.Join(strings.Fields(norm.NFC.String(s)), " ")
}

// Key is the form in which typed words compare: letter case and spacing do not count.
func Key(s string) string {
	return strings.Join(strings.Fields(norm.NFKC.String(cases.Fold().String(s))), "")
}

// Printable spells out the characters that a terminal would obey instead of showing.
func Printable(s string) string {
	var out strings.Builder
	for _, r := range s {
		if steersTerminal(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func steersTerminal(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r))
}

// longestSuggested bounds the quadratic cost of an edit distance.
const longestSuggested = 80

// Suggest returns `; did you mean "x"?` for the nearest candidate, or "" if none is near.
func Suggest(word string, candidates []string) string {
	key := Key(word)
	length := utf8.RuneCountInString(key)
	if length > longestSuggested {
		return ""
	}
	best, bestDistance := "", min(length/3+1, length-1)+1
	for _, candidate := range candidates {
		if utf8.RuneCountInString(candidate) > 2*length+2 {
			continue
		}
		if d := distance(key, Key(candidate)); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// distance counts edits, taking two letters that have changed places as one.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return d
}

// Hint is Suggest, or else a list of the candidates under the given heading.
func Hint(word, heading string, candidates []string) string {
	if hint := Suggest(word, candidates); hint != "" || len(candidates) == 0 {
		return hint
	}
	return "; " + heading + " " + List(candidates)
}

// List joins the first twenty items with commas.
func List(items []string) string {
	const most = 20
	if len(items) > most {
		return strings.Join(items[:most], ", ") + ", …"
	}
	return strings.Join(items, ", ")
}

// Count writes a number with its noun: "1 move", "2 moves".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Span writes a range with its noun: "2 players", "2 to 6 players".
func Span(fewest, most int, noun string) string {
	if fewest == most {
		return Count(most, noun)
	}
	return fmt.Sprintf("%d to %s", fewest, Count(most, noun))
}

// Plain writes a string or a number, the latter in full and without an exponent.
func Plain(value any) string {
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// PlainEach writes each value as [Plain] does.
func PlainEach(values []any) []string {
	written := make([]string, len(values))
	for i, value := range values {
		written[i] = Plain(value)
	}
	return written
}
