package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// counted is findings as JSON.
type counted struct {
	Findings interpreter.Findings `json:"findings"`
	Errors   int                  `json:"errors"`
	Warnings int                  `json:"warnings"`
}

// validation is the output of `validate --json`.
type validation struct {
	counted
	// NotationOnly lists the specs for which no script was found.
	NotationOnly []string `json:"notation_only"`
	// Explained is by spec, and only there with --explain.
	Explained map[string]actions.Explanation `json:"explained,omitempty"`
}

func validateCommand() *cobra.Command {
	var flags gameFlags
	cmd := &cobra.Command{
		Use:     "validate SPEC…",
		Short:   "Report every error and warning in specs and their scripts",
		Example: "  turnrun validate my-game.xml\n  turnrun validate --json specs/*.xml",
		Args:    asInUsage,
	}
	flags.register(cmd)
	asJSON := jsonFlag(cmd)
	explain := cmd.Flags().Bool("explain", false, "say which functions of the script are not compiled, and why")
	cmd.RunE = func(cmd *cobra.Command, specs []string) error {
		settings, err := flags.settings(cmd)
		if err != nil {
			return err
		}
		all := validation{NotationOnly: []string{}, Explained: map[string]actions.Explanation{}}
		var unchecked error
		for _, spec := range specs {
			report, err := turnrun.Validate(spec, settings)
			description := describeReport(spec, report)
			if *explain && report.Game != nil {
				all.Explained[spec] = report.Game.Sources.Explain()
				description += describeCompiling(all.Explained[spec])
			}
			if err == nil && !*asJSON {
				err = printText(cmd, description)
			}
			unchecked, all.Findings = errors.Join(unchecked, err), append(all.Findings, report.Findings...)
			if report.Unscripted != "" {
				all.NotationOnly = append(all.NotationOnly, spec)
			}
		}
		all.counted = countFindings(all.Findings)
		if *asJSON {
			unchecked = errors.Join(unchecked, printJSON(cmd, all))
		}
		if unchecked == nil && all.Errors > 0 {
			return errReported
		}
		return unchecked
	}
	return cmd
}

func countFindings(findings interpreter.Findings) counted {
	return counted{append(interpreter.Findings{}, findings...), findings.Count(interpreter.SeverityError), findings.Count(interpreter.SeverityWarning)}
}

func describeReport(spec string, report turnrun.Report) string {
	remark := ""
	if report.Unscripted != "" {
		remark = "; only the notation was checked, as " + report.Unscripted
	} else if report.Game != nil && !report.Game.HasScore() {
		remark = "; nobody can win, as the script has no score(function(seat) … end)"
	}
	return describeFindings(spec, report.Findings, remark)
}

func describeCompiling(e actions.Explanation) (description string) {
	for _, r := range e.Refusals {
		description += fmt.Sprintf("%s:%d: this function runs on the VM because %s", r.Function.File, r.Function.Line, r.Reason)
		if r.Cause != r.Function {
			description += fmt.Sprintf(" (%s:%d)", r.Cause.File, r.Cause.Line)
		}
		description += "\n"
	}
	flow := "Random play is compiled as a whole."
	if !e.Whole {
		flow = "Random play goes hook by hook, which is slower."
	}
	return text.Printable(fmt.Sprintf("%sCompiled: %d of %s. %s\n", description, e.Compiled, text.Count(e.Hooks, "hook"), flow))
}

// describeFindings lists a file's findings, and then sums them up.
func describeFindings(file string, findings interpreter.Findings, remark string) string {
	all, verdict, listed := countFindings(findings), "ok", ""
	if len(findings) > 0 {
		listed, verdict = findings.Error()+"\n", "ok, with "+text.Count(all.Warnings, "warning")
	}
	if all.Errors > 0 {
		verdict = text.Count(all.Errors, "error") + ", " + text.Count(all.Warnings, "warning")
	}
	return listed + text.Printable(fmt.Sprintf("%s: %s%s\n", file, verdict, remark))
}
