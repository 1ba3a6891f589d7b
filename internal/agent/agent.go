package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/turnrun/turnrun/interpreter"
)

// Agent plays one seat at a time, in any number of matches, with one process.
type Agent struct {
	game    *interpreter.Game
	command Command

	seat int
	// greeted says that the program knows of this match.
	greeted   bool
	unheard   []any
	questions int
	line      bytes.Buffer
	moves     moveList

	// mutex lets Close come from another goroutine.
	mutex   sync.Mutex
	process *process
	closed  bool
}

// New returns an agent whose program has not been started yet.
func New(game *interpreter.Game, command Command) *Agent {
	return &Agent{game: game, command: command, moves: moveList{}}
}

// Sit gives the agent its seat in a new match.
func (a *Agent) Sit(seat int) { a.seat, a.greeted, a.unheard = seat, false, nil }

// Hear keeps events that the seat has seen, for the next message.
func (a *Agent) Hear(events []any) { a.unheard = append(a.unheard, events...) }

// Greet starts the program and tells it of the match, unless that has been done.
func (a *Agent) Greet() error {
	if a.greeted {
		return nil
	}
	a.greeted = true
	_, err := a.send(describeStart(a.game, a.seat), nil)
	return a.blame(err, "the start of the match")
}

// Choose asks the program for its seat's move.
func (a *Agent) Choose(d interpreter.Decision) (move interpreter.Move, err error) {
	view, err := d.View()
	if err != nil {
		return move, err
	}
	a.questions++
	answer, err := a.send(askMessage{"ask", a.questions, a.news(view), d.Len()}, &d)
	if err == nil {
		if move, err = readAnswer(answer, a.questions, d); err != nil {
			a.process.fail(err)
		}
	}
	if err != nil {
		err = a.blame(err, fmt.Sprintf("move %d", d.Number()+1))
	}
	return move, err
}

// Finish tells the program how the match ended.
func (a *Agent) Finish(match *interpreter.Match) error {
	view, err := match.View(interpreter.Viewer(a.seat))
	if err == nil {
		// The result stands whatever becomes of the program; the next match would meet its failure.
		result := match.Result()
		_, _ = a.send(endMessage{"end", a.news(view), result.Scores, result.Winners()}, nil)
	}
	return err
}

// Close stops the program and all that it has started.
func (a *Agent) Close() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.closed = true; a.process != nil {
		a.process.stop()
	}
}

func (a *Agent) news(view interpreter.View) news {
	n := news{a.seat, append([]any{}, a.unheard...), append(interpreter.View{}, view...)}
	a.unheard = a.unheard[:0]
	return n
}

// send returns the answer to a message that comes with a decision.
func (a *Agent) send(message any, d *interpreter.Decision) ([]byte, error) {
	p, err := a.running()
	if err != nil {
		return nil, err
	}
	a.line.Reset()
	if err := json.NewEncoder(&a.line).Encode(message); err != nil {
		return nil, err
	}
	if d != nil {
		a.moves.addTo(&a.line, a.game, *d)
	}
	return p.send(a.line.Bytes(), d != nil)
}

func (a *Agent) running() (_ *process, err error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.closed {
		return nil, errStopped
	}
	if a.process == nil {
		if a.process, err = startProcess(a.command); err != nil {
			return nil, fmt.Errorf("could not be started: %w", err)
		}
	}
	return a.process, nil
}

// blame names the agent in an error that is not the game's.
func (a *Agent) blame(err error, when string) error {
	if err == nil || errors.As(err, new(*interpreter.Error)) {
		return err
	}
	who := fmt.Sprintf("the agent in seat %d (%s)", a.seat, a.command.line)
	return &interpreter.Error{Step: when, Err: &failure{who, err, a.game.HasSecrets()}}
}
