// Package luatest has what tests need to compare an engine with the real Lua 5.1.
package luatest

import (
	_ "embed"
	"os"
	"os/exec"
	"strings"
	"testing"
)

//go:embed reference.lua
var runner string

// Reference returns what each program prints on lua5.1, then its error if any.
func Reference(t *testing.T, programs []string) []string {
	t.Helper()
	if _, err := exec.LookPath("lua5.1"); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	command := exec.Command("lua5.1", "-e", runner)
	command.Stdin = strings.NewReader(strings.Join(programs, "\x01") + "\x01")
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(out), "\x01")[:len(programs)]
}

// Each checks so many programs, in batches so that any number fits in memory.
func Each(t *testing.T, count int, write func(seed uint64) string, check func(seed int, program, want string)) {
	t.Helper()
	const batch = 1000
	for first := 0; first < count; first += batch {
		programs := make([]string, min(batch, count-first))
		for i := range programs {
			programs[i] = write(uint64(first + i))
		}
		for i, want := range Reference(t, programs) {
			check(first+i, programs[i], want)
		}
	}
}
