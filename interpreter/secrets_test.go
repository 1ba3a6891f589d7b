package interpreter_test

import (
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func TestEventsKeepSecrets(t *testing.T) {
	hide := action("hide", interpreter.Range(1, 9), interpreter.Names("left", "right"))
	hide.Secret = true
	hide.Apply = func(c *interpreter.Context, _ int, _ interpreter.Args) error {
		c.Say(interpreter.Public, "to all")
		c.Say(2, "to 2")
		c.AddRow(&interpreter.Statistic{Name: "hidings"}, []any{1.0})
		return nil
	}
	game := newGame(t, `<round><turn><action type="hide"/></turn></round>`, &interpreter.Rules{Players: 2, Actions: []interpreter.Action{hide}})
	equal(t, "has secrets", game.HasSecrets(), true)
	m := must(game.NewMatch(interpreter.Start{}))
	play(t, m, 1, "hide 7 left")
	for viewer, want := range map[interpreter.Viewer]string{
		1:                      `1:hide[7 left] "to all" hidings[1]`,
		2:                      `1:hide[?] "to all" "to 2" hidings[1]`,
		interpreter.Public:     `1:hide[?] "to all" hidings[1]`,
		interpreter.Everything: `1:hide[7 left] "to all" "to 2" hidings[1]`,
	} {
		equal(t, "events", events(m, viewer), want)
	}

	quiet := must(game.NewMatch(interpreter.Start{Quiet: true}))
	play(t, quiet, 1, "hide 7 left")
	equal(t, "a quiet match's events", events(quiet, interpreter.Everything), "")
}

func TestRevealedAndPrivate(t *testing.T) {
	for _, c := range []struct {
		name, steps       string
		owner             int
		revealed, private bool
	}{
		{"no secret is read", `<action type="plain"/>`, 1, false, false},
		{"an act reads one", `<action type="peek" by="game"/><action type="plain"/>`, 1, true, false},
		{"the flow turns on one", `<action type="plain" if="peeks"/>`, 1, true, false},
		{"a test reads one", `<phase maxOccurs="2"><test type="peeks"/></phase><action type="plain"/>`, interpreter.Nobody, true, false},
		{"the seats turn on one", `<action type="plain" by="peeked"/>`, 1, true, false},
		{"the moves turn on the seat's own", `<action type="peek"/>`, 1, false, true},
		{"the moves turn on another seat's", `<action type="peek"/>`, 2, true, true},
		{"a choice turns on the seat's own", `<choice><action type="plain" if="peeks"/></choice>`, 1, false, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			peek := action("peek")
			peek.Moves = func(ctx *interpreter.Context, _ int) error {
				ctx.NoteSecret(c.owner)
				return ctx.Offer(interpreter.Args{})
			}
			peek.Apply = func(ctx *interpreter.Context, _ int, _ interpreter.Args) error {
				ctx.NoteSecret(c.owner)
				return nil
			}
			m := newMatch(t, `<round><turn><action type="plain"/>`+c.steps+`</turn></round>`, &interpreter.Rules{
				Players: 2,
				Actions: []interpreter.Action{action("plain"), peek},
				Tests:   []interpreter.Test{test("peeks", func(ctx *interpreter.Context, _ int) bool { ctx.NoteSecret(c.owner); return true })},
				Seats:   []interpreter.SeatList{seatList("peeked", func(ctx *interpreter.Context, _ int) []int { ctx.NoteSecret(c.owner); return []int{1} })},
			})
			play(t, m, 1, "plain")
			equal(t, "revealed, private", []bool{m.Revealed(), next(m).Private()}, []bool{c.revealed, c.private})
		})
	}
}

func TestSampleListsSecretSeatsInTheRoundsOrder(t *testing.T) {
	m := newMatch(t, `<round by="secret" order="reverse"><turn><action type="a"/></turn></round>`, &interpreter.Rules{
		Players: 3,
		State:   []int32{0},
		Secrets: interpreter.Secrets{Owners: []int{interpreter.Nobody}, Scramble: func(*interpreter.Context, int, func(int) int) {}},
		Actions: []interpreter.Action{action("a")},
		Seats:   []interpreter.SeatList{seatList("secret", func(c *interpreter.Context, _ int) []int { c.NoteSecret(interpreter.Nobody); return []int{1, 2, 3} })},
	})
	var sample interpreter.Match
	equal(t, "error", sample.Sample(m, 3, func(int) int { return 0 }), nil)
	for seat := 3; seat >= 1; seat-- {
		play(t, &sample, seat, "a")
	}
}
