package main

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/bots"
)

// addCompletion adds the `completion` command, and tells shells what each argument and flag takes.
func addCompletion(root *cobra.Command) {
	completeTree(root)
	root.InitDefaultCompletionCmd()
	command := subcommand(root, "completion")
	examples := map[string]string{
		"bash":       "  source <(turnrun completion bash)",
		"zsh":        "  source <(turnrun completion zsh)",
		"fish":       "  turnrun completion fish | source",
		"powershell": "  turnrun completion powershell | Out-String | Invoke-Expression",
	}
	for _, shell := range command.Commands() {
		shell.Example = examples[shell.Name()]
	}
	command.Example = strings.Join(slices.Sorted(maps.Values(examples)), "\n")
	command.RunE = func(*cobra.Command, []string) error { return usagef("name a shell: bash, zsh, fish or powershell") }
}

// completeTree goes by the placeholders in the help, so that a new command or flag needs nothing more.
func completeTree(command *cobra.Command) {
	for _, child := range command.Commands() {
		completeTree(child)
	}
	if command.HasSubCommands() {
		return
	}
	command.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		return completerOf(placeholderAt(cmd, len(args)))(cmd, args, typed)
	}
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if placeholder, _ := pflag.UnquoteUsage(flag); placeholder != "" {
			_ = command.RegisterFlagCompletionFunc(flag.Name, completerOf(placeholder)) // The flag exists, and has none yet.
		}
	})
}

// placeholderAt returns what a command's usage line calls an argument, or "" if it takes no more.
func placeholderAt(cmd *cobra.Command, index int) string {
	words, repeats := placeholders(cmd)
	if repeats {
		index = min(index, len(words)-1)
	}
	if index >= len(words) {
		return ""
	}
	return strings.Trim(words[index], "[]")
}

func completerOf(placeholder string) cobra.CompletionFunc {
	words := func(words ...string) cobra.CompletionFunc {
		return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	}
	switch placeholder {
	case "GAME", "SPEC":
		return completeGame
	case "BUILT-IN":
		return words(turnrun.BuiltIn()...)
	case "KIND":
		return completeKind
	case "N=KIND":
		return completeSeat
	case "OPTION=VALUE", "OPTION=A,B,C":
		return completeOption
	case "ENGINE":
		return words(string(actions.Auto), string(actions.Compiled), string(actions.VM))
	case "FORMAT":
		return words(slices.Sorted(maps.Keys(chartFormats))...)
	case "SEAT":
		return words("public", "all")
	case "FILE", "SHARD", "WIRING":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	case "FOLDER":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	}
	return cobra.NoFileCompletions
}

// completeGame offers the built-in games and the specs nearby. Where none fits, the shell offers every file.
func completeGame(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	names := slices.DeleteFunc(turnrun.BuiltIn(), func(name string) bool { return !strings.HasPrefix(name, typed) })
	folder, _ := filepath.Split(typed)
	for _, pattern := range []string{"*.xml", "*/*.xml"} {
		specs, _ := filepath.Glob(filepath.Join(folder, pattern)) // What is no pattern has no matches.
		for _, spec := range specs {
			// Glob cleans a path, and the shell drops whatever does not begin as it was typed.
			if below, err := filepath.Rel(filepath.Clean(folder), spec); err == nil && strings.HasPrefix(folder+below, typed) {
				names = append(names, folder+below)
			}
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// typedGame returns the game that the command line has named so far, or nil.
func typedGame(cmd *cobra.Command, args []string) *turnrun.Game {
	if len(args) == 0 {
		return nil
	}
	var settings turnrun.Settings
	settings.Script, _ = cmd.Flags().GetString("script") // A command without these flags has their defaults.
	settings.Players, _ = cmd.Flags().GetInt("players")
	game, _ := turnrun.Load(args[len(args)-1], settings)
	return game
}

func completeKind(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	kinds := bots.BuiltIn()
	if game := typedGame(cmd, args); game != nil {
		for _, bot := range game.Bots() {
			kinds = append(kinds, bot.Name)
		}
	}
	return kinds, cobra.ShellCompDirectiveNoFileComp
}

func completeSeat(cmd *cobra.Command, args []string, typed string) (choices []string, directive cobra.ShellCompDirective) {
	if seat, _, chosen := strings.Cut(typed, "="); chosen {
		kinds, directive := completeKind(cmd, args, "")
		for _, kind := range kinds {
			choices = append(choices, seat+"="+kind)
		}
		return choices, directive
	}
	if game := typedGame(cmd, args); game != nil {
		for seat := range game.Players() {
			choices = append(choices, strconv.Itoa(seat+1)+"=")
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

func completeOption(cmd *cobra.Command, args []string, _ string) (choices []string, directive cobra.ShellCompDirective) {
	if game := typedGame(cmd, args); game != nil {
		for _, option := range game.Options() {
			choices = append(choices, cobra.CompletionWithDesc(option.Name+"=", option.Param.Describe()))
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
