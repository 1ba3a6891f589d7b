package turnrun_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/interpreter"
)

// civilizationRow is a row of a statistic, by column.
type civilizationRow map[string]any

func (r civilizationRow) number(column string) float64 { return r[column].(float64) }

// watchCivilization lets the default bot play to the end, and returns the rows of each statistic.
func watchCivilization(t testing.TB, seed uint64, options map[string]string) map[string][]civilizationRow {
	t.Helper()
	var settings turnrun.Settings
	settings.Options = options
	game, err := turnrun.Load("civilization", settings)
	if err != nil {
		t.Fatal(err)
	}
	bot, err := bots.New(t.Context(), game.Game, bots.Default)
	if err != nil {
		t.Fatal(err)
	}
	match, err := game.NewMatch(interpreter.Start{Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	columns, rows := map[string][]string{}, map[string][]civilizationRow{}
	for _, statistic := range game.Statistics() {
		columns[statistic.Name] = statistic.Columns
	}
	for d, waiting := match.Next(); waiting; d, waiting = match.Next() {
		move, err := bot(d, bots.Stream(seed))
		if err == nil {
			err = match.Apply(d.Seat(), move)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, event := range match.Events(interpreter.Public) {
			if event.Kind == interpreter.EventStatistic {
				row := civilizationRow{}
				for i, column := range columns[event.Text] {
					row[column] = event.Args[i]
				}
				rows[event.Text] = append(rows[event.Text], row)
			}
		}
	}
	if err := match.CheckInvariants(); err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestCivilizationsExpandFightAndFall(t *testing.T) {
	rows := watchCivilization(t, 1, map[string]string{"turns": "200"})
	if turns := len(rows["world"]); turns != 200 {
		t.Fatalf("%d turns were reported", turns)
	}
	last := rows["world"][199]
	for column, least := range map[string]float64{"years": 3000, "wars": 15, "battles": 40, "razed": 15, "conquered": 3, "died of age": 10} {
		if last.number(column) < least {
			t.Errorf("%s: %v, want at least %v", column, last[column], least)
		}
	}
	if last.number("founded") != last.number("living")+last.number("conquered")+last.number("died of age") {
		t.Errorf("some civilisation is neither alive nor dead: %v", last)
	}
	for column, least := range map[string]float64{"cells": 25, "warriors": 1, "archers": 1, "mages": 1, "machines": 1, "ships": 1} {
		most := 0.0
		for _, row := range rows["civilisations"] {
			most = max(most, row.number(column))
		}
		if most < least {
			t.Errorf("nobody had more than %v %s, want at least %v", most, column, least)
		}
	}
}

func TestCivilizationBiomesHaveTheirShares(t *testing.T) {
	// With no gold to expand, each civilisation is one random land cell.
	options := map[string]string{"size": "24", "civilisations": "72", "turns": "1", "start_gold": "0", "gold_output": "0"}
	var rows []civilizationRow
	for seed := range uint64(6) {
		rows = append(rows, watchCivilization(t, seed, options)["civilisations"]...)
	}
	const land = 80
	for biome, share := range map[string]float64{"meadow": 25, "forest": 20, "mountains": 15, "wasteland": 10, "tundra": 10, "water": 0, "ocean": 0} {
		mean := 0.0
		for _, row := range rows {
			mean += row.number(biome+" %") / float64(len(rows))
		}
		if want := 100 * share / land; math.Abs(mean-want) > want/3 {
			t.Errorf("%s is under %.1f%% of fortresses, want about %.1f%%", biome, mean, want)
		}
	}
}

func TestCivilizationsLiveSeventeenToTwentyThreeTurns(t *testing.T) {
	options := map[string]string{"size": "24", "civilisations": "72", "turns": "24", "start_gold": "0", "gold_output": "0"}
	ages := map[float64]float64{}
	for _, row := range watchCivilization(t, 1, options)["civilisations"] {
		if number := row.number("civilisation"); number <= 72 {
			ages[number] = row.number("age")
		}
	}
	seen := map[float64]bool{}
	for number, age := range ages {
		if seen[age] = true; age < 300-45 || age > 300+45 {
			t.Errorf("civilisation %v lived %v years", number, age)
		}
	}
	if len(seen) != 7 {
		t.Errorf("the lifespans are %v, want all seven", seen)
	}
}

// BenchmarkCivilizationLargestMap plays the first generation of 16 civilisations under the default bot.
func BenchmarkCivilizationLargestMap(b *testing.B) {
	const turns = 20
	for b.Loop() {
		watchCivilization(b, 1, map[string]string{"size": "24", "civilisations": "16", "turns": strconv.Itoa(turns)})
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*turns), "s/turn")
}
