package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/internal/text"
)

var timeTaken = regexp.MustCompile(`"seconds":[^,]*|,seconds,.*|; \S+ s, \S+ games a second`)

// everyReport runs a command for each form of its report, and leaves out the time taken.
func everyReport(t *testing.T, args ...string) string {
	t.Helper()
	page, table := filepath.Join(t.TempDir(), "r.html"), filepath.Join(t.TempDir(), "r.csv")
	all := mustRun(t, append(args, "--json")...) + mustRun(t, append(args, "--html", page, "--csv", table)...)
	return timeTaken.ReplaceAllString(all+readFile(t, page)+readFile(t, table), "")
}

// awkwardGame has scores of every size, and words that a terminal, page or spreadsheet would obey.
func awkwardGame(t *testing.T) string {
	spec := filepath.Join(t.TempDir(), "awkward.xml")
	writeFile(t, spec, `<round><turn><action type="go"/></turn></round>`)
	writeFile(t, strings.TrimSuffix(spec, "xml")+"lua", `
		local names = {}
		for seat = 1, 128 do names[seat] = "=1+1<img src=x>" .. ("長い名前"):rep(seat % 5) .. seat end
		game { title = "@<script>\27[2J", players = { min = 1, max = 128 }, seat_names = names }
		local S = state { n = per_seat(int(0)) }
		local note = statistic("</h2><script>", { "-x", "mixed", "text" })
		action("go", { apply = function(seat)
		  S.n[seat] = roll(100000)
		  note(S.n[seat] / 7, seat % 2 == 0 and 1 or "+odd\27[31m\n", ("x"):rep(200) .. S.n[seat])
		end })
		score(function(seat) return (S.n[seat] - 50000) / 3 * 10 ^ (S.n[seat] % 600 - 300) end)
		bot("goer", { choose = function() return "go" end })`)
	return spec
}

func TestShardsGiveExactlyTheWholeReport(t *testing.T) {
	for name, run := range map[string][]string{
		"sweep":   {"pig", "-n", "41", "--sweep", "goal=10,20", "--sweep", "players=2,3", "--max-moves", "30"},
		"rotated": {"hearts", "-n", "14", "--set", "limit=1", "--seat", "2=cautious", "--rotate"},
		"few":     {"kuhn-poker", "-n", "2"},
		"awkward": {awkwardGame(t), "-n", "2200", "--players", "2", "--statistics", "1100"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := slices.Concat([]string{"simulate", "--seed", "3"}, run, []string{"--jobs"})
			merge := []string{"merge"}
			for _, shard := range []string{"3/3", "1/3", "2/3"} {
				path := filepath.Join(t.TempDir(), "shard.json")
				writeFile(t, path, "\uFEFF"+strings.ReplaceAll(mustRun(t, slices.Concat(run, []string{"3", "--shard", shard})...), "\n", "\r\n"))
				merge = append(merge, path)
			}
			if got, want := everyReport(t, merge...), everyReport(t, slices.Concat(run, []string{"1"})...); got != want {
				t.Errorf("merged:\n%s\nwhole:\n%s", got, want)
			}
			writeFile(t, merge[1], strings.Replace(readFile(t, merge[1]), `"Draws":`, `"Draws":1`, 1))
			if got := turnrunWith("", merge...); got.status != exitFault || !strings.Contains(got.stderr, "changed or damaged") {
				t.Errorf("with an edited shard: %v", got)
			}
		})
	}
}

func TestGNUParallelSpreadsARun(t *testing.T) {
	if version, _ := exec.Command("parallel", "--version").Output(); !strings.HasPrefix(string(version), "GNU parallel") {
		if os.Getenv("CI") != "" {
			t.Fatal("GNU parallel is not installed")
		}
		t.Skip("GNU parallel is not installed")
	}
	// This is the manual's command, with fewer games.
	line := regexp.MustCompile(`(?m)^seq .*\| parallel .*$`).FindString(readFile(t, "../../docs/playtest.md"))
	shell := exec.Command("sh", "-c", strings.Replace(line, "-n 80000", "-n 80", 1)+" --json")
	shell.Env = append(os.Environ(), "PARALLEL_HOME="+t.TempDir())
	got, err := shell.Output()
	if want := mustRun(t, "simulate", "pig", "-n", "80", "--seed", "1", "--json"); err != nil || timeTaken.ReplaceAllString(string(got), "") != timeTaken.ReplaceAllString(want, "") {
		t.Errorf("%s gives %s, %v; want %s", line, got, err, want)
	}
}

func TestReportsKeepTextAsText(t *testing.T) {
	for _, flags := range [][]string{{"--players", "128"}, {"--sweep", "players=1,5", "--seat", "1=goer", "--rotate"}} {
		run := slices.Concat([]string{"simulate", awkwardGame(t), "-n", "12", "--seed", "1"}, flags)
		for line := range strings.Lines(mustRun(t, run...)) {
			if text.Width(line) > 80 || strings.Contains(line, "\x1b") {
				t.Errorf("on a terminal: %q", line)
			}
		}
		page := mustRun(t, append(run, "--html", "-")...)
		if found := regexp.MustCompile(`<script|<img|\x1b|NaN|Inf|ZgotmplZ|https?:|url\(`).FindString(page); found != "" || !strings.Contains(page, "=1&#43;1&lt;img src=x&gt;") {
			t.Errorf("the page holds %q, or lacks the seats' names", found)
		}
		rows, err := csv.NewReader(strings.NewReader(mustRun(t, append(run, "--csv", "-")...))).ReadAll()
		if err != nil || !strings.Contains(fmt.Sprint(rows), "title '@<script>") {
			t.Fatal(rows, err)
		}
		formula := regexp.MustCompile(`^([=+@]|-\D)`)
		for _, cell := range slices.Concat(rows...) {
			if formula.MatchString(cell) {
				t.Errorf("a spreadsheet would work out %q", cell)
			}
		}
	}
}
