package main

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
)

func eachCommand(command *cobra.Command, visit func(*cobra.Command)) {
	visit(command)
	for _, child := range command.Commands() {
		eachCommand(child, visit)
	}
}

// exampleCall finds a use of turnrun within a line for the shell.
var exampleCall = regexp.MustCompile(`(?m)turnrun ([^|>#)\n]*)`)

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	eachCommand(rootCommand(io.Discard), func(command *cobra.Command) {
		if !strings.Contains(command.Example, command.CommandPath()) {
			t.Errorf("%s has no example of itself", command.CommandPath())
		}
		for _, call := range exampleCall.FindAllStringSubmatch(command.Example, -1) {
			if err := parse(call[1]); err != nil {
				t.Errorf("%s: %v", call[0], err)
			}
		}
	})
}

func parse(line string) error {
	words, err := shellquote.Split(line)
	if err != nil {
		return err
	}
	command, rest, err := rootCommand(io.Discard).Find(words)
	if err != nil {
		return err
	}
	if err := command.ParseFlags(rest); err != nil {
		return err
	}
	return command.ValidateArgs(command.Flags().Args())
}
