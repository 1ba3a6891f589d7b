//go:build unix

package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// interruptSimulation waits until progress shows a match played, and returns what Ctrl-C then prints.
func interruptSimulation(t *testing.T, args ...string) string {
	c := startConsole(t, "NO_COLOR=1", append([]string{"simulate", "pig", "-n", "2000000000", "--jobs", "2"}, args...)...)
	c.after("", " left")
	shown := c.after(ctrlC, "interrupted")
	if _ = c.cmd.Wait(); c.cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("it ends with %v", c.cmd.ProcessState)
	}
	return shown
}

func TestInterruptedSimulationReportsWhatItHas(t *testing.T) {
	t.Parallel()
	page := filepath.Join(t.TempDir(), "r.html")
	shown := interruptSimulation(t, "--html", page, "--sweep", "goal=5,6")
	warning := regexp.MustCompile(`Cut short after [1-9]\d* of 4000000000 games. Not played: goal=6.`).FindString(shown)
	if warning == "" || !strings.Contains(shown, "Wins by seat") || !strings.Contains(readFile(t, page), warning) {
		t.Errorf("it shows %q", shown)
	}
}

func TestInterruptedShardMergesOnlyOnRequest(t *testing.T) {
	t.Parallel()
	shard := filepath.Join(t.TempDir(), "1.json")
	interruptSimulation(t, "--seed", "1", "--shard", "1/1", "--save", shard)
	if got := turnrunWith("", "merge", shard); got.status != exitFault || !strings.Contains(got.stderr, "1 shard cut short: 1/1") {
		t.Error(got)
	}
	if got := mustRun(t, "merge", shard, "--partial", "--json"); !strings.Contains(got, `"cut_short":true`) {
		t.Error(got)
	}
}
