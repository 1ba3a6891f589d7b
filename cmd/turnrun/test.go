package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// scenarioResult is one scenario in the output of `test --json`.
type scenarioResult struct {
	Name string `json:"name"`
	interpreter.Position
	Failure string `json:"failure,omitempty"`
}

func testCommand() *cobra.Command {
	var flags gameFlags
	cmd := &cobra.Command{
		Use:     "test GAME [FILE…]",
		Short:   "Run a game's scenario tests: the FILEs, or NAME.test.lua beside its script",
		Example: "  turnrun test my-game.xml\n  turnrun test hearts --only moon",
		Args:    asInUsage,
	}
	flags.register(cmd)
	asJSON := jsonFlag(cmd)
	only := cmd.Flags().String("only", "", "run only the scenarios whose name has these `WORDS`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, err := flags.settings(cmd)
		if err != nil {
			return err
		}
		settings.Only = *only
		outcomes, err := turnrun.Test(args[0], settings, args[1:]...)
		if err != nil {
			return err
		}
		results, failed := make([]scenarioResult, len(outcomes)), 0
		for i, outcome := range outcomes {
			if results[i] = (scenarioResult{Name: outcome.Name, Position: outcome.At}); outcome.Err != nil {
				results[i].Failure = disclosed(outcome.Err).Error()
				failed++
			}
		}
		if *asJSON {
			err = printJSON(cmd, results)
		} else {
			err = printText(cmd, describeScenarios(results, failed))
		}
		if err == nil && failed > 0 {
			return errReported
		}
		return err
	}
	return cmd
}

func describeScenarios(results []scenarioResult, failed int) string {
	var out strings.Builder
	for _, result := range results {
		if result.Failure == "" {
			fmt.Fprintf(&out, "ok    %s\n", result.Name)
		} else {
			fmt.Fprintf(&out, "FAIL  %s\n      %s\n", result.Name, strings.ReplaceAll(result.Failure, "\n", "\n      "))
		}
	}
	fmt.Fprintf(&out, "%d passed, %d failed\n", len(results)-failed, failed)
	return text.Printable(out.String())
}
