package interpreter

import "github.com/turnrun/turnrun/internal/kernel"

// Playout plays quiet matches at random, and keeps only their outcome. It is the fast way to
// simulate and to search: where the rules are compiled, so is the flow. One Playout serves one
// goroutine at a time.
type Playout struct {
	game    *Game
	match   Match
	usage   *Usage
	outcome Outcome
	// runs holds the instance that does not count usage, and that which does.
	runs [2]*playoutRun
}

// Outcome is how a playout ended. It is valid until the next one.
type Outcome struct {
	// Result has no scores if the limit on decisions stopped play.
	Result
	// Decisions counts those of the playout.
	Decisions int
}

// NewPlayout returns the memory for playouts.
func (g *Game) NewPlayout() *Playout {
	return &Playout{game: g, match: Match{game: g}, usage: g.NewUsage()}
}

// Usage counts what [Playout.FromStart] plays.
func (p *Playout) Usage() *Usage { return p.usage }

// FromStart plays the match that random bots play with this seed, for at most limit decisions.
func (p *Playout) FromStart(seed uint64, limit int) (*Outcome, error) {
	if run := p.compiled(true); run != nil {
		if run.start(seed); p.hurry(run, atSetup, seed, 0, limit) {
			return &p.outcome, nil
		}
		for _, moves := range p.usage.moves {
			p.usage.counted += moves
		}
	}
	defer func() { p.usage.counted = 0 }()
	if err := p.match.Restart(Start{Seed: seed, Quiet: true, Usage: p.usage}); err != nil {
		return nil, err
	}
	return p.finish(seed, limit)
}

// From plays on from a match, which stays as it is, for at most limit decisions. All chance comes
// from the seed, so the match's own is not foreseen.
func (p *Playout) From(m *Match, seed uint64, limit int) (*Outcome, error) {
	if run := p.compiled(false); run != nil && m.main.waiting {
		run.load(m)
		if run.reseed(seed); p.hurry(run, m.main.pc, seed, 0, limit) {
			return &p.outcome, nil
		}
	} else if run != nil {
		if p.branchOff(m, seed); p.resume(run, seed, limit) {
			return &p.outcome, nil
		}
	}
	p.branchOff(m, seed)
	return p.finish(seed, limit)
}

func (p *Playout) branchOff(m *Match, seed uint64) {
	p.match.CopyFrom(m)
	p.match.quiet, p.match.usage, p.match.decisions = true, nil, 0
	p.match.Reseed(seed)
}

// finish plays on step by step.
func (p *Playout) finish(seed uint64, limit int) (*Outcome, error) {
	m := &p.match
	for !m.Over() && m.decisions < limit {
		if err := p.step(seed); err != nil {
			return nil, err
		}
	}
	p.outcome = Outcome{Result{m.scores}, m.decisions}
	return &p.outcome, nil
}

func (p *Playout) step(seed uint64) error {
	d, _ := p.match.Next()
	chance := kernel.Stream(seed).Branch(p.match.decisions)
	return p.match.Apply(d.Seat(), d.At(chance.Below(d.Len())))
}
