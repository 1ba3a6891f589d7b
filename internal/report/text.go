package report

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/internal/terminal"
	"github.com/turnrun/turnrun/internal/text"
)

const (
	screenWidth = 80
	margin      = "  "
	bodyWidth   = screenWidth - len(margin)
)

// Text writes the report for a terminal.
func Text(to io.Writer, r playtest.Report) error {
	d := compose(r)
	lines := wrap(d.Title+": "+d.Subtitle, screenWidth)
	lines = append(lines, wrap(d.Warning, screenWidth)...)
	for _, s := range d.Sections {
		lines = append(lines, "", clip(s.Title, screenWidth))
		body := s.table()
		for _, h := range s.Histograms {
			if !h.detail {
				body = append(body, h.blocks()...)
			}
		}
		for _, note := range s.Notes {
			body = append(body, wrap(note, bodyWidth)...)
		}
		for _, line := range body {
			lines = append(lines, strings.TrimRight(margin+line, " "))
		}
	}
	if d.Footer != "" {
		lines = append(lines, "", d.Footer)
	}
	_, err := io.WriteString(to, strings.Join(lines, "\n")+"\n")
	return err
}

// table fits the screen by shortening long texts, then by leaving out spare columns, and then by
// shortening texts further.
func (s *section) table() []string {
	if len(s.Rows) == 0 {
		return nil
	}
	const comfortable, shortest = 24, 6
	columns := append([]column{{Text: true}, {Text: true}}, s.Columns...)
	rows := [][]string{nil}
	for _, c := range columns {
		rows[0] = append(rows[0], c.Name)
	}
	for _, r := range s.Rows {
		rows = append(rows, append([]string{r.Item, r.Variant}, r.Cells...))
	}
	for {
		lines, excess := terminal.Align(rows, func(c int) bool { return !columns[c].Text }), 0
		for _, line := range lines {
			excess = max(excess, uniseg.StringWidth(line)-bodyWidth)
		}
		widest, width, spare := 0, 0, -1
		for c, column := range columns {
			for _, r := range rows {
				if w := uniseg.StringWidth(oneLine(r[c])); column.Text && w > width {
					widest, width = c, w
				}
			}
			if column.spare {
				spare = c
			}
		}
		switch {
		case excess == 0 || spare < 0 && width <= shortest:
			return lines
		case width > comfortable || spare < 0:
			for _, r := range rows {
				r[widest] = clip(r[widest], min(width-1, max(width-excess, comfortable)))
			}
		default:
			columns = slices.Delete(columns, spare, spare+1)
			for i := range rows {
				rows[i] = slices.Delete(rows[i], spare, spare+1)
			}
		}
	}
}

// blocks draws a histogram in eighths of a line, with its extremes below.
func (h histogram) blocks() []string {
	const height = 3
	eighths, tallest, wide := []rune(" ▁▂▃▄▅▆▇█"), float64(h.tallest()), min(60/len(h.bins), 4)
	lines := []string{""}
	for level := height - 1; level >= 0; level-- {
		var line strings.Builder
		for _, bin := range h.bins {
			filled := int(math.Ceil(float64(bin.Count)/tallest*height*8)) - 8*level
			line.WriteString(strings.Repeat(string(eighths[min(max(filled, 0), 8)]), wide))
		}
		lines = append(lines, line.String())
	}
	first, last := value(h.low), value(h.high)
	gap := strings.Repeat(" ", max(wide*len(h.bins)-len(first)-len(last), 1))
	return append(lines, first+gap+last)
}

func oneLine(words string) string { return text.Printable(text.Name(words)) }

// clip makes a user's text one harmless line of at most so many columns.
func clip(words string, width int) string {
	if words = oneLine(words); uniseg.StringWidth(words) <= width {
		return words
	}
	var kept strings.Builder
	for clusters := uniseg.NewGraphemes(words); clusters.Next() && clusters.Width() < width; width -= clusters.Width() {
		kept.WriteString(clusters.Str())
	}
	return kept.String() + "…"
}

func wrap(words string, width int) (lines []string) {
	for word := range strings.FieldsSeq(oneLine(words)) {
		if last := len(lines) - 1; last >= 0 && uniseg.StringWidth(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
