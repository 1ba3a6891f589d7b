package play

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/turnrun/turnrun/internal/agent"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/interpreter"
)

// A seat's kind may come from a record, which anybody could have written, so it never starts a
// program. Only Hire does, with kinds that the user gave.

// hire is an agent in a seat.
type hire struct {
	*agent.Agent
	kind string
	seat int
}

// IsAgent reports whether a kind of player is an outside program. A script's bot keeps its name.
func IsAgent(game *interpreter.Game, kind string) bool {
	if !agent.Named(kind) {
		return false
	}
	_, err := bots.New(context.Background(), game, kind)
	return err != nil
}

// CheckKind says why a kind of player cannot be seated, if so.
func CheckKind(game *interpreter.Game, kind string) (err error) {
	if IsAgent(game, kind) {
		_, err = agent.Parse(kind)
	} else {
		_, err = bots.New(context.Background(), game, kind)
	}
	return err
}

// Hire lets the agents among the kinds follow the match from its latest step, and play once their
// seats are of those kinds. An agent that only changes its seat keeps its process.
func (s *Session) Hire(kinds []string) error {
	spare := slices.Clone(s.agents)
	var hired []hire
	for i, kind := range kinds {
		if !IsAgent(s.game, kind) {
			continue
		}
		h := hire{kind: kind}
		if at := slices.IndexFunc(spare, func(h hire) bool { return h.kind == kind }); at >= 0 {
			h = spare[at]
			spare = slices.Delete(spare, at, at+1)
		} else if command, err := agent.Parse(kind); err == nil {
			h.Agent = agent.New(s.game, command)
		} else {
			return err
		}
		if h.seat != i+1 {
			h.seat = i + 1
			s.sit(h)
		}
		hired = append(hired, h)
	}
	s.hiring.Lock()
	defer s.hiring.Unlock()
	s.agents = hired
	dismiss(spare)
	return nil
}

// Close stops the session's outside agents and searches. It may be called at any time, from any goroutine.
func (s *Session) Close() error {
	s.shut()
	s.hiring.Lock()
	defer s.hiring.Unlock()
	dismiss(s.agents)
	return nil
}

func dismiss(agents []hire) {
	var leaving sync.WaitGroup
	for _, h := range agents {
		leaving.Go(h.Close)
	}
	leaving.Wait()
}

func (s *Session) sit(h hire) {
	if h.Sit(h.seat); s.match != nil {
		h.hear(Step{match: s.match})
	}
}

func (h hire) hear(step Step) {
	events := step.JSON(interpreter.Viewer(h.seat))
	if step.Over() {
		events = events[:len(events)-1] // The end has a message of its own.
	}
	h.Hear(events)
}

// askAgent is the bot of every seat whose kind is an agent.
func (s *Session) askAgent(d interpreter.Decision, _ bots.Stream) (interpreter.Move, error) {
	for _, h := range s.agents {
		if h.seat == d.Seat() {
			return h.Choose(d)
		}
	}
	return interpreter.Move{}, fmt.Errorf("seat %d is an agent's, and a record never starts a program", d.Seat())
}

func (s *Session) greetAgents() error {
	for _, h := range s.agents {
		if err := h.Greet(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) finishAgents() error {
	for _, h := range s.agents {
		if err := h.Finish(s.match); err != nil {
			return err
		}
	}
	return nil
}
