package turnrun_test

import (
	"reflect"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/interpreter"
)

func TestWhichGamesLookAlikeToAll(t *testing.T) {
	spec := turnrun.File{Name: "t.xml", Text: `<round><turn><action type="a"/></turn></round>`}
	for script, want := range map[string]bool{
		``: true,
		`state { n = hidden(int(0)) } view(function() show_text("x") end)`:    true,
		`state { n = per_seat(private(int(0))) }`:                             false,
		`view(function(seat) show_text("%d", seat) end)`:                      false,
		`look(function(...) draw_row { title = ... } end)`:                    false,
		`look(function() draw_row { title = may_see(1) and "a" or "b" } end)`: false,
	} {
		game, err := turnrun.Sources{Spec: spec, Script: turnrun.File{Name: "t.lua", Text: `action("a", {}) ` + script}}.Load(nil)
		if err != nil {
			t.Fatal(err)
		}
		match, err := game.NewMatch(interpreter.Start{})
		if err != nil {
			t.Fatal(err)
		}
		public, _ := match.Scene(interpreter.Public)
		own, _ := match.Scene(1)
		if game.LooksAlike() != want || reflect.DeepEqual(public, own) != want {
			t.Errorf("%s: want %v", script, want)
		}
	}
}
