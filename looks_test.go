package turnrun_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

// The look keeps its own notes of the captures, which must agree with the log and the rules' totals.
func TestRithmomachiaDrawsItsCaptures(t *testing.T) {
	const cyan = "#12b5cb"
	colours := map[string]string{
		"Meet": "#1d3fa8", "Gallows": "#8a3fd1", "Ambush": "#f08a24", "Assault": "#f0569f", "Siege": "#8a5a36",
		"Arithmetic progression": cyan, "Geometric progression": cyan, "Harmonic progression": cyan,
	}
	game, random, seen := load(t, "rithmomachia", 0), rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for matches := 0; len(seen) < 6; matches++ {
		match, err := game.NewMatch(interpreter.Start{Seed: 1})
		if err != nil || matches == 40 {
			t.Fatalf("%d matches have shown only %v; error %v", matches, seen, err)
		}
		for d, waiting := match.Next(); waiting; d, waiting = match.Next() {
			if err := match.Apply(d.Seat(), d.At(random.IntN(d.Len()))); err != nil {
				t.Fatal(err)
			}
			for _, event := range match.Events(interpreter.Public) {
				if kind, _, _ := strings.Cut(event.Text, ":"); colours[kind] != "" {
					expectCapture(t, match, event.Text, colours[kind])
					seen[colours[kind]] = true
					break // Later attacks may be on the same piece.
				}
			}
		}
	}
}

func expectCapture(t *testing.T, match *interpreter.Match, told, colour string) {
	t.Helper()
	scene, err := match.Scene(interpreter.Public)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(scene.Parts[0].Things, func(thing interpreter.Thing) bool {
		return thing.Shape == "arrow" && thing.With == "" && thing.Colour == colour
	}) {
		t.Fatalf("no arrow is %s after %q", colour, told)
	}
	for _, part := range scene.Parts {
		sum := 0
		for _, thing := range part.Things {
			value, _ := strconv.Atoi(thing.Text)
			sum += value
		}
		if strings.Contains(part.Title, " of ") && !strings.HasSuffix(part.Title, "capture") && !strings.HasSuffix(part.Title, fmt.Sprint(" of ", sum)) {
			t.Fatalf("the pieces under %q add up to %d", part.Title, sum)
		}
	}
}
