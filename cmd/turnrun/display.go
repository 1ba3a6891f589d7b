package main

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun/internal/export"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/terminal"
	"github.com/turnrun/turnrun/interpreter"
	"golang.org/x/term"
)

// displayFlags say how `run` and `replay` show a match.
type displayFlags struct {
	view   string
	json   *bool
	boards bool
	trace  bool
	pace   time.Duration
	csv    []string
}

func (f *displayFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.view, "view", "", "print the view of this `SEAT`, or public, or all (default: the only person's, else public)")
	cmd.Flags().BoolVar(&f.boards, "boards", false, "draw the position after every move")
	cmd.Flags().DurationVar(&f.pace, "pace", 0, "pause for a `TIME`, such as 500ms, after each position drawn by --boards or with statistics")
	cmd.Flags().StringArrayVar(&f.csv, "csv", nil, "export the game's first statistic to `FILE`, or another as NAME=FILE")
	cmd.Flags().BoolVar(&f.trace, "trace", false, "show each element of the spec that is entered, skipped or ended, and why")
	f.json = jsonFlag(cmd)
}

// newTrace returns nil unless a trace is wanted.
func (f *displayFlags) newTrace() *interpreter.Trace {
	if !f.trace {
		return nil
	}
	return &interpreter.Trace{}
}

func (f *displayFlags) viewer(game *interpreter.Game, humans []int) (interpreter.Viewer, error) {
	switch view := strings.ToLower(f.view); {
	case view == "" && len(humans) == 1:
		return interpreter.Viewer(humans[0]), nil
	case view == "" || view == "public":
		return interpreter.Public, nil
	case view == "all":
		return interpreter.Everything, nil
	}
	seat := seatCalled(game, f.view)
	if seat == 0 && f.view != "0" {
		return 0, usagef("--view takes a seat from 1 to %d, public or all, not %q", game.Players(), f.view)
	}
	return interpreter.Viewer(seat), nil
}

// export opens the files for the session's statistics, and returns the function that closes them.
func (f *displayFlags) export(session *play.Session) (func() error, error) {
	if len(f.csv) == 0 {
		return func() error { return nil }, nil
	}
	exports, err := export.NewCSV(session.Match().Game().Statistics(), f.csv)
	if errors.As(err, new(*fs.PathError)) {
		return nil, err
	} else if err != nil {
		return nil, usageError{err}
	}
	session.Export = exports
	return exports.Close, nil
}

// configure describes the terminal for a match.
func (f *displayFlags) configure(cmd *cobra.Command, game *interpreter.Game, humans []int) (terminal.Config, error) {
	viewer, err := f.viewer(game, humans)
	if err != nil {
		return terminal.Config{}, err
	}
	if f.pace < 0 {
		return terminal.Config{}, usagef("--pace cannot be negative")
	}
	onScreen := isTerminal(cmd.OutOrStdout()) && !*f.json
	return terminal.Config{
		Game: game, In: cmd.InOrStdin(), Out: cmd.OutOrStdout(), Err: cmd.ErrOrStderr(),
		Viewer: viewer, JSON: *f.json, Boards: f.boards, Pace: f.pace,
		Typed:  isTerminal(cmd.InOrStdin()),
		Colour: onScreen && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
	}, nil
}

// handsOver reports whether several people share a screen that must keep each one's secrets.
func (f *displayFlags) handsOver(cmd *cobra.Command, game *interpreter.Game, humans []int) bool {
	return len(humans) > 1 && game.HasSecrets() && f.view == "" && !*f.json && isTerminal(cmd.InOrStdin()) && isTerminal(cmd.OutOrStdout())
}

// forViewer discloses a game's error to somebody who already sees everything.
func (f *displayFlags) forViewer(err error) error {
	if strings.EqualFold(f.view, "all") {
		return disclosed(err)
	}
	return err
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
