package actions_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
)

var scaledFolder = flag.String("scaled", "", "a folder in which BenchmarkScale leaves its games")

// numbered repeats a text for the numbers from 1 to count. # stands for the number, and @ for the one before.
func numbered(count int, text string) string {
	var all strings.Builder
	for i := 1; i <= count; i++ {
		all.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", strconv.Itoa(i)), "@", strconv.Itoa(i-1)))
	}
	return all.String()
}

// scaledGame has a script that grows in one way. Without a spec it is twenty moves of the action "a".
type scaledGame struct {
	spec, script string
	modules      int
}

func withApply(declarations, body string) scaledGame {
	return scaledGame{script: "local S = state { n = int(1) }\n" + declarations + `action("a", { args = { range(1, 9) }, apply = function(seat, k)` + "\n" + body + "\nend })\n"}
}

// The usual size of each is a tenth of about the most that the limits allow.
var scaledGames = []struct {
	name  string
	usual int
	make  func(n int) scaledGame
}{
	{"functions", 390, func(n int) scaledGame {
		return withApply(numbered(n, "function f#(k) S.n = (S.n * # + k) % 1000 end\n"), numbered(n, "f#(k)\n"))
	}},
	{"nested-calls", 150, func(n int) scaledGame {
		return withApply("function f0(k) return k end\n"+numbered(n, "function f#(k) return (f@(k) + #) % 1000 end\n"), fmt.Sprintf("S.n = f%d(k)", n))
	}},
	{"long-function", 1500, func(n int) scaledGame { return withApply("", numbered(n, "S.n = (S.n * # + k) % 1000\n")) }},
	{"ifs", 900, func(n int) scaledGame { return withApply("", numbered(n, "if S.n == # then S.n = k + @ end\n")) }},
	{"elseifs", 49, func(n int) scaledGame {
		return withApply("", "if S.n == 0 then\n"+numbered(n, "elseif S.n == # then S.n = k + @\n")+"end")
	}},
	{"named-cases", 900, func(n int) scaledGame {
		return withApply("", "local name = 'x'\n"+numbered(n, "if S.n == # then name = 'name#' end\n")+"S.n = name:len() + k")
	}},
	{"closures", 390, func(n int) scaledGame {
		return withApply("", "local n = k\n"+numbered(n, "do local function f() n = n + # end f() end\n")+"S.n = n")
	}},
	{"fields", 1500, func(n int) scaledGame { return withApply("", "local t = {}\n"+numbered(n, "t.f# = k\n")+"S.n = t.f1") }},
	{"numbers", 14000, func(n int) scaledGame {
		return withApply("local T = {"+numbered(n, "#,")+"}\n", "S.n = T[(S.n * 31 + k) % #T + 1]")
	}},
	{"records", 2000, func(n int) scaledGame {
		return withApply("local T = {"+numbered(n, "{ name = 'card#', cost = # },\n")+"}\n", "local card = T[(S.n * 31 + k) % #T + 1] S.n = card.cost + #card.name")
	}},
	{"heirs", 2000, func(n int) scaledGame {
		return withApply(fmt.Sprintf("local T = {} for i = 1, %d do T[i] = setmetatable({}, { __index = { cost = i } }) end\n", n), "S.n = T[(S.n * 31 + k) % #T + 1].cost")
	}},
	{"modules", 20, func(n int) scaledGame {
		game := withApply("local M = {"+numbered(n, "(require 'm#'),")+"}\n", numbered(n, "S.n = M[#].f1(S.n + k)\n"))
		game.modules = n
		return game
	}},
	{"actions", 130, func(n int) scaledGame {
		return scaledGame{
			spec: `<round maxOccurs="10"><turn><choice>` + numbered(n, `<action type="a#" unless="t#"/>`) + `</choice></turn></round>`,
			script: "local S = state { n = int(1) }\n" + numbered(n, `test("t#", function() return S.n == # end)
action("a#", { args = { range(1, 3) }, moves = function() offer(S.n % 3 + 1) end, apply = function(_, k) S.n = (S.n + k * #) % 1000 end })`+"\n"),
		}
	}},
	{"shared-helper", 130, func(n int) scaledGame {
		return scaledGame{
			spec: `<round maxOccurs="10"><turn><choice>` + numbered(n, `<action type="a#"/>`) + `</choice></turn></round>`,
			script: "local S = state { n = int(1) }\nlocal function settle(k)\n" + numbered(100, "if S.n % # == k then S.n = S.n + 1 end\n") + "end\n" +
				numbered(n, `action("a#", { apply = function() settle(#) end })`+"\n"),
		}
	}},
	{"cells", 13000, func(n int) scaledGame {
		return withApply(fmt.Sprintf("local B = state { row = array(%d, int()), secret = hidden(array(%[1]d, int())) }\n", n),
			"S.n = (S.n * 31 + k) % #B.row + 1 B.row[S.n] = B.secret[S.n] + k")
	}},
	{"cell-reads", 26000, func(n int) scaledGame {
		return withApply(fmt.Sprintf("local B = state { row = array(%d, int()), secret = hidden(int()) }\n", n),
			numbered(n/260, fmt.Sprintf("S.n = B.row[S.n %% %d + 1] + #\n", n)))
	}},
	{"state-fields", 1500, func(n int) scaledGame {
		return withApply("local B = state {"+numbered(n, "f# = int(),\n")+"}\n", numbered(n/4, "B.f# = k\n"))
	}},
	{"enum", 1000, func(n int) scaledGame {
		return withApply("local E = enum {"+numbered(n, "'name#',")+"}\nlocal B = state { e = E }\n", "S.n = (E:index(B.e) * 31 + k) % #E + 1 B.e = E[S.n]")
	}},
}

// write returns the path of the spec.
func (g scaledGame) write(b *testing.B, folder string) string {
	b.Helper()
	files := map[string]string{"game.xml": g.spec, "game.lua": g.script}
	if g.spec == "" {
		files["game.xml"] = `<round maxOccurs="10"><turn><action type="a"/></turn></round>`
	}
	for i := 1; i <= g.modules; i++ {
		files[fmt.Sprintf("m%d.lua", i)] = "local M = {}\n" + numbered(100, "function M.f#(n) return (n * 7 + #) % 1000 end\n") + "return M\n"
	}
	err := os.MkdirAll(folder, 0o750)
	for name, text := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600)
		}
	}
	if err != nil {
		b.Fatal(err)
	}
	return filepath.Join(folder, "game.xml")
}

// BenchmarkScale checks, compiles and plays scripts of a usual size and of ten times that.
func BenchmarkScale(b *testing.B) {
	for _, scaled := range scaledGames {
		for _, times := range []int{1, 10} {
			name, folder := fmt.Sprintf("%s-%dx", scaled.name, times), *scaledFolder
			b.Run(name, func(b *testing.B) {
				if folder == "" {
					folder = b.TempDir()
				}
				path := scaled.make(times*scaled.usual).write(b, filepath.Join(folder, name))
				for b.ReportAllocs(); b.Loop(); {
					report, err := turnrun.Validate(path, turnrun.Settings{})
					if report.Game == nil {
						b.Fatal(err, report.Findings.Err())
					}
					if outcome, err := report.Game.NewPlayout().FromStart(1, 100); err != nil || outcome.Decisions != 20 {
						b.Fatal(outcome, err)
					}
				}
			})
		}
	}
}
