// Package luatest has what tests need to check an engine: the real Lua 5.1 to compare it with
// ([Start]), and programs to run on both ([RandomProgram]).
package luatest

import (
	"bufio"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

//go:embed reference.lua
var runner string

// Reference is a running lua5.1. It has no sandbox, so it must not be given a fuzzer's text as code.
type Reference struct {
	programs io.Writer
	outputs  *bufio.Reader
}

// Start returns a lua5.1 that lasts as long as the test, which is skipped if there is none.
func Start(t testing.TB) *Reference {
	t.Helper()
	if _, err := exec.LookPath("lua5.1"); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	command := exec.Command("lua5.1", "-e", runner)
	command.Stderr = os.Stderr
	programs, _ := command.StdinPipe() // These fail only where Start would.
	outputs, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = programs.Close()
		_ = command.Wait() // Run has reported any failure.
	})
	return &Reference{programs, bufio.NewReader(outputs)}
}

// Run returns what a program prints, then its error if any.
func (r *Reference) Run(t testing.TB, program string) string {
	t.Helper()
	size := 0
	_, err := fmt.Fprintf(r.programs, "%d\n%s\n", len(program)+1, program)
	if err == nil {
		_, err = fmt.Fscanln(r.outputs, &size)
	}
	output := make([]byte, size)
	if err == nil {
		_, err = io.ReadFull(r.outputs, output)
	}
	if err != nil {
		t.Fatalf("lua5.1: %v, in:\n%s", err, program)
	}
	return string(output)
}

// Each checks so many programs, with what each prints on lua5.1.
func Each(t *testing.T, count int, write func(seed uint64) string, check func(seed int, program, want string)) {
	t.Helper()
	reference := Start(t)
	for seed := range count {
		program := write(uint64(seed))
		check(seed, program, reference.Run(t, program))
	}
}

// Quote returns a Lua literal for any bytes.
func Quote(text string) string {
	var literal strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			fmt.Fprintf(&literal, `\%03d`, b)
		} else {
			literal.WriteByte(b)
		}
	}
	return `"` + literal.String() + `"`
}
