//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The agent's child shares turnrun's standard error, which therefore ends only when all have gone.
func TestNoAgentIsLeftBehind(t *testing.T) {
	const parent = `trap "" INT TERM HUP PIPE; sleep 60 & echo ready >&2; `
	const playing = `while read l; do case $l in *\"ask\"*) n=$((n+1)); echo "{\"id\":$n,\"move\":0}";; esac; done`
	signal := func(s syscall.Signal) func(*exec.Cmd, io.Closer) error {
		return func(cmd *exec.Cmd, _ io.Closer) error { return cmd.Process.Signal(s) }
	}
	leave := func(*exec.Cmd, io.Closer) error { return nil }
	// Always rolling, the agents never finish a match of pig.
	endless := []string{"run", "pig"}
	for name, c := range map[string]struct {
		args   []string
		script string
		end    func(cmd *exec.Cmd, stdout io.Closer) error
	}{
		"Ctrl-C":          {endless, "wait", signal(syscall.SIGINT)},
		"kill":            {endless, playing, signal(syscall.SIGTERM)},
		"kill -9":         {endless, "wait", signal(syscall.SIGKILL)},
		"closed pipe":     {endless, playing + "; wait", func(_ *exec.Cmd, stdout io.Closer) error { return stdout.Close() }},
		"crash":           {endless, "exit 1", leave},
		"end":             {[]string{"run", "tic-tac-toe"}, playing, leave},
		"simulation":      {[]string{"simulate", "tic-tac-toe", "-n", "9"}, playing, leave},
		"simulation kill": {[]string{"simulate", "pig"}, "wait", signal(syscall.SIGKILL)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd := exec.Command("turnrun", append(c.args, "--bots", "exec:sh -c '"+parent+c.script+"'")...)
			stdout, _ := cmd.StdoutPipe()
			stderr, _ := cmd.StderrPipe()
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
			_ = stderr.(*os.File).SetReadDeadline(time.Now().Add(20 * time.Second))
			said := bufio.NewReader(stderr)
			if line, err := said.ReadString('\n'); line != "ready\n" {
				t.Fatalf("the agent did not start: %q, %v", line, err)
			}
			if err := c.end(cmd, stdout); err != nil {
				t.Fatal(err)
			}
			if rest, err := io.ReadAll(said); err != nil {
				t.Errorf("a process is left: %v\n%s", err, rest)
			}
		})
	}
}

// With job control the shell gives its child a group of its own, in which that outlives the agent.
func TestCrashIsNoticedThoughADaemonKeepsThePipes(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is missing")
	}
	// The daemon ends with its input, which turnrun closes once it has noticed.
	got := turnrunWith("", "run", "pig", "--bots", "random", "--seat", "1=exec:20s:bash -c 'set -m; cat 3>&1 >/dev/null 2>&1 & exit 7'")
	if !strings.Contains(got.stderr, "exited too early (exit status 7)") {
		t.Error(got)
	}
}
