package search

import "github.com/turnrun/turnrun/interpreter"

const (
	// maxGlances is the most moves that are tried for an outright win.
	maxGlances = 20_000
	// checks is how many other samples must show that such a move does not lose outright.
	checks = 8
)

// seekOutrightWin serves decisions with too many moves to compare, such as the guess of a code. If a
// move wins at once in one sample and does not lose at once in others, it becomes the only candidate.
func (s *Searcher) seekOutrightWin(d interpreter.Decision) error {
	if err := d.Sample(&s.sample, s.random); err != nil {
		return err
	}
	first := s.chance.Below(d.Len())
	for i := 0; i < min(d.Len(), maxGlances) && !s.budget.isLate(&s.spent); i++ {
		move := d.At((first + i) % d.Len())
		if over, won := s.glance(move); !over || !won {
			continue
		}
		for check := 0; check < checks && !s.budget.isLate(&s.spent); check++ {
			if err := d.Sample(&s.sample, s.random); err != nil {
				return err
			}
			if over, won := s.glance(move); over && !won {
				return nil
			}
		}
		s.candidates = append(s.candidates[:0], candidate{move: move})
		break
	}
	return nil
}

// glance makes one move in the sample.
func (s *Searcher) glance(move interpreter.Move) (over, won bool) {
	result, err := s.playout.Glance(&s.sample, s.seat, move)
	if err != nil {
		s.fail(err)
	}
	over = len(result.Scores) > 0
	return over, over && result.Won(s.seat)
}
