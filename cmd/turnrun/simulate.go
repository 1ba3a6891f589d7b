package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/internal/text"
)

const (
	// printedSeedBits keeps a printed seed exact in every reader of JSON.
	printedSeedBits = 53
	// maxGames keeps every count of a run within its 64 bits.
	maxGames int64 = 1e13
)

// simulation is one use of the `simulate` command.
type simulation struct {
	cmd               *cobra.Command
	game              gameFlags
	seats             seatFlags
	jobs              jobsFlag
	output            reportFlags
	plan              playtest.Plan
	sweeps            []string
	shard, statistics string
}

func simulateCommand() *cobra.Command {
	s := &simulation{game: gameFlags{playtest: true}}
	s.cmd = &cobra.Command{
		Use:   "simulate GAME",
		Short: "Play many matches between bots, and report on them",
		Example: "  turnrun simulate pig -n 10000 --players 3 --seed 1\n" +
			"  turnrun simulate hearts -n 200 --seat 1=cautious --rotate --html hearts.html\n" +
			"  turnrun simulate pig --sweep goal=20,50,100",
		Args: asInUsage,
		RunE: func(_ *cobra.Command, args []string) error { return s.run(args[0]) },
	}
	s.game.register(s.cmd)
	s.seats.register(s.cmd)
	s.jobs.register(s.cmd)
	s.output.register(s.cmd)
	flags := s.cmd.Flags()
	flags.IntVarP(&s.plan.Games, "games", "n", 1000, "play `N` matches, of each variant in a sweep")
	flags.IntVar(&s.plan.MaxMoves, "max-moves", 100_000, "count a match as unfinished after `N` decisions")
	flags.BoolVar(&s.plan.Rotate, "rotate", false, "move the bots on by one seat after each match")
	flags.StringVar(&s.statistics, "statistics", "", "take the script's statistics from the first `N` matches, or all (default: the square root of -n, at least 10)")
	flags.StringArrayVar(&s.sweeps, "sweep", nil, "compare variants of the rules, as `OPTION=A,B,C` or players=2,3,4")
	flags.StringVar(&s.shard, "shard", "", "play only part `I/N` of the matches, and print their counts for merge")
	flags.StringVar(&s.output.save, "save", "", "write the counts to `FILE`, from which merge makes any report")
	return s.cmd
}

func (s *simulation) run(name string) error {
	if err := errors.Join(s.readSizes(), s.readShard()); err != nil {
		return err
	}
	s.plan.Seed, s.plan.Jobs = s.seats.seedOr(s.cmd, printedSeedBits), int(s.jobs)
	variants, err := loadVariants(s.cmd, name, &s.game, s.sweeps)
	if err != nil {
		return err
	}
	for i := range variants {
		v := &variants[i]
		v.Plan = s.plan
		if v.Plan.Kinds, err = s.seats.kinds(v.Game.Game, slices.Repeat([]string{bots.Random}, v.Game.Players())); err != nil {
			return err
		}
	}
	if err := s.output.check(s.cmd); err != nil {
		return err
	}
	ctx, stop := untilInterrupted()
	defer stop()
	if err := s.play(ctx, name, variants); err != nil {
		return err
	}
	err = s.output.write(s.cmd, variants)
	if last := variants[len(variants)-1]; last.Tally.Games < int64(s.plan.Part.Size(s.plan.Games)) {
		return errors.Join(err, fmt.Errorf("%w; the results cover only the matches played", errInterrupted))
	}
	return err
}

func (s *simulation) readSizes() (err error) {
	switch {
	case s.plan.Games < 1 || s.plan.MaxMoves < 1:
		return usagef("-n and --max-moves must be at least 1")
	case int64(s.plan.Games) > maxGames:
		return usagef("-n can be at most %d", maxGames)
	case s.statistics == "":
		s.plan.Sample = playtest.UsualSample(s.plan.Games)
	case text.Key(s.statistics) == "all":
		s.plan.Sample = s.plan.Games
	default:
		if s.plan.Sample, err = strconv.Atoi(text.Name(s.statistics)); err != nil || s.plan.Sample < 0 {
			return usagef("--statistics takes a number of matches or all, not %q", s.statistics)
		}
	}
	s.plan.Sample = min(s.plan.Sample, s.plan.Games)
	return nil
}

func (s *simulation) readShard() error {
	if s.shard == "" {
		return nil
	}
	first, second, _ := strings.Cut(s.shard, "/")
	number, _ := strconv.Atoi(text.Name(first)) // What is no number gives 0.
	of, _ := strconv.Atoi(text.Name(second))
	switch {
	case number < 1 || number > of || of > playtest.MaxShards:
		return usagef("--shard takes I/N, with I from 1 to N and N at most %d, not %q", playtest.MaxShards, s.shard)
	case !s.cmd.Flags().Changed("seed"):
		return usagef("--shard needs a --seed, the same for every shard")
	case s.output.csv != "" || s.output.html != "":
		return usagef("a shard has no report of its own; give --csv and --html to merge")
	case s.output.save == "" && isTerminal(s.cmd.OutOrStdout()):
		return usagef("a shard is data for merge; add --save FILE, or redirect the output")
	}
	// A shard is JSON with or without --json.
	s.plan.Part, s.output.save, *s.output.json = playtest.Part{Number: number, Of: of}, cmp.Or(s.output.save, standardStream), false
	return nil
}

// play fills in the tally of each variant.
func (s *simulation) play(ctx context.Context, name string, variants []playtest.Variant) (err error) {
	progress := progressLine{to: s.cmd.ErrOrStderr(), began: time.Now(), planned: float64(len(variants)) * float64(s.plan.Part.Size(s.plan.Games))}
	defer progress.erase()
	var before int64
	for i := range variants {
		v := &variants[i]
		if isTerminal(progress.to) {
			v.Plan.Progress = func(played int64) { progress.show(before + played) }
		}
		var failed *playtest.MatchError
		switch v.Tally, err = playtest.Play(ctx, v.Game.Game, v.Plan); {
		case errors.Is(err, playtest.ErrHuman):
			return usageError{err}
		case errors.As(err, &failed):
			if v.Label() != "" {
				err = fmt.Errorf("with %s, %w", v.Label(), err)
			}
			watch := watchCommand(name, s.game.script, v.Game.Sources.Options, failed.Kinds, failed.Seed)
			return fmt.Errorf("%w\nTo watch that match: %s", disclosed(err), shellquote.Join(watch...))
		case err != nil:
			return err
		}
		before += v.Tally.Games
	}
	return nil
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
