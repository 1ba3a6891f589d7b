package table

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/cabinet"
	"github.com/turnrun/turnrun/interpreter"
)

// The pace is in milliseconds.
const (
	defaultPace = 500
	slowestPace = 60_000

	pacePerMove   = "move"
	pacePerReport = "report"
)

// pacing says how fast the bots play. In a request, what is left out stays as it is.
type pacing struct {
	Pace    *int   `json:"pace"`
	PacePer string `json:"pace_per"`
	Paused  *bool  `json:"paused"`
}

func (p pacing) with(change pacing) (pacing, error) {
	p = pacing{cmp.Or(change.Pace, p.Pace), cmp.Or(change.PacePer, p.PacePer), cmp.Or(change.Paused, p.Paused)}
	switch {
	case *p.Pace < 0 || *p.Pace > slowestPace:
		return p, badRequest("pace must be from 0 to %d milliseconds", slowestPace)
	case p.PacePer != pacePerMove && p.PacePer != pacePerReport:
		return p, badRequest("pace_per must be %s or %s", pacePerMove, pacePerReport)
	}
	return p, nil
}

func (m *match) nudge() {
	select {
	case m.poke <- struct{}{}:
	default:
	}
}

// wake sees that the driver looks at the match, if it may have work.
func (m *match) wake() {
	_, botIsNext := m.nextBot()
	_, formalityIsNext := m.nextFormality()
	switch {
	case m.driving:
		m.nudge()
	case !m.isStopped() && (botIsNext && !*m.card.Setup.Paused || formalityIsNext || m.hasCabinet):
		m.driving = true
		m.server.workers.Go(m.drive)
	}
}

func (m *match) nextSuch(wanted func(interpreter.Decision) bool) (interpreter.Decision, bool) {
	for d := range m.now.session.Match().Pending() {
		if wanted(d) {
			return d, true
		}
	}
	return interpreter.Decision{}, false
}

func (m *match) isPersons(d interpreter.Decision) bool {
	return m.card.Setup.Seats[d.Seat()-1].isPerson()
}

func (m *match) nextBot() (interpreter.Decision, bool) {
	return m.nextSuch(func(d interpreter.Decision) bool { return !m.isPersons(d) })
}

func (m *match) nextFormality() (interpreter.Decision, bool) { return m.nextSuch(m.isFormality) }

// isRushing says that the bots are between two reports, where their hundreds of moves are not shown one by one.
func (m *match) isRushing() bool {
	const longestRush = 4096
	_, personIsNext := m.nextSuch(m.isPersons)
	return m.card.Setup.PacePer == pacePerReport && !personIsNext && !m.now.session.Match().Over() && m.now.chronicle.Entries%longestRush != 0
}

// driver makes the moves that no request brings: those of bots, of a cabinet, and formalities.
type driver struct {
	*match
	// scratch is the copy that a bot thinks on.
	scratch interpreter.Match
}

func (m *match) drive() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for d := (&driver{match: m}); m.isAttended() && !m.isStopped(); {
		wait, err := d.advance()
		if err != nil {
			m.halt(err)
			wait = m.server.limits.retry
		}
		if wait == noWork || m.isStopped() {
			break
		}
		if wait > 0 {
			d.unlocked(func() {
				select {
				case <-time.After(wait):
				case <-m.poke:
				}
			})
		}
	}
	m.driving = false
	m.closeCabinet()
}

func (m *match) halt(cause error) {
	if m.halted == nil || m.halted.Error() != cause.Error() {
		m.server.complain(m.id, cause)
		m.watchers.tell()
	}
	m.halted = cause
}

// isStopped says that the driver would only meet the same fault again.
func (m *match) isStopped() bool { return m.halted != nil && !mayPass(m.halted) }

// isAttended keeps a match that nobody looks at from using the processor and the disk.
func (m *match) isAttended() bool {
	return !m.retired && m.server.life.Err() == nil && (m.watchers.any() || time.Since(m.visited) < m.server.limits.attention)
}

func (d *driver) unlocked(work func()) {
	d.mutex.Unlock()
	defer d.mutex.Lock()
	work()
}

const noWork time.Duration = -1

// advance makes at most one move, and says how long to wait before the next call.
func (d *driver) advance() (wait time.Duration, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v\n%s", cause, debug.Stack())
		}
	}()
	if err := d.load(); err != nil {
		return noWork, err
	}
	if formality, ok := d.nextFormality(); ok {
		// The wait gives requests their turn even if formalities never end.
		return time.Microsecond, d.play(formality.Seat(), formality.At(0))
	}
	bot, botIsNext := d.nextBot()
	wait = noWork
	if botIsNext && !*d.card.Setup.Paused {
		wait = max(time.Duration(*d.card.Setup.Pace)*time.Millisecond-time.Since(d.paced), 0)
	}
	if d.hasCabinet {
		if botMayMove, err := d.pollCabinet(); err != nil || !botMayMove || wait != 0 {
			return cabinet.PollInterval, err
		}
	}
	if wait != 0 {
		return wait, nil
	}
	return 0, d.playBot(bot.Seat())
}

func (d *driver) play(seat int, move interpreter.Move) error {
	turn, _ := d.now.session.Turn(seat)
	return d.change(false, func() error { return turn.Make(move) })
}

func (d *driver) playBot(seat int) (err error) {
	asked, version := d.now, d.now.chronicle.version(seat)
	searches := d.card.Setup.Seats[seat-1].Kind == bots.MCTS
	choose := asked.session.Ponder(seat, &d.scratch)
	var move interpreter.Move
	think := func() (err error) {
		move, err = choose()
		return err
	}
	d.unlocked(func() {
		if searches {
			err = d.server.search(think)
		} else {
			err = asked.game.run(think)
		}
	})
	// Meanwhile a person may have taken a move back, or the host have paused.
	if d.now != asked || asked.chronicle.version(seat) != version || *d.card.Setup.Paused || d.server.life.Err() != nil {
		return nil
	}
	if err != nil {
		return err
	}
	return d.play(seat, move)
}

// search waits for a core that is not needed for requests.
func (s *Server) search(think func() error) error {
	select {
	case s.searches <- struct{}{}:
		defer func() { <-s.searches }()
		return think()
	case <-s.life.Done():
		return s.life.Err()
	}
}
