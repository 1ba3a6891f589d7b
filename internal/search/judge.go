package search

import "github.com/turnrun/turnrun/interpreter"

// judge turns a result into each seat's reward, from 0 to 1. Half is for winning, and half for the
// lead over the other seats, which tells a narrow loss from a rout.
type judge struct {
	bySeat []float64
	// widest is the greatest lead or lag that this search has seen.
	widest float64
}

// haste is the share of a reward that each decision costs, so that a won match gets finished.
const haste = 1e-5

func newJudge(players int) judge { return judge{bySeat: make([]float64, players)} }

func (j *judge) reset() { j.widest = 0 }

// rewards is valid until the next call. A result without scores is a draw.
func (j *judge) rewards(result interpreter.Result, decisions int) []float64 {
	scores, worth := result.Scores, 1/(1+float64(haste*float64(decisions)))
	var lowest, highest, mean float64
	if len(scores) > 1 {
		lowest, highest = scores[0], scores[0]
		for _, score := range scores {
			lowest, highest, mean = min(lowest, score), max(highest, score), mean+score/float64(len(scores))
		}
	} else if len(scores) == 1 {
		// A lone seat plays against a score of 0.
		lowest, highest = min(scores[0], 0), max(scores[0], 0)
	}
	if lowest == highest && len(scores) != 1 {
		for i := range j.bySeat {
			j.bySeat[i] = worth / 2
		}
		return j.bySeat
	}
	j.widest = max(j.widest, highest-mean, mean-lowest)
	for i, score := range scores {
		reward := 0.25
		if j.widest > 0 {
			reward += (score - mean) / j.widest / 4
		}
		if score == highest && highest > lowest {
			reward += 0.5
		}
		j.bySeat[i] = reward * worth
	}
	return j.bySeat
}
