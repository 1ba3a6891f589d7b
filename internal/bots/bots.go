// Package bots holds the players that are not people.
package bots

import (
	"context"
	"fmt"
	"strings"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// The kinds of player that every game has.
const (
	Human  = "human"
	Random = "random"
	// Cabinet is a person who plays on devices where there are any, and otherwise a Human.
	Cabinet = "cabinet"
	// Default is the script's default bot, or else Random.
	Default = "default"
	// MCTS searches. A budget may follow it, after a colon.
	MCTS = "mcts"
)

// BuiltIn returns the kinds that a script's bot cannot be called.
func BuiltIn() []string { return []string{Human, Random, MCTS, Default, Cabinet} }

// Bot chooses a move. Its only chance is the stream, so that a resumed match goes on as it would have.
type Bot func(d interpreter.Decision, chance Stream) (interpreter.Move, error)

// New returns the bot of a kind, or nil for a human. Each has its own memory, and serves one goroutine.
// It gives up a search, with the context's error, once that has ended.
func New(ctx context.Context, game *interpreter.Game, kind string) (Bot, error) {
	key, kinds := text.Key(kind), BuiltIn()
	for _, scripted := range game.Bots() {
		if text.Key(scripted.Name) == key || scripted.Default && key == Default {
			return func(d interpreter.Decision, chance Stream) (interpreter.Move, error) {
				return d.AskBot(scripted, chance.Below)
			}, nil
		}
		kinds = append(kinds, scripted.Name)
	}
	switch key {
	case Human, Cabinet:
		return nil, nil
	case Random, Default:
		return chooseAtRandom, nil
	}
	if name, budget, limited := strings.Cut(key, ":"); name == MCTS {
		return newSearcher(ctx, game, budget, limited)
	}
	if budget, ok := strings.CutPrefix(key, MCTS+"="); ok {
		return nil, fmt.Errorf("a budget follows a colon, as in %s:%s", MCTS, budget)
	}
	return nil, fmt.Errorf("there is no player of kind %q%s", kind, text.Hint(kind, "the kinds are", kinds))
}

// People returns the seats whose kind of player is no bot.
func People(kinds []string) (seats []int) {
	for i, kind := range kinds {
		if key := text.Key(kind); key == Human || key == Cabinet {
			seats = append(seats, i+1)
		}
	}
	return seats
}

func chooseAtRandom(d interpreter.Decision, chance Stream) (interpreter.Move, error) {
	return d.At(chance.Below(d.Len())), nil
}

// Stream is a bot's chance.
type Stream = kernel.Stream
