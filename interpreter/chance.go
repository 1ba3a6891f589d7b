package interpreter

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/turnrun/turnrun/internal/kernel"
)

// generator is the state of a match's chance.
type generator struct{ High, Low uint64 }

// Roll returns a number from 1 to sides.
func (c *Context) Roll(sides int) (int, error) {
	m, forced := c.match, 0
	if c.acting && len(m.forced) > 0 {
		// An error would leave the match stuck on a slip of the host's finger.
		if forced = m.forced[0]; forced < 1 || forced > sides {
			c.Say(Public, fmt.Sprintf("This die cannot be forced to %d, so it is rolled.", forced))
			forced = 0
		}
		m.forced, m.metForce = slices.Delete(m.forced, 0, 1), true
	}
	return c.draw(sides, forced)
}

// Force is [Match.Force] for a hook.
func (c *Context) Force(results ...int) error {
	if err := c.allowsChance(); err != nil {
		return err
	}
	c.match.Force(results...)
	return nil
}

// Pick returns a number from 1 to n, like a roll that cannot be forced.
func (c *Context) Pick(n int) (int, error) { return c.draw(n, 0) }

// Shuffle puts n items in random order. Forced rolls do not affect it.
func (c *Context) Shuffle(n int, swap func(i, j int)) (err error) {
	kernel.Shuffle(n, func(sides int) (pick int) {
		if err == nil {
			pick, err = c.Pick(sides)
		}
		if err != nil {
			return sides
		}
		return pick
	}, swap)
	return err
}

func (c *Context) allowsChance() error {
	switch {
	case !c.acting:
		return errors.New("chance is only allowed in apply and setup")
	case c.strand != &c.match.main || len(c.match.strands) > 0:
		return errors.New("chance is not allowed inside a simultaneous turn; draw before or after it")
	}
	return nil
}

// draw is the one source of chance. The generator advances even when its result is overruled, so
// that a replayed match goes on as the original would have.
func (c *Context) draw(sides, forced int) (int, error) {
	if err := c.allowsChance(); err != nil {
		return 0, err
	}
	if sides < 1 || sides > math.MaxInt32 {
		return 0, fmt.Errorf("a die cannot have %d sides", sides)
	}
	m := c.match
	var random uint64
	m.generator.High, m.generator.Low, random = kernel.Advance(m.generator.High, m.generator.Low)
	result := kernel.Scale(random, sides) + 1
	if forced != 0 {
		result = forced
	}
	if c.replaying {
		if len(m.draws) == len(c.replayed) {
			return 0, errDrawsDiffer
		}
		if result = c.replayed[len(m.draws)]; result < 1 || result > sides {
			return 0, errDrawsDiffer
		}
	}
	m.draws = append(m.draws, result)
	return result, nil
}

var errDrawsDiffer = errors.New("the recorded draws do not fit what the game draws")

// Force makes the next rolls come out as given, in place of any forced before.
func (m *Match) Force(results ...int) { m.forced = append(m.forced[:0], results...) }

// Reseed replaces all future chance. A search calls it on its clone, so as not to foresee the dice.
func (m *Match) Reseed(seed uint64) {
	m.generator.High, m.generator.Low = kernel.Seed(seed)
	m.forced = m.forced[:0]
}

// Draws returns the results of chance in the last step, until the next one. They may be secret.
func (m *Match) Draws() []int { return m.draws }
