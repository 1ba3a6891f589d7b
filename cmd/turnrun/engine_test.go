package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
)

func TestEnginesWriteTheSameRecords(t *testing.T) {
	for _, game := range turnrun.BuiltIn() {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			var records [2][]byte
			var outputs [2]strings.Builder
			for i, engine := range []string{"vm", "compiled"} {
				path := filepath.Join(t.TempDir(), "match.jsonl")
				args := []string{"run", game, "--bots", "random", "--seed", "3", "--engine", engine, "--json", "--view", "all", "--save", path}
				if game == "civilization" {
					args = append(args, "--set", "turns=25")
				}
				status := execute(args, strings.NewReader(""), &outputs[i], io.Discard)
				var err error
				if records[i], err = os.ReadFile(path); err != nil || status != exitDone {
					t.Fatal(status, err)
				}
			}
			if !bytes.Equal(records[0], records[1]) || outputs[0].String() != outputs[1].String() {
				t.Error("the engines differ")
			}
		})
	}
}
