package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/scaffold"
	"github.com/turnrun/turnrun/internal/text"
)

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: "Start a game of your own",
		Long: "Start a game of your own, in the new or empty folder NAME: a spec, a script, scenario tests,\n" +
			"and the files with which an editor completes and explains the names. No file is ever replaced.",
		Example: "  turnrun new my-game\n  turnrun new my-hearts --from hearts\n  turnrun new . --editor-only",
		Args:    asInUsage,
	}
	from := cmd.Flags().String("from", "", "copy this `BUILT-IN` game")
	editorOnly := cmd.Flags().Bool("editor-only", false, "add only the editor's files, to the folder of a game that you have")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case !*editorOnly:
			return startGame(cmd, args[0], *from)
		case *from != "":
			return usagef("--editor-only writes no game, so it does not go with --from")
		}
		return equipFolder(cmd, args[0])
	}
	return cmd
}

func startGame(cmd *cobra.Command, path, from string) error {
	project, err := scaffold.At(path)
	if err != nil {
		return usageError{err}
	}
	game, err := scaffold.Starter(project.Name)
	if from != "" {
		game, err = scaffold.BuiltIn(from)
	}
	if err == nil {
		err = project.CheckFree()
	}
	if err != nil {
		return usageError{err}
	}
	files, err := project.Files(game)
	if err != nil {
		return err
	}
	written, err := writeProject(project.Folder, files)
	if err != nil {
		return err
	}
	spec := project.Spec()
	if strings.HasPrefix(spec, "-") {
		spec = "." + string(filepath.Separator) + spec
	}
	next := fmt.Sprintf("\nNext:\n  turnrun run %s --bots random --seat 1=human\n  turnrun test %[1]s\n  turnrun simulate %[1]s -n 100\n", shellquote.Join(filepath.ToSlash(spec)))
	if slices.Contains(turnrun.BuiltIn(), project.Folder) {
		next += fmt.Sprintf("\nThe name %s alone still means the built-in game.\n", project.Folder)
	}
	return printText(cmd, text.Printable(written+next))
}

func equipFolder(cmd *cobra.Command, folder string) error {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return usagef("--editor-only needs the folder of a game, and %q is not a folder", folder)
	}
	written, err := writeProject(folder, nil)
	if err != nil {
		return err
	}
	return printText(cmd, text.Printable(written+"\nThe root element of a spec in that folder needs:\n  "+strings.Join(scaffold.SchemaAttributes(), "\n  ")+"\n"))
}

// writeProject writes a game's files and those of the editor's that are missing, and says what it did.
func writeProject(folder string, game []scaffold.File) (string, error) {
	support, err := scaffold.EditorFiles()
	if err != nil {
		return "", err
	}
	support, kept := scaffold.Missing(folder, support)
	ctx, stop := untilInterrupted()
	defer stop()
	if err := scaffold.Write(ctx, folder, slices.Concat(game, support)); err != nil {
		if errors.Is(err, ctx.Err()) {
			return "", fmt.Errorf("%w; nothing was written", errInterrupted)
		}
		if err = fmt.Errorf("nothing was written: %w", err); errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EFBIG) {
			return "", err
		}
		return "", usageError{err}
	}
	var out strings.Builder
	for _, file := range game {
		fmt.Fprintf(&out, "wrote %s\n", filepath.Join(folder, file.Path))
	}
	var entries []string
	for _, file := range support {
		entry, _, _ := strings.Cut(file.Path, "/")
		entries = append(entries, entry)
	}
	if slices.Sort(entries); len(entries) > 0 {
		fmt.Fprintf(&out, "wrote %s for editors; open %s as the workspace\n", strings.Join(slices.Compact(entries), " and "), folder)
	}
	for _, path := range kept {
		fmt.Fprintf(&out, "kept %s, which differs from turnrun's; to get that one, remove it and use --editor-only\n", filepath.Join(folder, path))
	}
	if out.Len() == 0 {
		return "The editor's files are up to date.\n", nil
	}
	return out.String(), nil
}
