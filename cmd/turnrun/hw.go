package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/internal/cabinet"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

func hwCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "hw",
		Short:   "Check a cabinet's wiring file, and try its devices",
		Example: "  turnrun hw check wiring/4wheels-mega.toml\n  turnrun hw test wiring/4wheels-mega.toml",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return usagef("use `hw check WIRING` or `hw test WIRING`") },
	}
	cmd.AddCommand(hwCheckCommand(), hwTestCommand())
	return cmd
}

func hwCheckCommand() *cobra.Command {
	var flags gameFlags
	cmd := &cobra.Command{
		Use:     "check WIRING [GAME]",
		Short:   "Check a wiring file against a game: GAME, or the one that the file names",
		Example: "  turnrun hw check wiring/4wheels-pi.toml\n  turnrun hw check my-cabinet.toml my-game.xml",
		Args:    asInUsage,
	}
	flags.register(cmd)
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, remark := args[0], ""
		_, findings, err := checkWiring(path, func(wiring *hw.Wiring) ([]hw.Need, error) {
			name := wiredGame(args, wiring)
			if name == "" {
				remark = "; only the file was checked, as no game is named"
				return nil, nil
			}
			game, err := flags.load(cmd, name)
			if err != nil {
				return nil, err
			}
			return needsOf(game.Game)
		})
		switch {
		case err != nil:
		case *asJSON:
			err = printJSON(cmd, countFindings(findings))
		default:
			err = printText(cmd, describeFindings(path, findings, remark))
		}
		if err == nil && findings.Count(interpreter.SeverityError) > 0 {
			return errReported
		}
		return err
	}
	return cmd
}

// wiredGame returns the command line's game, else the wiring file's, whose path is relative to that file.
func wiredGame(args []string, wiring *hw.Wiring) string {
	switch {
	case len(args) > 1:
		return args[1]
	case wiring.Game == "" || filepath.IsAbs(wiring.Game) || slices.Contains(turnrun.BuiltIn(), wiring.Game):
		return wiring.Game
	}
	return filepath.Join(filepath.Dir(args[0]), wiring.Game)
}

func hwTestCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "test WIRING",
		Short:   "Go through every input and output of a cabinet, one at a time",
		Example: "  turnrun hw test wiring/4wheels-mega.toml",
		Args:    asInUsage,
		RunE:    func(cmd *cobra.Command, args []string) error { return testDevices(cmd, args[0]) },
	}
}

func testDevices(cmd *cobra.Command, path string) (err error) {
	wiring, err := usableWiring(cmd, path, nil)
	if err != nil {
		return err
	}
	needs := wiring.Needs()
	if len(needs) == 0 {
		return fmt.Errorf("%s has no devices to try", path)
	}
	atEnd := watchSignals(cmd)
	defer func() { err = errors.Join(err, atEnd.close()) }()
	b, err := openBench(cmd, atEnd, wiring, needs, true)
	if err != nil {
		return err
	}
	board, err := b.connect()
	if err != nil {
		return err
	}
	devices, err := hw.Open(board, wiring, needs)
	if err != nil {
		return err
	}
	atEnd.add(devices.Close)
	atEnd.onInterrupt("\nThe test was stopped before its end.\n")
	if wiring.Driver == hw.DriverSim && !b.unattended {
		fmt.Fprintln(b.out, "The keys work the simulated devices, so type each answer after a colon, as in :y")
	}
	faulty, err := cabinet.Walk(devices, needs, b.in, b.out)
	if err == nil && len(faulty) > 0 {
		return fmt.Errorf("%d of %s failed: %s", len(faulty), text.Count(len(needs), "device"), text.List(faulty))
	} else if err == nil {
		_, err = fmt.Fprintf(b.out, "\nAll %s work.\n", text.Count(len(needs), "device"))
	}
	return err
}
