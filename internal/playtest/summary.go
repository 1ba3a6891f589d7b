package playtest

import (
	"cmp"
	"fmt"

	"github.com/turnrun/turnrun/internal/sketch"
	"github.com/turnrun/turnrun/interpreter"
)

// Summary is the outcome of a simulation. Apart from Seconds, it depends on neither jobs nor shards.
// docs/playtest.md explains each field.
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

	Title    string            `json:"title"`
	Options  map[string]string `json:"options"`
	Planned  int               `json:"planned"`
	CutShort bool              `json:"cut_short"`
	MaxMoves int               `json:"max_moves"`
	Rotated  bool              `json:"rotated"`

	Seats          []Seat        `json:"seats"`
	Bots           []Bot         `json:"bots"`
	SharedRate     Rate          `json:"shared_rate"`
	DrawRate       Rate          `json:"draw_rate"`
	UnfinishedRate Rate          `json:"unfinished_rate"`
	Length         sketch.Spread `json:"length"`
	Scores         sketch.Spread `json:"scores"`
	Branching      Branching     `json:"branching"`
	Actions        []Action      `json:"actions"`
	Sampled        int64         `json:"statistics_games"`
	Statistics     []Statistic   `json:"statistics"`
	Unreached      []Gap         `json:"unreached"`
}

// Standing is how a seat or a bot fared. Both rates are of all matches.
type Standing struct {
	Wins   Rate          `json:"wins"`
	Shared Rate          `json:"shared"`
	Scores sketch.Spread `json:"scores"`
}

// Seat has no Bot if the bots rotated.
type Seat struct {
	Name string `json:"name"`
	Bot  string `json:"bot,omitempty"`
	Standing
}

// Bot covers all the seats that one kind of player held.
type Bot struct {
	Kind  string `json:"kind"`
	Seats int    `json:"seats"`
	Standing
}

// Branching describes how many legal moves the decisions had.
type Branching struct {
	Decisions int64   `json:"decisions"`
	Mean      float64 `json:"mean"`
	Max       int64   `json:"max"`
	// Forced counts the decisions with one legal move.
	Forced int64 `json:"forced"`
	// Histogram leaves out the Wide decisions, which had [interpreter.Widths] moves or more.
	Histogram []sketch.Bin `json:"histogram"`
	Wide      int64        `json:"wide"`
}

// Action says how much seats chose an action. Users counts a seat once a match.
type Action struct {
	Name         string  `json:"name"`
	Uses         int64   `json:"uses"`
	ByWinners    int64   `json:"by_winners"`
	PerGame      float64 `json:"per_game"`
	PerWinner    float64 `json:"per_winner"`
	PerOther     float64 `json:"per_other"`
	Users        int64   `json:"users"`
	WinningUsers int64   `json:"winning_users"`
}

// Statistic summarises the rows of one of the script's tables.
type Statistic struct {
	Name    string   `json:"name"`
	Rows    int64    `json:"rows"`
	Columns []Column `json:"columns"`
}

// Column has Numbers or Text only if it held such values.
type Column struct {
	Name    string          `json:"name"`
	Numbers *sketch.Spread  `json:"numbers,omitempty"`
	Text    *sketch.Variety `json:"text,omitempty"`
}

// Gap is an [interpreter.Gap] as reports have it.
type Gap struct {
	interpreter.Position
	Element   string `json:"element"`
	NeverTrue bool   `json:"never_true"`
}

// Summarise works out the figures of a report.
func Summarise(game *interpreter.Game, plan Plan, t *Tally) Summary {
	s := Summary{
		Games: int(t.Games), Shared: int(t.Shared), Draws: int(t.Draws), Unfinished: int(t.Unfinished),
		Seconds: t.Seconds, Seed: plan.Seed, Title: game.Title(), Options: map[string]string{},
		Planned: plan.Games, CutShort: t.Games < int64(plan.Games), MaxMoves: plan.MaxMoves,
		SharedRate: newRate(t.Shared, t.Games), DrawRate: newRate(t.Draws, t.Games), UnfinishedRate: newRate(t.Unfinished, t.Games),
		Length: t.Lengths.Spread(), Branching: summariseBranching(t.Branching), Actions: t.summariseActions(game),
		Sampled: t.Sampled, Statistics: t.summariseStatistics(game), Unreached: []Gap{},
	}
	s.MeanMoves = s.Length.Mean
	for _, option := range game.Options() {
		s.Options[option.Name] = option.Param.Format(option.Value)
	}
	s.addStandings(game, plan.lineup(), t)
	if t.Games > 0 {
		for _, gap := range game.Unreached(t.Reaches) {
			s.Unreached = append(s.Unreached, Gap{gap.At, gap.Element, gap.NeverTrue})
		}
	}
	return s
}

func (s *Summary) addStandings(game *interpreter.Game, lineup lineup, t *Tally) {
	describe := func(of *standing) Standing {
		return Standing{newRate(of.Wins, t.Games), newRate(of.Shared, t.Games), of.Scores.Spread()}
	}
	s.Rotated = lineup.period > 1
	all := make([]standing, 1)
	for i := range t.Seats {
		seat := Seat{Name: cmp.Or(game.SeatName(i+1), fmt.Sprint("Seat ", i+1)), Standing: describe(&t.Seats[i])}
		if !s.Rotated {
			seat.Bot = lineup.kinds[lineup.first[i]]
		}
		s.Seats, s.Wins, s.MeanScores = append(s.Seats, seat), append(s.Wins, int(seat.Wins.Count)), append(s.MeanScores, seat.Scores.Mean)
		all[0].merge(&t.Seats[i])
	}
	all[0].Shared, s.Scores = t.Shared, all[0].Scores.Spread()
	byBot := t.Bots
	if byBot == nil {
		byBot = all
	}
	for i, kind := range lineup.kinds {
		s.Bots = append(s.Bots, Bot{Kind: kind, Standing: describe(&byBot[i])})
	}
	for _, bot := range lineup.first {
		s.Bots[bot].Seats++
	}
}

func summariseBranching(counts interpreter.Branching) Branching {
	var narrow sketch.Numbers
	for width, decisions := range counts.Decisions[:interpreter.Widths] {
		narrow.Add(float64(width), decisions)
	}
	b := Branching{Max: counts.Widest, Forced: counts.Decisions[1], Histogram: narrow.Spread().Histogram, Wide: counts.Decisions[interpreter.Widths]}
	for i := range b.Histogram {
		b.Histogram[i].Below = min(b.Histogram[i].Below, interpreter.Widths)
	}
	b.Decisions = narrow.Count + b.Wide
	b.Mean = ratio(counts.Moves, b.Decisions)
	return b
}

// summariseActions lists what bots may choose in the spec's order, and then the pass if it was used.
func (t *Tally) summariseActions(game *interpreter.Game) []Action {
	names, places := make([]string, len(t.Actions)), map[string]int{}
	for i := range names {
		names[i] = game.ActionName(int32(i - 1))
		places[names[i]] = i
	}
	var listed []int
	for _, action := range game.Playable() {
		if !action.Admin {
			listed = append(listed, places[action.Name])
		}
	}
	if t.Actions[0] != (actionTally{}) {
		if listed = append(listed, 0); places[names[0]] > 0 {
			names[0] = "(" + names[0] + ")" // The game has an action of that name too.
		}
	}
	actions, others := []Action{}, t.Games*int64(len(t.Seats))-t.Winners
	for _, i := range listed {
		uses, users := t.Actions[i].Uses, t.Actions[i].Users
		all := uses[byWinners] + uses[byOthers]
		actions = append(actions, Action{
			Name: names[i], Uses: all, ByWinners: uses[byWinners],
			PerGame: ratio(all, t.Games), PerWinner: ratio(uses[byWinners], t.Winners), PerOther: ratio(uses[byOthers], others),
			Users: users[byWinners] + users[byOthers], WinningUsers: users[byWinners],
		})
	}
	return actions
}

func (t *Tally) summariseStatistics(game *interpreter.Game) []Statistic {
	statistics := []Statistic{}
	for i, declared := range game.Statistics() {
		statistic := Statistic{Name: declared.Name, Rows: t.Statistics[i].Rows}
		for c, name := range declared.Columns {
			column, counts := Column{Name: name}, &t.Statistics[i].Columns[c]
			if numbers := counts.Numbers.Spread(); numbers.Count > 0 {
				column.Numbers = &numbers
			}
			if words := counts.Words.Variety(); words.Count > 0 {
				column.Text = &words
			}
			statistic.Columns = append(statistic.Columns, column)
		}
		statistics = append(statistics, statistic)
	}
	return statistics
}
