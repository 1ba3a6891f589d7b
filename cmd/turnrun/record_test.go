package main

import (
	"bufio"
	"io"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
)

// shortMatch holds the settings that keep a long game's record small.
var shortMatch = map[string][]string{"civilization": {"--set", "turns=5"}}

// A record cut at any byte stands for a program killed at that moment.
func TestCutRecordResumesToTheSameMatch(t *testing.T) {
	for _, game := range turnrun.BuiltIn() {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			whole, cut := filepath.Join(t.TempDir(), "whole.jsonl"), filepath.Join(t.TempDir(), "cut.jsonl")
			shown := mustRun(t, append([]string{"run", game, "--bots", "random", "--seed", "3", "--json", "--save", whole}, shortMatch[game]...)...)
			if replayed := mustRun(t, "replay", whole, "--json"); replayed != shown {
				t.Fatal("the replay differs from the run")
			}
			saved := readFile(t, whole)
			header := strings.Index(saved, "\n")
			random := rand.New(rand.NewPCG(1, 2))
			for _, length := range []int{header, header + 1 + random.IntN(len(saved)-header-1), len(saved) - 2} {
				writeFile(t, cut, saved[:length])
				before := mustRun(t, "replay", cut, "--json")
				if after := mustRun(t, "run", "--resume", cut, "--json"); before+after != shown {
					t.Errorf("cut at byte %d: the two parts do not add up to the whole match", length)
				}
				if readFile(t, cut) != saved {
					t.Errorf("cut at byte %d: the resumed record differs", length)
				}
			}
		})
	}
}

func TestKilledRunKeepsEveryMoveShown(t *testing.T) {
	args := []string{"run", "pig", "--set", "goal=1000", "--players", "6", "--bots", "random", "--seed", "1", "--json"}
	whole := mustRun(t, args...)
	for _, lines := range []int{1, 40, 900} {
		path := filepath.Join(t.TempDir(), "match.jsonl")
		cmd := exec.Command("turnrun", append(args, "--save", path)...)
		pipe, err := cmd.StdoutPipe()
		if err != nil {
			t.Fatal(err)
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		var shown strings.Builder
		output := bufio.NewReader(io.TeeReader(pipe, &shown))
		for range lines {
			if _, err := output.ReadString('\n'); err != nil {
				t.Fatal(err)
			}
		}
		// The full pipe holds the program up, so it is still playing.
		if second := turnrunWith("", "run", "--resume", path); !strings.Contains(second.stderr, "in use by another turnrun") {
			t.Errorf("a second writer got: %v", second)
		}
		_ = cmd.Process.Kill()
		_, _ = io.Copy(io.Discard, output)
		_ = cmd.Wait()
		kept := mustRun(t, "replay", path, "--json")
		if !strings.HasPrefix(kept, shown.String()) || kept == whole {
			t.Fatalf("killed after %d lines: %d bytes were shown, %d of %d are kept", lines, shown.Len(), len(kept), len(whole))
		}
		if kept+mustRun(t, "run", "--resume", path, "--json") != whole {
			t.Errorf("killed after %d lines: the resumed match differs", lines)
		}
	}
}
