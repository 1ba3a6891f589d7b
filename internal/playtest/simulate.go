// Package playtest plays many matches at once, to count and to measure.
package playtest

import (
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/interpreter"
)

// Plan says what to simulate.
type Plan struct {
	Games int
	// Kinds names the bot in each seat.
	Kinds []string
	Seed  uint64
	Jobs  int
	// MaxMoves is the number of decisions after which a match counts as unfinished.
	MaxMoves int
}

// Summary is the outcome of a simulation. Apart from Seconds, it does not depend on the jobs.
type Summary struct {
	Games int `json:"games"`
	// Wins counts sole wins by seat, and Shared the matches that several seats won.
	Wins       []int   `json:"wins"`
	Shared     int     `json:"shared"`
	Draws      int     `json:"draws"`
	Unfinished int     `json:"unfinished"`
	MeanMoves  float64 `json:"mean_moves"`
	// MeanScores is over the finished matches.
	MeanScores []float64 `json:"mean_scores"`
	Seconds    float64   `json:"seconds"`
	Seed       uint64    `json:"seed"`
}

// ErrHuman refuses a plan with a person in it.
var ErrHuman = errors.New("only bots can be simulated, not a human")

// MatchError is a fault in one of the simulated matches.
type MatchError struct {
	Number int
	// Seed plays the match again, given the same bots.
	Seed uint64
	Err  error
}

func (e *MatchError) Error() string { return fmt.Sprintf("match %d: %v", e.Number, e.Err) }
func (e *MatchError) Unwrap() error { return e.Err }

// Simulate plays the plan's matches. If some fail, it reports the first of them.
func Simulate(game *interpreter.Game, plan Plan) (Summary, error) {
	began := time.Now()
	hasDevices := len(game.Devices()) > 0
	var tallies []*tally
	err := inParallel(plan.Games, plan.Jobs, func() (func(int) error, error) {
		session, err := play.New(game, plan.Kinds)
		if err != nil {
			return nil, err
		}
		if len(session.Humans()) > 0 {
			return nil, ErrHuman
		}
		t := newTally(game.Players())
		tallies = append(tallies, t)
		return func(i int) error {
			seed := uint64(bots.Stream(plan.Seed).Branch(i))
			if session.Front = nil; i < rehearsed && hasDevices {
				session.Front = rehearsal{}
			}
			err := session.Start(interpreter.Start{Seed: seed, Quiet: i >= rehearsed})
			if err == nil {
				err = session.Play(plan.MaxMoves)
			}
			if err != nil {
				return &MatchError{i + 1, seed, err}
			}
			t.add(session.Match())
			return nil
		}, nil
	})
	if err != nil {
		return Summary{}, err
	}
	summary := summarise(tallies, plan)
	summary.Seconds = time.Since(began).Seconds()
	return summary, nil
}

// tally is one job's counts.
type tally struct {
	wins                      []int
	shared, draws, unfinished int
	moves                     int64
	scores                    []exactSum
}

func newTally(players int) *tally {
	return &tally{wins: make([]int, players), scores: make([]exactSum, players)}
}

func (t *tally) add(match *interpreter.Match) {
	t.moves += int64(match.Decisions())
	if !match.Over() {
		t.unfinished++
		return
	}
	result := match.Result()
	for i, score := range result.Scores {
		t.scores[i].add(score)
	}
	switch winners := result.Winners(); len(winners) {
	case 0:
		t.draws++
	case 1:
		t.wins[winners[0]-1]++
	default:
		t.shared++
	}
}

func summarise(tallies []*tally, plan Plan) Summary {
	players := len(plan.Kinds)
	s := Summary{Games: plan.Games, Wins: make([]int, players), MeanScores: make([]float64, players), Seed: plan.Seed}
	var moves int64
	scores := make([]big.Rat, players)
	for _, t := range tallies {
		s.Shared, s.Draws, s.Unfinished, moves = s.Shared+t.shared, s.Draws+t.draws, s.Unfinished+t.unfinished, moves+t.moves
		for i := range players {
			s.Wins[i] += t.wins[i]
			scores[i].Add(&scores[i], t.scores[i].total())
		}
	}
	s.MeanMoves = float64(moves) / float64(s.Games)
	for i := range scores {
		s.MeanScores[i], _ = scores[i].Quo(&scores[i], big.NewRat(int64(max(s.Games-s.Unfinished, 1)), 1)).Float64()
	}
	return s
}

// exactSum adds without rounding, so that the order of the matches cannot change a total.
type exactSum struct {
	whole int64
	rest  big.Rat
}

func (s *exactSum) add(x float64) {
	const small = 1 << 20
	if x > -small && x < small && x == float64(int64(x)) {
		s.whole += int64(x)
	} else {
		s.rest.Add(&s.rest, new(big.Rat).SetFloat64(x))
	}
}

func (s *exactSum) total() *big.Rat { return new(big.Rat).Add(&s.rest, big.NewRat(s.whole, 1)) }
