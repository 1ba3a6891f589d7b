package terminal

import (
	"errors"
	"fmt"
	"io"

	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// ErrQuit says that a person asked to stop.
var ErrQuit = errors.New("quit")

// Ask implements [play.Front].
func (t *Terminal) Ask(turn play.Turn) error {
	if err := t.handOver(turn); err != nil {
		return err
	}
	if !t.JSON || t.Typed {
		if err := t.sayPosition(turn); err != nil {
			return err
		}
	}
	for {
		if t.Typed {
			t.talk.WriteString("> ")
		}
		line, err := t.readLine(turn)
		if err != nil {
			return err
		}
		if line == "" {
			continue
		}
		changed, err := t.obey(turn, line)
		var refusal *interpreter.MoveError
		if errors.As(err, &refusal) {
			t.refuse(turn, line, refusal)
		} else if changed || err != nil {
			return err
		}
	}
}

func (t *Terminal) sayPosition(turn play.Turn) error {
	if !t.Boards || len(t.HandOver) > 0 || t.JSON {
		if err := t.sayView(turn.ViewAs(t.Viewer)); err != nil {
			return err
		}
	}
	heading := t.seat(turn.Seat()).text + " to move"
	if turn.Sealed() {
		heading += ", unseen until all have"
	}
	t.say(heading + ":")
	t.sayMoves(turn, briefList)
	return nil
}

func (t *Terminal) readLine(turn play.Turn) (string, error) {
	if err := t.flush(); err != nil {
		return "", err
	}
	line, err := t.input.next()
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("the input ended after %s, with seat %d to move at %s", text.Count(turn.Number(), "move"), turn.Seat(), turn.Where())
	}
	return line, err
}

// obey takes a line as a move if it is one, so that a game may have an action called "help".
func (t *Terminal) obey(turn play.Turn, line string) (changed bool, err error) {
	move, notAMove := turn.Parse(line)
	if notAMove == nil {
		return true, turn.Make(move)
	}
	switch name, rest := splitCommand(line); {
	case name == "undo" && rest == "":
		return true, turn.Undo()
	case name == "moves" && rest == "":
		t.sayMoves(turn, fullList)
		return false, nil
	case name == "help" || name == "?":
		t.sayHelp(turn)
		return false, nil
	}
	changed, err = t.obeyHost(turn.Host, line)
	if errors.Is(err, interpreter.ErrNoQuery) {
		return false, notAMove
	}
	return changed, err
}

// refuse explains a refusal, as far as the screen's viewer may know of it.
func (t *Terminal) refuse(turn play.Turn, line string, refusal *interpreter.MoveError) {
	reason := refusal.Reason
	if refusal.Private && !t.Viewer.Sees(turn.Seat()) {
		reason = "that is not a legal move"
	}
	if !t.Typed {
		// Piped lines do not show on the screen, so say which one this was.
		if t.Viewer.Sees(turn.Seat()) || !t.Game.HasSecrets() {
			reason = fmt.Sprintf("%.60q: %s", line, reason)
		}
		reason = fmt.Sprintf("line %d: %s", t.input.number, reason)
	}
	t.say(t.paint(bold, "Refused: ").text + t.paint(plain, reason).text)
}

func (t *Terminal) withholdsMoves(turn play.Turn) bool {
	return turn.Private() && !t.Viewer.Sees(turn.Seat())
}
