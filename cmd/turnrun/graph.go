package main

import (
	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/diagram"
	"github.com/turnrun/turnrun/internal/text"
)

var chartFormats = map[string]func(*diagram.Chart) string{"mermaid": (*diagram.Chart).Mermaid, "dot": (*diagram.Chart).DOT}

func graphCommand() *cobra.Command {
	var flags gameFlags
	cmd := &cobra.Command{
		Use:     "graph GAME",
		Short:   "Draw a game's flow, as Mermaid or DOT",
		Example: "  turnrun graph pig > pig.mmd\n  turnrun graph my-game.xml --format dot | dot -Tsvg > my-game.svg",
		Args:    asInUsage,
	}
	flags.register(cmd)
	format := cmd.Flags().String("format", "mermaid", "write `FORMAT`: mermaid or dot")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		write, known := chartFormats[text.Key(*format)]
		if !known {
			return usagef("--format takes mermaid or dot, not %q", *format)
		}
		settings, err := flags.settings(cmd)
		if err != nil {
			return err
		}
		flow, report, err := turnrun.Outline(args[0], settings)
		if err != nil {
			return err
		}
		// A script that is still being written does not stop the picture.
		if flow != nil {
			chart := diagram.New(flow)
			if err := printText(cmd, write(chart)); err != nil {
				return err
			}
			if text.Key(*format) == "mermaid" && !chart.FitsMermaid() {
				cmd.PrintErrln("This flow is larger than Mermaid draws by default; raise its maxEdges and maxTextSize, or use --format dot.")
			}
		}
		if err := report.Findings.Err(); err != nil || len(report.Findings) == 0 {
			return err
		}
		cmd.PrintErrln(report.Findings.Error())
		return nil
	}
	return cmd
}
