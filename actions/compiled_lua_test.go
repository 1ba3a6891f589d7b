package actions_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/actions/internal/luatest"
	"github.com/turnrun/turnrun/interpreter"
)

var (
	hookCount = flag.Int("hooks", 100, "how many random hooks of each kind to compare on the two engines")
	firstHook = flag.Uint64("first-hook", 0, "the seed of the first wild hook")
)

func sourcesOf(spec, script string) turnrun.Sources {
	return turnrun.Sources{Spec: turnrun.File{Name: "g.xml", Text: spec}, Script: turnrun.File{Name: "game.lua", Text: script}}
}

// tally counts the programs that ran as machine code to their end.
type tally struct {
	programs, compiled int
	reasons            map[string]int
}

// compare plays a script on both engines. It returns the compiled game, and the match's error.
func (c *tally) compare(t *testing.T, spec, script string) (*watched, error) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Fatalf("in:\n%s", script)
		}
	}()
	vm, compiled := watch(t, sourcesOf(spec, script), actions.VM), watch(t, sourcesOf(spec, script), actions.Compiled)
	_, fault := playAlike(t, vm, compiled, 0, 100)
	c.count(t, compiled, fault)
	return compiled, fault
}

func (c *tally) count(t *testing.T, compiled *watched, fault error) {
	t.Helper()
	if c.reasons == nil {
		c.reasons = map[string]int{}
	}
	switch c.programs++; {
	case len(compiled.refusals) > 0:
		if c.reasons[compiled.refusals[0].Reason]++; strings.Contains(compiled.refusals[0].Reason, "internal") {
			t.Error(compiled.refusals)
		}
	case fault != nil:
		c.reasons["an error"]++
	case compiled.onVM > 0:
		c.reasons["bailed"]++
	default:
		c.compiled++
	}
}

// expectShare keeps a comparison from passing because all has fallen back on the VM.
func (c *tally) expectShare(t *testing.T, percent int) {
	t.Helper()
	if t.Logf("%d of %d ran compiled; the others: %v", c.compiled, c.programs, c.reasons); c.compiled*100 < percent*c.programs {
		t.Errorf("fewer than %d%% ran compiled", percent)
	}
}

var unknownNumber = regexp.MustCompile(`\$(-?\d+)`)

const once = `<action type="a" by="game"/>`

// hookMark ends the part of a program that runs at load, if it has one.
const hookMark = "--[[hook]]"

// compareBody runs a program as a hook, with its lines in place, and compares it with what lua5.1 printed.
func (c *tally) compareBody(t *testing.T, body, want string) {
	t.Helper()
	const head = `local function print(...) local all = {} for i = 1, select("#", ...) do all[i] = tostring((select(i, ...))) end say(table.concat(all, "\t")) end `
	script := head + `action("a", { apply = function() ` + body + "\nend })"
	if loading, hook, ok := strings.Cut(body, hookMark); ok {
		script = head + loading + `action("a", { apply = function() ` + hook + "\nend })"
	}
	game, fault := c.compare(t, once, script)
	if fault != nil {
		// A failed step keeps no messages.
		if message, _, _ := strings.Cut(fault.Error(), "\n"); !strings.Contains(want, message[:strings.Index(message, ": ")+1]) {
			t.Fatalf("%s\ngot %v, want %q", body, fault, want)
		}
		return
	}
	match, _ := game.NewMatch(interpreter.Start{})
	got := ""
	for _, event := range match.Events(interpreter.Everything) {
		if event.Kind == interpreter.EventMessage {
			got += event.Text + "\n"
		}
	}
	if got != want {
		t.Fatalf("%s\ngot:\n%s\nwant:\n%s", body, got, want)
	}
}

func TestRandomHooksAgreeWithTheVMAndLua51(t *testing.T) {
	t.Parallel()
	var c tally
	luatest.Each(t, *hookCount, luatest.RandomBody, func(_ int, body, want string) { c.compareBody(t, body, want) })
	c.expectShare(t, 60)
}

// Each line of the file is the body of a hook. $N stands for the number N, which the compiler is not to know.
func TestCasesCompileAndAgreeWithLua51(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(filepath.Join("testdata", "compiled.txt"))
	if err != nil {
		t.Fatal(err)
	}
	var bodies []string
	for line := range strings.Lines(string(text)) {
		bodies = append(bodies, "local function unknown(n) local t = { 0, 1000, -1000 } t[1] = n return t[1] end "+unknownNumber.ReplaceAllString(line, "unknown($1)"))
	}
	reference := luatest.Start(t)
	for i, body := range bodies {
		var c tally
		if c.compareBody(t, body, reference.Run(t, body)); c.compiled == 0 {
			t.Errorf("line %d did not run compiled: %v", i+1, c.reasons)
		}
	}
}

func TestFunctionsThatCannotBeCompiledRunOnTheVM(t *testing.T) {
	const script = `local S = state { n = int(0) }
local function words(text)
  local count = 0
  for _ in text:gmatch("%a+") do count = count + 1 end
  S.n = S.n + roll(6)
  return count, "words"
end
action("a", {
  args = { range(1, 9) },
  moves = function() for i = 1, words("no") + 1 do offer(i) end end,
  apply = function(_, i) S.n = S.n + i local n, what = words("a b c") S.n = S.n * n say("%d %s", S.n, what) end,
})
score(function() return setmetatable({}, { __index = function() return S.n end }).x end)`
	var c tally
	game, fault := c.compare(t, oneMove, strings.Replace(script, `words("no") + 1`, "2", 1))
	if fault != nil || game.onVM > 0 {
		t.Errorf("error %v; %d hooks ran on the VM", fault, game.onVM)
	}
	var got []string
	for _, r := range game.refusals {
		got = append(got, fmt.Sprint(r.Function.Line, r.Cause.Line, " ", r.Reason))
	}
	if want := "[13 13 it calls setmetatable 2 4 it calls string.gmatch]"; fmt.Sprint(got) != want {
		t.Errorf("got %q, want %s", got, want)
	}
	_, fault = c.compare(t, oneMove, script)
	expectError(t, fault, "game.lua:5: roll can only be used in apply and setup")
}

func TestCompiledHooksKeepTheLimits(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		`while true do end`: "runs too long",
		`local n = 0 for i = 1, 3e4 do for j = 1, 3e4 do n = n + 1 end end S.n = n`: "runs too long",
		`local function f(n) return 1 + f(n + 1) end f(1)`:                          "stack overflow",
		`local t = {} while true do t = { t } end`:                                  "too much memory",
		`local s = "x" for i = 1, 30 do s = s .. s end`:                             "too long",
		`FROZEN[S.n] = 1`:       "cannot change",
		`S.n = 2^31 + S.n`:      "must be a whole number that fits 32 bits",
		`S.n = (S.n + 1) / 2`:   "not 0.5",
		`S.row[S.n] = 1`:        "row has items 1 to 3, and no item 0",
		`S.n = FROZEN[S.n] + 1`: "attempt to perform arithmetic on field '?' (a nil value)",
		// These are within the budget, though past what compiled code is given.
		`local n = 0 for i = 1, 4e6 do n = n + 1 end error("done " .. n)`:           "done 4000000",
		`local t = {} for i = 1, 5e5 do t[i] = i end error("done " .. #t)`:          "done 500000",
		`local function f(n) return n > 0 and 1 + f(n - 1) or 0 end error(f(1500))`: "1500",
	} {
		var c tally
		_, fault := c.compare(t, once, "local S, FROZEN = state { n = int(0), row = array(3, int(0)) }, { 1 }\n"+`action("a", { apply = function() `+body+" end })")
		expectError(t, fault, "game.lua:2: ", want)
	}
}

func TestARetriedStepPrintsOnce(t *testing.T) {
	var printed strings.Builder
	script := `local function note(n) print(n) end action("a", { apply = function() note(1) say(math.floor(1e300 * roll(1))) note(2) end })`
	rules, _, _ := actions.Load(actions.Script{Name: "g.lua", Data: []byte(script)}, actions.Settings{Print: &printed, Engine: actions.Compiled})
	spec, _ := interpreter.Parse("g.xml", []byte(once))
	game, _ := interpreter.NewGame(spec, rules)
	if _, err := game.NewMatch(interpreter.Start{}); err != nil || printed.String() != "1\n2\n" {
		t.Errorf("printed %q, error %v", printed.String(), err)
	}
}
