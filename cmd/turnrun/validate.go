package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun"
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
		all := validation{NotationOnly: []string{}}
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
	if report.Unscripted == "" {
		return describeFindings(spec, report.Findings, "")
	}
	return describeFindings(spec, report.Findings, "; only the notation was checked, as "+report.Unscripted)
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
