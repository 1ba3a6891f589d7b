package main

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"turnrun": main})
}

// TestScripts runs testdata/script. There, `status N ARG…` runs turnrun and checks its exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := "0"
				if err := ts.Exec("turnrun", args[1:]...); err != nil {
					got = strings.TrimPrefix(err.Error(), "exit status ")
				}
				if got != args[0] {
					ts.Fatalf("exit status %s, want %s", got, args[0])
				}
			},
		},
	})
}

type outcome struct {
	stdout, stderr string
	status         int
}

func (o outcome) String() string {
	return "status " + strconv.Itoa(o.status) + "\n" + o.stdout + o.stderr
}

func turnrunWith(input string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	status := execute(args, strings.NewReader(input), &stdout, &stderr)
	return outcome{stdout.String(), stderr.String(), status}
}

func mustRun(t *testing.T, args ...string) string {
	t.Helper()
	o := turnrunWith("", args...)
	if o.status != 0 {
		t.Fatalf("%v: %v", args, o)
	}
	return o.stdout
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}
