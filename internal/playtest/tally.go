package playtest

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/internal/parallel"
	"github.com/turnrun/turnrun/internal/sketch"
	"github.com/turnrun/turnrun/interpreter"
)

// Tally holds the counts of some matches. Its size has a bound, however many they are, and merging
// tallies gives exactly the tally of all their matches.
type Tally struct {
	Games, Shared, Draws, Unfinished int64
	// Winners counts the winning seats of all matches.
	Winners int64
	Lengths sketch.Numbers
	// Bots is empty if all seats have the same one.
	Seats, Bots []standing
	// Actions has the pass first.
	Actions   []actionTally
	Branching interpreter.Branching
	Reaches   []interpreter.Reach
	// Sampled is the number of matches that gave Statistics.
	Sampled    int64
	Statistics []statisticTally
	Seconds    float64
}

// standing is how a seat or a bot has fared.
type standing struct {
	Wins, Shared int64
	// lastShared is the latest match in Shared, which a bot with several seats counts once.
	lastShared int64
	Scores     sketch.Numbers
}

// actionTally is by winners, and by all other seats. Users counts a seat once a match.
type actionTally struct{ Uses, Users [2]int64 }

const byOthers, byWinners = 0, 1

type statisticTally struct {
	Name    string
	Rows    int64
	Columns []columnTally
}

type columnTally struct {
	Numbers sketch.Numbers
	Words   sketch.Words
}

// NewTally returns the tally of no matches.
func NewTally(game *interpreter.Game, plan Plan) *Tally {
	usage := game.NewUsage()
	t := &Tally{Seats: make([]standing, game.Players()), Actions: parallel.Apart[actionTally](len(usage.Moves(1))), Reaches: usage.Reaches()}
	if kinds := plan.lineup().kinds; len(kinds) > 1 {
		t.Bots = make([]standing, len(kinds))
	}
	for _, statistic := range game.Statistics() {
		t.Statistics = append(t.Statistics, statisticTally{Name: statistic.Name, Columns: make([]columnTally, len(statistic.Columns))})
	}
	return t
}

// add counts some matches that ended alike.
func (t *Tally) add(e ending, seating []int, times int64) {
	t.Games += times
	t.Lengths.Add(float64(e[atLength]), times)
	// This is [interpreter.Result.Won], in a time that does not grow with the square of the seats.
	top, winners, finished := math.Inf(-1), 0, e[atFinished] != 0
	for i := range t.Seats {
		if score, _ := e.seat(i, len(t.Actions)); score > top {
			top, winners = score, 1
		} else if score == top {
			winners++
		}
	}
	switch {
	case !finished:
		t.Unfinished, winners = t.Unfinished+times, 0
	case winners == len(t.Seats) && (winners > 1 || top <= 0):
		t.Draws, winners = t.Draws+times, 0
	case winners > 1:
		t.Shared += times
	}
	t.Winners += int64(winners) * times
	for i := range t.Seats {
		score, moves := e.seat(i, len(t.Actions))
		by, among := byOthers, 0
		if winners > 0 && score == top {
			by, among = byWinners, winners
		}
		for action, uses := range moves {
			t.Actions[action].Uses[by] += uses * times
			t.Actions[action].Users[by] += min(uses, 1) * times
		}
		if finished {
			t.Seats[i].add(score, among, times, t.Games)
		}
		if finished && t.Bots != nil {
			t.Bots[seating[i]].add(score, among, times, t.Games)
		}
	}
}

// add counts a seat's score. It won among so many winners, or else that is 0.
func (s *standing) add(score float64, among int, times, match int64) {
	s.Scores.Add(score, times)
	if among == 1 {
		s.Wins += times
	} else if among > 1 && s.lastShared != match {
		s.Shared, s.lastShared = s.Shared+times, match
	}
}

func (s *standing) merge(other *standing) {
	s.Wins, s.Shared = s.Wins+other.Wins, s.Shared+other.Shared
	s.Scores.Merge(&other.Scores)
}

// addRows counts the statistics of one match.
func (t *Tally) addRows(rows []interpreter.Event) {
	t.Sampled++
	for _, row := range rows {
		statistic := &t.Statistics[slices.IndexFunc(t.Statistics, func(s statisticTally) bool { return s.Name == row.Text })]
		statistic.Rows++
		for i, value := range row.Args {
			switch value := value.(type) {
			case float64:
				statistic.Columns[i].Numbers.Add(value, 1)
			case string:
				statistic.Columns[i].Words.Add(value)
			}
		}
	}
}

func (t *Tally) addUsage(branching interpreter.Branching, reaches []interpreter.Reach) {
	for width, decisions := range branching.Decisions {
		t.Branching.Decisions[width] += decisions
	}
	t.Branching.Moves, t.Branching.Widest = t.Branching.Moves+branching.Moves, max(t.Branching.Widest, branching.Widest)
	for i, reach := range reaches {
		t.Reaches[i] = max(t.Reaches[i], reach)
	}
}

// Merge adds another tally of the same game and plan.
func (t *Tally) Merge(other *Tally) {
	t.Games += other.Games
	t.Shared += other.Shared
	t.Draws += other.Draws
	t.Unfinished += other.Unfinished
	t.Winners += other.Winners
	t.Sampled += other.Sampled
	t.Seconds += other.Seconds
	t.Lengths.Merge(&other.Lengths)
	t.addUsage(other.Branching, other.Reaches)
	for i := range t.Seats {
		t.Seats[i].merge(&other.Seats[i])
	}
	for i := range t.Bots {
		t.Bots[i].merge(&other.Bots[i])
	}
	for i, action := range other.Actions {
		for by := range action.Uses {
			t.Actions[i].Uses[by] += action.Uses[by]
			t.Actions[i].Users[by] += action.Users[by]
		}
	}
	for i, statistic := range other.Statistics {
		t.Statistics[i].Rows += statistic.Rows
		for c := range statistic.Columns {
			t.Statistics[i].Columns[c].Numbers.Merge(&statistic.Columns[c].Numbers)
			t.Statistics[i].Columns[c].Words.Merge(&statistic.Columns[c].Words)
		}
	}
}
