package interpreter

import "github.com/turnrun/turnrun/internal/kernel"

// Playout plays quiet matches at random, and keeps only their outcome. It is the fast way to
// simulate and to search. One Playout serves one goroutine at a time.
type Playout struct {
	game    *Game
	match   Match
	usage   *Usage
	outcome Outcome
}

// Outcome is how a playout ended. It is valid until the next one.
type Outcome struct {
	// Result has no scores if the limit on decisions stopped play.
	Result
	// Decisions counts those of the playout.
	Decisions int
}

// NewPlayout returns the memory for playouts.
func (g *Game) NewPlayout() *Playout { return &Playout{game: g, usage: g.NewUsage()} }

// Usage counts what [Playout.FromStart] plays.
func (p *Playout) Usage() *Usage { return p.usage }

// FromStart plays the match that random bots play with this seed, for at most limit decisions.
func (p *Playout) FromStart(seed uint64, limit int) (*Outcome, error) {
	p.match.game = p.game
	if err := p.match.Restart(Start{Seed: seed, Quiet: true, Usage: p.usage}); err != nil {
		return nil, err
	}
	return p.finish(seed, limit)
}

// From plays on from a match, which stays as it is, for at most limit decisions. All chance comes
// from the seed, so the match's own is not foreseen.
func (p *Playout) From(m *Match, seed uint64, limit int) (*Outcome, error) {
	p.match.CopyFrom(m)
	p.match.quiet, p.match.usage, p.match.decisions = true, nil, 0
	p.match.Reseed(seed)
	return p.finish(seed, limit)
}

func (p *Playout) finish(seed uint64, limit int) (*Outcome, error) {
	m := &p.match
	for d, waiting := m.Next(); waiting && m.decisions < limit; d, waiting = m.Next() {
		chance := kernel.Stream(seed).Branch(m.decisions)
		if err := m.Apply(d.Seat(), d.At(chance.Below(d.Len()))); err != nil {
			return nil, err
		}
	}
	p.outcome = Outcome{Result{m.scores}, m.decisions}
	return &p.outcome, nil
}
