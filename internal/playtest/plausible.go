package playtest

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/internal/sketch"
	"github.com/turnrun/turnrun/interpreter"
)

// A shard's checksum catches accidents, but anybody can work out one that fits. So its counts are
// checked too, as far as a report relies on them.

// fits reports whether two tallies have the same shape, as those of one game and plan have.
func (t *Tally) fits(other *Tally) bool {
	return len(t.Seats) == len(other.Seats) && len(t.Bots) == len(other.Bots) &&
		len(t.Actions) == len(other.Actions) && len(t.Reaches) == len(other.Reaches) &&
		slices.EqualFunc(t.Statistics, other.Statistics, func(a, b statisticTally) bool { return len(a.Columns) == len(b.Columns) })
}

// plausible reports whether the counts could be of at most so many matches, in one of so many shards.
func (t *Tally) plausible(games, shards int) bool {
	// Past this, the sums over all shards and seats could overflow.
	most := math.MaxInt64 / int64(shards) / interpreter.MaxPlayers
	ok := within(int64(games), t.Games) && within(most, t.Games) && within(t.Games, t.Shared, t.Draws, t.Unfinished, t.Sampled) &&
		within(most, t.Branching.Decisions[:]...) && within(float64(most), t.Seconds) && plausibleNumbers(&t.Lengths, t.Games)
	for _, standings := range [][]standing{t.Seats, t.Bots} {
		var wins int64
		for i := range standings {
			s := &standings[i]
			wins += s.Wins
			ok = ok && within(t.Games, s.Wins, s.Shared, wins) && plausibleNumbers(&s.Scores, most)
		}
	}
	for _, statistic := range t.Statistics {
		for i := range statistic.Columns {
			ok = ok && plausibleNumbers(&statistic.Columns[i].Numbers, most)
		}
	}
	return ok
}

func plausibleNumbers(n *sketch.Numbers, most int64) bool {
	for bits, times := range n.Counts {
		if math.IsNaN(math.Float64frombits(bits)) || times < 1 || times > n.Count {
			return false
		}
	}
	return within(most, n.Count) && len(n.Counts) <= sketch.ExactValues && !math.IsInf(n.Spread().Mean, 0)
}

func within[T int64 | float64](most T, counts ...T) bool {
	return slices.Min(counts) >= 0 && slices.Max(counts) <= most
}
