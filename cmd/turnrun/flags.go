package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// gameFlags say how a game is loaded.
type gameFlags struct {
	script   string
	players  int
	options  []string
	engine   engineFlag
	playtest bool
}

func (f *gameFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.script, "script", "", "use this Lua `FILE` in place of the spec's own")
	cmd.Flags().IntVar(&f.players, "players", 0, "play with `N` seats")
	cmd.Flags().StringArrayVar(&f.options, "set", nil, "set one of the game's options, as `OPTION=VALUE`")
	f.engine.register(cmd)
}

func (f *gameFlags) settings(cmd *cobra.Command) (turnrun.Settings, error) {
	settings := turnrun.Settings{Script: f.script}
	settings.Players, settings.Playtest, settings.Print, settings.Options = f.players, f.playtest, cmd.ErrOrStderr(), map[string]string{}
	settings.Engine = actions.Engine(f.engine)
	if cmd.Flags().Changed("players") && (f.players < 1 || f.players > interpreter.MaxPlayers) {
		return settings, usagef("--players must be from 1 to %d", interpreter.MaxPlayers)
	}
	for _, option := range f.options {
		name, value, ok := strings.Cut(option, "=")
		if !ok {
			return settings, usagef("--set takes OPTION=VALUE, not %q", option)
		}
		settings.Options[text.Key(name)] = value
	}
	return settings, nil
}

// load validates a game, and prints its warnings.
func (f *gameFlags) load(cmd *cobra.Command, name string) (*turnrun.Game, error) {
	settings, err := f.settings(cmd)
	if err != nil {
		return nil, err
	}
	game, err := turnrun.Load(name, settings)
	if players, set := settings.Options["players"]; set && errors.As(err, new(*actions.SettingError)) {
		return nil, fmt.Errorf("%w\nFor the number of seats, write --players %s", err, players)
	}
	if err != nil && record.IsAt(name) {
		return nil, usageError{fmt.Errorf("%s is a saved match, not a game; give it to replay, or to run --resume", name)}
	}
	if err == nil && len(game.Warnings) > 0 {
		cmd.PrintErrln(game.Warnings.Error())
	}
	return game, err
}

// engineFlag is an engine's name that checks itself.
type engineFlag actions.Engine

func (e *engineFlag) register(cmd *cobra.Command) {
	*e = engineFlag(actions.Auto)
	cmd.Flags().Var(e, "engine", "run the script with `ENGINE`: vm, compiled, or auto, which compiles it once it is busy")
}

func (e *engineFlag) String() string { return string(*e) }
func (e *engineFlag) Type() string   { return "string" }

func (e *engineFlag) Set(value string) error {
	engine := actions.Engine(text.Key(value))
	if !slices.Contains([]actions.Engine{actions.Auto, actions.Compiled, actions.VM}, engine) {
		return errors.New("it must be auto, compiled or vm")
	}
	*e = engineFlag(engine)
	return nil
}

// seatFlags say who plays, and with what chance.
type seatFlags struct {
	all   string
	seats []string
	seed  uint64
}

func (f *seatFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.all, "bots", "", "put a player of this `KIND` in every seat: random, mcts, default, a bot of the script, or exec:COMMAND")
	cmd.Flags().StringArrayVar(&f.seats, "seat", nil, "put a player in one seat, as `N=KIND`; in run, KIND may also be human or cabinet")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "make chance and bots repeatable with the number `N`")
}

// named returns the player that the flags name for each seat, or "".
func (f *seatFlags) named(game *interpreter.Game) ([]string, error) {
	kinds := slices.Repeat([]string{f.all}, game.Players())
	for _, choice := range f.seats {
		name, kind, _ := strings.Cut(choice, "=")
		seat := seatCalled(game, name)
		if kind == "" || seat == 0 {
			return nil, usagef("--seat takes N=KIND with N from 1 to %d, not %q", game.Players(), choice)
		}
		kinds[seat-1] = kind
	}
	for _, kind := range kinds {
		if kind == "" {
			continue
		}
		if err := play.CheckKind(game, kind); err != nil {
			return nil, usageError{err}
		}
	}
	return kinds, nil
}

// seatCalled returns the seat with a number or name, or 0.
func seatCalled(game *interpreter.Game, name string) int {
	if seat, err := strconv.Atoi(strings.TrimSpace(name)); err == nil && seat >= 1 && seat <= game.Players() {
		return seat
	}
	for seat := 1; seat <= game.Players() && text.Key(name) != ""; seat++ {
		if text.Key(game.SeatName(seat)) == text.Key(name) {
			return seat
		}
	}
	return 0
}

// kinds returns the player of each seat: the flags', else the one given.
func (f *seatFlags) kinds(game *interpreter.Game, otherwise []string) ([]string, error) {
	kinds, err := f.named(game)
	for i := range kinds {
		kinds[i] = cmp.Or(kinds[i], otherwise[i])
		if key := text.Key(kinds[i]); key == bots.Human || key == bots.Cabinet {
			kinds[i] = key
		}
	}
	return kinds, err
}

// seedOr returns the seed given, or else a fresh one of so many bits.
func (f *seatFlags) seedOr(cmd *cobra.Command, bits int) uint64 {
	if cmd.Flags().Changed("seed") {
		return f.seed
	}
	return rand.Uint64() >> (64 - bits)
}

// maxJobs is far above any machine's cores; each job has a Lua machine of its own.
const maxJobs = 1024

// jobsFlag is a count of goroutines that checks itself.
type jobsFlag int

func (j *jobsFlag) register(cmd *cobra.Command) {
	*j = jobsFlag(runtime.GOMAXPROCS(0))
	cmd.Flags().Var(j, "jobs", "use `J` cores")
}

func (j *jobsFlag) String() string { return strconv.Itoa(int(*j)) }
func (j *jobsFlag) Type() string   { return "int" }

func (j *jobsFlag) Set(value string) error {
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n > maxJobs {
		return fmt.Errorf("it must be from 1 to %d", maxJobs)
	}
	*j = jobsFlag(n)
	return nil
}

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

func printJSON(cmd *cobra.Command, value any) error {
	return text.WriteJSON(cmd.OutOrStdout(), value)
}

func printText(cmd *cobra.Command, words string) error {
	_, err := fmt.Fprint(cmd.OutOrStdout(), words)
	return err
}
