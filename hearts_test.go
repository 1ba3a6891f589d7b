package turnrun_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

var heartsCard = regexp.MustCompile(`\b(10|[2-9JQKA])[CDSH]\b`)

func heartsCardsIn(shown ...any) []string {
	return heartsCard.FindAllString(fmt.Sprint(shown...), -1)
}

// heartsKnowledge is the cards that each viewer may know of in one hand, from the onlooker at 0.
type heartsKnowledge [5]map[string]bool

// heartsDeal gives each seat its own cards, as the view of everything lists them.
func heartsDeal(t *testing.T, match *interpreter.Match) (known heartsKnowledge) {
	t.Helper()
	view, err := match.View(interpreter.Everything)
	if err != nil {
		t.Fatal(err)
	}
	for viewer := range known {
		known[viewer] = map[string]bool{}
		for _, value := range view {
			if value.Name == "hand" && viewer > 0 {
				for _, card := range heartsCardsIn(value.Items[viewer-1]) {
					known[viewer][card] = true
				}
			}
		}
		if viewer > 0 && len(known[viewer]) != 13 {
			t.Fatalf("seat %d was dealt %v", viewer, known[viewer])
		}
	}
	return known
}

// After every move, each viewer's view and events may name only the cards that it was dealt, was
// passed once all had chosen, or saw played.
func TestHeartsLeaksNoCard(t *testing.T) {
	t.Parallel()
	game := load(t, "hearts", 4)
	for seed := range uint64(3) {
		match, err := game.NewMatch(interpreter.Start{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(seed, 1))
		for hand := 0; !match.Over(); hand++ {
			watchHeartsHand(t, match, random, []int{1, 3, 2, 0}[hand%4])
		}
	}
}

func watchHeartsHand(t *testing.T, match *interpreter.Match, random *rand.Rand, passDistance int) {
	t.Helper()
	known := heartsDeal(t, match)
	inTransit := heartsKnowledge{{}, {}, {}, {}, {}}
	for passed, played := 0, 0; played < 52; {
		var pending []interpreter.Decision
		for d := range match.Pending() {
			pending = append(pending, d)
			if !d.Private() && match.Game().Format(d.At(d.Len()-1)) != "play 2C" { // The opening lead is no secret.
				t.Fatalf("seat %d's legal moves are public", d.Seat())
			}
		}
		for viewer := range known {
			view, err := match.View(interpreter.Viewer(viewer))
			if err != nil {
				t.Fatal(err)
			}
			expectKnownCards(t, known, viewer, view)
		}

		d := pending[random.IntN(len(pending))]
		seat, move := d.Seat(), d.At(random.IntN(d.Len()))
		action, args := match.Game().Describe(move)
		if err := match.Apply(seat, move); err != nil {
			t.Fatal(err)
		}
		card := args[0].(string)
		if action == "pass" {
			inTransit[(seat-1+passDistance)%4+1][card] = true
			passed++
		} else {
			played++
		}
		for viewer := range known {
			if action == "play" {
				known[viewer][card] = true
			} else if passed == 12 {
				maps.Copy(known[viewer], inTransit[viewer])
			}
			expectKnownCards(t, known, viewer, match.Events(interpreter.Viewer(viewer)))
		}
	}
}

func expectKnownCards(t *testing.T, known heartsKnowledge, viewer int, shown any) {
	t.Helper()
	for _, card := range heartsCardsIn(shown) {
		if !known[viewer][card] {
			t.Fatalf("viewer %d learns of %s from %v", viewer, card, shown)
		}
	}
}
