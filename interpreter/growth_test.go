package interpreter_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/diagram"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/search"
	"github.com/turnrun/turnrun/interpreter"
)

var scaledFolder = flag.String("scaled", "", "a folder in which BenchmarkGrowth leaves its games, for timing the commands")

// numbered repeats an item, with its number in place of each #.
func numbered(n int, item string) string {
	var items strings.Builder
	for i := range n {
		items.WriteString(strings.ReplaceAll(item, "#", fmt.Sprint(i+1)))
	}
	return items.String()
}

func laps(n int, attributes, steps string) string {
	return fmt.Sprintf(`<round minOccurs="%d" maxOccurs="%[1]d" %s><turn>%s</turn></round>`, n, attributes, steps)
}

// scaledScript has a hundred values for each seat. Its own lines follow it.
const scaledScript = `game { players = %d }
local N = %d
local S = state { sum = int(0), own = per_seat(array(100, int(0))), ace = hidden(bool()) }
local function add(seat, n) S.sum, S.own[seat][1] = (S.sum + (n or 1)) %% 1000, n or 1 end
action("a", { args = { range(1, 3) }, apply = add })
score(function(seat) return (S.sum + seat) %% 3 end)
`

const manyTypes = `for i = 1, N do action("a" .. i, { apply = add }) end `

// growths are games that grow in one way each. Unless it is the seats, there are two.
var growths = []struct {
	name   string
	size   int
	spec   func(n int) string
	script string
}{
	{"sequence", 2000, func(n int) string { return laps(1, "", numbered(n, `<action type="a"/>`+"\n")) }, ""},
	{"types", 500, func(n int) string { return laps(1, "", numbered(n, `<action type="a#"/>`)) }, manyTypes},
	{"choice", 500, func(n int) string { return laps(5, "", "<choice>"+numbered(n, `<action type="a#"/>`)+"</choice>") }, manyTypes},
	{"rivals", 500, func(n int) string {
		return laps(5, "", "<choice>"+numbered(n, `<action type="a#" if="odd"/><action type="a#" unless="odd"/>`)+"</choice>")
	}, manyTypes + `test("odd", function() return S.sum % 2 == 1 end)`},
	{"one-type", 30, func(n int) string {
		return laps(5, "", `<choice><action type="a"/>`+numbered(n, `<action type="a" if="never"/>`)+"</choice>")
	}, `test("never", function() return S.sum < 0 end)`},
	{"loops", 1000, func(n int) string {
		return laps(1, "", numbered(n, `<phase maxOccurs="2"><action type="a"/><test type="odd"/></phase>`))
	}, `test("odd", function() return S.sum % 2 == 1 end)`},
	{"secrets", 500, func(n int) string { return laps(1, "", numbered(n, `<action type="a#" unless="ace"/>`)) },
		manyTypes + `test("ace", function() return S.ace and S.sum < 0 end)`},
	{"depth", 4, func(n int) string {
		return laps(1, "", nest(n, `<round by="game"><turn>`, laps(500, "", `<action type="a"/>`), "</turn></round>"))
	}, ""},
	{"deep-choice", 9, func(n int) string {
		return laps(5, "", nest(n, `<choice unless="never">`, numbered(100, `<action type="a#"/>`), "</choice>"))
	}, `for i = 1, 100 do action("a" .. i, { apply = add }) end test("never", function() return S.sum < 0 end)`},
	{"findings", 2000, func(n int) string { return laps(1, "", numbered(n, `<action type="b#" fi="x"/>`)) }, ""},
	{"moves", 1000, func(int) string { return laps(5, "", `<action type="b"/>`) },
		`action("b", { args = { range(1, N) }, moves = function() for i = 1, N do offer(i) end end, apply = add })`},
	{"seats", 12, func(int) string { return laps(20, "", `<action type="a"/>`) }, ""},
	{"seats-sealed", 12, func(int) string { return laps(20, `order="simultaneous"`, `<action type="a"/>`) }, ""},
	{"seats-answering", 12, func(int) string { return laps(1, "", `<action type="a"><counteraction type="a"/></action>`) }, ""},
	{"length", 5000, func(n int) string { return laps(n, "", `<action type="a"/>`) }, ""},
	{"length-sealed", 2000, func(n int) string {
		return laps(1, `order="simultaneous"`, fmt.Sprintf(`<action type="a" minOccurs="%d" maxOccurs="%[1]d"/>`, n))
	}, ""},
}

// BenchmarkGrowth does what the commands do, on games of one size and of ten times that.
func BenchmarkGrowth(b *testing.B) {
	folder := *scaledFolder
	if folder == "" {
		folder = b.TempDir()
	}
	for _, g := range growths {
		for _, n := range []int{g.size, 10 * g.size} {
			players, path := 2, filepath.Join(folder, fmt.Sprintf("%s-%d", g.name, n))
			if strings.HasPrefix(g.name, "seats") {
				players = n
			}
			for extension, text := range map[string]string{".xml": g.spec(n), ".lua": fmt.Sprintf(scaledScript, players, n) + g.script} {
				if err := os.WriteFile(path+extension, []byte(text), 0o600); err != nil {
					b.Fatal(err)
				}
			}
			b.Run(fmt.Sprintf("%s/%d", g.name, n), func(b *testing.B) { benchmarkJobs(b, path+".xml") })
		}
	}
}

func benchmarkJobs(b *testing.B, path string) {
	job := func(name string, do func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				do()
			}
		})
	}
	job("validate", func() { _ = must(turnrun.Validate(path, turnrun.Settings{})).Findings.Error() })
	game, err := turnrun.Load(path, turnrun.Settings{})
	if err != nil {
		return
	}
	job("graph", func() {
		flow, _, _ := turnrun.Outline(path, turnrun.Settings{})
		diagram.New(flow).Mermaid()
	})
	match := func(start interpreter.Start, atDecision func(*interpreter.Match)) func() {
		return func() {
			m, chance := must(game.NewMatch(start)), kernel.Stream(1)
			for d, asked := m.Next(); asked; d, asked = m.Next() {
				atDecision(m)
				if err := m.Apply(d.Seat(), d.At(chance.Below(d.Len()))); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	var trace interpreter.Trace
	var key []byte
	job("run", match(interpreter.Start{}, func(m *interpreter.Match) { m.Events(interpreter.Public) }))
	job("trace", match(interpreter.Start{Trace: &trace}, func(*interpreter.Match) { trace.Notes(interpreter.Public) }))
	job("visit", match(interpreter.Start{Quiet: true}, func(m *interpreter.Match) {
		key = m.AppendKey(key[:0])
		legalMoves(next(m))
	}))
	job("type", func() {
		d := next(must(game.NewMatch(interpreter.Start{})))
		must(d.Parse(game.Format(d.At(d.Len() - 1))))
		_, _ = d.Parse("no such move")
	})
	playout := game.NewPlayout()
	job("simulate", func() { must(playout.FromStart(1, 1<<30)) })
	job("mcts", func() {
		must(search.New(game.Game, search.Budget{Simulations: 20}).Choose(next(must(game.NewMatch(interpreter.Start{}))), 1))
	})
}
