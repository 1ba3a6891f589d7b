package terminal

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

const quitWord = "quit"

// splitCommand returns a line's first word, without case or a leading slash, and the rest.
func splitCommand(line string) (name, rest string) {
	name, rest, _ = strings.Cut(text.Name(line), " ")
	return strings.TrimPrefix(text.Key(name), "/"), rest
}

// misspeltCommand suggests the command that a lone word is nearly.
func misspeltCommand(line string) string {
	name, rest := splitCommand(line)
	const shortest = 4
	if rest != "" || len(name) < shortest || strings.ContainsFunc(name, unicode.IsDigit) {
		return ""
	}
	return text.Suggest(name, []string{"help", "moves", "board", "undo", quitWord})
}

// obeyHost carries out the commands that belong to no seat. Any other line gives [interpreter.ErrNoQuery].
func (t *Terminal) obeyHost(host play.Host, line string) (changed bool, err error) {
	switch name, rest := splitCommand(line); {
	case (name == quitWord || name == "exit") && rest == "":
		return false, ErrQuit
	case name == "board" && rest == "":
		return false, t.sayView(host.ViewAs(t.Viewer))
	case name == "set" && (len(t.liveOptions) > 0 || strings.Contains(rest, "=")):
		option, value, _ := strings.Cut(rest, "=")
		return true, host.SetOption(strings.TrimSpace(option), strings.TrimSpace(value))
	case name == "force":
		var rolls []int
		for word := range strings.FieldsSeq(rest) {
			roll, err := strconv.ParseInt(word, 10, 32)
			if err != nil || roll < 1 {
				return false, &interpreter.MoveError{Reason: "force takes the results of the next rolls, as in: force 6 1"}
			}
			rolls = append(rolls, int(roll))
		}
		return true, host.Force(rolls)
	}
	return false, t.sayView(host.Query(t.Viewer, line))
}

// Poll implements [play.Front].
func (t *Terminal) Poll(host play.Host, _ interpreter.Decision) error {
	if !t.listens() {
		return nil
	}
	for lines := t.Lines(); t.paused != nil; {
		select {
		case line, open := <-lines:
			if !open {
				lines = nil
			} else if err := t.ObeyHost(host, line); err != nil {
				return err
			}
		case <-t.paused:
			t.paused = nil
		}
	}
	select {
	case line := <-t.Lines():
		return t.ObeyHost(host, line)
	default:
		return nil
	}
}

func (t *Terminal) listens() bool { return t.Console && len(t.liveOptions) > 0 }

// ObeyHost carries out a line typed while no person is being asked.
func (t *Terminal) ObeyHost(host play.Host, line Line) error {
	if line.Text == "" {
		return nil
	}
	_, err := t.obeyHost(host, line.Text)
	var refusal *interpreter.MoveError
	switch {
	case errors.Is(err, interpreter.ErrNoQuery):
		t.say("No move can be typed just now. These work:")
		t.say(indent(align(t.hostHelp(), "  ", nil))...)
	case errors.As(err, &refusal):
		t.say("Refused: " + t.paint(plain, refusal.Reason).text)
	case err != nil:
		return err
	}
	return t.flush()
}

func (t *Terminal) sayHelp(turn play.Turn) {
	if about := t.Game.About(); about != "" {
		for paragraph := range strings.SplitSeq(about, "\n") {
			var words []span
			for word := range strings.FieldsSeq(paragraph) {
				words = append(words, t.paint(plain, word))
			}
			t.say(wrap(span{}, words, " ")...)
		}
	}
	t.say("Type a move's name and its arguments, or just the arguments where that is clear. A ; separates moves.")
	offers := turn.Offers()
	for _, action := range t.Game.Playable() {
		if !action.Admin || slices.ContainsFunc(offers, func(o interpreter.Offer) bool { return o.Name == action.Name }) && !t.withholdsMoves(turn) {
			t.say(t.explain(action.Name, action.Params, action.Help)...)
		}
	}
	if turn.CanPass() {
		t.say(t.explain("pass", nil, "decline this step")...)
	}
	for _, query := range t.Game.Queries() {
		t.say(t.explain(query.Name, query.Params, query.Help)...)
	}
	t.say("Commands (put / in front if the game has a move of that name):")
	t.say(indent(align(append([][]span{
		t.helpRow("moves", "list the legal moves"),
		t.helpRow("undo", "take back your last move"),
	}, t.hostHelp()...), "  ", nil))...)
}

func (p painter) explain(name string, params []interpreter.Param, help string) []string {
	lines := []string{strings.TrimSpace(p.paint(bold, name).text + " " + p.usage(params).text)}
	if help != "" {
		lines = append(lines, "    "+p.paint(faint, help).text)
	}
	return indent(lines)
}

func (t *Terminal) hostHelp() [][]span {
	rows := [][]span{t.helpRow("board", "draw the position again"), t.helpRow("force N…", "decide the next rolls, in full view")}
	for _, option := range t.liveOptions {
		rows = append(rows, t.helpRow("set "+option.Name+"=VALUE", option.Help))
	}
	return append(rows, t.helpRow(quitWord, "stop playing"))
}

func (p painter) helpRow(command, meaning string) []span {
	return []span{p.paint(bold, command), p.paint(plain, meaning)}
}
