package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/internal/sketch"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

type variants []playtest.VariantSummary

func compose(r playtest.Report) document {
	d := document{Title: r.Variants[0].Title, Subtitle: fmt.Sprintf("%s, seed %d", text.Count(r.Games, "game"), r.Seed)}
	if r.Swept() {
		d.Subtitle = text.Count(len(r.Variants), "variant") + ", " + d.Subtitle
	}
	var played variants
	var unplayed []string
	var moves float64
	for _, v := range r.Variants {
		if v.Games > 0 {
			played, moves = append(played, v), moves+v.MeanMoves*float64(v.Games)
		} else {
			unplayed = append(unplayed, v.Label)
		}
	}
	if r.CutShort {
		d.Warning = fmt.Sprintf("Cut short after %d of %s.", r.Games, text.Count(r.Planned, "game"))
		if r.Swept() && len(unplayed) > 0 {
			d.Warning += " Not played: " + text.List(unplayed) + "."
		}
	}
	if len(played) == 0 {
		return d
	}
	sections := []*section{played.seats(), played.bots(), played.lengths(), played.scores(), played.branching(), played.actions()}
	for _, s := range append(append(sections, played.statistics()...), played.unreached()) {
		if len(s.Rows)+len(s.Notes) > 0 {
			s.arrange()
			d.Sections = append(d.Sections, s)
		}
	}
	rate, decimals := float64(r.Games)/max(r.Seconds, 1e-9), 0
	if rate < 10 {
		decimals = 2
	}
	d.Footer = fmt.Sprintf("%.2f moves a game; %.2f s, %.*f games a second", moves/float64(r.Games), r.Seconds, decimals, rate)
	return d
}

func winsSection(title string, first column) *section {
	return &section{
		Title: title, Legend: "Share of all games, with its 95% confidence interval", shares: true,
		Columns: []column{first, {Name: "wins"}, {Name: "share"}, {Name: "95% interval"}, {Name: "shared", spare: true}, {Name: "mean score", spare: true}},
	}
}

func rateCells(r playtest.Rate, v playtest.VariantSummary) []string {
	return []string{fmt.Sprint(r.Count), percent(r.Share, int64(v.Games)), interval(r, int64(v.Games))}
}

func (s *section) addStanding(key, item, first string, of playtest.Standing, v playtest.VariantSummary) {
	var shared, score string
	if v.Shared > 0 {
		shared = percent(of.Shared.Share, int64(v.Games))
		s.note("Wins are sole wins; \"shared\" has the games won together with others.")
	}
	if of.Scores.Count > 0 {
		score = number(of.Scores.Mean)
	}
	s.add(key, item, v.Label, rateMark(of.Wins), slices.Concat([]string{first}, rateCells(of.Wins, v), []string{shared, score})...)
}

func (all variants) seats() *section {
	s := winsSection("Wins by seat", column{Name: "bot", Text: true})
	for _, v := range all {
		for i, seat := range v.Seats {
			s.addStanding(fmt.Sprint(i), seat.Name, seat.Bot, seat.Standing, v)
		}
	}
	addOutcome := func(name string, rate func(playtest.VariantSummary) playtest.Rate) {
		if !slices.ContainsFunc(all, func(v playtest.VariantSummary) bool { return rate(v).Count > 0 }) {
			return
		}
		for _, v := range all {
			m := rateMark(rate(v))
			m.muted = true
			s.add(name, name, v.Label, m, slices.Concat([]string{""}, rateCells(rate(v), v), []string{"", ""})...)
		}
	}
	addOutcome("Shared", func(v playtest.VariantSummary) playtest.Rate { return v.SharedRate })
	addOutcome("Draws", func(v playtest.VariantSummary) playtest.Rate { return v.DrawRate })
	addOutcome("Unfinished", func(v playtest.VariantSummary) playtest.Rate { return v.UnfinishedRate })
	for _, v := range all {
		if v.Unfinished > 0 {
			s.note(fmt.Sprintf("Unfinished games were stopped after %s, and have no scores.", text.Count(v.MaxMoves, "move")))
		}
		if len(v.Bots) > 1 && !v.Rotated {
			s.note("Each bot kept its seat. Add --rotate to tell a better bot from a better seat.")
		}
	}
	return s
}

func (all variants) bots() *section {
	s := winsSection("Wins by bot", column{Name: "seats"})
	for _, v := range all {
		// Otherwise this would only repeat the seats.
		if v.Rotated || 1 < len(v.Bots) && len(v.Bots) < len(v.Seats) {
			for _, bot := range v.Bots {
				s.addStanding(bot.Kind, bot.Kind, fmt.Sprintf("%d of %d", bot.Seats, len(v.Seats)), bot.Standing, v)
			}
		}
		if v.Rotated {
			s.note("The bots moved on by one seat after each game.")
		}
	}
	return s
}

const boxLegend = "The line is the median; the box holds the middle 50%, and the whiskers 90%"

func spreadSection(title, legend string) *section {
	return &section{Title: title, Legend: legend, Columns: []column{
		{Name: "mean"}, {Name: "deviation"}, {Name: "min"}, {Name: "5%", spare: true}, {Name: "median"}, {Name: "95%", spare: true}, {Name: "max"},
	}}
}

func (s *section) addSpread(key, item, variant string, of sketch.Spread) {
	if of.Count == 0 {
		return
	}
	s.add(key, item, variant, spreadMark(of), number(of.Mean), number(of.Deviation), value(of.Min), value(of.P5), value(of.Median), value(of.P95), value(of.Max))
	if of.Rounded {
		s.note(fmt.Sprintf("With over %d different values, the quantiles are rounded.", sketch.ExactValues))
	}
}

func (s *section) addHistogram(h histogram, variant string) {
	if variant != "" {
		h.Title, h.detail = h.Title+", "+variant, true
	}
	if len(h.bins) > 1 {
		s.Histograms = append(s.Histograms, h)
	}
}

func (all variants) lengths() *section {
	s := spreadSection("Length in moves", "")
	if len(all) > 1 {
		s.Legend = boxLegend
	}
	for _, v := range all {
		s.addSpread("", "", v.Label, v.Length)
		s.addHistogram(histogramOf("Games by length", v.Length), v.Label)
	}
	return s
}

func (all variants) scores() *section {
	s := spreadSection("Scores", "")
	for _, v := range all {
		for i, seat := range v.Seats {
			s.addSpread(fmt.Sprint(i), seat.Name, v.Label, seat.Scores)
		}
		// Scores that only say who won make no picture.
		if filled := slices.DeleteFunc(slices.Clone(v.Scores.Histogram), func(b sketch.Bin) bool { return b.Count == 0 }); len(filled) > 3 {
			s.Legend = boxLegend
			s.addHistogram(histogramOf("Scores of all seats", v.Scores), v.Label)
		}
	}
	for _, v := range all {
		for _, bot := range v.Bots {
			if v.Rotated {
				s.addSpread("bot "+bot.Kind, bot.Kind, v.Label, bot.Scores)
			}
		}
	}
	return s
}

func (all variants) branching() *section {
	s := &section{Title: "Branching: legal moves at a decision", Columns: []column{
		{Name: "mean"}, {Name: "max"}, {Name: "only one"}, {Name: fmt.Sprint(interpreter.Widths, " or more")},
	}}
	for _, v := range all {
		b, wide, title := v.Branching, "", "Decisions by legal moves"
		if b.Wide > 0 {
			wide, title = shareOf(b.Wide, b.Decisions), fmt.Sprint(title, " below ", interpreter.Widths)
		}
		if b.Decisions > 0 {
			s.add("", "", v.Label, mark{}, number(b.Mean), fmt.Sprint(b.Max), shareOf(b.Forced, b.Decisions), wide)
		}
		if len(b.Histogram) > 0 {
			low, high := max(b.Histogram[0].From, 1), min(b.Histogram[len(b.Histogram)-1].Below-1, float64(b.Max))
			s.addHistogram(histogram{Title: title, bins: b.Histogram, whole: true, low: low, high: high}, v.Label)
		}
	}
	return s
}

func (all variants) actions() *section {
	s := &section{Title: "Actions", Legend: "Share of all moves", shares: true, Columns: []column{
		{Name: "per game"}, {Name: "of moves", spare: true}, {Name: "per winner"}, {Name: "per other"}, {Name: "users won", spare: true},
	}}
	for _, v := range all {
		var moves int64
		for _, a := range v.Actions {
			moves += a.Uses
		}
		for _, a := range v.Actions {
			share, perWinner := float64(a.Uses)/float64(max(moves, 1)), number(a.PerWinner)
			if v.Draws+v.Unfinished == v.Games {
				perWinner = ""
			}
			s.add(a.Name, a.Name, v.Label, mark{value: share}, number(a.PerGame), shareOf(a.Uses, moves), perWinner, number(a.PerOther), shareOf(a.WinningUsers, a.Users))
			s.note("Uses are per game, per winning seat and per other seat. \"Users won\" is how often a seat that used the action went on to win.")
		}
	}
	return s
}

// statistics gives each of the script's tables a section for its numbers, and one for its texts.
func (all variants) statistics() (sections []*section) {
	var names []string
	for _, v := range all {
		for _, statistic := range v.Statistics {
			if !slices.Contains(names, statistic.Name) {
				names = append(names, statistic.Name)
				sections = append(sections, spreadSection("Statistic: "+statistic.Name, ""), &section{
					Title:   "Statistic: " + statistic.Name + ", text",
					Columns: []column{{Name: "different"}, {Name: "commonest", Text: true}},
				})
			}
			pair := sections[2*slices.Index(names, statistic.Name):]
			addStatistic(pair[0], pair[1], statistic, v)
		}
	}
	return sections
}

func addStatistic(numbers, texts *section, statistic playtest.Statistic, v playtest.VariantSummary) {
	for _, c := range statistic.Columns {
		if c.Numbers != nil {
			numbers.addSpread(c.Name, c.Name, v.Label, *c.Numbers)
			if v.Label == "" {
				h := histogramOf(c.Name, *c.Numbers)
				h.detail = true
				numbers.addHistogram(h, "")
			}
		}
		if c.Text != nil {
			different, commonest := fmt.Sprint(c.Text.Different), []string{}
			if c.Text.Estimated {
				different = "about " + different
			}
			for _, word := range c.Text.Commonest[:min(len(c.Text.Commonest), 3)] {
				commonest = append(commonest, cmp.Or(clip(word.Text, 40), "(empty)")+" "+shareOf(word.Count, c.Text.Count))
			}
			texts.add(c.Name, c.Name, v.Label, mark{}, different, strings.Join(commonest, ", "))
		}
	}
	cover := fmt.Sprintf("%s from %d of %s.", text.Count(int(statistic.Rows), "row"), v.Sampled, text.Count(v.Games, "game"))
	if v.Label != "" {
		cover = v.Label + ": " + cover
	}
	if v.Sampled < int64(v.Games) && v.Label == "" {
		cover += " For more, see --statistics."
	}
	if len(numbers.Rows) == 0 && len(texts.Rows) > 0 {
		numbers = texts
	}
	numbers.note(cover)
}

func (all variants) unreached() *section {
	s := &section{Title: "Never reached", Columns: []column{{Name: "element", Text: true}, {Text: true}}}
	missedIn := map[playtest.Gap]int{}
	for _, v := range all {
		for _, gap := range v.Unreached {
			missedIn[gap]++
		}
	}
	for i, v := range all {
		for _, gap := range v.Unreached {
			label, what := v.Label, ""
			if len(all) > 1 && missedIn[gap] == len(all) {
				if label = "all"; i > 0 {
					continue
				}
			}
			if gap.NeverTrue {
				what = "never true"
			}
			place := fmt.Sprint("line ", gap.Line)
			s.add(gap.String(), place, label, mark{}, gap.Element, what)
			s.note("Lines are those of " + gap.File + ".")
		}
	}
	if len(s.Rows) == 0 {
		s.note("Nothing: play reached every element of the spec.")
	}
	return s
}
