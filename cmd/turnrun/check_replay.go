package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/turnrun/turnrun/internal/check"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/internal/terminal"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// showRecord is `check --replay`. It keeps no secret, as it is for the game's author.
func (c *checking) showRecord() error {
	for _, name := range []string{"script", "players", "set", "seed", "games", "save"} {
		if c.cmd.Flags().Changed(name) {
			return usagef("--replay shows one match as it was saved; leave --%s out", name)
		}
	}
	file, err := os.Open(c.replay)
	if err != nil {
		return usageError{err}
	}
	defer file.Close()
	unseen, err := c.unseenMoves(file)
	if err != nil {
		return err
	}
	reader, err := record.NewReader(c.replay, file)
	if err != nil {
		return err
	}
	front := &lateFront{unseen: unseen, printed: c.cmd.ErrOrStderr()}
	game, err := reader.Header.Game.Load(front)
	if err != nil {
		return reader.Errorf("the saved game does not load:\n%s", err.Error())
	}
	config, err := (&displayFlags{view: "all", json: c.json}).configure(c.cmd, game.Game, nil)
	if err != nil {
		return err
	}
	if *c.json {
		config.Out = io.Discard
	}
	screen := terminal.New(config)
	if front.Front = screen; unseen > 0 {
		screen.Greet(fmt.Sprintf("From move %d on. To see all: %s", unseen+1, shellquote.Join("turnrun", "replay", c.replay, "--view", "all")))
	} else {
		screen.Greet("")
	}
	replayed, err := check.Replay(game, reader, front, c.plan)
	if err != nil {
		return err
	}
	match, fault := replayed.Match, replayed.Fault
	report, moves := checkReport{Seed: reader.Header.Seed, Passed: []check.Coverage{}}, 0
	if match != nil {
		moves = match.Decisions()
	}
	remark := fmt.Sprintf("No fault found after %s.", text.Count(moves, "move"))
	if fault != nil {
		report.Finding = &faultReport{Kind: fault.Kind, Message: fault.Message, Players: game.Players(), Moves: moves}
		remark = fmt.Sprintf("After %s:", text.Count(moves, "move"))
		if failed := replayed.Failed; failed != nil {
			words := append([]string{cmp.Or(failed.Action, string(failed.Kind))}, text.PlainEach(failed.Args)...)
			remark = fmt.Sprintf("Seat %d's next move (%s) fails:", failed.Seat, strings.Join(words, " "))
			report.Finding.Moves++
		}
		if fault.Twin != nil {
			if err := screen.Leave(wholeView(match), "With the secrets rearranged:"); err != nil {
				return err
			}
			match = fault.Twin
		}
	}
	if err := screen.Leave(wholeView(match), remark); err != nil {
		return err
	}
	if fault != nil {
		c.say(describeFault(fault.Kind, fault.Message))
	}
	return c.conclude(report, fault != nil)
}

// unseenMoves leaves out all but the end of a match that was cut off at --max-moves. It rewinds the file.
func (c *checking) unseenMoves(file *os.File) (int, error) {
	const shown = 100
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return 0, err
	}
	unseen := 0
	// What is wrong with the record is said when it is read again.
	if reader, err := record.NewReader(c.replay, file); err == nil && reader.Skip(c.plan.MaxMoves) == nil && reader.Skip(1) != nil {
		unseen = max(c.plan.MaxMoves-shown, 0)
	}
	_, err := file.Seek(0, io.SeekStart)
	return unseen, err
}

// lateFront drops so many moves from the start of a match, with what the script prints meanwhile.
type lateFront struct {
	play.Front
	printed       io.Writer
	unseen, moves int
}

func (l *lateFront) Show(step play.Step) error {
	if l.moves = step.Decisions(); l.unseen > 0 && l.moves <= l.unseen {
		return nil
	}
	return l.Front.Show(step)
}

func (l *lateFront) Write(printed []byte) (int, error) {
	if l.moves < l.unseen {
		return len(printed), nil
	}
	return l.printed.Write(printed)
}

// wholeView is empty where the end has been drawn already, or drawing is the fault.
func wholeView(match *interpreter.Match) interpreter.View {
	if match == nil || match.Over() {
		return nil
	}
	view, _ := match.View(interpreter.Everything)
	return view
}
