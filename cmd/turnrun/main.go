// Turnrun validates and plays turn-based games written in XML and Lua.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// Exit statuses.
const (
	exitDone  = 0
	exitFault = 1
	exitUsage = 2
)

func main() { os.Exit(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func execute(args []string, in io.Reader, out, errOut io.Writer) int {
	root := &cobra.Command{
		Use:           "turnrun",
		Short:         "Validate and play turn-based games written in XML and Lua",
		Long:          "Validate and play turn-based games written in XML and Lua.\n\nGAME is the path of a spec, or a name from `turnrun list`.",
		Example:       "  turnrun run tic-tac-toe --seat 2=random\n  turnrun validate my-game.xml",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newCommand(), validateCommand(), testCommand(), checkCommand(), graphCommand(), runCommand(), replayCommand(),
		simulateCommand(), mergeCommand(), perftCommand(), listCommand(), serveCommand(), hwCommand(),
	)
	// Whatever fails before this point is cobra refusing the command line.
	understood := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		// An unset shell variable must not quietly turn off --save or the like.
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if flag.Value.String() == "" {
				err = fmt.Errorf("--%s is empty", flag.Name)
			}
		})
		understood = err == nil
		return err
	}
	root.SetArgs(args)
	root.SetIn(in)
	root.SetOut(out)
	root.SetErr(errOut)
	command, err := root.ExecuteC()
	if err != nil && !understood {
		err = usagef("%w\nUsage: %s\nSee `%s --help`.", err, command.UseLine(), command.CommandPath())
	}
	return report(err, errOut)
}

// usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported fails a command that has already said why.
var errReported = errors.New("reported")

func report(err error, errOut io.Writer) int {
	var findings interpreter.Findings
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errReported):
	case errors.As(err, &findings):
		fmt.Fprintln(errOut, text.Printable(err.Error()))
	default:
		fmt.Fprintln(errOut, "turnrun: "+text.Printable(err.Error()))
	}
	if errors.As(err, new(usageError)) || errors.As(err, new(*actions.SettingError)) || errors.Is(err, turnrun.ErrNotFound) {
		return exitUsage
	}
	return exitFault
}

// disclosed returns a game's error with nothing held back, for a reader who may know every secret.
func disclosed(err error) error {
	if errors.As(err, new(*interpreter.Error)) {
		return errors.New(interpreter.Disclose(err))
	}
	return err
}
