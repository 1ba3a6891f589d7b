package agent

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/fuzztest"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// firstDecision offers every kind of argument, a pass and an admin move, in a game with secrets.
func firstDecision(t testing.TB) (*interpreter.Game, interpreter.Decision) {
	game, err := turnrun.Sources{
		Spec: turnrun.File{Name: "g.xml", Text: `<round><turn><choice minOccurs="0">
			<action type="place"/><action type="buy now"/><action type="wait"/><action type="cheat"/></choice></turn></round>`},
		Script: turnrun.File{Name: "g.lua", Text: `local S = state { board = grid(2, 2, bool()), hand = per_seat(private(int(0))) }
			action("place", { args = { cell(S.board), bool() }, moves = function() offer(1, true) offer(4, false) end,
			  why_not = function(_, at) return "not " .. at .. "\27[2J" end })
			action("buy now", { args = { enum { "wheat field", "1", "pass" }, range(-1, 1) } })
			action("wait", {})
			action("cheat", { args = { digits(2) }, admin = true })`},
	}.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	match, err := game.NewMatch(interpreter.Start{})
	if err != nil {
		t.Fatal(err)
	}
	d, _ := match.Next()
	return game.Game, d
}

// chooseWith asks a stand-in for a program, which reads the question, writes its output and exits.
func chooseWith(t *testing.T, game *interpreter.Game, d interpreter.Decision, output []byte) (interpreter.Move, error) {
	theirInput, toThem, errInput := os.Pipe()
	fromThem, theirOutput, errOutput := os.Pipe()
	if err := errors.Join(errInput, errOutput); err != nil {
		t.Fatal(err)
	}
	a := New(game, Command{line: "stand-in"})
	a.Sit(d.Seat())
	a.process = newProcess(0, toThem, fromThem, func() {})
	defer a.Close()
	go func() {
		defer close(a.process.exited)
		_, _ = bufio.NewReader(theirInput).ReadString('\n')
		_, _ = theirOutput.Write(output) // A failure closes the other end.
		_, _ = theirInput.Close(), theirOutput.Close()
	}()
	return a.Choose(d)
}

func TestEveryMoveCanBeAnsweredInEveryForm(t *testing.T) {
	game, d := firstDecision(t)
	for i := range d.Len() {
		action, args := game.Describe(d.At(i))
		for _, form := range []any{i, game.Format(d.At(i)), moveMessage{action, args}} {
			answer, _ := json.Marshal(map[string]any{"id": 1, "move": form})
			if move, err := chooseWith(t, game, d, answer); err != nil || move != d.At(i) {
				t.Errorf("%s gives %v, %v", answer, move, err)
			}
		}
	}
}

// FuzzAnswer lets a program write anything. That gives a move that it may make, or an error that
// names it and keeps what it wrote from other seats.
func FuzzAnswer(f *testing.F) {
	add := fuzztest.Adder(f, 30)
	for _, move := range []string{
		`0`, `12`, `13`, `1e3`, `null`, `[]`, `"pass"`, `"place a1 yes"`, `"b1, no"`, `"BUY now wheat field -1"`, `"cheat 07"`,
		`{"action":"place","args":["b2",false]}`, `{"action":"buy now","args":[1,-1.0]}`, `{"action":"cheat","args":["07"]}`,
		`{"action":"wait"}`, `{"action":"place","args":[null,{"a":[]}]}`,
	} {
		add([]byte(`{"id":1,"move":` + move + "}\n"))
	}
	add([]byte("\uFEFF\r\n\n {\"move\":3,\"id\":1}\r\nagain\n"))
	add([]byte(`{"id":2,"move":0}`))
	add([]byte("\x1b[2J\xff"))
	add([]byte{})
	add([]byte(`{"id":1,"move":{"action":"` + strings.Repeat("x", 2000) + `"}}`))
	game, d := firstDecision(f)
	listed := map[interpreter.Move]bool{}
	for i := range d.Len() {
		listed[d.At(i)] = true
	}
	f.Fuzz(func(t *testing.T, output []byte) {
		move, err := chooseWith(t, game, d, output)
		if err == nil {
			var answer struct{ ID int }
			_ = json.NewDecoder(bytes.NewReader(output[bytes.IndexByte(output, '{'):])).Decode(&answer)
			if !listed[move] || answer.ID != 1 {
				t.Fatalf("%v was taken from an answer with the id %d", move, answer.ID)
			}
			return
		}
		public := fmt.Sprint(err)
		if !strings.HasPrefix(public, "the agent in seat 1 (stand-in) ") || !strings.HasSuffix(public, "in move 1") ||
			strings.Contains(public, "it wrote:") || text.Printable(public) != public {
			t.Fatalf("everybody is told: %q", public)
		}
		if whole := interpreter.Disclose(err); len(whole) > 2000 {
			t.Fatalf("the error has %d bytes", len(whole))
		}
	})
}
