package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/internal/terminal"
)

// printedSeedBits keeps a printed seed exact in every reader of JSON.
const printedSeedBits = 53

func simulateCommand() *cobra.Command {
	flags := gameFlags{playtest: true}
	var seats seatFlags
	var jobs jobsFlag
	var plan playtest.Plan
	cmd := &cobra.Command{
		Use:     "simulate GAME",
		Short:   "Play many matches between bots, and count the outcomes",
		Example: "  turnrun simulate pig -n 10000 --players 3 --seed 1",
		Args:    cobra.ExactArgs(1),
	}
	flags.register(cmd)
	seats.register(cmd)
	jobs.register(cmd)
	cmd.Flags().IntVarP(&plan.Games, "games", "n", 1000, "play `N` matches")
	cmd.Flags().IntVar(&plan.MaxMoves, "max-moves", 100_000, "count a match as unfinished after `N` decisions")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if plan.Games < 1 || plan.MaxMoves < 1 {
			return usagef("-n and --max-moves must be at least 1")
		}
		game, err := flags.load(cmd, args[0])
		if err != nil {
			return err
		}
		if plan.Kinds, err = seats.kinds(game.Game, slices.Repeat([]string{bots.Random}, game.Players())); err != nil {
			return err
		}
		plan.Seed, plan.Jobs = seats.seedOr(cmd, printedSeedBits), int(jobs)
		summary, err := playtest.Simulate(game.Game, plan)
		var failed *playtest.MatchError
		switch {
		case errors.Is(err, playtest.ErrHuman):
			return usageError{err}
		case errors.As(err, &failed):
			return fmt.Errorf("%w\nTo watch that match: %s", disclosed(err), shellquote.Join(watchCommand(args[0], flags.script, game.Sources.Options, plan.Kinds, failed.Seed)...))
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, summary)
		}
		return printText(cmd, terminal.Summary(game.Game, plan.Kinds, summary))
	}
	return cmd
}

// watchCommand returns the words of the `run` that plays one simulated match again.
func watchCommand(game, script string, options map[string]string, kinds []string, seed uint64) []string {
	words := []string{"turnrun", "run", game, "--view", "all", "--seed", fmt.Sprint(seed), "--players", fmt.Sprint(len(kinds)), "--bots", kinds[0]}
	for i, kind := range kinds {
		if kind != kinds[0] {
			words = append(words, "--seat", fmt.Sprintf("%d=%s", i+1, kind))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		words = append(words, "--set", name+"="+options[name])
	}
	if script != "" {
		words = append(words, "--script", script)
	}
	return words
}
