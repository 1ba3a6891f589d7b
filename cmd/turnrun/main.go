// Turnrun validates and plays turn-based games written in XML and Lua.
package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func main() {
	surviveClosedPipes()
	os.Exit(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func execute(args []string, in io.Reader, out, errOut io.Writer) int {
	root := rootCommand(out)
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
	root.SetErr(errOut)
	command, err := root.ExecuteC()
	if err != nil && !understood && !errors.As(err, new(*fs.PathError)) {
		err = usagef("%s\n%s", strings.TrimSpace(err.Error()), usageHint(command))
	}
	return report(err, errOut)
}

func init() { cobra.EnableCommandSorting = false }

func rootCommand(out io.Writer) *cobra.Command {
	root := &cobra.Command{
		Use:           "turnrun",
		Short:         "Validate and play turn-based games written in XML and Lua",
		Long:          "Validate and play turn-based games written in XML and Lua.\n\nGAME is the path of a spec, or a name from `turnrun list`.",
		Example:       "  turnrun run tic-tac-toe --seat 2=mcts\n  turnrun serve\n  turnrun new my-game",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(out)
	root.SetFlagErrorFunc(explainFlag)
	root.Flags().Bool("version", false, "print the version")
	addGroup(root, "Playing:", listCommand(), runCommand(), serveCommand(), replayCommand())
	addGroup(root, "Making a game:", newCommand(), validateCommand(), testCommand(), checkCommand(), graphCommand(), hwCommand())
	addGroup(root, "Measuring a game:", simulateCommand(), mergeCommand(), perftCommand())
	root.AddCommand(&cobra.Command{
		Use: "version", Short: "Print the version", Example: "  turnrun version", Args: asInUsage,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return printText(cmd, "turnrun version "+root.Version+"\n")
		},
	})
	addCompletion(root)
	addHelp(root)
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// addHelp makes cobra's own help command refuse a topic that does not exist.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help := subcommand(root, "help")
	help.Example = "  turnrun help simulate\n  turnrun help hw check"
	help.Args = func(_ *cobra.Command, topic []string) error {
		_, _, err := root.Find(topic)
		return err
	}
}

func subcommand(parent *cobra.Command, name string) *cobra.Command {
	command, _, _ := parent.Find([]string{name}) // Callers name only what they have added.
	return command
}

// version is the tag or commit that the go command has stamped into the program, and its platform.
func version() string {
	stamp := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		stamp = info.Main.Version
	}
	return fmt.Sprintf("%s %s/%s", stamp, runtime.GOOS, runtime.GOARCH)
}
