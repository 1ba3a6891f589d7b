package report

import (
	_ "embed" // For the page.
	"fmt"
	"html/template"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/internal/text"
)

// HTMLStart is how every page of a report begins.
const HTMLStart = `<!doctype html>
<html lang="en" class="turnrun-playtest">`

//go:embed page.html
var pageSource string

// page is parsed on demand, so that other commands start no later for it.
var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{"shown": text.Printable}).Parse(HTMLStart + "\n" + pageSource))
})

// HTML writes the report as one page that needs no other file and no script.
func HTML(to io.Writer, r playtest.Report) error {
	return page().Execute(to, struct {
		document
		Options string
	}{compose(r), commonOptions(r)})
}

// commonOptions lists those that no sweep varied.
func commonOptions(r playtest.Report) string {
	var settings []string
	first := r.Variants[0].Options
	for _, name := range slices.Sorted(maps.Keys(first)) {
		if !slices.ContainsFunc(r.Variants, func(v playtest.VariantSummary) bool { return v.Options[name] != first[name] }) {
			settings = append(settings, name+"="+first[name])
		}
	}
	return strings.Join(settings, ", ")
}

// Charts are laid out in percentages, so that they stretch to any screen while their text keeps its size.
type percentage float64

func (p percentage) String() string { return fmt.Sprintf("%.2f%%", 100*float64(p)) }

// plot draws the marks of a section's rows along one axis.
type plot struct {
	Lanes []lane
	Ticks []tick
}

type lane struct {
	Item, Variant, Label      string
	Start, Width              percentage
	Low, High, Value          percentage
	Boxed, Muted, HasWhiskers bool
}

type tick struct {
	At    percentage
	Label string
}

// Plot returns nil if the section has nothing to compare.
func (s *section) Plot() *plot {
	if s.Legend == "" || len(s.Rows) < 2 {
		return nil
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, r := range s.Rows {
		low, high = min(low, r.mark.low), max(high, r.mark.high, r.mark.value)
	}
	if s.shares {
		low = 0
	}
	// Eighths keep the span of the largest numbers finite.
	low, high = low/8, high/8
	step := roundUp((high - low) * 2)
	if step < 1e-300 || step < max(-low, high)*1e-9 {
		return nil
	}
	first, last := math.Floor(low/step*8), math.Ceil(high/step*8)
	at := func(x float64) percentage { return percentage((x/step - first) / (last - first)) }
	p := &plot{}
	for i := first; i <= last; i++ {
		label := fmt.Sprintf("%.10g", i*step+0)
		if s.shares {
			label = fmt.Sprintf("%.10g%%", 100*i*step)
		}
		p.Ticks = append(p.Ticks, tick{percentage((i - first) / (last - first)), label})
	}
	for _, r := range s.Rows {
		m := r.mark
		l := lane{
			Item: r.Item, Variant: r.Variant, Label: percent(m.value, 1), Width: at(m.value),
			Low: at(m.low), High: at(m.high), Value: at(m.value), Muted: m.muted, HasWhiskers: m.high > m.low,
		}
		if m.box != nil {
			l.Boxed, l.Label, l.Start, l.Width = true, value(m.value), at(m.box[0]), at(m.box[1])-at(m.box[0])
		}
		p.Lanes = append(p.Lanes, l)
	}
	return p
}

// roundUp returns the next number that is 1, 2, 2.5 or 5 times a power of ten.
func roundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, times := range []float64{1, 2, 2.5, 5} {
		if times*power >= x {
			return times * power
		}
	}
	return 10 * power
}

// columnChart draws a histogram.
type columnChart struct {
	Title, Peak string
	Bars        []bar
	Ticks       []tick
}

type bar struct {
	X, Y, Width, Height percentage
	Label               string
}

// Chart lays the histogram out.
func (h histogram) Chart() columnChart {
	var total int64
	for _, bin := range h.bins {
		total += bin.Count
	}
	tallest, width := h.tallest(), 1/percentage(len(h.bins))
	c := columnChart{Title: h.Title, Peak: shareOf(tallest, total)}
	longest := 0
	for i, bin := range h.bins {
		first, last := h.ends(bin)
		left, label := percentage(i)*width, first+" to "+last
		// A bar of one value has it below its middle, and any other has its start below its edge.
		mark := tick{left, first}
		if first == last {
			label, mark.At = first, left+width/2
		}
		c.Ticks, longest = append(c.Ticks, mark), max(longest, len(first))
		if bin.Count > 0 {
			height := max(percentage(bin.Count)/percentage(tallest), 0.01)
			c.Bars = append(c.Bars, bar{left + width*0.06, 1 - height, width * 0.88, height, fmt.Sprintf("%s: %d (%s)", label, bin.Count, shareOf(bin.Count, total))})
		}
	}
	const roomInDigits = 30
	every := 1 + (len(c.Ticks)*(longest+2)-1)/roomInDigits
	var kept []tick
	for group := range slices.Chunk(c.Ticks, every) {
		kept = append(kept, group[0])
	}
	c.Ticks = kept
	return c
}
