package actions_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/fuzztest"
	"github.com/turnrun/turnrun/interpreter"
)

// A wild hook minds no types and no ranges, so that many fail or leave compiled code part of the way.
const (
	wildSpec = `<round maxOccurs="2"><turn><action type="a"/></turn></round>`
	wildHead = `local COLOUR = enum { "red", "green" }
local ITEM = record { n = int(2), row = array(3, range(-2, 9, 1)) }
local S = state { n = int(5), maybe = optional(range(0, 9)), colour = COLOUR, row = array(4, int(3)), pile = list(5, range(-3, 9, 0)),
  board = grid(4, 3, range(0, 2)), item = ITEM, items = list(3, ITEM) }
local LIST, MIXED, WAYS = { 4, -1, 7 }, { 2, "red", 0.5, false, { 1 }, x = 3, [0] = 1, [-2] = 8, [40] = 2 }, { { 1, 0 }, { -1, 1 }, { 0, -1 } }
local HEIR = setmetatable({ 9, y = 1 }, { __index = MIXED })
local function show(...)
  for i = 1, select("#", ...) do local v = select(i, ...) say(type(v) == "table" and "#" .. #v or type(v) == "userdata" and "part" or type(v) == "function" and "f" or tostring(v)) end
end
local function same(...) return ... end
local function down(n, v) if n <= 0 or n > 9 then return v end return (down(n - 1, v)), n end
local function upto(n) local all = {} for i = 1, math.min(n, 12) do table.insert(all, i * 2) end return all end
score(function(seat) return S.n + S.row[seat] + #S.pile end)
`
)

func wildAction(name, body string) string {
	return `action("` + name + `", { args = { range(-3, 9) }, apply = function(seat, k)
local a, b, u, s, t, r = k, S.n, nil, "7", { 3, k }, {}
` + body + "\nend })\n"
}

var wild = grammar{
	'n': {"a", "a", "b", "b", "k", "k", "k", "seat", "S.n", "0", "1", "1", "2", "3", "(-1)", "(-4)", "8", "roll(4)", "#t", "#r", "$e"},
	'e': {"0.5", "(-2.5)", "33", "255", "4095", "4096", "65537", "2^31", "(-2^31)", "(2^31 - 1)", "2^40", "2^50", "(1 - 2^50)", "2^53", "1e300", "math.huge", "(0/0)", `"10"`},
	'i': {"1", "2", "seat", "k % 3 + 1", "roll(3)", "a % 2 + 1", "$n"},
	'N': {
		"a", "b", "k", "2", "$n", "$n", "$n", "$n", "($N + $N)", "($N - $N)", "($N * $n)", "($N * $N)", "($N / $n)", "($N % $n)", "($N % 4)", "($n ^ 2)", "(- $N)",
		"math.floor($N / $n)", "math.ceil($N / $n)", "math.floor($N)", "math.abs($N)", "math.max($N, $N)", "math.min($N, $N, $n)", "math.fmod($N, $n)", "math.sqrt($N)",
		"($B and $N or $N)", "(tonumber($V) or 1)", "#$T", "#$Z", "($T[$i] or 0)", "S.row[$i]", "S.item.row[$i]", "(down($i, $N))", `select("#", $L)`,
		"(S.board:step(k % 12 + 1, $n, $n) or 0)", "S.row:sum()", "S.pile:count($n)", "seat_after(seat, $n)",
	},
	'Z': {"s", `"red"`, `"x"`, `""`, "S.colour", "($Z .. $N)", "($Z .. $Z)", "tostring($N)", "($Z):sub($n, $n)", "($Z):upper()", "type($V)", `("%d %s"):format($N, $n)`, `("%5.1f"):format($N)`, "($Z):rep($i)"},
	'B': {"u", "k > 2", "a < b", "$N < $N", "$N <= $N", "$N == $N", "$n > $n", "$n ~= $n", "($V) == ($V)", "$Z < $Z", "not ($V)", "($B and $B)", "($B or $B)", "$T[$K]", "#$T > $n", "#$T == 0"},
	'K': {"1", `"x"`, "$i", "$i", "$n", "$N", "$Z", "$V"},
	'V': {"u", "u", "nil", "false", "true", "$n", "$N", "$N", "$Z", "$B", "$T", "$T[$K]", "$T.x", "S.maybe", "($V or $V)", "($V and $V)", "(same($L))", "(next($M))"},
	'L': {"k", "$V", "$V", "$V, $L", "same($L)", "unpack($T)", "unpack($T, 1, $i)", "select($i, $L)", "down($i, $V)", "($Z):byte($n, $n)", "($Z):find($Z)", "math.modf($N)", "table.remove($M)"},
	'M': {"t", "t", "r", "r", "($B and t or r)"},
	'T': {"t", "r", "$M", "$M", "LIST", "MIXED", "HEIR", "WAYS[$i]", "S.row", "S.pile", "upto($n)", "($C)", "($B and $T or $T)"},
	'C': {"{}", "{}", "{ $N, $N }", "{ $L }", "{ x = $V, $L }", "{ [$K] = $V, $V }", "upto($n)", "S.pile:copy()"},
	'S': {
		"show(a, b)", "show($L)", "show($N)", "show($N)", "show($B)", "a = $N", "a = $N", "b = $N", "a, b = b, $N", "u = $V", "u, a = $V, $N", "s = $Z", "t = $C", "r = $T", "local a = $N $S",
		"$M[$K] = $V", "$M[$i] = $N", "$M[$i] = nil", "$M.x = $V", "t[#t + 1] = $V", "r[#r + 1] = $N", "t[$i], t[$i] = t[$i], $N", "table.insert($M, $V)", "table.insert($M, $N)", "table.insert($M, $i, $V)", "show(table.remove($M, $n))",
		"table.sort($M)", "table.sort($M, function(a, b) return $B end)", `show(table.concat($T, $Z))`,
		"S.n = $N % 1000", "S.n = $N", "S.row[$i] = $n", "S.maybe = $V", "S.pile = $T", "S.pile:add($n)", "S.board[$i] = k % 3", "S.item = { n = $N, row = $T }", "S.item.row = S.row",
		"S.items:add { n = $n, row = S.item.row }", "S.items:add(S.item) S.item = S.items[$i]", "S.items:clear()", "S.row = { S.row[2], S.row[1], $n }",
		"if $B then $X end", "if $B then $X else $X end", "if $B then $X elseif $B then $X end", "if $B then return end",
		"for i = $n, math.min($n, 9) do a = a + i $Y end", "for k = 1, 3 do $Y end", "for k = $i, $i, $n do $Y if k > 20 or k < -20 then break end end", "for k = #t, 1, -1 do $Y end",
		"for k, u in ipairs($T) do $Y if k > 9 then break end end", "for _, way in ipairs(WAYS) do local a, b = way[1], way[2] $Y end", "for u, v in pairs($T) do show(u, v) end",
		"do local c = 0 for u, v in pairs(t) do show(u, v) c = c + 1 if c > 9 then break end t[u] = $V $Y end end",
		"do local c = 0 while c < 4 and ($B) do c = c + 1 $Y end end", "do local c = 0 repeat c = c + 1 do $Y end until c > 2 or ($B) end",
		"do local function f(k, ...) $X return $L end show(f($N, $V)) $S show((f($n))) end", "u = function() a = $N return $N end show(a + u(), a)",
		"do local r = {} if $B then r[#r + 1] = $N end for i = 1, $i do table.insert(r, $N) end if $B then show(#r) end $S end",
		"for i = 1, k * 11 do r[#r + 1] = i + $n end", "for i = 1, k * 9 do table.remove($M) end", "for i, v in ipairs(t) do if i < 40 and ($B) then table.insert(t, v) end $Y end",
		"do local line, all = {}, {} for i = 1, k do if $B then table.insert(line, $n) end end for _, v in ipairs(line) do table.insert(all, v) end show(#all) end",
	},
	// A call of any function or helper, with any arguments.
	'Q': {"show($q)", "show($q)", "show($q)", "$q", "show(($q))", "if $q then show(1) end"},
	'q': {"$F($W)", "$F($W)", "$F($T, $W)", "$F($Z, $W)", "$F($n, $W)", "$P:$H($W)", "$P:$H($W)", "$P.$H($W)", "$F()", "$P:$H()"},
	'W': {"$w", "$w", "$w, $w", "$w, $w", "$w, $w, $w", "$n, $n", "$i, $n, $n", "unpack(upto(k))"},
	'w': {"k", "k", "$n", "$n", "$Z", "$T", "$V", "nil", "S.item", "COLOUR", "(k > 2 and $w or $w)"},
	'P': {"S.row", "S.pile", "S.pile", "S.board", "S.board", "S.items", "COLOUR"},
	'F': strings.Fields(`assert ipairs pairs next rawequal select tonumber tostring type unpack unpack roll seat_after seats_from seat_name outer_seat may_see say tell
		math.abs math.ceil math.floor math.fmod math.max math.min math.modf math.pow math.sqrt math.ldexp table.concat table.getn table.insert table.insert table.remove table.sort
		string.byte string.char string.find string.format string.gsub string.len string.match string.reverse string.sub string.upper`),
	'H': strings.Fields(`has find count sum max min full fill reset copy sort shuffle add insert last draw deal remove remove_at clear index
		cell column row name step distance neighbours nearest line has_line drop`),
	'X': {"$S;", "$S; $S;"},
	'Y': {"$X", "$X", "$X if $B then break end"},
}

func wildBody(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	last := []string{"show(a, b, u, s, #t, #r, t[1], r[1], t.x)", "show(a, b, #t, #r, t[k], r[k])", "show(a, #r)"}[random.IntN(3)]
	return mutate(random, wild.expand(random, strings.Repeat("$S;\n", 1+random.IntN(4))+last, 2+random.IntN(4)), random.IntN(4)/2)
}

var (
	luaToken = regexp.MustCompile(`\d+(\.\d+)?|\w+|[<>=~]=|\.\.\.?|"[^"\n]*"|\S`)
	// Tokens of one kind can take each other's place.
	tokenKinds = [][]string{
		strings.Fields("+ - * / % ^ .. < <= > >= == ~= and or"),
		strings.Fields(`0 1 2 3 4 9 12 nil true false a b k u s t r seat LIST MIXED "x" 0.5`),
		strings.Fields("ipairs pairs next unpack same upto down type tostring tonumber assert"),
		strings.Fields("floor ceil abs max min sqrt"),
		strings.Fields("row pile board items item"),
	}
)

// mutate changes about so many tokens.
func mutate(random *rand.Rand, text string, changes int) string {
	tokens := len(luaToken.FindAllStringIndex(text, -1))
	return luaToken.ReplaceAllStringFunc(text, func(token string) string {
		for _, kind := range tokenKinds {
			for _, member := range kind {
				if member == token && random.IntN(tokens) < 2*changes {
					return kind[random.IntN(len(kind))]
				}
			}
		}
		return token
	})
}

// isQuick reports whether a script loads, and its hook then takes little of the budget.
func isQuick(script string) bool {
	rules, findings, err := actions.Load(actions.Script{Name: "game.lua", Data: []byte(script)}, actions.Settings{Engine: actions.VM})
	if err != nil || findings.Err() != nil || len(rules.Actions) != 1 || rules.Actions[0].Apply == nil {
		return false
	}
	quick, apply := true, rules.Actions[0].Apply
	rules.Actions[0].Apply = func(c *interpreter.Context, seat int, args interpreter.Args) error {
		actions.LeaveSteps(c, 50_000)
		err := apply(c, seat, args)
		quick = quick && !strings.Contains(fmt.Sprint(err), "runs too long")
		return err
	}
	spec, _ := interpreter.Parse("g.xml", []byte(wildSpec))
	game, _ := interpreter.NewGame(spec, rules)
	for seed := uint64(0); game != nil && quick && seed < 4*wildMatches; seed++ {
		_, _ = game.NewPlayout().FromStart(seed, 10)
	}
	return game != nil && quick
}

const wildMatches = 8

// compareWild plays a hook's body on both engines, move by move and in playouts.
func (c *tally) compareWild(t *testing.T, body string) {
	t.Helper()
	script := wildHead + wildAction("a", body)
	if !isQuick(script) {
		return
	}
	defer func() {
		if t.Failed() {
			t.Logf("in:\n%s", body)
		}
	}()
	vm, compiled := watch(t, sourcesOf(wildSpec, script), actions.VM), watch(t, sourcesOf(wildSpec, script), actions.Compiled)
	for seed := range uint64(wildMatches) {
		vm.cost, compiled.cost, compiled.onVM = 0, 0, 0
		_, fault := playAlike(t, vm, compiled, seed, 10)
		c.count(t, compiled, fault)
	}
	playOutAlike(t, vm, compiled, 4, 10)
}

func TestWildHooksAgreeWithTheVM(t *testing.T) {
	t.Parallel()
	var c tally
	for seed := range uint64(*hookCount / 2) {
		t.Run(fmt.Sprint(*firstHook+seed), func(t *testing.T) { c.compareWild(t, wildBody(*firstHook+seed)) })
	}
	c.expectShare(t, 25)
}

func FuzzGeneratedHooks(f *testing.F) {
	f.Add(uint64(1 << 40))
	f.Fuzz(func(t *testing.T, seed uint64) { new(tally).compareWild(t, wildBody(seed)) })
}

// compareCalls makes every move of some actions, each of which is one call.
func compareCalls(t *testing.T, seed uint64) {
	t.Helper()
	const actionCount = 10
	random, script, calls := rand.New(rand.NewPCG(seed, 0)), wildHead+"setup(function() S.pile, S.items, S.board[2] = { 4, 1, 2 }, { {} }, 1 end)\n", map[string]string{}
	for i := 1; i <= actionCount; i++ {
		call := wild.expand(random, "$Q", 4)
		calls[fmt.Sprint("a", i)], script = call, script+wildAction(fmt.Sprint("a", i), call+"; show(#t, t[1], t[2], #r)")
	}
	sources := sourcesOf("<round><turn><choice>"+numbered(actionCount, `<action type="a#"/>`)+"</choice></turn></round>", script)
	vm, compiled := watch(t, sources, actions.VM), watch(t, sources, actions.Compiled)
	for _, r := range compiled.refusals {
		if strings.Contains(r.Reason, "internal") {
			t.Errorf("seed %d: %v in:\n%s", seed, r, script)
		}
	}
	after := func(game *watched, i int) []any {
		m, err := game.NewMatch(interpreter.Start{Seed: seed, Quiet: i%3 == 0})
		if err == nil {
			d, _ := m.Next()
			err = m.Apply(d.Seat(), d.At(i))
		}
		return observe(m, err)
	}
	for i := range actionCount * 13 {
		if want, got := after(vm, i), after(compiled, i); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d, k = %d: %s\ncompiled %v\n      vm %v", seed, i%13-3, calls[fmt.Sprint("a", i/13+1)], got, want)
		}
	}
}

func TestWildCallsAgreeWithTheVM(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*hookCount / 10) {
		t.Run(fmt.Sprint(*firstHook+seed), func(t *testing.T) { compareCalls(t, *firstHook+seed) })
	}
}

func FuzzLibraryCalls(f *testing.F) {
	f.Add(uint64(1 << 40))
	f.Fuzz(compareCalls)
}

// Any text that is the body of a hook has the same effects, messages and errors on both engines.
func FuzzHookText(f *testing.F) {
	add := fuzztest.Adder(f, 20)
	for _, body := range []string{
		"for i = 1, k do t[#t + 1] = i * b % 7 end table.sort(t) show(unpack(t))",
		"show(math.floor(a / 3), b % -2, a * 4096 < b, MIXED[k], HEIR[k], s .. k)",
		"show(unpack(MIXED))", `unpack("")`, "show(table.concat(S.item))",
		"for i = 1, 3 do S.item = { row = i } end",
		"S.items:add { n = k, row = { 1, k } } S.item = S.items[1] S.n = S.item.row[2] - 1",
		"local function f(...) a = a + 1 return ... end while a < 3 do r[a] = f(u, 2) or a end show(#r, r[1])",
	} {
		add(body)
	}
	f.Fuzz(func(t *testing.T, body string) { new(tally).compareWild(t, body) })
}
