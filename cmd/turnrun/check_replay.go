package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/turnrun/turnrun/internal/check"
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
	reader, err := record.NewReader(c.replay, file)
	if err != nil {
		return err
	}
	game, err := reader.Header.Game.Load(c.cmd.ErrOrStderr())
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
	screen.Greet("")
	replayed, err := check.Replay(game, reader, screen, c.plan)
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

// wholeView is empty where the end has been drawn already, or drawing is the fault.
func wholeView(match *interpreter.Match) interpreter.View {
	if match == nil || match.Over() {
		return nil
	}
	view, _ := match.View(interpreter.Everything)
	return view
}
