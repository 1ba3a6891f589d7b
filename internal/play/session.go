// Package play holds the one play loop: it asks each seat's bot or the front end, makes the move,
// records it, and only then lets it be shown.
package play

import (
	"errors"
	"fmt"
	"slices"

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
}

// New seats a player of the given kind in each seat.
func New(game *interpreter.Game, kinds []string) (*Session, error) {
	s := &Session{game: game}
	return s, s.seat(kinds)
}

func (s *Session) seat(kinds []string) error {
	if len(kinds) != s.game.Players() {
		return fmt.Errorf("%d players are named for %d seats", len(kinds), s.game.Players())
	}
	seated := make([]bots.Bot, len(kinds))
	for i, kind := range kinds {
		var err error
		if seated[i], err = bots.New(s.game, kind); err != nil {
			return err
		}
	}
	s.kinds, s.bots = slices.Clone(kinds), seated
	return nil
}

// Reseat changes who plays.
func (s *Session) Reseat(kinds []string) error {
	if slices.Equal(kinds, s.kinds) {
		return nil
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
	s.botChance, s.history = bots.Stream(start.Seed), nil
	if s.match != nil {
		return s.match.Restart(start)
	}
	s.match, err = s.game.NewMatch(start)
	return err
}

// Show presents the match's last step.
func (s *Session) Show() error { return s.present(Step{match: s.match}) }

// ShowEnd presents only the outcome of a match that is over.
func (s *Session) ShowEnd() error { return s.Front.Show(Step{match: s.match, endOnly: true}) }

// Play goes on until the match is over, or has had the given number of decisions.
func (s *Session) Play(limit int) error {
	for s.match.Decisions() < limit {
		d, waiting := s.match.Next()
		if !waiting {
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
	return nil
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
	seat := d.Seat()
	var before *checkpoint
	timed := false
	if s.bots[seat-1] == nil {
		before, timed = s.checkpoint(d), s.isTimed(d)
	}
	if err := s.match.Replay(seat, move, draws); err != nil {
		return s.blame(d, move, err)
	}
	if s.history.note(before, s.match); timed {
		s.history.bar("the cabinet's clock has run")
	}
	if s.Record == nil && s.Front == nil && s.Export == nil {
		return nil
	}
	entry := record.Entry{Kind: record.Pass, Seat: seat, Draws: s.match.Draws()}
	if move != interpreter.Pass() {
		entry.Kind = record.Move
		entry.Action, entry.Args = s.game.Describe(move)
	}
	return s.publish(entry, Step{match: s.match})
}

// blame names the move that ran into a game's fault, since a failed move is never shown.
func (s *Session) blame(d interpreter.Decision, move interpreter.Move, err error) error {
	if !errors.As(err, new(*interpreter.Error)) {
		return err
	}
	what := ""
	if !s.game.HasSecrets() {
		what = " (" + s.game.Format(move) + ")"
	}
	return fmt.Errorf("%w\n  on seat %d's next move%s, which is not made", err, d.Seat(), what)
}

// publish records a change, and then shows it.
func (s *Session) publish(entry record.Entry, step Step) error {
	if s.Record != nil {
		if err := s.Record.Append(entry); err != nil {
			return err
		}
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

// Close stops the session's outside agents. It may be called at any time, from any goroutine.
func (s *Session) Close() error { return nil }
