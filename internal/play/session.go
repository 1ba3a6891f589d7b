// Package play holds the one play loop: it asks each seat's bot or the front end, makes the move,
// records it, and only then lets it be shown.
package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/export"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/interpreter"
)

// Front is where people see a match and take part in it.
type Front interface {
	// Show presents what has just happened.
	Show(Step) error
	// Ask makes one request on behalf of a human seat, or returns an error to stop play.
	Ask(Turn) error
	// Poll comes before a bot's decision, so that the host can act or devices can catch up.
	Poll(Host, interpreter.Decision) error
}

// Session is a match with its players, record and front end.
type Session struct {
	// These may be nil. Record and Front may be set between steps, and human seats need a Front.
	Record *record.Writer
	Export *export.CSV
	Front  Front

	game      *interpreter.Game
	match     *interpreter.Match
	kinds     []string
	bots      []bots.Bot
	botChance bots.Stream
	history   history

	agents []hire
	// hiring guards agents against Close, which alone may come from another goroutine.
	hiring sync.Mutex

	// open ends at Close, and any search with it.
	open context.Context
	shut context.CancelFunc

	trace *interpreter.Trace
	// faulted says that the match's latest step failed.
	faulted bool
}

// New seats a player of the given kind in each seat. Close the session if one may be an agent.
func New(game *interpreter.Game, kinds []string) (*Session, error) {
	s := newSession(game)
	if err := s.seat(kinds); err != nil {
		return s, err
	}
	return s, s.Hire(kinds)
}

func newSession(game *interpreter.Game) *Session {
	s := &Session{game: game}
	s.open, s.shut = context.WithCancel(context.Background())
	return s
}

func (s *Session) seat(kinds []string) error {
	if len(kinds) != s.game.Players() {
		return fmt.Errorf("%d players are named for %d seats", len(kinds), s.game.Players())
	}
	seated := make([]bots.Bot, len(kinds))
	for i, kind := range kinds {
		var err error
		if IsAgent(s.game, kind) {
			seated[i] = s.askAgent
		} else if seated[i], err = bots.New(s.open, s.game, kind); err != nil {
			return err
		}
	}
	s.kinds, s.bots = slices.Clone(kinds), seated
	return nil
}

// Reseat changes who plays.
func (s *Session) Reseat(kinds []string) error {
	if err := s.Hire(kinds); err != nil || slices.Equal(kinds, s.kinds) {
		return err
	}
	return s.Do(record.Entry{Kind: record.Seats, Seats: kinds})
}

// Kinds returns the kind of player in each seat.
func (s *Session) Kinds() []string { return slices.Clone(s.kinds) }

// Humans returns the seats that people play.
func (s *Session) Humans() []int { return bots.People(s.kinds) }

// Match returns the match, for reading.
func (s *Session) Match() *interpreter.Match { return s.match }

// Start begins a match, in place of any before it. Nothing is shown until [Session.Show].
func (s *Session) Start(start interpreter.Start) (err error) {
	s.botChance, s.history, s.trace = bots.Stream(start.Seed), nil, start.Trace
	start.Quiet = start.Quiet && len(s.agents) == 0
	if s.match != nil {
		err = s.match.Restart(start)
	} else {
		s.match, err = s.game.NewMatch(start)
	}
	if s.faulted = err != nil; s.faulted {
		return err
	}
	for _, h := range s.agents {
		s.sit(h)
	}
	return nil
}

// NotesOfFault returns the trace of the latest step if that failed. Its move is never shown, so in a
// game with secrets the trace is only for a viewer who sees everything.
func (s *Session) NotesOfFault(viewer interpreter.Viewer) []interpreter.Note {
	if !s.faulted || s.game.HasSecrets() && viewer != interpreter.Everything {
		return nil
	}
	return s.step().Notes(viewer)
}

func (s *Session) step() Step { return Step{match: s.match, trace: s.trace} }

// Show presents the match's last step.
func (s *Session) Show() error { return s.present(s.step()) }

// ShowEnd presents only the outcome of a match that is over.
func (s *Session) ShowEnd() error { return s.Front.Show(Step{match: s.match, endOnly: true}) }

// Play goes on until the match is over, or has had the given number of decisions.
func (s *Session) Play(limit int) error {
	if err := s.greetAgents(); err != nil {
		return err
	}
	for {
		d, waiting := s.match.Next()
		if !waiting {
			return s.finishAgents()
		} else if s.match.Decisions() >= limit {
			return nil
		}
		var err error
		if bot := s.bots[d.Seat()-1]; bot != nil {
			err = s.playBot(bot, d)
		} else {
			err = s.askHuman(d)
		}
		if err != nil {
			return err
		}
	}
}

func (s *Session) playBot(bot bots.Bot, d interpreter.Decision) error {
	if s.Front != nil {
		// The host can change the legal moves, but not who is asked.
		if err := s.Front.Poll(Host{s}, d); err != nil {
			return err
		}
	}
	move, err := bot(d, s.botChance.Branch(d.Number()))
	if err != nil {
		return err
	}
	return s.move(d, move, nil)
}

func (s *Session) askHuman(d interpreter.Decision) error {
	// Waiting for the disk after every bot's move would be slow; here the wait goes unnoticed.
	if s.Record != nil {
		if err := s.Record.Sync(); err != nil {
			return err
		}
	}
	return s.Front.Ask(Turn{d, Host{s}})
}

// move makes a move, with recorded draws unless they are nil.
func (s *Session) move(d interpreter.Decision, move interpreter.Move, draws []int) error {
	seat, sealed := d.Seat(), d.Sealed()
	var before *checkpoint
	timed := false
	if s.bots[seat-1] == nil {
		before, timed = s.checkpoint(d), s.isTimed(d)
	}
	if err := s.match.Replay(seat, move, draws); err != nil {
		s.faulted = errors.As(err, new(*interpreter.Error))
		return s.blame(d, move, err)
	}
	if s.history.note(before, s.match); timed {
		s.history.bar("the cabinet's clock has run")
	}
	if s.Record == nil && s.Front == nil && s.Export == nil && len(s.agents) == 0 {
		return nil
	}
	step := s.step()
	if sealed && len(step.Events(interpreter.Public)) == 0 {
		step.SealedBy = seat
	}
	return s.publish(record.Decision(s.game, seat, move, s.match.Draws()), step)
}

// publish records a change, and then shows it.
func (s *Session) publish(entry record.Entry, step Step) error {
	if s.Record != nil {
		if err := s.Record.Append(entry); err != nil {
			return err
		}
	}
	for _, h := range s.agents {
		h.hear(step)
	}
	return s.present(step)
}

func (s *Session) present(step Step) error {
	if s.Export != nil {
		if err := s.Export.Add(step.Events(interpreter.Public)); err != nil {
			return err
		}
	}
	if s.Front == nil {
		return nil
	}
	return s.Front.Show(step)
}
