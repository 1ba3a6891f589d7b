package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/rogpeppe/go-internal/txtar"
)

var plantedFault = regexp.MustCompile(`^-- (\S+\.xml) (\S+) (\d+) (.*)`)

func TestCheckFindsPlantedFaults(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/planted.txtar")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for _, file := range archive.Files {
		writeFile(t, filepath.Join(folder, file.Name), string(file.Data))
	}
	for _, file := range archive.Files {
		planted := plantedFault.FindStringSubmatch(string(file.Data))
		if planted == nil {
			continue
		}
		for _, positions := range []string{"0", "500"} {
			t.Run(file.Name+"/"+positions, func(t *testing.T) {
				t.Parallel()
				path := filepath.Join(t.TempDir(), "a fault.jsonl")
				kind, words := planted[2], planted[4]
				if kind == "endless" && positions == "0" {
					positions = "5" // Enough to prove a trap, but not to explore the game.
				}
				got := turnrunWith("", "check", filepath.Join(folder, planted[1]), "--script", filepath.Join(folder, file.Name),
					"--seed", "1", "-n", "200", "--max-moves", "300", "--positions", positions, "--save", path, "--json")
				var report checkReport
				if err := json.Unmarshal([]byte(got.stdout), &report); err != nil {
					t.Fatal(got)
				}
				found := report.Finding
				if kind == "none" {
					if _, err := os.Stat(path); got.status != exitDone || found != nil || err == nil {
						t.Fatalf("false alarm: %v", got)
					}
					return
				}
				if got.status != exitFault || found == nil || string(found.Kind) != kind || !strings.Contains(found.Message, words) {
					t.Fatalf("want %s with %q, got %v", kind, words, got)
				}
				if lines := strings.Count(readFile(t, path), "\n"); strconv.Itoa(found.Moves) != planted[3] || lines != 1+found.Moves {
					t.Errorf("the record has %d lines for %d moves, but %s are enough", lines, found.Moves, planted[3])
				}
				command, _ := shellquote.Split(found.Replay)
				if again := turnrunWith("", command[1:]...); again.status != exitFault || !strings.Contains(again.stdout, describeFault(found.Kind, found.Message)) {
					t.Errorf("%s should show %s, but gives %v", found.Replay, found.Message, again)
				}
			})
		}
	}
}
