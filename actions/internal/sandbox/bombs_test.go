package sandbox

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

type bomb struct{ name, code string }

// bombs are scripts that would never end, or would use up the memory.
func bombs(t testing.TB) []bomb {
	t.Helper()
	text, err := os.ReadFile("testdata/bombs.txt")
	if err != nil {
		t.Fatal(err)
	}
	names := "a" + strings.Repeat(", a", 180)
	all := []bomb{
		{"big constructor", "local t while true do t = {t, " + strings.Repeat("1, ", 5000) + "} end"},
		{"wide frames", "local function f(n) if n then local " + names + " end end while true do f() end"},
		{"arithmetic", "local x, y = 0.5, 1.5 while true do " + strings.Repeat("x = -x * y / y ", 50) + "end"},
		{"many locals", "while true do local " + names + " end"},
		{"many moves", "local a while true do local " + names + " = " + names + " end"},
	}
	for line := range strings.Lines(string(text)) {
		name, code, _ := strings.Cut(strings.TrimSpace(line), ": ")
		all = append(all, bomb{name, code})
	}
	return all
}

func (b bomb) script() string { return "function hook()\n" + b.code + " end" }

var limitMessage = regexp.MustCompile(`the limit is|stack overflow|too complex`)

func TestBombsEndAtTheirLine(t *testing.T) {
	if testing.Short() {
		t.Skip("each spends a whole budget")
	}
	for _, b := range bombs(t) {
		t.Run(b.name, func(t *testing.T) {
			vm, hook := loadHook(t, b.script()+"\nfunction sound() return #{1, 2} end")
			vm.config.Print = io.Discard
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := callHook(vm, hook)
			runtime.ReadMemStats(&after)
			if err == nil || err.File != "game.lua" || err.Line != 2 || !limitMessage.MatchString(err.Message) {
				t.Errorf("got error %v; want a limit at game.lua:2", err)
			}
			if grown := (int64(after.HeapSys) - int64(before.HeapSys)) >> 20; grown > 200 {
				t.Errorf("the heap grew by %d MB", grown)
			}
			if got, err := callHook(vm, vm.L.GetGlobal("sound")); got != "2" {
				t.Errorf("afterwards a sound hook gives %q, %v", got, err)
			}
		})
	}
}

func TestWhatLoadingKeepsCountsAgainstEveryRun(t *testing.T) {
	const hoard = "local t = {} for i = 1, %d do t[i] = ('x'):rep(2^20) end "
	_, err := run(t, fmt.Sprintf(hoard, 50))
	wantError(t, err, 1, "too much memory")
	_, err = callHook(loadHook(t, fmt.Sprintf(hoard+"function hook()\n"+hoard+"end", 40, 50)))
	wantError(t, err, 2, "too much memory")
}

// BenchmarkBombs shows how long a whole budget can last. The prices in
// budget.go are set so that none takes much over a second.
func BenchmarkBombs(b *testing.B) {
	for _, bomb := range bombs(b) {
		b.Run(bomb.name, func(b *testing.B) {
			vm, hook := loadHook(b, bomb.script())
			vm.config.Print = io.Discard
			for b.Loop() {
				if _, err := callHook(vm, hook); err == nil {
					b.Fatal("the bomb did not go off")
				}
			}
		})
	}
}
