package interpreter

import (
	"errors"
	"fmt"
	"slices"
)

// ErrMisfit says that no sample was found with which the game could go on. Unlike other errors of
// [Match.Sample], it does not show that the game has a fault.
var ErrMisfit = errors.New("the secrets that were made up do not fit the match")

// How many samples may be drawn for one: in all, and of those that the rules accept.
const (
	maxDraws   = 200_000
	maxMisfits = 50
)

// Sample makes m a quiet match that a seat cannot tell from another one: what it may not see is made
// up, other seats begin a simultaneous turn afresh, and all chance to come is new. The result
// depends only on what the seat may know and on random, which gives 0 to n-1. After an error m is
// fit only to be overwritten. m must not be from.
func (m *Match) Sample(from *Match, seat int, random func(n int) int) error {
	var misfit error
	misfits := 0
	for range maxDraws {
		accepted, err := m.drawSample(from, seat, random, from.game.rules.Secrets.Refine)
		switch {
		case errors.Is(err, ErrMisfit):
			misfit = err
		case err != nil:
			return err
		case !accepted:
			continue
		case m.offersAlike(from, seat):
			return nil
		}
		if misfits++; misfits == maxMisfits {
			break
		}
	}
	switch {
	case misfit != nil:
		return misfit
	case misfits > 0:
		return fmt.Errorf("%w: they give seat %d other moves", ErrMisfit, seat)
	}
	return fmt.Errorf("%w: the rules turned down %d samples in a row", ErrMisfit, maxDraws)
}

// Scramble is one draw of [Match.Sample] without [Secrets.Refine], and is kept even if it changes the
// seat's moves. Any change in those, or in its view, is a leak.
func (m *Match) Scramble(from *Match, seat int, random func(n int) int) error {
	_, err := m.drawSample(from, seat, random, nil)
	return err
}

// Sample is [Match.Sample] for the seat being asked.
func (d Decision) Sample(into *Match, random func(n int) int) error {
	return into.Sample(d.match, d.Seat(), random)
}

// Hides reports whether there is ever anything but chance to come that some seat does not know.
func (g *Game) Hides() bool { return g.rules.Secrets.Owners != nil || g.HasSecrets() }

// Refines reports whether the rules have a say in [Match.Sample], by [Secrets.Refine].
func (g *Game) Refines() bool { return g.rules.Secrets.Refine != nil }

// StateCells returns the size of the state.
func (g *Game) StateCells() int { return len(g.rules.State) }

// sampler is one draw of a sample.
type sampler struct {
	*worker
	match  *Match
	seat   int
	random func(n int) int
	refine func(c *Context, seat int) (bool, error)
}

func (m *Match) drawSample(from *Match, seat int, random func(int) int, refine func(*Context, int) (bool, error)) (accepted bool, err error) {
	rules := &from.game.rules
	if seat < 1 || seat > rules.Players {
		return false, fmt.Errorf("there is no seat %d", seat)
	}
	if (rules.Private || rules.Secrets.Owners != nil) && rules.Secrets.Scramble == nil {
		return false, errors.New("the rules have private state, but no Secrets that say how to make it up")
	}
	m.CopyFrom(from)
	m.quiet, m.usage, m.trace, m.reported, m.log = true, nil, nil, nil, m.log[:0]
	const half = 30
	m.Reseed(uint64(random(1<<half))<<half | uint64(random(1<<half)))
	if accepted = true; m.game.Hides() {
		w, busy := m.acquire()
		if busy != nil {
			return false, busy
		}
		defer w.release()
		accepted, err = sampler{w, m, seat, random, refine}.draw()
	}
	m.draws, m.revealed = m.draws[:0], false
	return accepted, err
}

func (s sampler) draw() (bool, error) {
	m := s.match
	own := m.strandOf(s.seat)
	hasActed := own != &m.main && len(own.sealed) > 0
	if accepted, err := s.makeUp(&m.main); !accepted {
		return false, err
	}
	if hasActed {
		if accepted, err := s.makeUp(own); !accepted {
			return false, err
		}
	} else {
		copy(own.cells, m.main.cells[:len(m.game.rules.State)])
	}
	if err := s.resume(own); err != nil {
		return false, fmt.Errorf("%w: %w", ErrMisfit, err)
	}
	return true, nil
}

// makeUp replaces the secrets in a strand's state. They are wiped first, so no hook can read them.
func (s sampler) makeUp(in *strand) (bool, error) {
	m, viewer := s.match, Viewer(s.seat)
	secrets := &m.game.rules.Secrets
	if secrets.Owners == nil {
		return true, nil
	}
	for i, owner := range secrets.Owners {
		if !viewer.Sees(owner) {
			in.cells[i] = 0
		}
	}
	// Only the main strand may use chance, and only while there is no other.
	strands := m.strands
	m.strands, m.main.cells, in.cells = nil, in.cells, m.main.cells
	defer func() { m.strands, m.main.cells, in.cells = strands, in.cells, m.main.cells }()
	c := &s.context
	c.enter(&m.main, m.game.code[m.main.pc].scope, true)
	secrets.Scramble(c, s.seat, s.random)
	if s.refine == nil {
		return true, nil
	}
	before := &s.backup.main.cells
	refill(before, c.State)
	accepted, err := s.refine(c, s.seat)
	for i, owner := range secrets.Owners {
		if err == nil && viewer.Sees(owner) && c.State[i] != (*before)[i] {
			what := fmt.Sprint("cell ", i)
			if secrets.Name != nil {
				what = secrets.Name(c, i)
			}
			err = fmt.Errorf("a sample may change only what its seat cannot see, but seat %d sees what it changes in %s", s.seat, what)
		}
	}
	if err != nil {
		return false, &Error{Step: "sample", Err: err}
	}
	m.forced = m.forced[:0]
	return accepted, nil
}

func (m *Match) offersAlike(other *Match, seat int) bool {
	ours, asked := m.Decision(seat)
	if !asked || !m.game.Hides() {
		return true
	}
	a, b := ours.strand, other.strandOf(seat)
	return slices.Equal(a.offers, b.offers) && slices.Equal(a.listed, b.listed)
}

// Situation is a hash of the decision and of the state that its seat may see. It is the same in all
// of that seat's samples.
func (d Decision) Situation() uint64 {
	const prime = 0x9e3779b97f4a7c15
	s, rules := d.strand, &d.match.game.rules
	hash, owners := uint64(s.pc)<<40^uint64(s.seat)<<32^uint64(s.moves), rules.Secrets.Owners
	for i, cell := range s.cells[:len(rules.State)] {
		if owners == nil || Viewer(s.seat).Sees(owners[i]) {
			hash *= prime
			hash ^= hash>>32 ^ uint64(uint32(cell))
		}
	}
	return hash * prime
}
