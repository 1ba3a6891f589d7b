package terminal

import (
	"errors"
	"fmt"
	"strings"

	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// ErrQuit says that a person asked to stop.
var ErrQuit = errors.New("quit")

// typedAhead is what remains of a line of several moves. They are one seat's, in a row.
type typedAhead struct {
	line Line
	seat int
	// decision is the number of the only decision that the next of them may answer.
	decision int
}

// ObeyAhead makes the next move of a line of several, if one is waiting for this decision.
func (t *Terminal) ObeyAhead(turn play.Turn) (changed bool, err error) {
	ahead := t.ahead
	t.ahead = typedAhead{}
	switch {
	case ahead.seat == 0:
	case ahead.seat != turn.Seat() || ahead.decision != turn.Number():
		t.say("The rest of that line is dropped, as play has gone on in between.")
	case turn.Formality():
		t.ahead = typedAhead{ahead.line, ahead.seat, ahead.decision + 1}
	default:
		return t.Obey(turn, ahead.line)
	}
	return false, nil
}

// Ask implements [play.Front].
func (t *Terminal) Ask(turn play.Turn) error {
	if changed, err := t.ObeyAhead(turn); changed || err != nil {
		return err
	}
	if turn.Formality() {
		return turn.Make(turn.At(0))
	}
	if err := t.handOver(turn); err != nil {
		return err
	}
	if err := t.Prompt(turn); err != nil {
		return err
	}
	for {
		line, err := t.readLine(turn)
		if err != nil {
			return err
		}
		if changed, err := t.Obey(turn, line); changed || err != nil {
			return err
		}
	}
}

// Prompt shows the position and what a seat is being asked.
func (t *Terminal) Prompt(turn play.Turn) error {
	if t.JSON && !t.Typed {
		return nil
	}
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
	return t.flush()
}

// Remark tells the person at the terminal something that is no part of the match.
func (t *Terminal) Remark(format string, args ...any) error {
	t.say(text.Printable(fmt.Sprintf(format, args...)))
	return t.flush()
}

func (t *Terminal) readLine(turn play.Turn) (Line, error) {
	if t.Typed {
		t.talk.WriteString("> ")
	}
	if err := t.flush(); err != nil {
		return Line{}, err
	}
	line, open := <-t.Lines()
	if !open {
		if t.hideSecrets(); t.Typed {
			t.say("")
		}
		return line, errors.Join(InputEnded(turn), t.flush())
	}
	return line, line.Err
}

// InputEnded returns the error for input that ends while a seat is being asked.
func InputEnded(turn play.Turn) error {
	return fmt.Errorf("the input ended after %s, with seat %d to move at %s", text.Count(turn.Number(), "move"), turn.Seat(), turn.Where())
}

// Obey carries out a line, or explains why not. It reports whether the turn is spent.
func (t *Terminal) Obey(turn play.Turn, line Line) (changed bool, err error) {
	move, notAMove := turn.Parse(line.Text)
	if first, rest, several := strings.Cut(line.Text, ";"); several && notAMove != nil {
		if rest = strings.TrimLeft(rest, "; \t"); rest != "" {
			t.ahead = typedAhead{Line{Text: rest, Number: line.Number}, turn.Seat(), turn.Number() + 1}
		}
		line.Text = first
		move, notAMove = turn.Parse(first)
	}
	// A move comes before a command, so that a game may have an action called "help".
	switch {
	case notAMove == nil:
		changed, err = true, turn.Make(move)
	case line.Text != "":
		if changed, err = t.obeyCommand(turn, line.Text); errors.Is(err, interpreter.ErrNoQuery) {
			err = t.orCommand(notAMove, line.Text)
		}
	}
	if refusal, ok := errors.AsType[*interpreter.MoveError](err); ok {
		t.refuse(turn, line, refusal)
		changed, err = false, nil
	}
	if changed || err != nil {
		return changed, err
	}
	t.ahead = typedAhead{}
	return false, t.flush()
}

// orCommand replaces the refusal of a move if the line is nearly a command, and like no action.
func (t *Terminal) orCommand(notAMove error, line string) error {
	var actions []string
	for _, action := range t.Game.Playable() {
		actions = append(actions, action.Name)
	}
	if hint := misspeltCommand(line); hint != "" && errors.As(notAMove, new(*interpreter.MoveError)) && text.Suggest(line, actions) == "" {
		return &interpreter.MoveError{Reason: "that is not a move here" + hint}
	}
	return notAMove
}

// obeyCommand is obeyHost with the commands of a seat as well.
func (t *Terminal) obeyCommand(turn play.Turn, line string) (changed bool, err error) {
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
	return t.obeyHost(turn.Host, line)
}

// refuse explains a refusal, as far as the screen's viewer may know of it.
func (t *Terminal) refuse(turn play.Turn, line Line, refusal *interpreter.MoveError) {
	reason := refusal.Reason
	if refusal.Private && !t.Viewer.Sees(turn.Seat()) {
		reason = fmt.Sprintf("that is not a legal move; the reason may tell a secret, so only --view %d gives it", turn.Seat())
	}
	if !t.Typed {
		// Piped lines do not show on the screen, so say which one this was.
		if t.Viewer.Sees(turn.Seat()) || !t.Game.HasSecrets() {
			reason = fmt.Sprintf("%.60q: %s", line.Text, reason)
		}
		reason = fmt.Sprintf("line %d: %s", line.Number, reason)
	}
	t.say(t.paint(bold, "Refused: ").text + t.paint(plain, reason).text)
}

func (t *Terminal) withholdsMoves(turn play.Turn) bool {
	return turn.Private() && !t.Viewer.Sees(turn.Seat())
}
