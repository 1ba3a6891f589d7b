//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// console is turnrun on a terminal of its own.
type console struct {
	t   *testing.T
	cmd *exec.Cmd
	tty *os.File
	// unread is the output after the last that was awaited.
	unread string
}

func startConsole(t *testing.T, environment string, args ...string) *console {
	t.Helper()
	cmd := exec.Command("turnrun", args...)
	cmd.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR=", environment)
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 40, Cols: 100})
	if err != nil {
		t.Fatal(err)
	}
	// Ending the program ends any read that would otherwise wait for ever.
	watchdog := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() {
		watchdog.Stop()
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		tty.Close()
	})
	return &console{t: t, cmd: cmd, tty: tty}
}

// after types keys, and returns the output up to some words.
func (c *console) after(keys, words string) string {
	c.t.Helper()
	if _, err := c.tty.WriteString(keys); err != nil {
		c.t.Fatal(err)
	}
	buffer := make([]byte, 4096)
	for !strings.Contains(c.unread, words) {
		n, err := c.tty.Read(buffer)
		if c.unread += string(buffer[:n]); err != nil {
			c.t.Fatalf("no %q in %q", words, c.unread)
		}
	}
	before, rest, _ := strings.Cut(c.unread, words)
	c.unread = rest
	return before
}

const (
	clearsScrollback = "\x1b[3J"
	ctrlC            = "\x03"
)

func TestColourOnATerminalUnlessRefused(t *testing.T) {
	for environment, coloured := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false} {
		shown := startConsole(t, environment, "run", "tic-tac-toe").after("5\n", "b2\r\n\r\n")
		if strings.Contains(shown, "\x1b[") != coloured {
			t.Errorf("with %s: %q", environment, shown)
		}
	}
}

func TestScreenIsHandedOver(t *testing.T) {
	c := startConsole(t, "NO_COLOR=1", "run", "bulls-and-cows", "--save", t.TempDir()+"/match.jsonl")
	c.after("", "Seat 1, press Enter")
	c.after("\n", "Seat 1 to move")
	c.after("1234\n", "clear the screen for Seat 2")
	c.after("5678\n", "Press Enter alone")
	c.after("\n", clearsScrollback)
	second := c.after("", "Seat 2, press Enter") + c.after("\n", "Seat 2 to move") + c.after("9876\n", "clear the screen for Seat 1")
	if strings.Contains(second, "1234") || !strings.Contains(second, "Seat 1: secret (hidden)") || !strings.Contains(second, "Seat 2  9876") {
		t.Errorf("seat 2 saw %q", second)
	}
	c.after(ctrlC, clearsScrollback)
	c.after("", "turnrun run --resume")
}

func TestSimulatedCabinetIsWorkedByKeys(t *testing.T) {
	c := startConsole(t, "NO_COLOR=1", "run", "cabinet/tic-tac-toe", "--hw", "sim")
	c.after("", "Seat 1 to move")
	c.after("s", "● X b2")
	c.after(":a1\r:b1\r:c1\r:a3\r", "Seat 1: place a3")
	c.after("!", "The match is paused")
	c.after("!", "The cabinet is back")
	c.after(ctrlC, "\x1b[?1049l")
	c.after("", "The cabinet is back")
	if err := c.cmd.Wait(); c.cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("the program ended with %v", err)
	}
}
