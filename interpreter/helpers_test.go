package interpreter_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func action(name string, params ...interpreter.Param) interpreter.Action {
	return interpreter.Action{Name: name, Params: params}
}

func test(name string, holds func(c *interpreter.Context, seat int) bool) interpreter.Test {
	return interpreter.Test{
		Name: name,
		Ask:  func(c *interpreter.Context, seat int) (bool, error) { return holds(c, seat), nil },
	}
}

func seatList(name string, list func(c *interpreter.Context, seat int) []int) interpreter.SeatList {
	return interpreter.SeatList{
		Name: name,
		List: func(c *interpreter.Context, seat int, seats []int32) ([]int32, error) {
			for _, listed := range list(c, seat) {
				seats = append(seats, int32(listed))
			}
			return seats, nil
		},
	}
}

func viewCells(c *interpreter.Context, _ interpreter.Viewer) (interpreter.View, error) {
	return interpreter.View{{Text: fmt.Sprint(c.State)}}, nil
}

// must unwraps the result of a call that only a broken interpreter would refuse.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

// validate returns the game, if there is one, and the findings of both stages.
func validate(xml string, rules *interpreter.Rules) (*interpreter.Game, interpreter.Findings) {
	spec, findings := interpreter.Parse("spec.xml", []byte(xml))
	game, more := interpreter.NewGame(spec, rules)
	findings = append(findings, more...)
	findings.Sort()
	return game, findings
}

func newGame(t testing.TB, xml string, rules *interpreter.Rules) *interpreter.Game {
	t.Helper()
	game, findings := validate(xml, rules)
	if game == nil {
		t.Fatalf("the spec is refused:\n%v", findings)
	}
	return game
}

func newMatch(t testing.TB, xml string, rules *interpreter.Rules) *interpreter.Match {
	t.Helper()
	return must(newGame(t, xml, rules).NewMatch(interpreter.Start{}))
}

// try makes a typed move for a seat.
func try(m *interpreter.Match, seat int, line string) error {
	decision, asked := m.Decision(seat)
	if !asked {
		return fmt.Errorf("seat %d is not asked for %q, but seats %v are", seat, line, pendingSeats(m))
	}
	move, err := decision.Parse(line)
	if err != nil {
		return err
	}
	return m.Apply(seat, move)
}

func play(t *testing.T, m *interpreter.Match, seat int, line string) {
	t.Helper()
	if err := try(m, seat, line); err != nil {
		t.Fatalf("seat %d plays %q: %v", seat, line, err)
	}
}

func next(m *interpreter.Match) interpreter.Decision {
	decision, asked := m.Next()
	if !asked {
		panic("the match is over")
	}
	return decision
}

func pendingSeats(m *interpreter.Match) (seats []int) {
	for decision := range m.Pending() {
		seats = append(seats, decision.Seat())
	}
	return seats
}

func legalMoves(d interpreter.Decision) (moves []interpreter.Move) {
	for i := range d.Len() {
		moves = append(moves, d.At(i))
	}
	return moves
}

// menu returns the next decision's moves as text.
func menu(m *interpreter.Match) string {
	var moves []string
	for _, move := range legalMoves(next(m)) {
		moves = append(moves, m.Game().Format(move))
	}
	return strings.Join(moves, ", ")
}

// describeEvent writes a move as 1:bid[3], and puts an automatic one in brackets.
func describeEvent(e interpreter.Event) string {
	switch e.Kind {
	case interpreter.EventPass:
		return fmt.Sprintf("%d:-", e.Seat)
	case interpreter.EventMessage:
		return fmt.Sprintf("%q", e.Text)
	case interpreter.EventEnd:
		return fmt.Sprint("end", e.Result.Scores)
	case interpreter.EventStatistic:
		return fmt.Sprint(e.Text, e.Args)
	}
	text := fmt.Sprintf("%d:%s", e.Seat, e.Action)
	if len(e.Args) > 0 {
		text += fmt.Sprint(e.Args)
	}
	if e.Withheld {
		text += "[?]"
	}
	if e.Automatic {
		text = "(" + text + ")"
	}
	return text
}

func events(m *interpreter.Match, viewer interpreter.Viewer) string {
	var described []string
	for _, event := range m.Events(viewer) {
		described = append(described, describeEvent(event))
	}
	return strings.Join(described, " ")
}

// cells returns the state of rules whose view is viewCells.
func cells(m *interpreter.Match, viewer interpreter.Viewer) string {
	return must(m.View(viewer))[0].Text
}

// position describes all that a match shows of where it stands.
func position(m *interpreter.Match) string {
	text := fmt.Append(nil, m.Decisions(), m.Result(), must(m.View(interpreter.Everything)))
	for d := range m.Pending() {
		text = fmt.Append(text, "; ", d.Seat(), d.Where().Line, d.Sealed(), d.Private(), must(d.View()))
		for i := range d.Len() {
			text = append(append(text, ' '), m.Game().Format(d.At(i))...)
		}
	}
	return string(text)
}
