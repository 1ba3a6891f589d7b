package interpreter_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/fuzztest"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// shippedPositions returns, of each built-in game, the first decision that has each set of offers.
func shippedPositions() (positions []*interpreter.Match) {
	for _, name := range turnrun.BuiltIn() {
		game, chance, seen := must(turnrun.Load(name, turnrun.Settings{})), kernel.Stream(1), map[string]bool{}
		for m := must(game.NewMatch(interpreter.Start{})); !m.Over() && m.Decisions() < 40; {
			d, offered := next(m), ""
			for _, offer := range d.Offers() {
				offered += offer.Name
			}
			if !seen[offered] {
				positions, seen[offered] = append(positions, m.Clone()), true
			}
			if err := m.Apply(d.Seat(), d.At(chance.Below(d.Len()))); err != nil {
				panic(err)
			}
		}
	}
	return positions
}

// FuzzTypedMove types a line as a move, a query and an argument, in the built-in games.
func FuzzTypedMove(f *testing.F) {
	add := fuzztest.Adder(f, 3)
	positions := append(shippedPositions(), market(f))
	for i, m := range positions {
		for _, offer := range next(m).Offers() {
			line := m.Game().Format(offer.Move(offer.Count - 1))
			add(uint8(i), line)
			add(uint8(i+1), strings.ToUpper(strings.TrimPrefix(line, offer.Name)))
		}
		for _, query := range m.Game().Queries() {
			line := query.Name
			for _, param := range query.Params {
				line += ", " + param.Format(param.Max)
			}
			add(uint8(i), line)
		}
	}
	f.Fuzz(func(t *testing.T, number uint8, line string) {
		m := positions[int(number)%len(positions)]
		game, d, before := m.Game(), next(m), m.AppendKey(nil)
		var refusal *interpreter.MoveError
		if move, err := d.Parse(line); err == nil {
			equal(t, "legal", d.Allows(move), true)
			equal(t, "written and read", must(d.Parse(game.Format(move))), move)
			name, args := game.Describe(move)
			equal(t, "described and looked up", must(d.Lookup(name, text.PlainEach(args))), move)
		} else if !errors.As(err, &refusal) || refusal.Reason == "" || refusal.Reason != text.Printable(refusal.Reason) || d.Private() && !refusal.Private {
			t.Fatalf("%s refuses it with %#v", game.Title(), err)
		}
		if _, err := m.Ask(interpreter.Viewer(d.Seat()), line); err != nil && !errors.Is(err, interpreter.ErrNoQuery) && !errors.As(err, &refusal) {
			t.Fatalf("as a query of %s: %v", game.Title(), err)
		}
		for _, action := range game.Playable() {
			for _, param := range action.Params {
				if value, ok := param.Parse(line); ok {
					if again, ok := param.Parse(param.Format(value)); !ok || again != value {
						t.Fatalf("%s is written %q, which reads as %d, not %d", param.Describe(), param.Format(value), again, value)
					}
				}
			}
		}
		equal(t, "position", m.AppendKey(nil), before)
	})
}
