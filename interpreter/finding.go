package interpreter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/turnrun/turnrun/internal/text"
)

// MaxFindings is how many findings one file may have before the rest are dropped.
const MaxFindings = 1000

// Position is a place in a spec or script. Lines and columns start at 1; columns count characters.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Source is the whole line, for excerpts.
	Source string `json:"-"`
}

func (p Position) String() string {
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// excerpt returns the source line with a caret under the column, or "" if the line is blank.
func (p Position) excerpt() string {
	if strings.TrimSpace(p.Source) == "" {
		return ""
	}
	const context = 100
	// The line may be the whole file, so only the part shown is converted.
	skipped := max(p.Column-1-context, 0)
	window := p.Source[runeOffset(p.Source, skipped):]
	line := []rune(window[:runeOffset(window, 2*context)])
	at := min(max(p.Column-1-skipped, 0), len(line))
	show := func(part []rune) string {
		return text.Printable(strings.ReplaceAll(string(part), "\t", "    "))
	}
	before, after := show(line[:at]), show(line[at:min(at+context, len(line))])
	return fmt.Sprintf("%5d | %s%s\n      | %s^\n", p.Line, before, after, strings.Repeat(" ", uniseg.StringWidth(before)))
}

// runeOffset returns where character number n of s begins, or the length of s.
func runeOffset(s string, n int) int {
	for offset := range s {
		if n--; n < 0 {
			return offset
		}
	}
	return len(s)
}

// Severity says whether a finding stops the game.
type Severity string

// Only errors stop a game.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Finding is a fault or doubt about a spec or script, found without playing.
type Finding struct {
	Position
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Rule     string   `json:"rule"`
}

func (f Finding) String() string {
	return text.Printable(fmt.Sprintf("%s: %s: %s [%s]", f.Position, f.Severity, f.Message, f.Rule))
}

// Findings is a list of findings. As an error, it prints them all with their source lines.
type Findings []Finding

// Errorf adds an error.
func (fs *Findings) Errorf(at Position, rule, format string, args ...any) {
	fs.add(Finding{at, SeverityError, fmt.Sprintf(format, args...), rule})
}

// Warnf adds a warning.
func (fs *Findings) Warnf(at Position, rule, format string, args ...any) {
	fs.add(Finding{at, SeverityWarning, fmt.Sprintf(format, args...), rule})
}

func (fs *Findings) add(f Finding) {
	switch {
	case len(*fs) < MaxFindings:
		*fs = append(*fs, f)
	case len(*fs) == MaxFindings || f.Severity == SeverityError && (*fs)[MaxFindings].Severity != SeverityError:
		// The last entry stands for all that are dropped, so it must be as grave as the worst.
		f.Message, f.Rule = fmt.Sprintf("more than %d findings; the rest are not shown", MaxFindings), "limit"
		*fs = append((*fs)[:MaxFindings], f)
	}
}

// hint is text.Hint, skipped once there are many findings and many candidates, as each finding
// compares its word with them all.
func (fs Findings) hint(word, heading string, candidates []string) string {
	const mostComparisons = 20_000
	if len(fs) > MaxFindings || len(fs)*len(candidates) > mostComparisons {
		return ""
	}
	return text.Hint(word, heading, candidates)
}

// Count returns the number of findings of a severity.
func (fs Findings) Count(severity Severity) int {
	n := 0
	for _, f := range fs {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// Err returns the findings as an error, or nil if all are warnings.
func (fs Findings) Err() error {
	if fs.Count(SeverityError) == 0 {
		return nil
	}
	return fs
}

// Sort orders the findings by position. Files keep the order in which they first appear.
func (fs Findings) Sort() {
	rank := map[string]int{}
	for _, f := range fs {
		if _, seen := rank[f.File]; !seen {
			rank[f.File] = len(rank)
		}
	}
	slices.SortStableFunc(fs, func(a, b Finding) int {
		return cmp.Or(rank[a.File]-rank[b.File], a.Line-b.Line, a.Column-b.Column)
	})
}

func (fs Findings) Error() string {
	var out strings.Builder
	for _, f := range fs {
		out.WriteString(f.String() + "\n" + f.excerpt())
	}
	return strings.TrimSuffix(out.String(), "\n")
}
