package main

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/internal/terminal"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// run is one use of the `run` command.
type run struct {
	cmd          *cobra.Command
	game         gameFlags
	seats        seatFlags
	display      displayFlags
	save, resume string
	wiring       string
	atEnd        *cleanup
}

func runCommand() *cobra.Command {
	r := &run{}
	r.cmd = &cobra.Command{
		Use:        "run GAME",
		SuggestFor: []string{"play", "start", "resume"},
		Short:      "Play a game, with people at the terminal or with bots",
		Example: "  turnrun run tic-tac-toe --seat 2=random\n" +
			"  turnrun run my-game.xml --save match.jsonl\n" +
			"  turnrun run --resume match.jsonl",
		Args: func(cmd *cobra.Command, args []string) error {
			if r.resume != "" && len(args) == 0 {
				return nil
			}
			return asInUsage(cmd, args)
		},
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if slices.ContainsFunc(r.display.csv, func(path string) bool { return filepath.Clean(path) == filepath.Clean(r.save) }) {
				return usagef("--csv and the saved match cannot share one file")
			}
			if r.atEnd = watchSignals(r.cmd); r.resume != "" {
				err = r.resumeMatch(args)
			} else {
				err = r.newMatch(args[0])
			}
			return r.display.forViewer(errors.Join(err, r.atEnd.close()))
		},
	}
	r.game.register(r.cmd)
	r.seats.register(r.cmd)
	r.display.register(r.cmd)
	r.cmd.Flags().StringVar(&r.save, "save", "", "record the match in a new `FILE`, move by move")
	r.cmd.Flags().StringVar(&r.resume, "resume", "", "go on with the match saved in `FILE`")
	r.cmd.Flags().StringVar(&r.wiring, "hw", "", "play on the cabinet that a wiring `FILE` describes, or with sim on a simulated one")
	return r.cmd
}

func (r *run) newMatch(name string) error {
	game, err := r.game.load(r.cmd, name)
	if err != nil {
		return err
	}
	kinds, err := r.kinds(game.Game, slices.Repeat([]string{bots.Human}, game.Players()))
	if err != nil {
		return err
	}
	session, err := play.New(game.Game, kinds)
	if err != nil {
		return err
	}
	r.atEnd.add(session.Close)
	screen, front, err := r.openFront(game.Game, kinds)
	if err != nil {
		return err
	}
	seed := r.seats.seedOr(r.cmd, 64)
	if err := session.Start(interpreter.Start{Seed: seed, Trace: r.display.newTrace()}); err != nil {
		return errors.Join(err, screen.ShowFault(session))
	}
	if r.save != "" {
		header := record.Header{Seed: seed, Seats: kinds, Draws: session.Match().Draws(), Game: game.Sources}
		if err := r.createRecord(session, header); err != nil {
			return err
		}
	}
	// Only now, so that a repeated command, which --save refuses, leaves its earlier export alone.
	if err := r.export(session); err != nil {
		return err
	}
	session.Front = front
	screen.Greet(helpHint(session))
	if err := session.Show(); err != nil {
		return err
	}
	return r.play(session, screen)
}

func (r *run) export(session *play.Session) error {
	release, err := r.display.export(session)
	if err == nil {
		r.atEnd.add(release)
	}
	return err
}

func (r *run) createRecord(session *play.Session, header record.Header) (err error) {
	if session.Record, err = record.Create(r.save, header); err == nil {
		r.atEnd.add(session.Record.Close)
	}
	return err
}

// kinds seats the players. With --hw, people play at the cabinet unless told otherwise.
func (r *run) kinds(game *interpreter.Game, otherwise []string) ([]string, error) {
	if r.wiring != "" && !slices.Contains(otherwise, bots.Cabinet) {
		for i, kind := range otherwise {
			if kind == bots.Human {
				otherwise[i] = bots.Cabinet
			}
		}
	}
	return r.seats.kinds(game, otherwise)
}

// openFront returns the terminal, and the front end: the terminal itself, or a cabinet around it.
func (r *run) openFront(game *interpreter.Game, kinds []string) (*terminal.Terminal, play.Front, error) {
	humans := bots.People(kinds)
	config, err := r.display.configure(r.cmd, game, humans)
	if err != nil {
		return nil, nil, err
	}
	if r.wiring != "" {
		return r.openCabinet(config, kinds)
	}
	if config.Console = len(humans) == 0; r.display.handsOver(r.cmd, game, humans) {
		config.HandOver = humans
	}
	screen := terminal.New(config)
	r.atEnd.add(screen.Abandon)
	return screen, screen, nil
}

func helpHint(session *play.Session) string {
	if len(session.Humans()) == 0 {
		return ""
	}
	return "Type help for the rules and commands."
}

func (r *run) play(session *play.Session, screen *terminal.Terminal) error {
	if r.save != "" {
		r.atEnd.onInterrupt("\n" + text.Printable(r.howToResume(session)) + "\n")
	}
	err := session.Play(math.MaxInt)
	if errors.Is(err, terminal.ErrQuit) {
		remark := "Stopped after " + text.Count(session.Match().Decisions(), "move") + "."
		if r.save != "" {
			remark += " " + r.howToResume(session)
		}
		return screen.Leave(nil, remark)
	}
	if err != nil && r.display.trace {
		_ = screen.ShowFault(session) // The fault matters more than a failure to print its trace.
	}
	if err != nil && r.save != "" {
		return fmt.Errorf("%w\nEvery move shown is saved. %s", err, r.howToResume(session))
	}
	return err
}

// howToResume repeats the flags that a record does not stand in for.
func (r *run) howToResume(session *play.Session) string {
	var flags []string
	if r.wiring != "" {
		flags = append(flags, "--hw", r.wiring)
	}
	for i, kind := range session.Kinds() {
		if play.IsAgent(session.Match().Game(), kind) {
			flags = append(flags, "--seat", fmt.Sprintf("%d=%s", i+1, kind))
		}
	}
	return howToResume(r.save, flags...)
}
