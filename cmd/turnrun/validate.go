package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// validation is the output of `validate --json`.
type validation struct {
	Findings interpreter.Findings `json:"findings"`
	Errors   int                  `json:"errors"`
	Warnings int                  `json:"warnings"`
	// NotationOnly lists the specs for which no script was found.
	NotationOnly []string `json:"notation_only"`
}

func validateCommand() *cobra.Command {
	var flags gameFlags
	cmd := &cobra.Command{
		Use:     "validate SPEC...",
		Short:   "Report every error and warning in specs and their scripts",
		Example: "  turnrun validate my-game.xml\n  turnrun validate --json specs/*.xml",
		Args:    cobra.MinimumNArgs(1),
	}
	flags.register(cmd)
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, specs []string) error {
		settings, err := flags.settings(cmd)
		if err != nil {
			return err
		}
		all := validation{Findings: interpreter.Findings{}, NotationOnly: []string{}}
		var unchecked error
		for _, spec := range specs {
			report, err := turnrun.Validate(spec, settings)
			if err == nil && !*asJSON {
				err = printText(cmd, describeReport(spec, report))
			}
			unchecked, all.Findings = errors.Join(unchecked, err), append(all.Findings, report.Findings...)
			if report.Unscripted != "" {
				all.NotationOnly = append(all.NotationOnly, spec)
			}
		}
		all.Errors, all.Warnings = all.Findings.Count(interpreter.SeverityError), all.Findings.Count(interpreter.SeverityWarning)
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

func describeReport(spec string, report turnrun.Report) string {
	verdict, findings := "ok", ""
	if len(report.Findings) > 0 {
		findings, verdict = report.Findings.Error()+"\n", "ok, with "+text.Count(report.Findings.Count(interpreter.SeverityWarning), "warning")
	}
	if faults := report.Findings.Count(interpreter.SeverityError); faults > 0 {
		verdict = text.Count(faults, "error") + ", " + text.Count(len(report.Findings)-faults, "warning")
	}
	if report.Unscripted != "" {
		verdict += "; only the notation was checked, as " + report.Unscripted
	}
	return findings + text.Printable(fmt.Sprintf("%s: %s\n", spec, verdict))
}
