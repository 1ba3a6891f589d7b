package turnrun_test

import (
	"fmt"
	"log"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/interpreter"
)

// Both seats take the first free cell, so the first one completes the diagonal from c1 to a3.
func ExampleLoad() {
	game, err := turnrun.Load("tic-tac-toe", turnrun.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	match, err := game.NewMatch(interpreter.Start{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for decision, waiting := match.Next(); waiting; decision, waiting = match.Next() {
		if err := match.Apply(decision.Seat(), decision.At(0)); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(match.Decisions(), "moves, won by", match.Result().Winners())
	// Output: 7 moves, won by [1]
}
