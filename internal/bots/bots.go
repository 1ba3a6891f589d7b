// Package bots holds the players that are not people.
package bots

import (
	"fmt"
	"math/bits"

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
)

// Bot chooses a move. Its only chance is the stream, so that a resumed match goes on as it would have.
type Bot func(d interpreter.Decision, chance Stream) (interpreter.Move, error)

// New returns the bot of a kind, or nil for a human.
func New(game *interpreter.Game, kind string) (Bot, error) {
	key, kinds := text.Key(kind), []string{Human, Random, Default}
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

// Stream is a SplitMix64 generator. Unlike the standard library's, it costs nothing to start one
// for each decision.
type Stream uint64

const goldenGamma = 0x9e3779b97f4a7c15

// Branch returns stream number n of those that derive from this one.
func (s Stream) Branch(n int) Stream {
	parent := Stream(s.next()) + Stream(n)*goldenGamma
	return Stream(parent.next())
}

// Below returns a number from 0 to n-1.
func (s *Stream) Below(n int) int {
	scaled, _ := bits.Mul64(s.next(), uint64(n))
	return int(scaled)
}

func (s *Stream) next() uint64 {
	*s += goldenGamma
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
