package actions_test

import (
	"fmt"
	"strings"
	"testing"
)

const declared = `local CARD = cards { ranks = { "9", "T", "J" }, suits = { "C", "H" } }
local S = state {
  n = int(7), flag = bool(true), die = range(1, 6), pick = optional(CARD), code = digits(3),
  row = array(4, int(0)), nested = array(2, array(2, int(1))), pile = deck(CARD), hand = list(3, CARD),
  units = list(2, record { hp = int(5), kind = enum { "foot", "horse" } }), board = grid(4, 3, owner()),
}
local function all(c) return table.concat(c, " ") end
`

// inSetup runs Lua statements on line 9, after the declarations.
func inSetup(body string) ([]string, error) {
	return playOut(`<action type="a" by="game"/>`, declared+"action('a', {}) setup(function()\n"+body+"\nend)")
}

func TestStateAndHelpers(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{`say("%s %s %s %s %s", S.n, S.flag, S.die, S.pick, S.code)`, "7 true 1 nil 000"},
		{`S.n = -2^31 S.pick = "TH" S.code = "042" say("%d %s %s", S.n, S.pick, S.code) S.pick = nil say("%s", S.pick)`, "-2147483648 TH 042|nil"},
		{`say("%s %d %d %d %s", all(CARD), #CARD, CARD:index("9H"), CARD:rank("JH"), CARD:suit("JH"))`, "9C TC JC 9H TH JH 6 4 3 H"},
		{`S.row = { 3, 1, 3 } say("%s: %d %d %d %d %d", all(S.row), S.row:sum(), S.row:min(), S.row:max(), S.row:count(3), S.row:find(1))`, "3 1 3 0: 7 0 3 2 2"},
		{`S.row = { 3, 1, 2 } S.row:sort() say("%s %s %s", all(S.row), S.row:full(), S.row:has(9)) S.row:fill(4) say(S.row:full())`, "0 1 2 3 false false|true"},
		{`S.nested[1][2] = 5 S.nested[2] = S.nested[1] S.nested[1][1] = 9 say(all(S.nested[2]))`, "1 5"},
		{`S.nested = { { 1, 2 }, { 3, 4 } } S.nested = { S.nested[2], S.nested[1] } say(all(S.nested[1]) .. " " .. all(S.nested[2]))`, "3 4 1 2"},
		{`local n = S.nested n[1], n[2] = { 1, 2 }, { 3, 4 } n[1], n[2] = n[2], n[1] say(all(n[1]) .. " " .. all(n[2]))`, "3 4 1 2"},
		{`S.units = { { hp = 1 }, { hp = 2 } } S.units = { S.units[2], S.units[1] } say("%d %d", S.units[1].hp, S.units[2].hp)`, "2 1"},
		{`local t = {} t[1], t[2] = S.row, S.row S.row[1] = 6 say(t[1][1])`, "6"},
		{`local kept = S.row:copy() S.row[1] = 8 say(all(kept))`, "0 0 0 0"},
		{`S.pile:deal(S.hand, 2) say("%s, %s, %s, %d", all(S.hand), S.pile:draw(), S.pile:last(), #S.pile) S.pile:reset() say(#S.pile)`, "JH TH, 9H, JC, 3|6"},
		{`S.hand:add("JC") S.hand:add("9C") S.hand:insert(2, "TH") say(all(S.hand)) S.hand:remove("JC") say(S.hand:remove_at(1)) say(all(S.hand))`, "JC TH 9C|TH|9C"},
		{`S.pile = { "TC" } say(all(S.pile)) S.pile:clear() say("%d %s", #S.pile, S.pile:last())`, "TC|0 nil"},
		{`S.pile:shuffle() say(all(S.pile) == all(CARD)) S.pile:sort() say(all(S.pile))`, "false|9C TC JC 9H TH JH"},
		{`S.units:add { kind = "horse" } S.units:insert(1, S.units[1]) S.units[1].hp = 2 local u = S.units:draw() say("%d %s", u.hp, u.kind)`, "5 horse"},
		{`S.units:add { hp = 1 } S.units:clear() S.units:add {} for k, v in pairs(S.units[1]) do say("%s=%s", k, v) end`, "hp=5|kind=foot"},
		{`local b = S.board say("%d %s %d %d %s %s", b:cell(2, 3), b:cell(5, 1), b:column(7), b:row(7), b:name(12), b:step(4, 1, 0))`, "10 nil 3 2 d3 nil"},
		{`local b = S.board say("%s; %s; %d %d", all(b:neighbours(5)), all(b:neighbours(4, true)), b:distance(1, 12), b:distance(1, 12, true))`, "1 6 9; 3 7 8; 5 3"},
		{`local b = S.board b[4], b[7], b[10] = 1, 1, 1 say("%d %s %s %s", b:line(7), b:has_line(1, 3), b:has_line(1, 4), b:has_line(2, 1))`, "3 true false false"},
		{`local b = S.board b[3], b[4], b[5] = 1, 1, 1 say("%d %s", b:line(4), b:has_line(1, 3))`, "2 false"},
		{`local b = S.board say("%d %d %s %s", b:drop(2, 1), b:drop(2, 2), b:nearest(8, -1, 0), b:nearest(8, 0, -1))`, "10 6 6 nil"},
		{`S.row = { 3, 1, 3, 2 } say("%s; %s", all(S.row:find_all(3)), all(S.row:find_all(9))) S.row:reverse() say(all(S.row))`, "1 3; |2 3 1 3"},
		{`local b = S.board b.b2, b["d3"] = 1, 2 say("%d %d %d %d %d", b[6], b[12], b.d3, b:cell("c2"), b:step("a1", 1, 1))`, "1 2 2 7 6"},
		{`local b = S.board b[5] = 1 say("%s; %s; %s; %s", all(b:ray(8, -1, 0)), all(b:ray(1, 1, 1)), all(b:ray(1, 0, 1)), all(b:ray(12, 0, -1)))`, "7 6; 6 11; ; 8 4"},
		{`say(CARD:rank_name("TH"))`, "T"},
		{`force_roll(6, 2) say("%d %d %s %s", roll(6), roll(6), all(seats_from(2)), seat_name(2)) say("100%")`, "6 2 2 1 Seat 2|100%"},
	} {
		if said, err := inSetup(c.body); err != nil || strings.Join(said, "|") != c.want {
			t.Errorf("%s\ngot %q, %v; want %q", c.body, said, err, c.want)
		}
	}
}

func TestMisuseNamesItsLine(t *testing.T) {
	for body, want := range map[string]string{
		`S.n = 1.5`:                           "n must be a whole number that fits 32 bits, not 1.5",
		`S.n = 2^31`:                          "not 2147483648",
		`S.n = 0/0`:                           "fits 32 bits",
		`S.n = "3"`:                           `not "3"`,
		`S.flag = 0`:                          "flag must be true or false, not 0",
		`S.die = 7`:                           "from 1 to 6, not 7",
		`S.pick = "jh"`:                       `did you mean "JH"?`,
		`S.code = 123`:                        "a string of 3 digits",
		`S.flga = true`:                       `did you mean "flag"?`,
		`return S.nested[3]`:                  "nested has items 1 to 2, and no item 3",
		`S.nested[2][0] = 1`:                  "nested[2] has items 1 to 2, and no item 0",
		`return S.hand[1]`:                    "hand has 0 items",
		`S.row = 1`:                           "holds several values",
		`S.row = { 1, 2, 3, 4, 5 }`:           "no item 5",
		`S.units:add { hit = 1 }`:             `units[1] has no field "hit"`,
		`S.pile:deal(S.hand, 4)`:              "hand is full",
		`table.insert(S.hand, "9C")`:          "hand is declared state, not a table",
		`local t = {} t[1] = t S.nested = t`:  "holds itself",
		`S.hand:draw()`:                       "nothing to draw",
		`S.hand:remove("9C")`:                 `does not hold "9C"`,
		`S.pile:shufle()`:                     `did you mean "shuffle"?`,
		`S.pile:draw(3)`:                      ":draw() takes no arguments; :deal(list, n) moves several",
		`S.row:sort(all)`:                     ":reverse() turns the order round",
		`S.n = S.n / 2`:                       "not 3.5; math.floor rounds down",
		`S.board.e1 = 1`:                      `named a1 to d3, and no cell "e1"`,
		`S.board["7"] = 1`:                    `no cell "7"`,
		`S.board[S.board:step(1, -1, 0)] = 1`: "not nil, which is what :step",
		`S.board:step(1, { 1, 0 })`:           "dx must be a whole number, not a table",
		`S.board:ray(1, 0, 0)`:                "both dx and dy are 0",
		`S.board[1][2] = 1`:                   "board has a value for each cell",
		`S.n = #S.hand + S.row - 1`:           "row holds several values, as in row[1]",
		`for _ = 1, S.hand do end`:            "hand holds several values",
		`say("a" + S.n)`:                      "joined with .., not +",
		`say("%s and %s", 1)`:                 "a % for which no value follows",
		`S.pile.draw()`:                       "with a colon",
		`S.nested:sum()`:                      "works on numbers",
		`for _=1,4 do S.board:drop(1,1)end`:   "column 1 of board is full",
		`roll(0)`:                             "the number of sides",
		`random(6)`:                           "for a bot's choose",
		`offer(1)`:                            "only be offered in an action's moves",
		`show("n")`:                           "only be used in view",
		`action("b", {})`:                     "is a declaration",
		`CARD[1] = "x"`:                       "a type cannot be changed",
	} {
		t.Run(body, func(t *testing.T) {
			_, err := inSetup(body)
			expectError(t, err, "g.lua:9: ", want)
		})
	}
}

func TestDigitsAreListedInOrderAndReadBack(t *testing.T) {
	for kind, keep := range map[string]func(string) bool{
		"digits(3)":                      func(string) bool { return true },
		"digits(3, { distinct = true })": func(s string) bool { return s[0] != s[1] && s[0] != s[2] && s[1] != s[2] },
	} {
		match := mustStart(t, oneMove, `action("a", { args = { `+kind+` } })`)
		d, _ := match.Next()
		n := 0
		for number := range 1000 {
			code := fmt.Sprintf("%03d", number)
			move, err := d.Parse(code)
			if (err == nil) != keep(code) {
				t.Fatalf("%s: %s gives %v", kind, code, err)
			}
			if err == nil {
				if move != d.At(n) || match.Game().Format(move) != "a "+code {
					t.Fatalf("%s: %s is not move %d", kind, code, n)
				}
				n++
			}
		}
		if n != d.Len() {
			t.Errorf("%s: %d moves, want %d", kind, d.Len(), n)
		}
	}
}

func TestCellNames(t *testing.T) {
	match := mustStart(t, oneMove, `action("a", { args = { cell(grid(28, 12, int(0))) } })`)
	d, _ := match.Next()
	for typed, want := range map[string]int32{"b1": 2, "B 2": 30, "ab12": 336, "336": 336, "ac1": 0, "b13": 0, "b0": 0, "b1 2": 0, "337": 0, "b": 0} {
		if move, err := d.Parse("a " + typed); move.Args[0] != want || (err == nil) != (want != 0) {
			t.Errorf("%q is cell %d (%v), want %d", typed, move.Args[0], err, want)
		}
	}
}

func TestTheUsualPack(t *testing.T) {
	said, err := playOut(`<action type="a" by="game"/>`, `local CARD, OWN = cards(), cards { suits = enum { "x", "y" } }
action("a", { apply = function() say("%d %s %s %s %d %s", #CARD, CARD[1], CARD[9], CARD[52], #OWN, OWN[14]) end })`)
	if want := "52 2C 10C AS 26 2y"; err != nil || said[0] != want {
		t.Errorf("got %q, %v; want %q", said, err, want)
	}
}

func TestChessLabelsPutTheFirstRowAtTheBottom(t *testing.T) {
	const board = `local S = state { board = grid(2, 3, owner { "X", "O" }, { labels = "chess" }) }
setup(function() S.board.a1, S.board.b3 = 1, 2 end) action("a", {})
`
	for _, view := range []string{"", `view(function() show_grid { columns = 2, rows = 3, labels = "chess",
		cell = function(n) return ({ "X", "O" })[S.board[n]], S.board[n] end } end)`} {
		match := mustStart(t, oneMove, board+view)
		shown, _ := match.View(1)
		if grid := shown[0]; fmt.Sprint(grid.Rows) != "[3 2 1]" || grid.Items[1].Text != "O" || grid.Items[4].Text != "X" {
			t.Errorf("the view is %+v", grid)
		}
		scene, _ := match.Scene(1)
		if field := scene.Parts[0].Things[4]; field.X != 1 || field.Y != 3 || field.Pick.Value != "a1" || len(field.Things) != 1 {
			t.Errorf("the bottom left field is %+v", field)
		}
	}
}
