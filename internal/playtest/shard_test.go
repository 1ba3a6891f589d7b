package playtest_test

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/fuzztest"
	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/internal/report"
)

func load(t testing.TB, spec, script string, players int) *turnrun.Game {
	t.Helper()
	game, err := turnrun.Sources{Spec: turnrun.File{Name: "g.xml", Text: spec}, Script: turnrun.File{Name: "g.lua", Text: script}, Players: players}.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func shardOf(t testing.TB, game *turnrun.Game, plan playtest.Plan) string {
	t.Helper()
	tally, err := playtest.Play(t.Context(), game.Game, plan)
	if err != nil {
		t.Fatal(err)
	}
	tally.Seconds = 1 // Each process of the fuzzer must make the same shard.
	var shard strings.Builder
	if err := playtest.WriteShard(&shard, []playtest.Variant{{Game: game, Plan: plan, Tally: tally}}); err != nil {
		t.Fatal(err)
	}
	return shard.String()
}

var everyForm = []func(io.Writer, playtest.Report) error{report.Text, report.JSON, report.CSV, report.HTML}

// FuzzShard edits a shard, which the checksum must catch. With a checksum that fits, the shard must
// be refused by name or give every form of report, whatever its counts are.
func FuzzShard(f *testing.F) {
	add := fuzztest.Adder(f, 10)
	game := load(f, `<round><turn><action type="go"/></turn></round>`, `
		local S, note = state { n = per_seat(int(0)) }, statistic("rolls", { "roll" })
		action("go", { apply = function(seat) S.n[seat] = roll(9) note(seat == 1 and S.n[seat] / 4 or "text") end })
		score(function(seat) return S.n[seat] end)`, 2)
	plan := playtest.Plan{Games: 5, Kinds: []string{"random", "default"}, Rotate: true, MaxMoves: 9, Sample: 5, Jobs: 1, Part: playtest.Part{Number: 1, Of: 2}}
	whole := shardOf(f, game, plan)
	// Leaving out the game, and shortening the long sums, keeps the changes to what is counted.
	brief := regexp.MustCompile(`"spec":.*?"players"`).ReplaceAllString(whole, `"players"`)
	brief = regexp.MustCompile(`\d{300,}`).ReplaceAllString(brief, "7")
	add([]byte(whole))
	add([]byte(whole + whole[:99]))
	add([]byte(brief))
	for _, edit := range [][2]string{
		{`"players":2`, `"players":3`},
		{`"players":2(.*)"Kinds":\[.*?\](.*)"Bots":\[.*?\]`, `"players":0$1"Kinds":[]$2"Bots":null`},
		{`"Wins":\d`, `"Wins":9`},
		{`"Draws":\d`, `"Draws":-1`},
		{`"Counts":\{"\d+"`, `"Counts":{"9221120237041090560"`},
		{`"Counts":\{"\d+":3\}`, `"Counts":{"1":-9223372036854775807,"2":-9223372036854775806}`},
		{`"Sum":7`, `"Sum":1` + strings.Repeat("0", 700)},
		{`"Seconds":[^}]*`, `"Seconds":-1e308`},
	} {
		edited := regexp.MustCompile(edit[0]).ReplaceAllString(brief, edit[1])
		if edited == brief {
			f.Fatalf("%s is not in %s", edit[0], brief)
		}
		add([]byte(edited))
	}
	wholeResealed, _ := playtest.Reseal([]byte(whole), game.Sources)
	f.Fuzz(func(t *testing.T, edited []byte) {
		resealed, err := playtest.Reseal(edited, game.Sources)
		if merge(t, edited) && err == nil && !bytes.Equal(resealed, wholeResealed) {
			t.Fatal("the edit went unnoticed")
		}
		if err == nil {
			merge(t, resealed)
		}
	})
}

// merge reports whether a shard was accepted.
func merge(t *testing.T, shard []byte) bool {
	var merger playtest.Merger
	if err := merger.Read("the.json", bytes.NewReader(shard)); err != nil {
		if !strings.Contains(err.Error(), "the.json") {
			t.Fatalf("the error names no file: %v", err)
		}
		return false
	}
	merged := playtest.NewReport(merger.Variants())
	for _, write := range everyForm {
		if err := write(io.Discard, merged); err != nil {
			t.Fatal(err)
		}
	}
	return true
}
