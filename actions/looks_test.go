package actions_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func sceneOf(t *testing.T, script string, viewer interpreter.Viewer) string {
	t.Helper()
	scene, err := mustStart(t, oneMove, script).Scene(viewer)
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(scene)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), `"`, "")
}

func TestScenes(t *testing.T) {
	const plain = `action("a", {}) `
	for _, c := range []struct{ name, script, want string }{
		{"a cell", `local S = state { b = grid(3, 2, owner()) } action("a", { args = { cell(S.b) } })`, "pick:{kind:cell 3 2,value:c2}}]}],kinds:{a:[cell 3 2]}"},
		{"a column", plain + `state { b = grid(3, 2, owner(), { labels = "columns" }) }`, "hint:column 3,pick:{kind:number 1 3,value:3}"},
		{"a die", plain + `state { last_roll = range(1, 6, 4) }`, "shape:die,text:4"},
		{"a counter", plain + `state { gold_coins = per_seat(int(7)) }`, "seat:2,things:[{shape:counter,text:7,caption:gold coins}]"},
		{"a pile", plain + `state { deck = deck(hidden(enum { "x", "y" }), 3) }`, "things:[{shape:card,back:true,badge:6}]"},
		{"a track", plain + `state { position = per_seat(range(0, 14, 11)) }`, "shape:pawn,id:position0,x:8.85,y:2"},
		{"a view", plain + `state { n = int(5) } view(function() show_text("hello") end)`, "parts:[{layout:value,value:{shape:text,text:hello}}]"},
		{"a script's own globals", plain + `function draw() return "mine" end look = 1 view(function() show_text(draw()) end)`, "text:mine"},
		{"a board that turns", plain + `look(function() draw_board { width = 2, height = 5, sideways = true } end)`, "height:5,sideways:true"},
		{"false settings", plain + `look(function() draw_page { log_colours = false } draw_row { seat = false }
			draw("card", { size = 2, height = false, opacity = false, device = false }) end)`, "{layout:row,things:[{shape:card,width:2}]}"},
		{"things inside", `local S = state { b = grid(3, 2, owner()) } action("a", { args = { cell(S.b), bool() } })
			look(function(seat)
			  draw_row { seat = seat }
			  draw("card", { move = { "a", 5 }, text = false }, function() draw("star", { colour = 2, opacity = 0.25 }) end)
			end)`, "{layout:row,seat:1,things:[{shape:card,move:[a,b2],things:[{shape:star,colour:seat 2,fade:0.75}]}]}"},
	} {
		if got := sceneOf(t, c.script, 1); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want it to have %s", c.name, got, c.want)
		}
	}
}

func TestScenesKeepSecrets(t *testing.T) {
	script := func(card string) string {
		return `local C = enum { "owl", "fox" } action("a", {})
		local S = state { hand = per_seat(list(2, private(C))), one = per_seat(private(optional(C))), top = hidden(C),
		  map = per_seat(grid(1, 1, private(C))), position = per_seat(private(range(0, 9))) }
		setup(function()
		  local c = "` + card + `"
		  S.hand[2]:add(c) S.top, S.map[2][1], S.position[2] = c, c, C:index(c)
		  if c == "owl" then S.one[2] = c end
		end)`
	}
	for viewer, same := range map[interpreter.Viewer]bool{0: true, 1: true, 2: false} {
		if owl, fox := sceneOf(t, script("owl"), viewer), sceneOf(t, script("fox"), viewer); (owl == fox) != same {
			t.Errorf("viewer %d sees\n%s\nand\n%s", viewer, owl, fox)
		}
	}
	_, err := mustStart(t, oneMove, script("owl")+` look(function() draw_row() draw("card", { text = S.hand[2][1] }) end)`).Scene(1)
	expectError(t, err, "g.lua:8", "hand")
}

func TestAStateTooLargeToDraw(t *testing.T) {
	_, err := mustStart(t, oneMove, `action("a", {}) state { map = grid(150, 150, owner()) }`).Scene(1)
	expectError(t, err, "not 22500", "look(…)")
}

func TestLookErrors(t *testing.T) {
	for call, want := range map[string]string{
		`draw("circel")`:                                 `"circle"`,
		`draw("disc", { color = "red" })`:                `"colour"`,
		`draw("disc", { colour = "url(x)" })`:            "a colour's name",
		`draw("disc", { x = 0 / 0 })`:                    "x must be a number",
		`draw("disc", { size = -1 })`:                    "size must be at least",
		`draw("line", { points = { 1, 2, 3 } })`:         "two points",
		`draw("disc", { move = { "b" } })`:               `no action "b"`,
		`draw("disc", { move = { "a", 9 } })`:            "from 1 to 3",
		`draw("disc", { pick = { 3 } })`:                 "pick needs",
		`draw("disc", { device = "lamp" })`:              "declares none",
		`draw("disc", {}, draw_row)`:                     "inside another",
		`draw_board { width = 3 }`:                       "a width and a height",
		`draw_chart { statistic = "s", y = "z" }`:        `y cannot be "z"`,
		`draw_page { pace = { 5 } }`:                     "pace needs",
		`for _ = 1, 20001 do draw("disc") end`:           "at most 20000 things",
		`local function f() draw("disc", {}, f) end f()`: "8 deep",
	} {
		script := `action("a", { args = { range(1, 3) } }) statistic("s", { "n" })` + "\nlook(function() draw_row()\n" + call + "\nend)"
		_, err := mustStart(t, oneMove, script).Scene(1)
		expectError(t, err, "g.lua:3", want)
	}
}
