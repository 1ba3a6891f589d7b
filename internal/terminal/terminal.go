// Package terminal is the front end for a command line: it prints a match as text or JSON, and
// reads people's moves a line at a time.
package terminal

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// Config says how a match is shown.
type Config struct {
	Game *interpreter.Game
	In   io.Reader
	// Out gets the match. With JSON, what is said to the person typing goes to Err.
	Out, Err io.Writer
	// Viewer is whose view is printed, unless the screen is handed over.
	Viewer interpreter.Viewer
	// HandOver lists the people who take turns at the screen, each seeing their own view.
	HandOver []int
	// Console takes the host's commands from In while bots play.
	Console bool
	// Typed says that In is a person's terminal, not a file or pipe.
	Typed        bool
	JSON, Colour bool
	// Boards draws the view after every step.
	Boards bool
	// Pace is the pause after each view that is drawn unasked.
	Pace time.Duration
}

// Terminal is a [play.Front].
type Terminal struct {
	Config
	painter
	liveOptions []interpreter.Option
	// out gets the match and talk gets prompts and answers; without JSON they are one.
	out, talk *bufio.Writer
	lines     <-chan Line
	// paused is the end of a pause in which the console is listening.
	paused <-chan time.Time
	ahead  typedAhead
	// missed is what each seat that shares the screen has yet to read. Viewer is the one who has it now.
	missed map[int][]string
	// exposed says that one seat's secrets are on a shared screen.
	exposed atomic.Bool
}

// New returns a terminal that has printed nothing yet.
func New(config Config) *Terminal {
	t := &Terminal{Config: config, painter: painter{config.Game, config.Colour}, out: bufio.NewWriter(config.Out), missed: map[int][]string{}}
	t.liveOptions = slices.DeleteFunc(config.Game.Options(), func(o interpreter.Option) bool { return !o.Live })
	if t.talk = t.out; config.JSON {
		t.talk = bufio.NewWriter(config.Err)
	}
	return t
}

// say prints for the person at the terminal. A failed write shows at the next flush.
func (t *Terminal) say(lines ...string) {
	for _, line := range lines {
		t.talk.WriteString(line + "\n")
	}
}

func (t *Terminal) flush() error {
	if err := t.out.Flush(); err != nil {
		return err
	}
	return t.talk.Flush()
}

// Greet prints the game's title and a remark, except in JSON.
func (t *Terminal) Greet(remark string) {
	if !t.JSON {
		t.say(strings.TrimSpace(t.paint(bold, t.Game.Title()).text + "  " + t.paint(faint, remark).text))
	}
}

// Show implements [play.Front].
func (t *Terminal) Show(step play.Step) (err error) {
	reported := len(t.Game.Statistics()) > 0 && slices.ContainsFunc(step.Events(interpreter.Public), func(e interpreter.Event) bool {
		return e.Kind == interpreter.EventStatistic && !e.Quiet
	})
	if t.JSON {
		err = t.showJSON(step)
	} else {
		err = t.showText(step, reported)
	}
	if err != nil {
		return err
	}
	if err := t.flush(); err != nil {
		return err
	}
	if (t.Boards || reported) && !step.Over() && t.paused == nil {
		t.pause()
	}
	return nil
}

func (t *Terminal) pause() {
	if t.listens() && t.Pace > 0 {
		t.paused = time.After(t.Pace)
	} else {
		time.Sleep(t.Pace)
	}
}

type jsonView struct {
	Event string           `json:"event"`
	View  interpreter.View `json:"view,omitzero"`
}

func (t *Terminal) showJSON(step play.Step) error {
	lines := withNotes(step.JSON(t.Viewer), step.Notes(t.Viewer))
	if t.Boards {
		view, err := step.View(t.Viewer)
		if err != nil {
			return err
		}
		at := len(lines)
		if step.Over() {
			at-- // The end stays the last line.
		}
		lines = slices.Insert(lines, at, any(jsonView{"view", view}))
	}
	for _, line := range lines {
		if err := text.WriteJSON(t.out, line); err != nil {
			return err
		}
	}
	return nil
}

// showText tells the step. The view follows at the end, and after statistics, which mark a game's own reports.
func (t *Terminal) showText(step play.Step, reported bool) error {
	if len(t.HandOver) > 0 {
		t.keepForOthers(step)
	}
	t.say(t.narrate(step, t.Viewer)...)
	if t.Boards || reported || step.Over() {
		view := step.View
		if !t.Boards && !step.Over() {
			view = step.ReportedView
		}
		if err := t.sayView(view(t.Viewer)); err != nil {
			return err
		}
	}
	if step.Over() {
		events := step.Events(t.Viewer)
		t.say(t.outcome(events[len(events)-1].Result)...)
	}
	return nil
}

func (t *Terminal) sayView(view interpreter.View, err error) error {
	if len(view) > 0 {
		t.say("")
		t.say(indent(t.drawView(view))...)
		t.say("")
	}
	return err
}

// Leave prints where an unfinished match stands, except in JSON.
func (t *Terminal) Leave(view interpreter.View, remark string) error {
	if !t.JSON {
		t.hideSecrets()
		_ = t.sayView(view, nil)
		t.say(t.paint(plain, remark).text)
	}
	return t.flush()
}
