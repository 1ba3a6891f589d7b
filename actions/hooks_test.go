package actions_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/interpreter"
)

func TestBadDeclarations(t *testing.T) {
	for script, want := range map[string]string{
		`state { pot = 0 }`:                                 `the field "pot" needs a type`,
		`state { int(0) }`:                                  "needs a name",
		`state { a = int(0) } state { a = int(0) }`:         `already has a field "a"`,
		`state { a = private(int(0)) }`:                     "must stand inside per_seat",
		`state { a = array(1000, array(1000, int(0))) }`:    "more than 262144 cells",
		`state { a = deck(int(0)) }`:                        "deck needs the type of its cards",
		`local t = int(0) for _=1,99 do t = array(1,t) end`: "nested more than 32",
		`local S = state { a = int(0) } S.a = 1`:            "while the script loads",
		`enum { "x", "x" }`:                                 "listed twice",
		`range(1, 6, 0)`:                                    "the starting value must be",
		`per_seat(int(0)) game { players = 3 }`:             "must come before",
		`game { players = { min = 3, max = 2 } }`:           "the max of players",
		`option("x", { default = 5, max = 3 })`:             `the default of option "x"`,
		`option("x", { default = "a" })`:                    "has choices",
		`action("a", {})`:                                   "declared twice",
		`action("b", function() end)`:                       "needs a table",
		`action("b", { args = range(1, 2) })`:               "args must be a list",
		`action("b", { auto = true, args = { bool() } })`:   "is automatic",
		`action("b", { args = { int() } })`:                 "list the legal ones in moves",
		`seats("others", function() end)`:                   "is built in",
		`bot("random", { choose = function() end })`:        "is built in",
		`roll(6)`:           "while the script loads",
		`while true do end`: "",
	} {
		t.Run(script, func(t *testing.T) {
			_, err := start(oneMove, "action('a', {})\n"+script)
			expectError(t, err, "g.lua:2:", want)
		})
	}
}

func TestFaultsInHooks(t *testing.T) {
	const spec = `<round by="who"><turn><action type="a" unless="t"/></turn></round>`
	hooks := map[string]string{"moves": "offer(1)", "apply": "", "test": "", "seats": "return { 1 }", "score": "return 0"}
	for _, c := range []struct{ hook, body, want string }{
		{"test", "return 0", "must return true, false or nil, not 0"},
		{"test", "S.n = 1", "only apply and setup may change"},
		{"test", "roll(6)", "only be used in apply and setup"},
		{"moves", "S.list:add(1)", "only apply and setup may change list"},
		{"moves", `say("x")`, "only be used in apply and setup"},
		{"moves", "offer(4)", `argument 1 of "a" must be a whole number from 1 to 3, not 4`},
		{"moves", "offer(1, 2)", "declares 1 argument in args, but this move has 2"},
		{"moves", "return { 1, 2 }", "calls offer"},
		{"moves", "while true do offer(1) end", "g.xml:1:23"},
		{"apply", "TABLE.x = 1", `in <action type="a"> at g.xml:1:23`},
		{"apply", "while true do say('x') end", "g.xml:1:23"},
		{"seats", "return 1", "must return a list of seats"},
		{"seats", "return { 3 }", "the seats are 1 to 2"},
		{"seats", "return { S.each[seat] }", "not seat 0, which stands for nobody"},
		{"score", "return true", "must return a number"},
	} {
		t.Run(c.body, func(t *testing.T) {
			script := "local S, TABLE = state { n = int(0), list = list(1, int(0)), each = per_seat(int(1)) }, {} local h = {}\n"
			script += "function h." + c.hook + "(seat) " + c.body + " end\n"
			for hook, body := range hooks {
				if hook != c.hook {
					script += "function h." + hook + "() " + body + " end\n"
				}
			}
			_, err := playOut(spec, script+`action("a", { args = { range(1, 3) }, moves = h.moves, apply = h.apply }) test("t", h.test) seats("who", h.seats) score(h.score)`)
			expectError(t, err, "g.lua:2: ", c.want)
		})
	}
}

func TestFailedMoveChangesNothing(t *testing.T) {
	match := mustStart(t, oneMove, `local S = state { n = int(0) }
action("a", { args = { bool() }, apply = function(_, fail) S.n = S.n + roll(1000) assert(not fail) end })`)
	before, _ := match.Snapshot()
	d, _ := match.Next()
	expectError(t, match.Apply(1, d.At(1)), "g.lua:2: assertion failed")
	if after, _ := match.Snapshot(); !bytes.Equal(before, after) {
		t.Error("the match has changed")
	}
	if err := match.Apply(1, d.At(0)); err != nil {
		t.Errorf("the next move fails too: %v", err)
	}
}

func TestEnclosingSeats(t *testing.T) {
	said, err := playOut(`<round by="last"><turn><action type="a"><counteraction type="a"/></action></turn></round>`,
		`game { players = 3 } seats("last", function() return { 3 } end)
action("a", { apply = function(seat) say("%d%d%d", seat, outer_seat(), turn_seat()) end })`)
	if want := []string{"303", "133", "233"}; err != nil || !slices.Equal(said, want) {
		t.Errorf("got %v, %v; want %v", said, err, want)
	}
}

func TestOptions(t *testing.T) {
	script := actions.Script{Name: "g.lua", Data: []byte(`print(option("n", { default = 0, playtest = 9 }),
option("fast", { default = false }), option("Mode", { default = "easy", choices = { "easy", "very hard" } }), players)`)}
	for want, settings := range map[string]actions.Settings{
		"0\tfalse\teasy\t2\n":     {},
		"9\tfalse\teasy\t5\n":     {Playtest: true, Players: 5},
		"3\ttrue\tvery hard\t2\n": {Playtest: true, Options: map[string]string{"n": " 3", "FAST": "true", "mode": "Very Hard"}},
	} {
		var printed bytes.Buffer
		settings.Print = &printed
		if _, findings, err := actions.Load(script, settings); errors.Join(err, findings.Err()) != nil || printed.String() != want {
			t.Errorf("got %q, %v, %v; want %q", printed.String(), findings, err, want)
		}
	}
}

func TestBots(t *testing.T) {
	match := mustStart(t, oneMove, `local S = state { own = per_seat(private(range(1, 3, 2))) }
action("a", { args = { range(1, 3) }, moves = function() offer(2) offer(3) end })
bot("last", { choose = function() local last for _, n in legal_moves() do last = n end return "a", last end })
bot("own", { choose = function(seat) return "a", S.own[seat] + random(5) - 1 end })
bot("peeks", { choose = function() return "a", S.own[2] end })
bot("illegal", { choose = function() return "a", 1 end })`)
	d, _ := match.Next()
	bots, first := match.Game().Bots(), func(int) int { return 0 }
	for i, want := range []int32{3, 2} {
		if move, err := d.AskBot(bots[i], first); err != nil || move.Args[0] != want {
			t.Errorf("bot %s chose %v, %v; want %d", bots[i].Name, move, err, want)
		}
	}
	_, err := d.AskBot(bots[2], first)
	expectError(t, err, "g.lua:5: ", "may not read a secret")
	_, err = d.AskBot(bots[3], first)
	expectError(t, err, "g.lua:6: ", "not among its legal moves")
}

func TestMovesOfSmallGamesAllocateNothing(t *testing.T) {
	for _, engine := range []actions.Engine{actions.VM, actions.Compiled} {
		match, err := startWith(actions.Settings{Engine: engine}, `<round maxOccurs="unbounded"><turn><action type="a"/><test type="t"/></turn></round>`,
			`local S = state { board = grid(3, 3, owner()) }
action("a", { args = { cell(S.board) }, moves = function() S.board:offer_empty() end, apply = function(seat, at) S.board[at] = seat end })
test("t", function() return S.board:full() end)`)
		if err != nil {
			t.Fatal(err)
		}
		allocations := testing.AllocsPerRun(20, func() {
			err = match.Restart(interpreter.Start{Quiet: true})
			for d, waiting := match.Next(); waiting && err == nil; d, waiting = match.Next() {
				err = match.Apply(d.Seat(), d.At(0))
			}
		})
		if allocations != 0 || err != nil {
			t.Errorf("%s: %v allocations a game, %v", engine, allocations, err)
		}
	}
}
