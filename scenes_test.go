package turnrun_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

func TestGamesCanBeDrawn(t *testing.T) {
	const moves = 60
	forEachGame(t, func(t *testing.T, name string) {
		game, random := load(t, name, 0), rand.New(rand.NewPCG(1, 2))
		match, err := game.NewMatch(interpreter.Start{Seed: 1})
		for move := 0; err == nil && move < moves; move++ {
			d, waiting := match.Next()
			for _, viewer := range []int{0, 1 + move%game.Players()} {
				scene, err := match.Scene(interpreter.Viewer(viewer))
				if err == nil {
					_, err = json.Marshal(scene)
				}
				if err != nil || len(scene.Parts) == 0 {
					t.Fatalf("move %d, viewer %d: %d parts, error %v", move, viewer, len(scene.Parts), err)
				}
			}
			if !waiting {
				return
			}
			err = match.Apply(d.Seat(), d.At(random.IntN(d.Len())))
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
