package bots

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/turnrun/turnrun/internal/search"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// The largest budgets.
const (
	maxSimulations = 1_000_000_000
	maxTime        = 10 * time.Minute
)

func parseBudget(typed string) (search.Budget, error) {
	if n, err := strconv.Atoi(typed); err == nil && n >= 1 && n <= maxSimulations {
		return search.Budget{Simulations: n}, nil
	}
	if span, err := time.ParseDuration(typed); err == nil && span > 0 && span <= maxTime {
		return search.Budget{Time: span}, nil
	}
	return search.Budget{}, fmt.Errorf("the budget of mcts must be 1 to %d simulations or a time of up to %v minutes, as in mcts:5000 or mcts:200ms, not %q",
		maxSimulations, maxTime.Minutes(), typed)
}

// warning keeps thousands of matches from repeating one complaint.
var warning sync.Once

func newSearcher(ctx context.Context, game *interpreter.Game, typedBudget string, limited bool) (Bot, error) {
	budget := search.DefaultBudget()
	if limited {
		var err error
		if budget, err = parseBudget(typedBudget); err != nil {
			return nil, err
		}
	}
	budget.Done = ctx.Done()
	searcher := search.New(game, budget)
	return func(d interpreter.Decision, chance Stream) (interpreter.Move, error) {
		result, err := searcher.Choose(d, chance)
		if ctx.Err() != nil {
			return interpreter.Move{}, ctx.Err()
		}
		if result.Failure != nil {
			warning.Do(func() { warn(game, result.Failure) })
		}
		return result.Move, err
	}, nil
}

// heldBack drops advice that fits only an error of the match itself.
var heldBack = strings.NewReplacer("; --view all shows it", "")

func warn(game *interpreter.Game, failure error) {
	advice := "The game has a fault; `turnrun check` looks for a match that shows it."
	if game.Hides() {
		advice = "Either the game has a fault, which `turnrun check` looks for, or the script needs a sample(…) that rules out impossible secrets."
	}
	fmt.Fprintf(os.Stderr, "turnrun: warning: mcts met an error while looking ahead, and plays on: %s\n%s\n", text.Printable(heldBack.Replace(failure.Error())), advice)
}
