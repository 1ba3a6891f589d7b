package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun/internal/playtest"
)

// maxDepth bounds the matches that perft keeps, one for each level.
const maxDepth = 10_000

func perftCommand() *cobra.Command {
	var flags gameFlags
	var jobs jobsFlag
	cmd := &cobra.Command{
		Use:     "perft GAME DEPTH",
		Short:   "Count the sequences of exactly DEPTH decisions, in a game without chance",
		Example: "  turnrun perft tic-tac-toe 9",
		Args:    asInUsage,
	}
	flags.register(cmd)
	jobs.register(cmd)
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		depth, err := strconv.Atoi(args[1])
		if err != nil || depth < 0 || depth > maxDepth {
			return usagef("DEPTH must be a number from 0 to %d, not %q", maxDepth, args[1])
		}
		game, err := flags.load(cmd, args[0])
		if err != nil {
			return err
		}
		count, err := playtest.Perft(game.Game, depth, int(jobs))
		if err != nil {
			return disclosed(err)
		}
		if *asJSON {
			return printJSON(cmd, map[string]any{"depth": depth, "count": count})
		}
		return printText(cmd, fmt.Sprintln(count))
	}
	return cmd
}
