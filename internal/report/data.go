package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/export"
	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/internal/sketch"
	"github.com/turnrun/turnrun/internal/text"
)

// JSON writes the report as one object: the only summary, or the variants of a sweep.
func JSON(to io.Writer, r playtest.Report) error {
	if r.Swept() {
		return text.WriteJSON(to, r)
	}
	return text.WriteJSON(to, r.Variants[0].Summary)
}

// CSVStart is the heading of every report in CSV.
const CSVStart = "variant,table,item,measure,value"

// CSV writes the report with one figure a row, which suits pivot tables and data frames.
func CSV(to io.Writer, r playtest.Report) error {
	rows := [][]string{strings.Split(CSVStart, ",")}
	for _, v := range r.Variants {
		figures{v.Label, "", "", &rows}.summary(v.Summary)
	}
	return csv.NewWriter(to).WriteAll(rows)
}

// figures adds the rows of one item.
type figures struct {
	variant, table, item string
	rows                 *[][]string
}

func (f figures) of(table, item string) figures { return figures{f.variant, table, item, f.rows} }

// add takes measures and their values in turn.
func (f figures) add(pairs ...any) {
	for pair := range slices.Chunk(pairs, 2) {
		var cells []string
		for _, cell := range []any{f.variant, f.table, f.item, pair[0], pair[1]} {
			cells = append(cells, export.Cell(cell))
		}
		*f.rows = append(*f.rows, cells)
	}
}

func (f figures) summary(s playtest.Summary) {
	f.of("run", "").add("title", s.Title, "games", s.Games, "planned", s.Planned, "cut_short", s.CutShort, "seed", s.Seed,
		"max_moves", s.MaxMoves, "rotated", s.Rotated, "statistics_games", s.Sampled, "seconds", s.Seconds)
	for _, name := range slices.Sorted(maps.Keys(s.Options)) {
		f.of("option", name).add("value", s.Options[name])
	}
	for i, seat := range s.Seats {
		f := f.of("seat", fmt.Sprint(i+1))
		f.add("name", seat.Name, "bot", seat.Bot)
		f.standing(seat.Standing)
	}
	for _, bot := range s.Bots {
		f := f.of("bot", bot.Kind)
		f.add("seats", bot.Seats)
		f.standing(bot.Standing)
	}
	f.of("outcome", "shared").rate("games", s.SharedRate)
	f.of("outcome", "draw").rate("games", s.DrawRate)
	f.of("outcome", "unfinished").rate("games", s.UnfinishedRate)
	f.of("length", "").spread("", s.Length)
	f.of("length histogram", "").bins(s.Length.Histogram)
	f.of("scores", "").spread("", s.Scores)
	f.of("scores histogram", "").bins(s.Scores.Histogram)
	b := s.Branching
	f.of("branching", "").add("decisions", b.Decisions, "mean", b.Mean, "max", b.Max, "forced", b.Forced, "wide", b.Wide)
	f.of("branching histogram", "").bins(b.Histogram)
	for _, a := range s.Actions {
		f.of("action", a.Name).add("uses", a.Uses, "by_winners", a.ByWinners, "per_game", a.PerGame,
			"per_winner", a.PerWinner, "per_other", a.PerOther, "users", a.Users, "winning_users", a.WinningUsers)
	}
	for _, statistic := range s.Statistics {
		f.of("statistic "+statistic.Name, "").statistic(statistic)
	}
	for _, gap := range s.Unreached {
		f.of("unreached", gap.String()).add("element", gap.Element, "never_true", gap.NeverTrue)
	}
}

func (f figures) standing(s playtest.Standing) {
	f.rate("wins", s.Wins)
	f.rate("shared", s.Shared)
	f.spread("score_", s.Scores)
}

func (f figures) rate(name string, r playtest.Rate) {
	f.add(name, r.Count, name+"_share", r.Share, name+"_low", r.Low, name+"_high", r.High)
}

func (f figures) spread(prefix string, s sketch.Spread) {
	if f.add(prefix+"count", s.Count); s.Count > 0 {
		f.add(prefix+"mean", s.Mean, prefix+"deviation", s.Deviation, prefix+"min", s.Min, prefix+"p5", s.P5, prefix+"p25", s.P25,
			prefix+"median", s.Median, prefix+"p75", s.P75, prefix+"p95", s.P95, prefix+"max", s.Max, prefix+"rounded", s.Rounded)
	}
}

func (f figures) bins(bins []sketch.Bin) {
	for i, bin := range bins {
		f.of(f.table, fmt.Sprint(i+1)).add("from", bin.From, "below", bin.Below, "count", bin.Count)
	}
}

func (f figures) statistic(s playtest.Statistic) {
	f.add("rows", s.Rows)
	for _, c := range s.Columns {
		f := f.of(f.table, c.Name)
		if c.Numbers != nil {
			f.spread("", *c.Numbers)
		}
		if c.Text != nil {
			f.add("texts", c.Text.Count, "different", c.Text.Different, "estimated", c.Text.Estimated)
			for _, word := range c.Text.Commonest {
				f.add("text: "+word.Text, word.Count)
			}
		}
	}
}
