package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/turnrun/turnrun/internal/text"
)

// placeholders returns the words for a command's arguments in its usage line, and whether the last may repeat.
func placeholders(cmd *cobra.Command) (words []string, repeats bool) {
	return strings.Fields(strings.ReplaceAll(cmd.Use, "…", ""))[1:], strings.Contains(cmd.Use, "…")
}

// asInUsage checks arguments against the usage line, where brackets mark an optional one.
func asInUsage(cmd *cobra.Command, args []string) error {
	switch words, repeats := placeholders(cmd); {
	case len(args) < len(words) && words[len(args)][0] != '[':
		return fmt.Errorf("%s is missing", words[len(args)])
	case len(args) > len(words) && !repeats:
		return fmt.Errorf("%q is one word too many%s", args[len(words)], strayHint(cmd, args[len(words)]))
	}
	return nil
}

// strayHint guesses the flag that a stray word was meant for.
func strayHint(cmd *cobra.Command, word string) string {
	seats, _ := cmd.Flags().GetStringArray("seat") // A command without the flag names no seat.
	_, notNumber := strconv.Atoi(word)
	switch {
	case len(seats) > 0 && !strings.Contains(seats[len(seats)-1], "="):
		return fmt.Sprintf("; write --seat %s=%s", seats[len(seats)-1], word)
	case notNumber == nil && cmd.Flag("games") != nil:
		return "; for so many matches, write -n " + word
	case strings.Contains(word, "=") && cmd.Flag("set") != nil:
		return "; for an option, write --set " + word
	}
	return ""
}

// explainFlag adds to the error for an unknown flag what was probably meant.
func explainFlag(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	var known []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })
	name := unknown.GetSpecifiedName()
	switch near := text.Suggest(name, known); {
	case name == "port" && cmd.Flag("listen") != nil:
		return fmt.Errorf("%w; write --listen 127.0.0.1:PORT", err)
	case near != "":
		return fmt.Errorf("%w%s", err, strings.Replace(near, `"`, `"--`, 1))
	case cmd.Flag("set") != nil:
		return fmt.Errorf("%w; for an option of the game, write --set %s=VALUE", err, name)
	}
	return err
}

func usageHint(command *cobra.Command) string {
	hint := "See `" + command.CommandPath() + " --help`."
	if command.HasSubCommands() {
		return hint
	}
	return "Usage: " + command.UseLine() + "\n" + hint
}
