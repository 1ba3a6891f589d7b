package interpreter_test

import (
	"fmt"
	"log"

	"github.com/turnrun/turnrun/interpreter"
)

// Nim, with its rules in Go: take one to three stones, and win by taking the last.
func Example() {
	spec, findings := interpreter.Parse("nim.xml", []byte(`
		<round maxOccurs="unbounded">
		  <turn>
		    <action type="take"/>
		    <test type="none left"/>
		  </turn>
		</round>`))

	const stones, lastTaker = 0, 1 // the cells of the state
	game, more := interpreter.NewGame(spec, &interpreter.Rules{
		Players: 2,
		State:   []int32{stones: 7, lastTaker: 0},
		Actions: []interpreter.Action{{
			Name:   "take",
			Params: []interpreter.Param{interpreter.Range(1, 3)},
			Moves: func(c *interpreter.Context, _ int) error {
				for n := range min(3, c.State[stones]) {
					if err := c.Offer(interpreter.Args{n + 1}); err != nil {
						return err
					}
				}
				return nil
			},
			Apply: func(c *interpreter.Context, seat int, args interpreter.Args) error {
				c.State[stones] -= args[0]
				c.State[lastTaker] = int32(seat)
				return nil
			},
		}},
		Tests: []interpreter.Test{{
			Name: "none left",
			Ask:  func(c *interpreter.Context, _ int) (bool, error) { return c.State[stones] == 0, nil },
		}},
		Score: func(c *interpreter.Context, seat int) (float64, error) {
			if c.State[lastTaker] == int32(seat) {
				return 1, nil
			}
			return 0, nil
		},
	})
	if game == nil {
		log.Fatal(append(findings, more...))
	}

	match, err := game.NewMatch(interpreter.Start{})
	for err == nil && !match.Over() {
		decision, _ := match.Next()
		greediest := decision.At(decision.Len() - 1)
		fmt.Printf("seat %d: %s\n", decision.Seat(), game.Format(greediest))
		err = match.Apply(decision.Seat(), greediest)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("winners:", match.Result().Winners())
	// Output:
	// seat 1: take 3
	// seat 2: take 3
	// seat 1: take 1
	// winners: [1]
}
