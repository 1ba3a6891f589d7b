package interpreter

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
)

// Bot is a player that comes with the rules.
type Bot struct {
	Name string
	// Default makes it the bot that plays where none is named.
	Default bool
	// Choose picks a legal move from what [Context.Viewer] may know. random(n) gives 0 to n-1.
	Choose func(c *Context, d Decision, random func(n int) int) (Move, error)
}

// Query is a question that a player may ask between decisions. It changes nothing.
type Query struct {
	Name, Help string
	Params     []Param
	// Answer keeps to what [Context.Viewer] may know. The seat is the one being asked to move.
	Answer func(c *Context, seat int, args Args) (View, error)
}

// View describes the state as the viewer may know it. In a simultaneous turn a seat sees its own copy.
func (m *Match) View(viewer Viewer) (view View, err error) {
	if m.game.rules.View != nil {
		err = m.inspect("the view", viewer, func(c *Context, _ int) (err error) {
			view, err = m.game.rules.View(c, viewer)
			return err
		})
	}
	return view, err
}

// Bots returns the rules' own bots.
func (g *Game) Bots() []Bot { return slices.Clone(g.rules.Bots) }

// AskBot returns the move that one of the rules' bots would make.
func (d Decision) AskBot(bot Bot, random func(n int) int) (move Move, err error) {
	err = d.match.inspect("a bot", Viewer(d.Seat()), func(c *Context, _ int) (err error) {
		if move, err = bot.Choose(c, d, random); err != nil {
			return err
		}
		if !d.Allows(move) || move != Pass() && d.match.game.rules.Actions[move.Action].Admin {
			return fmt.Errorf("bot %q chose a move that is not legal", bot.Name)
		}
		return nil
	})
	return move, err
}

// Queries returns the questions that the rules can answer.
func (g *Game) Queries() []Query { return slices.Clone(g.rules.Queries) }

// ErrNoQuery says that a line begins with no query's name.
var ErrNoQuery = errors.New("no such query")

// Ask answers a query typed as `NAME ARG…`.
func (m *Match) Ask(viewer Viewer, line string) (answer View, err error) {
	words := typedWords(line)
	for n := len(words); n > 0; n-- {
		key := text.Key(strings.Join(words[:n], " "))
		for _, query := range m.game.rules.Queries {
			if typedKey(query.Name) != key {
				continue
			}
			args, readable := readArgs(query.Params, words[n:])
			if !readable {
				return nil, &MoveError{Reason: takes(query.Name, query.Params)}
			}
			err = m.inspect(fmt.Sprintf("query %q", query.Name), viewer, func(c *Context, seat int) (err error) {
				answer, err = query.Answer(c, seat, args)
				return err
			})
			return answer, err
		}
	}
	return nil, ErrNoQuery
}

// CheckInvariants reports the first of the rules' invariants that does not hold.
func (m *Match) CheckInvariants() error {
	for _, invariant := range m.game.rules.Invariants {
		holds := false
		err := m.inspect("an invariant", Everything, func(c *Context, seat int) (err error) {
			m.worker.hasten()
			if holds, err = invariant.Ask(c, seat); err != nil && m.worker.retry(m) {
				holds, err = invariant.Ask(c, seat)
			}
			return err
		})
		if err != nil {
			return err
		}
		if !holds {
			return &Error{At: invariant.At, Err: fmt.Errorf("the invariant %q does not hold", invariant.Name)}
		}
	}
	return nil
}

// inspect runs a hook that only reads, on a viewer's behalf.
func (m *Match) inspect(name string, viewer Viewer, hook func(c *Context, seat int) error) error {
	if viewer < Everything || int(viewer) > m.game.Players() {
		return fmt.Errorf("there is no seat %d", viewer)
	}
	w, err := m.acquire()
	if err != nil {
		return err
	}
	defer w.release()
	s := m.strandOf(int(viewer))
	seat := w.context.enter(s, m.game.code[s.pc].scope, false)
	w.context.viewer = viewer
	if err := hook(&w.context, seat); err != nil {
		return &Error{Step: name, Err: err}
	}
	return nil
}
