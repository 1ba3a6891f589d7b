package actions_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const everyType = `local COLOUR, CARD = enum { "red", "green", "blue" }, cards { ranks = { "2", "3", "A" }, suits = { "S", "H" } }
local PAIR = record { n = range(-2, 5, 0), colour = optional(COLOUR) }
local S = state {
  n = int(1), on = bool(), colour = COLOUR, code = digits(2), maybe = optional(range(0, 9)),
  row = array(5, range(0, 6)), long = array(37, range(0, 6)), pile = list(20, range(0, 6)), short = list(3, range(0, 6)),
  board = grid(4, 3, range(0, 6)), wide = grid(9, 8, range(0, 2)), thin = grid(1, 4, range(0, 2)),
  deck = deck(hidden(CARD), 3), hand = per_seat(list(9, private(CARD))), kept = per_seat(private(list(9, CARD))),
  pairs = list(6, PAIR), pair = PAIR, named = per_name(COLOUR, PAIR), nested = array(2, record { row = array(2, int()), list = list(2, COLOUR) }),
}
local COLOURS, WEIGHT = { "red", "green", "blue" }, { red = 1, green = 2.5, [0] = 3, 4 }
local function show(...)
  for i = 1, select("#", ...) do local v = select(i, ...) say(type(v) == "table" and "#" .. #v or type(v) == "userdata" and "part" or tostring(v)) end
end
setup(function()
  for i = 1, 72 do S.wide[i] = roll(3) - 1 end
  for i = 1, 37 do S.long[i] = roll(7) - 1 end
  for i = 5, 12 do S.board[i] = roll(3) - 1 end
  S.pile, S.short, S.pairs = { 3, 1, 4, 1, 5, 2, 6 }, { 2 }, { { n = 1 }, { colour = "red" } }
  for seat = 1, players do S.deck:deal(S.hand[seat], 3) S.kept[seat] = { "AS" } end
end)
`

// grammar has the ways to write each part of a program. $ and a letter stand for another.
type grammar map[byte][]string

var stateUses = grammar{
	'n': {"1", "2", "3", "roll(3)", "roll(3)", "seat", "S.n % 3 + 1", "S.row[roll(5)] % 3 + 1", "roll(4) / 2 * 2 % 3 + 1"},
	'N': {"$n", "$n", "$n", "$n", "$n", "$n", "$n", "roll(7) - 1", "roll(7) - 1", "(S.maybe or 2)", "roll(50) - 2", "S.pile:last()"},
	'c': {`"red"`, "S.colour", "COLOURS[$n]", "COLOUR[$n]", `(S.pair.colour or "blue")`, `("re" .. ("dx"):sub(1, math.max(1, $n - 1)))`},
	'A': {"S.row", "S.long", "S.board", "$L", "(S.on and S.row or S.pile)"},
	'L': {"S.pile", "S.pile", "S.short"},
	'G': {"S.board", "S.wide", "S.wide", "S.thin"},
	'H': {"S.hand[seat]", "S.hand[3 - seat]", "S.kept[roll(2)]", "S.deck"},
	'P': {"S.pair", "S.pairs[1]", "S.named[$c]", "S.named.red", "{ n = $N }", "{ n = $n, colour = $c }", "{}"},
	'd': {"roll(3) - 2", "1", "-1"},
	'V': {
		"$A:has($N)", "$A:find($N)", "$A:count($N)", "$A:sum()", "$A:max()", "$A:min()", "$A:full()", "$A:copy()", "#$A", "$A[$n]", "$L:last()",
		"$G:cell($N, $N)", "$G:column($n)", "S.wide:row(roll(72))", "$G:name($n)", "S.wide:step(roll(72), $d, $d)", "S.wide:distance(roll(72), $n, S.on)",
		"unpack(S.wide:neighbours(roll(72), S.on))", "S.wide:nearest(roll(72), $d, 1)", "$G:nearest($n, 1, $d)", "S.wide:line(roll(72))", "$G:line($n)",
		"$G:has_line(roll(3) - 1, $n + roll(2))", "$G:has_line(1, 3)", `$H:has("AS")`, "$H:find(CARD[$n])", "#$H", "$H[1]", "CARD:rank($H:last())", "COLOUR:index($c)",
		"WEIGHT[$c]", "WEIGHT[$N]", "($P).n", "($P).colour", "S.pairs:last()", "S.code", "S.code:sub(1, 1)", "S.on", "S.maybe", "S.nested[roll(2)].row[roll(2)]",
		"seat_after(seat, $N - 3)", "unpack(seats_from(seat))", "seat_name(seat)", "turn_seat()", "outer_seat($n - 1)", `table.concat($A, ",")`, "unpack(S.short)",
		"unpack($A:find_all($N))", "unpack(S.wide:ray(roll(72), $d, 1))", "unpack($G:ray($n, 1, $d))", "$G.a2", `S.wide:cell("c4")`, `S.wide:step("b2", $d, $d)`,
		`S.board["a" .. $n]`, "CARD:rank_name($H:last())", "$A:sum(S.maybe)",
	},
	'S': {
		"show($V)", "show($V)", "show($V, $V)", "show($V, $V)", "show($V, $V)", "if $V then $S else $S end", "for _, v in ipairs($A) do S.n = (S.n * 7 + v) % 1000 end",
		"for name, p in pairs(S.named) do show(name, p.n) end", "for key, weight in pairs(WEIGHT) do show(key, weight) end",
		"$A[$n] = $n - 1", "$A:fill($n - 1)", "$A:sort()", "$A:reverse()", "$G.a3 = $n - 1", "$A:shuffle()", "S.row:reset()", "S.deck:reset()", "S.short:clear()", "S.pile:add($N)", "$L:insert($n, $N)",
		"show($L:draw())", "S.pile:remove($N)", "show(S.pile:remove_at($N))", "S.pile:deal(S.short, $n - 1)", "$H:deal($H)", "$H:shuffle()", "$H:sort()",
		"show($G:drop($n, 1))", "S.pairs:add($P)", "S.pairs:insert(1, $P)", "show(S.pairs:remove_at(1).n)", "S.pairs:shuffle()", "S.pair = $P", "S.named[$c] = $P",
		"S.pair, S.named.red = S.named.red, S.pair", "S.row[$n], S.row[$n] = S.row[$n], $N", "S.pile = S.row", "S.row = S.short", "S.short = { $n, $N }",
		"S.nested[1] = { row = S.nested[2].row, list = { $c } }", "S.nested[2] = S.nested[1]", "S.nested[roll(2)].row[1] = $N", "S.pairs:fill($P)",
		"S.colour = $c", "S.pair.colour = S.on and $c or nil", "S.on = not S.on", "S.maybe = $A:find($N)", "S.code = $n .. $n", "S.n = S.n + $N",
	},
}

// expand fills in a template. Past a depth it takes only ways with no parts, where there are any.
func (g grammar) expand(random *rand.Rand, template string, depth int) string {
	parts := strings.Split(template, "$")
	for i, part := range parts[1:] {
		ways := g[part[0]]
		if leaves := slices.DeleteFunc(slices.Clone(ways), func(way string) bool { return strings.Contains(way, "$") }); depth <= 0 && len(leaves) > 0 {
			ways = leaves
		}
		parts[i+1] = g.expand(random, ways[random.IntN(len(ways))], depth-1) + part[1:]
	}
	return strings.Join(parts, "")
}

func TestRandomUsesOfTheStateAgreeWithTheVM(t *testing.T) {
	t.Parallel()
	var c tally
	for seed := range uint64(*hookCount) {
		random := rand.New(rand.NewPCG(seed, 0))
		_, _ = c.compare(t, oneMove, everyType+stateUses.expand(random, `action("a", { apply = function(seat) $S; $S; $S; $S; $S end })`, 10))
	}
	c.expectShare(t, 40)
}

func TestListedMovesAgreeWithTheVM(t *testing.T) {
	t.Parallel()
	for _, listing := range []string{
		`args = { range(0, 6) }, moves = function() S.pile:offer_each() end`,
		`args = { range(2, 3) }, moves = function() S.board:offer_empty() end`,
		`args = { cell(S.board) }, moves = function() S.board:offer_empty() S.board:offer_columns() offer(12) end`,
		`args = { cell(S.wide) }, moves = function() S.wide:offer_empty() end`,
		`args = { range(0, 63) }, moves = function() offer(63) offer(0) S.row:offer_empty() end`,
		`args = { CARD }, moves = function(seat) S.hand[seat]:offer_each() end`,
		`args = { CARD }, moves = function(seat) S.kept[3 - seat]:offer_each() S.hand[seat]:offer_each() end`,
		`args = { COLOUR, bool(), range(-3, 3) }, moves = function() for i = 7, 1, -1 do offer(COLOUR[S.pile[i] % 3 + 1], i > 3, i - 4) end end`,
		`args = { int(), digits(3) }, moves = function() offer(-2^31, "007") offer(2^31 - 1, "999") offer(S.n, "0" .. S.code) end`,
		`args = { COLOUR }, moves = function() S.pile:offer_each() end`,
		`moves = function() offer() offer() end`,
		`moves = function() offer() return true end`,
		`moves = function() S.n = 2 offer() end`,
	} {
		script := everyType + `action("a", { ` + listing + `, apply = function(_, ...) show(...) S.n = S.n + 1 end })`
		var c tally
		if game, fault := c.compare(t, oneMove, script); fault == nil && c.compiled == 0 {
			t.Errorf("%s did not run compiled: %v", listing, c.reasons)
		} else {
			playOutAlike(t, watch(t, sourcesOf(oneMove, script), "vm"), game, 4, 10)
		}
	}
}
