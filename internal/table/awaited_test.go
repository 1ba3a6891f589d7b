package table

import (
	"fmt"
	"slices"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func TestSealedTurnNamesItsLastSeats(t *testing.T) {
	r := open(t)
	made := r.create(setupOf("crowd", slices.Repeat([]string{"guest"}, mostAwaited+1)...))
	spectator := r.Link(made.Spectator)
	socket := r.connect(spectator)
	if state := r.await(socket, anything); len(state.Asked) != 0 {
		t.Errorf("at first %v are named", state.Asked)
	}
	r.play(r.Link(made.Tokens[4]), "1")
	if state := r.await(socket, anything); fmt.Sprint(state.Asked) != "[1 2 3 4 6 7 8 9]" || state.Version != 0 || len(state.Log.Entries) != 0 {
		t.Errorf("after seat 5's move the state is %s", state.Raw)
	}
	if then := r.ok(spectator.Get("/replay?step=0")); len(then.Asked) != 0 {
		t.Errorf("the replay names %v", then.Asked)
	}
}

func TestWhichSealedTurnsAreEven(t *testing.T) {
	const a, b = `<action type="a"/>`, `<action type="b"/>`
	sealed := func(attributes, turn string) string {
		return `<round order="simultaneous" ` + attributes + `>` + turn + `</round>`
	}
	turn := func(steps string) string { return sealed("", "<turn>"+steps+"</turn>") }
	for spec, want := range map[string]bool{
		turn(a + b): true,
		turn(`<action type="a" minOccurs="3" maxOccurs="3"/>`):                                   true,
		turn(`<action type="a" minOccurs="0"/>`):                                                 true,
		turn(`<choice>` + a + `<action type="b"><action type="c" by="game"/></action></choice>`): true,
		sealed(`if="t"`, "<turn>"+a+"</turn>"):                                                   true,

		turn(`<action type="a" maxOccurs="2"/>`):                                false,
		turn(`<action type="a" minOccurs="0">` + b + `</action>`):               false,
		turn(`<choice>` + a + `<action type="b">` + a + `</action></choice>`):   false,
		turn(a + `<action type="b" unless="t"/>`):                               false,
		sealed("", `<turn name="n">`+a+`<test type="t" ends="n"/>`+b+`</turn>`): false,
		sealed("", `<turn if="t">`+a+`</turn>`):                                 false,
		sealed(`by="wolves"`, "<turn>"+a+"</turn>"):                             false,
		// Otherwise it would tell which of two turns is being played.
		"<game>" + turn(a) + turn(`<action type="a" if="t"/>`) + "</game>": false,
	} {
		parsed, findings := interpreter.Parse("test.xml", []byte(spec))
		if err := findings.Err(); err != nil {
			t.Fatal(err)
		}
		if sealsEvenly(parsed.Outline(nil)) != want {
			t.Errorf("%s: want %v", spec, want)
		}
	}
}
