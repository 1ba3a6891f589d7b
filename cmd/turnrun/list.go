package main

import (
	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/terminal"
	"github.com/turnrun/turnrun/internal/text"
)

// listing is one game in the output of `list --json`.
type listing struct {
	Name       string          `json:"name"`
	Title      string          `json:"title"`
	MinPlayers int             `json:"min_players"`
	MaxPlayers int             `json:"max_players"`
	Options    []optionListing `json:"options"`
	Bots       []string        `json:"bots"`
}

type optionListing struct {
	Name    string `json:"name"`
	Default string `json:"default"`
	Values  string `json:"values"`
	Help    string `json:"help"`
}

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [GAME]",
		Short:   "List the built-in games, or one game's options and bots",
		Example: "  turnrun list\n  turnrun list pig",
		Args:    asInUsage,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		names := args
		if len(args) == 0 {
			names = turnrun.BuiltIn()
		}
		var games []listing
		for _, name := range names {
			game, err := turnrun.Load(name, turnrun.Settings{})
			if err != nil {
				return err
			}
			games = append(games, newListing(name, game))
		}
		if *asJSON {
			return printJSON(cmd, games)
		}
		var rows [][]string
		for _, game := range games {
			rows = append(rows, []string{game.Name, game.Title, text.Span(game.MinPlayers, game.MaxPlayers, "player")})
		}
		if len(args) == 0 {
			return printText(cmd, terminal.Columns(rows))
		}
		return printText(cmd, terminal.Columns(rows)+games[0].details())
	}
	return cmd
}

func newListing(name string, game *turnrun.Game) listing {
	l := listing{Name: name, Title: game.Title(), Options: []optionListing{}, Bots: []string{}}
	l.MinPlayers, l.MaxPlayers = game.PlayerRange()
	for _, o := range game.Options() {
		l.Options = append(l.Options, optionListing{o.Name, o.Param.Format(o.Value), o.Param.Describe(), o.Help})
	}
	for _, bot := range game.Bots() {
		l.Bots = append(l.Bots, bot.Name)
	}
	return l
}

func (l listing) details() string {
	var rows [][]string
	for _, o := range l.Options {
		rows = append(rows, []string{"  --set " + o.Name + "=" + o.Default, o.Values, o.Help})
	}
	for _, bot := range append(l.Bots, bots.Random, bots.MCTS) {
		rows = append(rows, []string{"  --bots " + bot})
	}
	return terminal.Columns(rows)
}
