package interpreter_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func describeNotes(trace *interpreter.Trace, viewer interpreter.Viewer) string {
	var described []string
	for _, n := range trace.Notes(viewer) {
		described = append(described, strings.TrimSpace(fmt.Sprintf("%s@%d s%d r%d %s", n.Kind, n.At.Line, n.Seat, n.Repetition, n.Reason)))
	}
	return strings.Join(described, " | ")
}

// In random specs a trace changes nothing, ends what it enters, and has each move inside its act.
func TestTraceNestsAroundMoves(t *testing.T) {
	ended := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		_, xml := randomSpec(random)
		if strings.Contains(xml, "simultaneous") {
			continue
		}
		game, trace := newGame(t, xml, hashedRules(1+random.IntN(4), history(random.Int32()))), &interpreter.Trace{}
		plain, err := game.NewMatch(interpreter.Start{})
		if err != nil {
			continue
		}
		traced := must(game.NewMatch(interpreter.Start{Trace: trace}))
		var open []interpreter.Note
		for range 60 {
			equal(t, xml, events(traced, interpreter.Everything), events(plain, interpreter.Everything))
			open = followNotes(t, xml, open, trace.Notes(interpreter.Everything), traced.Events(interpreter.Everything))
			d, asked := plain.Next()
			if !asked {
				equal(t, "elements open at the end of\n"+xml, len(open), 0)
				ended++
				break
			}
			equal(t, "the element that asks in\n"+xml, open[len(open)-1].At, d.Where())
			seat, move := d.Seat(), d.At(random.IntN(d.Len()))
			if plain.Apply(seat, move) != nil {
				break
			}
			equal(t, xml, traced.Apply(seat, move), nil)
		}
	}
	if ended < 50 {
		t.Errorf("only %d matches came to an end", ended)
	}
}

func followNotes(t *testing.T, xml string, open, notes []interpreter.Note, events []interpreter.Event) []interpreter.Note {
	t.Helper()
	for i := range len(events) + 1 {
		for ; len(notes) > 0 && notes[0].After == i; notes = notes[1:] {
			switch n := notes[0]; n.Kind {
			case interpreter.NoteEnter:
				equal(t, "depth in\n"+xml, n.Depth, len(open))
				open = append(open, n)
			case interpreter.NoteEnd:
				equal(t, "the element that ends in\n"+xml, n.At, open[len(open)-1].At)
				open = open[:len(open)-1]
			}
		}
		if i < len(events) && events[i].Kind == interpreter.EventMove {
			if inner := open[len(open)-1].Element; !strings.HasSuffix(inner, fmt.Sprintf("action type=%q>", events[i].Action)) {
				t.Fatalf("%q is made in %s of\n%s", events[i].Action, inner, xml)
			}
		}
	}
	return open
}

// Each flow takes another way if seat 1 holds an ace, though the moves are the same.
func TestTraceKeepsSecrets(t *testing.T) {
	for _, steps := range []string{
		`<action type="x" if="ace"/>` + "\n" + `<action type="x" unless="ace"/>`,
		`<phase name="p"><test type="ace" ends="p"/>` + "\n" + `<phase name="q"><test ends="q"/></phase></phase><action type="x"/>`,
		`<choice><action type="x"/>` + "\n" + `<action type="y" if="ace"/></choice>`,
		`<round by="holders"><turn><phase name="p"><test ends="p"/></phase></turn></round><action type="x"/>`,
		`<round order="simultaneous" by="first"><turn><action type="x"/><phase if="ace" name="p"><test ends="p"/></phase></turn></round>`,
	} {
		xml := `<round by="first"><turn>` + steps + "\n" + `<action type="last"/></turn></round>`
		told := func(ace bool, viewer interpreter.Viewer) (all string) {
			holds := func(c *interpreter.Context, _ int) bool { c.NoteSecret(1); return ace }
			rules := &interpreter.Rules{
				Players: 2,
				Actions: []interpreter.Action{action("x"), action("y"), action("last")},
				Tests:   []interpreter.Test{test("ace", holds)},
				Seats: []interpreter.SeatList{
					seatList("first", func(*interpreter.Context, int) []int { return []int{1} }),
					seatList("holders", func(c *interpreter.Context, seat int) []int { return map[bool][]int{true: {1}}[holds(c, seat)] }),
				},
			}
			trace := &interpreter.Trace{}
			m := must(newGame(t, xml, rules).NewMatch(interpreter.Start{Trace: trace}))
			for _, move := range []string{"x", "last"} {
				all += describeNotes(trace, viewer) + "\n"
				play(t, m, 1, move)
			}
			return all + describeNotes(trace, viewer)
		}
		for _, outsider := range []interpreter.Viewer{interpreter.Public, 2} {
			equal(t, xml, told(true, outsider), told(false, outsider))
			if seen := told(true, outsider); !strings.HasSuffix(seen, "end@1 s0 r0 complete") {
				t.Errorf("the trace does not go on after the last move of\n%s\n%s", xml, seen)
			}
		}
		for _, insider := range []interpreter.Viewer{interpreter.Everything, 1} {
			if told(true, insider) == told(false, insider) {
				t.Errorf("viewer %d is not told of the ace in\n%s", insider, xml)
			}
		}
	}
}

func TestTraceCountsOnFromARestoredClone(t *testing.T) {
	trace := &interpreter.Trace{}
	rules := &interpreter.Rules{Players: 1, Actions: []interpreter.Action{action("x")}}
	m := must(newGame(t, `<round maxOccurs="9"><turn><action type="x"/></turn></round>`, rules).NewMatch(interpreter.Start{Trace: trace}))
	before := m.Clone()
	play(t, m, 1, "x")
	play(t, m, 1, "x")
	m.CopyFrom(before)
	play(t, m, 1, "x")
	equal(t, "notes", describeNotes(trace, interpreter.Public), "end@1 s1 r0 complete | end@1 s1 r0 complete | repeat@1 s0 r2 | enter@1 s1 r0 | enter@1 s1 r0")
}

func TestTraceOfASpinningFlowKeepsItsEnd(t *testing.T) {
	xml := `<phase maxOccurs="unbounded">` + strings.Repeat(`<test type="never"/>`, 2) + `</phase>`
	trace := &interpreter.Trace{}
	_, err := newGame(t, xml, literalRules(xml, 1)).NewMatch(interpreter.Start{Trace: trace})
	wantError(t, err, "without asking")
	notes := trace.Notes(interpreter.Public)
	equal(t, "first note", notes[0].Kind, interpreter.NoteCut)
	equal(t, "last repetition", notes[len(notes)-3].Repetition, interpreter.MaxIdleSteps+1)
	equal(t, "too many", len(notes) > 500_000, false)
}
