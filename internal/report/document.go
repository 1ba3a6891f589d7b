// Package report presents a playtest. The terminal and the web page show one document of tables,
// in which a sweep only adds a column for the variant.
package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/internal/sketch"
)

type document struct {
	Title, Subtitle string
	// Warning is set if the run was cut short.
	Warning  string
	Sections []*section
	Footer   string
}

// section is a table, with its charts.
type section struct {
	Title string
	Notes []string
	// Columns do not include a row's Item and Variant.
	Columns    []column
	Rows       []row
	Histograms []histogram
	// Legend explains the marks of the rows, which are drawn only if there is one.
	Legend string
	// shares says that the marks are of numbers from 0 to 1.
	shares bool
}

type column struct {
	Name string
	Text bool
	// spare columns give way on a narrow terminal.
	spare bool
}

type row struct {
	// key is the same in the rows that compare one thing across variants.
	key           string
	Item, Variant string
	Cells         []string
	mark          mark
}

// mark is drawn as a bar from 0, or else as a box with a line at the value. Whiskers run from low to high.
type mark struct {
	value, low, high float64
	box              *[2]float64
	// muted sets a mark apart from its neighbours.
	muted bool
}

func rateMark(r playtest.Rate) mark { return mark{value: r.Share, low: r.Low, high: r.High} }

func spreadMark(s sketch.Spread) mark {
	return mark{value: s.Median, low: s.P5, high: s.P95, box: &[2]float64{s.P25, s.P75}}
}

type histogram struct {
	Title string
	bins  []sketch.Bin
	whole bool
	// low and high are the extremes of the values.
	low, high float64
	// detail is left to the web page.
	detail bool
}

func histogramOf(title string, s sketch.Spread) histogram {
	return histogram{Title: title, bins: s.Histogram, whole: s.Whole, low: s.Min, high: s.Max}
}

func (s *section) add(key, item, variant string, m mark, cells ...string) {
	s.Rows = append(s.Rows, row{key, item, variant, cells, m})
}

func (s *section) note(words string) {
	if !slices.Contains(s.Notes, words) {
		s.Notes = append(s.Notes, words)
	}
}

// arrange brings the rows of each item together, and drops the columns that have nothing in them.
func (s *section) arrange() {
	order := map[string]int{}
	for i, r := range slices.Backward(s.Rows) {
		order[r.key] = i
	}
	slices.SortStableFunc(s.Rows, func(a, b row) int { return order[a.key] - order[b.key] })
	for i := len(s.Rows) - 1; i > 0; i-- {
		if r, above := &s.Rows[i], s.Rows[i-1]; r.key == above.key && r.Item == above.Item {
			r.Item = ""
		}
	}
	for c := range slices.Backward(s.Columns) {
		if !slices.ContainsFunc(s.Rows, func(r row) bool { return r.Cells[c] != "" }) {
			s.Columns = slices.Concat(s.Columns[:c], s.Columns[c+1:])
			for i := range s.Rows {
				s.Rows[i].Cells = slices.Delete(s.Rows[i].Cells, c, c+1)
			}
		}
	}
}

func (s *section) HasItems() bool {
	return slices.ContainsFunc(s.Rows, func(r row) bool { return r.Item != "" })
}

func (s *section) HasVariants() bool {
	return slices.ContainsFunc(s.Rows, func(r row) bool { return r.Variant != "" })
}

// number is short, and has three decimals at most unless that would leave nothing.
func number(x float64) string {
	size := math.Abs(x)
	if size >= 1e9 || 0 < size && size < 0.001 {
		return strconv.FormatFloat(x, 'g', 4, 64)
	}
	return strconv.FormatFloat(x, 'f', max(3-int(math.Log10(max(size, 1))), 0), 64)
}

// value is for one that a game gave, which needs no trailing zeros.
func value(x float64) string {
	if exact := strconv.FormatFloat(x, 'f', -1, 64); len(exact) <= 7 {
		return exact
	}
	return number(x)
}

// percent has enough decimals to show the precision that so many trials give.
func percent(share float64, trials int64) string {
	decimals := min(max((len(strconv.FormatInt(trials, 10))-1)/2-1, 1), 4)
	return fmt.Sprintf("%.*f%%", decimals, 100*share)
}

func shareOf(count, all int64) string {
	if all == 0 {
		return ""
	}
	return percent(float64(count)/float64(all), 1)
}

func interval(r playtest.Rate, trials int64) string {
	return strings.TrimSuffix(percent(r.Low, trials), "%") + "–" + percent(r.High, trials)
}

// ends returns the first and last value that a bin may hold.
func (h histogram) ends(bin sketch.Bin) (first, last string) {
	write := func(x float64) string {
		if math.Abs(x) < 1e15 && x == math.Trunc(x) {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	if h.whole {
		bin.Below--
	}
	return write(bin.From), write(bin.Below)
}

func (h histogram) tallest() (count int64) {
	for _, bin := range h.bins {
		count = max(count, bin.Count)
	}
	return count
}
