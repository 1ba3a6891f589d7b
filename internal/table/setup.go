package table

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

const (
	maxNameLength = 40
	// searchKind is what mcts stands for here, where its time must have a limit.
	searchKind = bots.MCTS + ":500ms"
)

// setup is what a host chooses before a match.
type setup struct {
	Game    string            `json:"game"`
	Seats   []seatSetup       `json:"seats"`
	Options map[string]string `json:"options,omitempty"`
	pacing
}

type seatSetup struct {
	Kind   string `json:"kind"`
	Name   string `json:"name,omitempty"`
	Invite bool   `json:"invite,omitempty"`
}

func (s seatSetup) isPerson() bool { return s.Kind == bots.Human || s.Kind == bots.Cabinet }

func (s *setup) hasGuests() bool {
	return slices.ContainsFunc(s.Seats, func(seat seatSetup) bool { return seat.Invite })
}

// tidy checks what a host has sent, and adds the defaults.
func (s *setup) tidy(info gameInfo) (err error) {
	s.Seats = slices.Clone(s.Seats)
	for i := range s.Seats {
		seat := &s.Seats[i]
		for _, kind := range info.kinds() {
			if text.Key(kind) == text.Key(seat.Kind) {
				seat.Kind = kind
				break
			}
		}
		seat.Name, seat.Invite = text.Name(seat.Name), seat.Invite && seat.isPerson()
		if utf8.RuneCountInString(seat.Name) > maxNameLength || text.Printable(seat.Name) != seat.Name {
			return badRequest("the name of seat %d must be at most %d printable characters", i+1, maxNameLength)
		}
	}
	s.pacing, err = pacing{Pace: &info.Pace, PacePer: info.PacePer, Paused: new(false)}.with(s.pacing)
	return err
}

// players returns the kinds to seat in a session, none of which is an outside program.
func (s *setup) players(game *sharedGame) (kinds []string, err error) {
	offered := describeGame(s.Game, game).kinds()
	for i, seat := range s.Seats {
		kind := seat.Kind
		if !slices.Contains(offered, kind) {
			return nil, badRequest("the kind of seat %d must be one of %s", i+1, text.List(offered))
		}
		if kind == bots.MCTS && !slices.ContainsFunc(game.Bots(), func(bot interpreter.Bot) bool { return text.Key(bot.Name) == kind }) {
			kind = searchKind
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}

func (s *Server) createMatch(w http.ResponseWriter, r *http.Request) (any, error) {
	var chosen setup
	if err := readBody(w, r, &chosen); err != nil {
		return nil, err
	}
	return s.create(chosen, nil)
}

// create saves a new match, which a first visit will load. Earlier, if not nil, has moves to make again.
func (s *Server) create(chosen setup, earlier *record.Reader) (links, error) {
	t, err := s.catalog.find(chosen.Game)
	if err != nil {
		return links{}, err
	}
	if n := len(chosen.Seats); n == 0 || n > interpreter.MaxPlayers {
		return links{}, badRequest("seats must list 1 to %d players", interpreter.MaxPlayers)
	}
	game, err := s.catalog.load(t, len(chosen.Seats), chosen.Options)
	if err == nil {
		// The match will be played on the record's game, so a second one need not be made ready to run.
		game, err = s.catalog.recall(game.Sources)
	}
	if err != nil {
		return links{}, err
	}
	header := record.Header{Seed: s.newSeed(), Game: game.Sources}
	if earlier != nil {
		header.Seed = earlier.Header.Seed
	}
	if err := chosen.tidy(describeGame(t.name, game)); err != nil {
		return links{}, err
	}
	if header.Seats, err = chosen.players(game); err != nil {
		return links{}, err
	}
	session, err := play.New(game.Game, header.Seats)
	if err != nil {
		return links{}, err
	}
	if err := game.run(func() error { return session.Start(interpreter.Start{Seed: header.Seed}) }); err != nil {
		return links{}, gameError("%v", err)
	}
	header.Draws = session.Match().Draws()
	if err := s.folder.admit(); err != nil {
		return links{}, err
	}
	id := strings.ToLower(rand.Text()[:idLength])
	c := card{Setup: chosen, Links: newLinks(id, chosen.Seats)}
	err = writeRecord(s.folder.file(id, recordFile), header, session, earlier)
	if s.folder.bytes.Add(s.folder.recordSize(id)); err == nil {
		err = s.folder.write(id, cardFile, c)
	}
	if err != nil {
		return links{}, errors.Join(err, s.folder.remove(id))
	}
	return c.Links, nil
}

func (s *Server) newSeed() uint64 {
	if s.config.Seed != nil {
		return *s.config.Seed
	}
	var seed [8]byte
	_, _ = rand.Read(seed[:]) // It never fails.
	return binary.LittleEndian.Uint64(seed[:])
}

func writeRecord(path string, header record.Header, session *play.Session, earlier *record.Reader) (err error) {
	if session.Record, err = record.Create(path, header); err != nil {
		return err
	}
	for earlier != nil {
		entry, err := earlier.Next()
		if err == nil {
			err = session.Do(entry)
		}
		if mayPass(err) {
			return errors.Join(err, session.Record.Close())
		} else if err != nil {
			break // The old match's story ends at the first entry that the new rules refuse.
		}
	}
	return session.Record.Close()
}

func (v *visitor) again() (any, error) {
	var body struct {
		Setup     *setup `json:"setup"`
		KeepMoves bool   `json:"keep_moves"`
	}
	if err := readBody(v.w, v.r, &body); err != nil {
		return nil, err
	}
	return v.lock(func() (any, error) {
		var earlier *record.Reader
		if body.KeepMoves {
			// Otherwise the host could look at the chance to come, or at a guest's secrets, in the copy.
			if source := v.source(); body.Setup != nil || v.card.Setup.hasGuests() || source == nil || !source.Changed {
				return nil, refused("moves can be kept only with the same setup, no invited seat, and a game whose files have changed")
			}
			reader, file, err := v.readRecord()
			if err != nil {
				return nil, err
			}
			defer file.Close()
			earlier = reader
		}
		chosen := *cmp.Or(body.Setup, &v.card.Setup)
		next, err := v.server.create(chosen, earlier)
		if err != nil {
			return nil, err
		}
		changed := v.card
		changed.Next = v.follow(next, chosen.Seats)
		if err := v.saveCard(changed); err != nil {
			return nil, errors.Join(err, v.server.folder.remove(next.Host[:idLength]))
		}
		return next, nil
	})
}

// follow returns where this match's links lead next. A guest is not handed a seat that the host has taken.
func (m *match) follow(next links, seats []seatSetup) *links {
	next.Seats = slices.Clone(next.Seats)
	for i, old := range m.card.Setup.Seats[:min(len(m.card.Setup.Seats), len(seats))] {
		if old.Invite != seats[i].Invite {
			next.Seats[i] = ""
		}
	}
	return &next
}
