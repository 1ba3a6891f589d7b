package interpreter

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// Roll returns a number from 1 to sides.
func (c *Context) Roll(sides int) (int, error) {
	m, forced := c.match, 0
	if c.acting && len(m.forced) > 0 {
		// An error would leave the match stuck on a slip of the host's finger.
		if forced = m.forced[0]; forced < 1 || forced > sides {
			c.Say(Public, fmt.Sprintf("This die cannot be forced to %d, so it is rolled.", forced))
			forced = 0
		}
		m.forced = slices.Delete(m.forced, 0, 1)
	}
	return c.draw(sides, forced)
}

// Force makes the next rolls come out as given, in place of any forced before.
func (c *Context) Force(results ...int) error {
	if err := c.allowsChance(); err != nil {
		return err
	}
	c.match.Force(results...)
	return nil
}

// Shuffle puts n items in random order. Forced rolls do not affect it.
func (c *Context) Shuffle(n int, swap func(i, j int)) error {
	for ; n > 1; n-- {
		pick, err := c.draw(n, 0)
		if err != nil {
			return err
		}
		swap(n-1, pick-1)
	}
	return nil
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
	// With 64 random bits and at most 31 of sides, the bias of scaling is below 2^-33.
	scaled, _ := bits.Mul64(m.generator.Uint64(), uint64(sides))
	result := int(scaled) + 1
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
	// PCG's streams begin alike for seeds that are alike, so the seed is first spread over its state.
	m.generator.Seed(seed, 0)
	m.generator.Seed(m.generator.Uint64(), m.generator.Uint64())
	m.forced = m.forced[:0]
}

// Draws returns the results of chance in the last step, until the next one. They may be secret.
func (m *Match) Draws() []int { return m.draws }
