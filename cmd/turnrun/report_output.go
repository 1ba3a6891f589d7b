package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun/internal/export"
	"github.com/turnrun/turnrun/internal/playtest"
	playreport "github.com/turnrun/turnrun/internal/report"
	"github.com/turnrun/turnrun/internal/text"
)

// standardStream in place of a path means standard input or output.
const standardStream = "-"

// reportFlags say where `simulate` and `merge` write.
type reportFlags struct {
	json      *bool
	csv, html string
	// save is for simulate alone.
	save string
}

type writeReport func(io.Writer, playtest.Report) error

type reportFile struct {
	flag, path, start string
	write             writeReport
}

func (f *reportFlags) register(cmd *cobra.Command) {
	f.json = jsonFlag(cmd)
	cmd.Flags().StringVar(&f.csv, "csv", "", "also write the report to a CSV `FILE`; - prints only that")
	cmd.Flags().StringVar(&f.html, "html", "", "also write the report, with charts, to a web page `FILE`; - prints only that")
}

func (f *reportFlags) files(variants []playtest.Variant) []reportFile {
	return []reportFile{
		{"--save", f.save, playtest.ShardStart, func(to io.Writer, _ playtest.Report) error { return playtest.WriteShard(to, variants) }},
		{"--csv", f.csv, playreport.CSVStart, playreport.CSV},
		{"--html", f.html, playreport.HTMLStart, playreport.HTML},
	}
}

// check finds what would keep the report from being written, before any time is spent on it.
func (f *reportFlags) check(cmd *cobra.Command) error {
	printing := ""
	if *f.json {
		printing = "--json"
	}
	taken := map[string]os.FileInfo{}
	if out, ok := cmd.OutOrStdout().(*os.File); ok {
		taken["standard output"], _ = out.Stat() // Without it, os.SameFile is false.
	}
	for _, file := range f.files(nil) {
		switch {
		case file.path == "":
			continue
		case file.path == standardStream && printing != "":
			return usagef("%s and %s cannot both use standard output", printing, file.flag)
		case file.path == standardStream:
			printing = file.flag
			continue
		}
		release, err := export.Reserve(file.path, file.start)
		if err != nil {
			return usagef("%s: %w", file.flag, err)
		}
		defer release()
		info, err := os.Stat(file.path)
		if err != nil {
			return err
		}
		for other, its := range taken {
			if info.Mode().IsRegular() && os.SameFile(info, its) {
				return usagef("%s and %s cannot share one file", other, file.flag)
			}
		}
		taken[file.flag] = info
	}
	return nil
}

// write delivers all that it can, whatever fails.
func (f *reportFlags) write(cmd *cobra.Command, variants []playtest.Variant) (failures error) {
	summary, printed := playtest.NewReport(variants), writeReport(playreport.Text)
	switch part := variants[0].Plan.Part; {
	case part.Of > 0:
		printed = func(to io.Writer, r playtest.Report) error {
			_, err := fmt.Fprintf(to, "Shard %d/%d is saved, with %s.\n", part.Number, part.Of, text.Count(r.Games, "game"))
			return err
		}
	case *f.json:
		printed = playreport.JSON
	}
	for _, file := range f.files(variants) {
		switch file.path {
		case "":
		case standardStream:
			printed = file.write
		default:
			var content bytes.Buffer
			err := file.write(&content, summary)
			if err == nil {
				err = replaceFile(file.path, content.Bytes())
			}
			if err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s: %w", file.flag, err))
			}
		}
	}
	if failures != nil {
		failures = errors.Join(failures, rescue(variants))
		if variants[0].Plan.Part.Of > 0 {
			return failures
		}
	}
	switch err := printed(cmd.OutOrStdout(), summary); {
	case err == nil || failures != nil:
		return failures
	case readerHasGone(err):
		return err
	default:
		return errors.Join(err, rescue(variants))
	}
}

// replaceFile keeps an earlier report whole until the new one is.
func replaceFile(path string, content []byte) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, content, 0o666) // A pipe, device or link is not ours to replace.
	}
	return maybe.WriteFile(path, content, 0o666)
}

// rescue keeps the counts of a run whose report could not be written, and says where.
func rescue(variants []playtest.Variant) error {
	file, err := os.CreateTemp("", "turnrun-*.json")
	if err == nil {
		if err = errors.Join(playtest.WriteShard(file, variants), file.Close()); err != nil {
			_ = os.Remove(file.Name()) // Half of the counts are of no use.
		}
	}
	if err != nil {
		return fmt.Errorf("nor could the results be kept elsewhere: %w", err)
	}
	return fmt.Errorf("the results are kept for `turnrun merge` in %s", file.Name())
}
