package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/internal/terminal"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

func replayCommand() *cobra.Command {
	var display displayFlags
	var engine engineFlag
	cmd := &cobra.Command{
		Use:     "replay FILE",
		Short:   "Print a saved match again",
		Example: "  turnrun replay match.jsonl --boards\n  turnrun replay match.jsonl --json --view all",
		Args:    asInUsage,
	}
	display.register(cmd)
	engine.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return display.forViewer(replay(cmd, args[0], engine, &display))
	}
	return cmd
}

func replay(cmd *cobra.Command, path string, engine engineFlag, display *displayFlags) (err error) {
	file, err := os.Open(path)
	if err != nil {
		return usageError{err}
	}
	defer file.Close()
	reader, err := record.NewReader(path, file)
	if err != nil {
		return err
	}
	session, err := openRecord(cmd, reader, engine, display.newTrace())
	if err != nil {
		return err
	}
	match := session.Match()
	config, err := display.configure(cmd, match.Game(), session.Humans())
	if err != nil {
		return err
	}
	closeExports, err := display.export(session)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closeExports()) }()
	screen := terminal.New(config)
	session.Front = screen
	screen.Greet("")
	if err := session.Show(); err != nil {
		return err
	}
	if err := session.Replay(reader); err != nil || match.Over() {
		return errors.Join(err, screen.ShowFault(session))
	}
	view, err := match.View(screen.Viewer)
	if err != nil {
		return err
	}
	return screen.Leave(view, fmt.Sprintf("The match is unfinished after %s. %s", text.Count(match.Decisions(), "move"), howToResume(path)))
}

// openRecord makes a record's game, and returns a session at its start.
func openRecord(cmd *cobra.Command, reader *record.Reader, engine engineFlag, trace *interpreter.Trace) (*play.Session, error) {
	reader.Header.Game.Engine = actions.Engine(engine)
	game, err := reader.Header.Game.Load(cmd.ErrOrStderr())
	if err != nil {
		return nil, reader.Errorf("the saved game does not load:\n%s", err.Error())
	}
	return play.OpenWatched(game.Game, reader, trace, nil)
}

func howToResume(path string, flags ...string) string {
	return "To go on: " + shellquote.Join(append([]string{"turnrun", "run", "--resume", path}, flags...)...)
}
