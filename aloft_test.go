package turnrun_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

// aloftSight is all that a viewer learns from one step, apart from its own cards.
type aloftSight struct {
	View    interpreter.View
	Events  []interpreter.Event
	Asked   int
	Where   interpreter.Position
	Private bool
	Moves   []interpreter.Move
}

func aloftMoves(d interpreter.Decision) (moves []interpreter.Move) {
	for i := range d.Len() {
		moves = append(moves, d.At(i))
	}
	return moves
}

func aloftSightOf(t *testing.T, match *interpreter.Match, viewer interpreter.Viewer) aloftSight {
	view, err := match.View(viewer)
	if err != nil {
		t.Fatal(err)
	}
	if viewer != interpreter.Public {
		hands := slices.IndexFunc(view, func(v interpreter.Value) bool { return v.Name == "hand" })
		view[hands].Items[viewer-1] = interpreter.Value{}
	}
	sight := aloftSight{View: view, Events: match.Events(viewer)}
	if d, waiting := match.Next(); waiting {
		sight.Asked, sight.Where, sight.Private = d.Seat(), d.Where(), d.Private()
		if !d.Private() {
			sight.Moves = aloftMoves(d)
		}
	}
	return sight
}

// Two matches with different deals get the same moves. Were a card to leak through a view, an event
// or a question that is skipped, somebody could tell them apart.
func TestAloftLeaksNoCard(t *testing.T) {
	random, unequalAnswers := rand.New(rand.NewPCG(5, 1)), 0
	for players := 2; players <= 6; players++ {
		game := load(t, "aloft", players)
		for range 12 {
			var twins [2]*interpreter.Match
			for i := range twins {
				var err error
				if twins[i], err = game.NewMatch(interpreter.Start{Seed: random.Uint64()}); err != nil {
					t.Fatal(err)
				}
			}
			for {
				for viewer := range interpreter.Viewer(players + 1) {
					if a, b := aloftSightOf(t, twins[0], viewer), aloftSightOf(t, twins[1], viewer); !reflect.DeepEqual(a, b) {
						t.Fatalf("viewer %d can tell the deals apart:\n%+v\n%+v", viewer, a, b)
					}
				}
				first, waiting := twins[0].Next()
				if !waiting {
					break
				}
				second, _ := twins[1].Next()
				if first.Len() != second.Len() {
					unequalAnswers++
				}
				shared := slices.DeleteFunc(aloftMoves(first), func(m interpreter.Move) bool { return !second.Allows(m) })
				seat, move := first.Seat(), shared[random.IntN(len(shared))]
				for _, match := range twins {
					if err := match.Apply(seat, move); err != nil {
						t.Fatal(err)
					}
				}
			}
		}
	}
	if unequalAnswers < 100 {
		t.Errorf("only %d challenges met a bluff in one match and a true claim in the other", unequalAnswers)
	}
}
