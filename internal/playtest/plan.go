package playtest

import (
	"math"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// rehearsed is how many matches of a simulation also compose their messages and derive their
// outputs, so that faults there show before people play. The others skip that for speed.
const rehearsed = 10

// Plan says what to simulate.
type Plan struct {
	Games int
	// Kinds names the bot in each seat.
	Kinds []string
	// Rotate moves every bot on by one seat after each match.
	Rotate bool
	Seed   uint64
	// MaxMoves is the number of decisions after which a match counts as unfinished.
	MaxMoves int
	// Sample is how many matches, from the first, give the script's statistics.
	Sample int

	// The fields below divide the work, and have no effect on the outcome of any match.
	Jobs int  `json:"-"`
	Part Part `json:"-"`
	// Progress, if not nil, is told several times a second how many matches have been played.
	Progress func(played int64) `json:"-"`
}

// UsualSample grows with a run, while it takes an ever smaller share of the time.
func UsualSample(games int) int { return max(rehearsed, int(math.Ceil(math.Sqrt(float64(games))))) }

// Part is match Number, counted from 1, and every Of-th after it. The zero Part is all the matches.
type Part struct{ Number, Of int }

// Size returns how many of a run's matches are in the part.
func (p Part) Size(games int) int {
	if p.Of == 0 {
		return games
	}
	if games < p.Number {
		return 0
	}
	return (games-p.Number)/p.Of + 1
}

// lineup says which bot sits where.
type lineup struct {
	// kinds are the different bots, and first has an index into them for each seat of the first match.
	kinds []string
	first []int
	// period is the number of matches after which the seating repeats.
	period int
}

func (p Plan) lineup() lineup {
	l := lineup{period: 1}
	for _, kind := range p.Kinds {
		bot := slices.IndexFunc(l.kinds, func(known string) bool {
			// Letter case and spacing count in what follows a colon, which may be a command.
			return known == kind || !strings.Contains(kind, ":") && text.Key(known) == text.Key(kind)
		})
		if bot < 0 {
			bot, l.kinds = len(l.kinds), append(l.kinds, kind)
		}
		l.first = append(l.first, bot)
	}
	for p.Rotate && !slices.Equal(l.seating(l.period), l.first) {
		l.period++
	}
	return l
}

// seating returns the bot in each seat after so many rotations.
func (l lineup) seating(rotations int) []int {
	cut := len(l.first) - rotations
	return slices.Concat(l.first[cut:], l.first[:cut])
}

func (l lineup) kindsAt(rotations int) (kinds []string) {
	for _, bot := range l.seating(rotations) {
		kinds = append(kinds, l.kinds[bot])
	}
	return kinds
}

// allRandom reports whether the built-in random bot is in every seat.
func (l lineup) allRandom(game *interpreter.Game) bool {
	hasDefault := slices.ContainsFunc(game.Bots(), func(b interpreter.Bot) bool { return b.Default })
	return !slices.ContainsFunc(l.kinds, func(kind string) bool {
		key := text.Key(kind)
		return key != bots.Random && (key != bots.Default || hasDefault)
	})
}
