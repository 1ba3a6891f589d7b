package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

// growingScript has a match of any length, on a board of any size, for any number of seats.
const growingScript = `game { players = { min = 1, max = 128, default = 2 } }
local moves, rows = option("moves", { default = 200, max = 1e9 }), option("rows", { default = 1, max = 512 })
local choices, fails = option("choices", { default = 3 }), option("fails", { default = false })
local S = state { made = int(0), board = grid(100, rows, range(0, 3)), sum = per_seat(int(0)) }
local note = statistic("marks", { "sum", "cell" }, { quiet = true })
action("mark", { args = { range(1, choices) }, apply = function(seat, n)
  local at = S.made % #S.board + 1
  S.made, S.board[at], S.sum[seat] = S.made + 1, choices > 1 and n or 0, S.sum[seat] + n
  note(S.sum[seat], S.board:name(at))
  assert(not fails or S.made < moves)
end })
test("over", function() return S.made >= moves end)
score(function(seat) return S.sum[seat] end)`

// BenchmarkGrowth runs commands at one size and at ten times it. No time or B/op should grow much more than that.
func BenchmarkGrowth(b *testing.B) {
	const record, sweep = "run g.xml --bots random --seed 1 --save old ", "--seed 1 --html - --sweep moves=LIST"
	for _, c := range []struct {
		name string
		size int
		// LIST stands for the numbers up to SIZE. Prepare is run once, or else for EACH of them.
		prepare, command string
	}{
		{"save/length", 10_000, "", "run g.xml --bots random --save new --set moves=SIZE"},
		{"save/state", 50, "", "run g.xml --bots random --save new --set rows=SIZE"},
		{"save/seats", 12, "", "run g.xml --bots random --save new --players SIZE"},
		{"replay/length", 10_000, record + "--set moves=SIZE", "replay old"},
		{"replay/state", 50, record + "--set rows=SIZE", "replay old"},
		{"resume/length", 10_000, record + "--set moves=SIZE", "run --resume old"},
		{"resume/state", 50, record + "--set rows=SIZE", "run --resume old"},
		{"undo/length", 1000, "", "run g.xml --players 1 --json --set moves=SIZE"},
		{"undo/state", 50, "", "run g.xml --players 1 --json --set rows=SIZE"},
		{"simulate/matches", 10_000, "", "simulate g.xml --jobs 1 -n SIZE"},
		{"simulate/length", 2000, "", "simulate g.xml --jobs 1 -n 10 --set moves=SIZE"},
		{"simulate/state", 50, "", "simulate g.xml --jobs 1 --set rows=SIZE"},
		{"simulate/seats", 12, "", "simulate g.xml --jobs 1 --html - --players SIZE"},
		{"simulate/statistics", 200, "", "simulate g.xml --jobs 1 --statistics all --csv - -n SIZE"},
		{"simulate/variants", 10, "", "simulate g.xml --jobs 1 " + sweep},
		{"simulate/unreached", 10, "", "simulate wide.xml --jobs 1 -n 1 " + sweep},
		{"merge/shards", 20, "simulate g.xml --seed 1 --shard EACH/SIZE", "merge shards"},
		{"check/length", 2000, "", "check g.xml --jobs 1 --seed 1 --players 2 -n 4 --set moves=SIZE"},
		{"check/state", 50, "", "check g.xml --jobs 1 --seed 1 --players 2 --set rows=SIZE"},
		{"check/seats", 12, "", "check g.xml --jobs 1 --seed 1 -n 20 --players SIZE"},
		{"check/depth", 900, "", "check g.xml --jobs 1 --seed 1 --players 2 -n 1 --set choices=1 --set moves=SIZE"},
		{"check/shrinking", 300, "", "check g.xml --jobs 1 --seed 1 --players 2 --save new --set fails=yes --set moves=SIZE"},
	} {
		for _, size := range []int{c.size, 10 * c.size} {
			b.Run(fmt.Sprint(c.name, "=", size), func(b *testing.B) {
				b.Chdir(b.TempDir())
				writeGrowingGames(b)
				var numbers []string
				for n := range size {
					numbers = append(numbers, fmt.Sprint(n+1))
				}
				fill := strings.NewReplacer("SIZE", fmt.Sprint(size), "LIST", strings.Join(numbers, ",")).Replace
				prepareGrowth(b, fill(c.prepare), numbers)
				typed := ""
				if strings.HasPrefix(c.name, "undo") {
					typed = strings.Repeat("1\nundo\n2\n", max(size, 200))
				}
				b.ReportAllocs()
				for b.Loop() {
					_ = os.Remove("new")
					var complaints strings.Builder
					if execute(strings.Fields(fill(c.command)), strings.NewReader(typed), io.Discard, &complaints); complaints.Len() > 0 {
						b.Fatalf("%.500s", complaints.String())
					}
				}
			})
		}
	}
}

func prepareGrowth(b *testing.B, command string, numbers []string) {
	if command == "" {
		return
	}
	if !strings.Contains(command, "EACH") {
		numbers = numbers[:1]
	}
	var printed strings.Builder
	for _, number := range numbers {
		got := turnrunWith("", strings.Fields(strings.Replace(command, "EACH", number, 1))...)
		if printed.WriteString(got.stdout); got.status != exitDone {
			b.Fatal(got)
		}
	}
	if err := os.WriteFile("shards", []byte(printed.String()), 0o600); err != nil {
		b.Fatal(err)
	}
}

// writeGrowingGames writes g.xml, and wide.xml, most of whose actions a match leaves out.
func writeGrowingGames(b *testing.B) {
	var actions strings.Builder
	for i := range 300 {
		fmt.Fprintf(&actions, "<action type='a%d'/>\n", i)
	}
	for name, content := range map[string]string{
		"g.xml":    `<round maxOccurs="unbounded"><turn><action type="mark"/><test type="over"/></turn></round>`,
		"g.lua":    growingScript,
		"wide.xml": "<round><turn><choice>" + actions.String() + "</choice></turn></round>",
		"wide.lua": `option("moves", { default = 1 }) for i = 0, 299 do action("a" .. i, {}) end`,
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			b.Fatal(err)
		}
	}
}
