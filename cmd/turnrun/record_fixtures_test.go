package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/internal/text"
)

// fixtures returns the records that earlier versions saved. docs/records.md says how to add one.
func fixtures() []string {
	top, _ := filepath.Glob("testdata/records/*/*.jsonl")
	nested, _ := filepath.Glob("testdata/records/*/*/*.jsonl")
	return append(top, nested...)
}

func decodeLines[T any](t *testing.T, lines string) (values []T) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		values = append(values, value)
	}
	return values
}

func TestFixturesHaveEveryGameAndKindOfLine(t *testing.T) {
	all, kinds := fixtures(), map[record.Kind]bool{}
	for _, game := range turnrun.BuiltIn() {
		if path := filepath.Join("testdata", "records", fmt.Sprint("v", record.Version), game+".jsonl"); !slices.Contains(all, path) {
			t.Errorf("%s is missing; docs/records.md says how to make it", path)
		}
	}
	for _, path := range all {
		for _, entry := range decodeLines[record.Entry](t, readFile(t, path)) {
			kinds[entry.Kind] = true
		}
	}
	for _, kind := range []record.Kind{record.Move, record.Pass, record.Undo, record.Force, record.Set, record.Seats} {
		if !kinds[kind] {
			t.Errorf("no fixture has a line of kind %s", kind)
		}
	}
}

func TestFixturesReplayAsTheyDid(t *testing.T) {
	for _, path := range fixtures() {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			got := decodeLines[map[string]any](t, mustRun(t, "replay", path, "--json", "--view", "all"))
			want := decodeLines[map[string]any](t, readFile(t, strings.TrimSuffix(path, "jsonl")+"events"))
			if len(got) != len(want) || want[len(want)-1]["event"] != "end" {
				t.Fatalf("%d events, want %d up to the end of the match", len(got), len(want))
			}
			for i := range want {
				// An event may have gained fields.
				for field, value := range want[i] {
					if fmt.Sprintf("%#v", got[i][field]) != fmt.Sprintf("%#v", value) {
						t.Fatalf("event %d is %v, want %v", i+1, got[i], want[i])
					}
				}
			}
		})
	}
}

// Given what its people typed, a cut fixture must grow back whole: with the same chance, and the same bots' moves.
func TestFixturesResumeAsTheyWent(t *testing.T) {
	for _, path := range fixtures() {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			whole := strings.ReplaceAll(readFile(t, path), "\r\n", "\n")
			lines, entries := slices.Collect(strings.Lines(whole)), decodeLines[record.Entry](t, whole)
			// A change of players cannot be typed. The header names the first ones in the same field.
			seated := 0
			for i, entry := range entries {
				if entry.Seats != nil {
					seated = i
				}
			}
			for _, cut := range []int{seated + 1, (seated + 1 + len(lines)) / 2, len(lines) - 1} {
				part := filepath.Join(t.TempDir(), "part.jsonl")
				writeFile(t, part, strings.Join(lines[:cut], ""))
				got := turnrunWith(typedFor(entries[cut:], bots.People(entries[seated].Seats)), "run", "--resume", part, "--json")
				if after := readFile(t, part); got.status != exitDone || after != whole {
					t.Errorf("after line %d it goes on with:\n%s%s", cut, strings.TrimPrefix(after, strings.Join(lines[:cut], "")), got.stderr)
				}
			}
		})
	}
}

// typedFor returns the input with which the host and some seats make their entries.
func typedFor(entries []record.Entry, people []int) (input string) {
	for _, e := range entries {
		switch {
		case e.Kind == record.Force:
			input += "/force " + strings.Trim(fmt.Sprint(e.Rolls), "[]") + "\n"
		case e.Kind == record.Set:
			input += "/set " + e.Option + "=" + e.Value + "\n"
		case !slices.Contains(people, e.Seat):
		case e.Kind == record.Move:
			input += e.Action + " " + strings.Join(text.PlainEach(e.Args), " ") + "\n"
		default:
			input += string(e.Kind) + "\n"
		}
	}
	return input
}
