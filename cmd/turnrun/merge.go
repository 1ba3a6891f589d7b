package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/internal/text"
)

func mergeCommand() *cobra.Command {
	var output reportFlags
	cmd := &cobra.Command{
		Use:   "merge SHARD…",
		Short: "Join the shards of a simulation into its report",
		Long:  "Join the shards of a simulation into its report.\n\nSHARD is a file from `simulate --shard`, or - for standard input. It may hold several shards.",
		Example: "  turnrun merge shard-*.json --html report.html\n" +
			"  seq 8 | parallel turnrun simulate pig -n 80000 --seed 1 --jobs 1 --shard {}/8 | turnrun merge -",
		Args: asInUsage,
	}
	output.register(cmd)
	partial := cmd.Flags().Bool("partial", false, "report what there is, though shards are missing or were cut short")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := output.check(cmd); err != nil {
			return err
		}
		var merger playtest.Merger
		for _, path := range paths {
			if err := readShards(cmd, &merger, path); err != nil {
				return err
			}
		}
		if err := merger.Incomplete(); err != nil && !*partial {
			return fmt.Errorf("%w\nPlay those again, or add --partial to report what there is", err)
		}
		return output.write(cmd, merger.Variants())
	}
	return cmd
}

func readShards(cmd *cobra.Command, merger *playtest.Merger, path string) error {
	if path == standardStream {
		return merger.Read("standard input", text.NewReader(cmd.InOrStdin()))
	}
	file, err := os.Open(path)
	if err != nil {
		return usageError{err}
	}
	defer file.Close()
	return merger.Read(path, text.NewReader(file))
}
