package main

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/interpreter"
)

// followAdvice runs each command that `new` printed, after checking that the game has no findings.
func followAdvice(t *testing.T, printed string) {
	t.Helper()
	commands := strings.Split(printed, "\n  turnrun ")[1:]
	if len(commands) == 0 {
		t.Fatalf("no command in:\n%s", printed)
	}
	for _, command := range commands {
		line, _, _ := strings.Cut(command, "\n")
		words, err := shellquote.Split(line)
		if err != nil {
			t.Fatal(err)
		}
		if got := mustRun(t, "validate", words[1]); got != words[1]+": ok\n" {
			t.Errorf("validate says %s", got)
		}
		if got := turnrunWith("quit\n", words...); got.status != 0 {
			t.Errorf("%s: %v", line, got)
		}
	}
}

func TestNewCopesWithOddNames(t *testing.T) {
	names := map[string]string{
		"my game": "my game/my game.xml", "Крестики 🎲": "Крестики 🎲/Крестики 🎲.xml", "v1.2": "v1.2/v1.2.xml",
		"a/b/deep/": "a/b/deep/deep.xml", "pig": "pig/pig.xml", "sticks.XML": "sticks/sticks.xml", " padded ": "padded/padded.xml",
		"-dash": "-dash/-dash.xml", "it's $5 & 100%s": "it's $5 & 100%s/it's $5 & 100%s.xml", "x.test": "x.test/x.test.xml",
		".hidden": ".hidden/.hidden.xml", "specs": "specs/specs.xml", "scripts": "scripts/scripts.xml", "scripts/in": "scripts/in/specs/in.xml",
	}
	if runtime.GOOS != "windows" {
		names[`"]]<*>`] = `"]]<*>/"]]<*>.xml`
	}
	for name, spec := range names {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			followAdvice(t, mustRun(t, "new", "--", name))
			game, err := turnrun.Load(spec, turnrun.Settings{})
			if err != nil {
				t.Fatal(err)
			}
			if want := turnrun.ShortName(spec); game.Title() != want {
				t.Errorf("the title is %q, want %q", game.Title(), want)
			}
			_, after, _ := strings.Cut(game.Sources.Spec.Text, `xsi:noNamespaceSchemaLocation="`)
			schema, _, _ := strings.Cut(after, `"`)
			readFile(t, filepath.Join(filepath.Dir(spec), schema))
		})
	}
}

func TestCopiesAreWholeAndPlayTheSame(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, game := range turnrun.BuiltIn() {
		t.Run(game, func(t *testing.T) {
			// Keeping the last part of the name makes some scripts clash with the game that they require.
			folder := "copies/" + game
			mustRun(t, "new", folder, "--from", game)
			if got := mustRun(t, "validate", folder); got != folder+": ok\n" {
				t.Errorf("validate says %s", got)
			}
			scenarios := readFile(t, filepath.Join(folder, filepath.Base(game)+".test.lua"))
			if original, _ := fs.ReadFile(turnrun.BuiltInFiles(), "scripts/"+game+".test.lua"); scenarios != string(original) {
				t.Error("the scenarios differ")
			}
			// The originals are run elsewhere, and take long. Loading these shows that they have their modules.
			writeFile(t, "load.lua", "scenario('loads', function() end) scenario = function() end\n"+scenarios)
			mustRun(t, "test", folder, "load.lua")
			if original, copied := firstMoves(t, game), firstMoves(t, folder); original != copied {
				t.Errorf("the copy plays\n%s\nbut the original\n%s", copied, original)
			}
			_ = fs.WalkDir(turnrun.BuiltInFiles(), "scripts/"+game, func(path string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					readFile(t, filepath.Join(folder, strings.TrimPrefix(path, "scripts/")))
				}
				return nil
			})
		})
	}
}

func TestCopyUnderAFolderNamedScriptsFindsItsOwnModules(t *testing.T) {
	t.Chdir(t.TempDir())
	followAdvice(t, mustRun(t, "new", "scripts/Tic-Tac-Toe", "--from", "cabinet/tic-tac-toe"))
	mustRun(t, "validate", "scripts/Tic-Tac-Toe")
	if _, err := os.Stat("scripts/Tic-Tac-Toe/scripts/base/tic-tac-toe.lua"); err != nil {
		t.Errorf("names that differ only in case are one file on some systems: %v", err)
	}
}

// firstMoves returns the views and moves of a seeded match, up to a hundred decisions.
func firstMoves(t *testing.T, name string) string {
	t.Helper()
	game, err := turnrun.Load(name, turnrun.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	match, err := game.NewMatch(interpreter.Start{Seed: 1})
	var log strings.Builder
	choices := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		if err != nil {
			t.Fatal(err)
		}
		view, viewErr := match.View(interpreter.Everything)
		fmt.Fprintln(&log, view, viewErr)
		d, waiting := match.Next()
		if !waiting {
			fmt.Fprintln(&log, match.Result().Scores)
			break
		}
		move := d.At(choices.IntN(d.Len()))
		fmt.Fprintln(&log, d.Seat(), d.Len(), game.Format(move))
		err = match.Apply(d.Seat(), move)
	}
	return log.String()
}
