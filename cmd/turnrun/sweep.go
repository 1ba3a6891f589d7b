package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

const (
	maxVariants = 100
	// sweptPlayers sweeps the number of seats, unless the game has an option of this name.
	sweptPlayers = "players"
)

// sweep is one --sweep flag.
type sweep struct {
	key    string
	values []string
}

func parseSweeps(flags []string, settings turnrun.Settings) ([]sweep, error) {
	var sweeps []sweep
	variants := 1
	for _, flag := range flags {
		name, list, _ := strings.Cut(flag, "=")
		s := sweep{text.Key(name), strings.Split(list, ",")}
		_, set := settings.Options[s.key]
		switch variants *= len(s.values); {
		case s.key == "" || slices.ContainsFunc(s.values, func(value string) bool { return text.Key(value) == "" }):
			return nil, usagef("--sweep takes OPTION=A,B,C, not %q", flag)
		case set || s.key == sweptPlayers && settings.Players > 0 || slices.ContainsFunc(sweeps, func(other sweep) bool { return other.key == s.key }):
			return nil, usagef("--sweep varies %s, which another flag also sets", text.Name(name))
		case variants > maxVariants:
			return nil, usagef("--sweep can compare at most %d variants", maxVariants)
		}
		sweeps = append(sweeps, s)
	}
	return sweeps, nil
}

// loadVariants loads a game for each combination of swept values, with the last sweep changing fastest.
func loadVariants(cmd *cobra.Command, name string, flags *gameFlags, sweepFlags []string) ([]playtest.Variant, error) {
	settings, err := flags.settings(cmd)
	if err != nil {
		return nil, err
	}
	sweeps, err := parseSweeps(sweepFlags, settings)
	if err != nil {
		return nil, err
	}
	base, err := flags.load(cmd, name)
	if err != nil || len(sweeps) == 0 {
		return []playtest.Variant{{Game: base}}, err
	}
	_, playersIsOption := findOption(base, sweptPlayers)
	var variants []playtest.Variant
	for _, values := range combinations(sweeps) {
		v, err := loadVariant(name, settings, sweeps, values, !playersIsOption)
		if errors.As(err, new(*actions.SettingError)) {
			return nil, fmt.Errorf("--sweep: %w", err)
		} else if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(variants, func(other playtest.Variant) bool { return other.Label() == v.Label() }) {
			return nil, usagef("--sweep names %s twice", v.Label())
		}
		variants = append(variants, v)
	}
	return variants, nil
}

func combinations(sweeps []sweep) (all [][]string) {
	if len(sweeps) == 0 {
		return [][]string{nil}
	}
	for _, value := range sweeps[0].values {
		for _, rest := range combinations(sweeps[1:]) {
			all = append(all, append([]string{value}, rest...))
		}
	}
	return all
}

func loadVariant(name string, settings turnrun.Settings, sweeps []sweep, values []string, sweepsSeats bool) (v playtest.Variant, err error) {
	settings.Options = maps.Clone(settings.Options)
	for i, s := range sweeps {
		if s.key != sweptPlayers || !sweepsSeats {
			settings.Options[s.key] = values[i]
		} else if settings.Players, err = strconv.Atoi(text.Name(values[i])); err != nil || settings.Players < 1 || settings.Players > interpreter.MaxPlayers {
			return v, usagef("--sweep: players must be from 1 to %d, not %q", interpreter.MaxPlayers, values[i])
		}
	}
	if v.Game, err = turnrun.Load(name, settings); err != nil {
		return v, err
	}
	for _, s := range sweeps {
		setting := fmt.Sprint(sweptPlayers, "=", v.Game.Players())
		if option, found := findOption(v.Game, s.key); found {
			setting = option.Name + "=" + option.Param.Format(option.Value)
		}
		v.Settings = append(v.Settings, setting)
	}
	return v, nil
}

func findOption(game *turnrun.Game, key string) (interpreter.Option, bool) {
	for _, option := range game.Options() {
		if text.Key(option.Name) == key {
			return option, true
		}
	}
	return interpreter.Option{}, false
}
