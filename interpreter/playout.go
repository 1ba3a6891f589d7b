package interpreter

import (
	"fmt"

	"github.com/turnrun/turnrun/internal/kernel"
)

// Playout plays quiet matches at random, and keeps only their outcome. It is the fast way to
// simulate and to search: where the rules are compiled, so is the flow. One Playout serves one
// goroutine at a time, and what it returns is valid until its next call.
type Playout struct {
	game    *Game
	match   Match
	usage   *Usage
	outcome Outcome
	// counting is the instance for FromStart, once that has been called.
	counting *playoutRun
}

// Outcome is how a playout ended.
type Outcome struct {
	// Result has no scores if the limit on decisions stopped play.
	Result
	// Decisions counts those of the playout.
	Decisions int
	// Fork is the decision that the path of [Playout.Along] led to.
	Fork Fork
}

// Fork describes a decision in brief. It is empty at the end of a match.
type Fork struct {
	Seat, Moves int
	// Drew says that there was chance on the way to it.
	Drew bool
}

// NewPlayout returns the memory for playouts.
func (g *Game) NewPlayout() *Playout {
	return &Playout{game: g, match: Match{game: g}, usage: g.NewUsage()}
}

// Usage counts what [Playout.FromStart] plays.
func (p *Playout) Usage() *Usage { return p.usage }

// Compiled reports whether the flow runs as machine code. It compiles that if need be.
func (p *Playout) Compiled() bool {
	if p.counting == nil {
		p.counting = p.instantiate(true)
	}
	return p.counting.Instance != nil
}

// FromStart plays the match that random bots play with this seed, for at most limit decisions.
func (p *Playout) FromStart(seed uint64, limit int) (*Outcome, error) {
	if p.Compiled() {
		run := p.counting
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

// Glance returns the result if a seat's move ends a match at once, and else one without scores. The
// match stays as it is. The next moves are not listed, so the cost does not grow with their number.
func (p *Playout) Glance(m *Match, seat int, move Move) (Result, error) {
	_, chosen, err := m.findMove(seat, move)
	if err != nil {
		return Result{}, err
	}
	bare, own := *m, &p.match
	bare.main.offers, bare.main.listed = nil, nil
	own.CopyFrom(&bare)
	own.quiet, own.usage, own.glancing = true, nil, true
	err = own.move(own.strandOf(seat), chosen, move, nil)
	own.glancing = false
	return Result{own.scores}, err
}

// From plays on from a match, which stays as it is, for at most limit decisions. All chance comes
// from the seed, so the match's own is not foreseen.
func (p *Playout) From(m *Match, seed uint64, limit int) (*Outcome, error) {
	return p.Along(m, nil, seed, limit)
}

// Along is From, but the first decisions take the moves with the given numbers, as in
// [Decision.At]. They count towards the limit, which must not be less.
func (p *Playout) Along(m *Match, path []int32, seed uint64, limit int) (*Outcome, error) {
	idle := &p.game.playouts[0].idle
	run, _ := idle.Get().(*playoutRun)
	if run == nil {
		run = p.instantiate(false)
	}
	defer idle.Put(run)
	if run.Instance == nil {
		run = nil
	}
	if run != nil && !p.game.sealed && m.main.waiting && len(path) <= len(run.path) {
		if run.follow(m, path, seed); p.hurry(run, m.main.pc, seed, 0, limit) {
			p.outcome.Fork = run.fork()
			return &p.outcome, nil
		}
		run = nil
	}
	fork, err := p.walk(m, path, seed)
	if err == nil && (run == nil || !p.resume(run, seed, limit)) {
		if run != nil {
			_, err = p.walk(m, path, seed)
		}
		if err == nil {
			_, err = p.finish(seed, limit)
		}
	}
	if p.outcome.Fork = fork; err != nil {
		return nil, err
	}
	return &p.outcome, nil
}

// walk takes the playout's own match along a path.
func (p *Playout) walk(from *Match, path []int32, seed uint64) (fork Fork, err error) {
	m := &p.match
	m.CopyFrom(from)
	m.quiet, m.usage, m.decisions = true, nil, 0
	m.Reseed(seed)
	chance := m.generator
	for _, number := range path {
		d, waiting := m.Next()
		if !waiting {
			break
		}
		if number < 0 || int(number) >= d.Len() {
			return fork, &MoveError{Reason: fmt.Sprintf("there is no move number %d", number)}
		}
		if err = m.Apply(d.Seat(), d.At(int(number))); err != nil {
			return fork, err
		}
	}
	if d, waiting := m.Next(); waiting {
		fork.Seat, fork.Moves = d.Seat(), d.Len()
	}
	fork.Drew = m.generator != chance
	return fork, nil
}

// finish plays on step by step.
func (p *Playout) finish(seed uint64, limit int) (*Outcome, error) {
	m := &p.match
	for !m.Over() && m.decisions < limit {
		if err := p.step(seed); err != nil {
			return nil, err
		}
	}
	p.outcome = Outcome{Result: Result{m.scores}, Decisions: m.decisions}
	return &p.outcome, nil
}

func (p *Playout) step(seed uint64) error {
	d, _ := p.match.Next()
	chance := kernel.Stream(seed).Branch(p.match.decisions)
	return p.match.Apply(d.Seat(), d.At(chance.Below(d.Len())))
}
