package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/cobra"
)

// everyCommand returns a short use of each command, and moves into a folder with the files that they need.
func everyCommand(t *testing.T) [][]string {
	t.Helper()
	wiring := readFile(t, "../../wiring/4wheels-mega.toml")
	t.Chdir(t.TempDir())
	writeFile(t, "wiring.toml", wiring)
	writeFile(t, "sim.toml", "driver = \"sim\"\n[leds]\nlamp = 1\n")
	mustRun(t, "run", "pig", "--bots", "random", "--save", "match.jsonl")
	mustRun(t, "simulate", "pig", "-n", "5", "--save", "shard.json")
	var uses [][]string
	for line := range strings.Lines(`--version
		version
		list
		run pig --bots random
		run pig --bots random --json
		run --resume match.jsonl
		serve --listen 127.0.0.1:0 --data matches
		replay match.jsonl
		new fresh
		validate pig
		validate pig --json
		test pig
		check tic-tac-toe -n 1 --positions 0
		check tic-tac-toe -n 1 --positions 0 --json
		check --replay match.jsonl
		graph pig
		hw check wiring.toml
		hw test sim.toml
		simulate pig -n 5
		merge shard.json
		perft tic-tac-toe 2
		completion bash`) {
		uses = append(uses, strings.Fields(line))
	}
	eachCommand(rootCommand(io.Discard), func(command *cobra.Command) {
		for _, use := range uses {
			if strings.HasPrefix("turnrun "+strings.Join(use, " "), command.CommandPath()) {
				return
			}
		}
		if command.Name() != "help" && command.Parent().Name() != "completion" {
			t.Errorf("%s is not tried", command.CommandPath())
		}
	})
	return uses
}

// start runs turnrun as a program, and kills it if it should hang.
func start(t *testing.T, stdout io.Writer, program string, args ...string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	cmd, stderr := exec.Command(program, args...), &bytes.Buffer{}
	cmd.Stdout, cmd.Stderr, cmd.Env = stdout, stderr, append(os.Environ(), "TMPDIR="+t.TempDir())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	watchdog := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() { watchdog.Stop() })
	return cmd, stderr
}

// statusOf waits for a program, and returns what a shell would report.
func statusOf(cmd *exec.Cmd) int {
	_ = cmd.Wait()
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal())
	}
	return cmd.ProcessState.ExitCode()
}

func TestEveryCommandSaysThatItsOutputIsFull(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	for _, args := range everyCommand(t) {
		cmd, stderr := start(t, full, "turnrun", args...)
		if status := statusOf(cmd); status != exitFault || !strings.Contains(stderr.String(), "no space left") || strings.Contains(stderr.String(), "match.jsonl:") {
			t.Errorf("%v: status %d: %s", args, status, stderr)
		}
	}
}

func TestEveryCommandEndsQuietlyAtAClosedPipe(t *testing.T) {
	reader, closed, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer closed.Close()
	for _, args := range everyCommand(t) {
		cmd, stderr := start(t, closed, "turnrun", args...)
		if status := statusOf(cmd); status != exitClosedPipe || stderr.Len() > 0 {
			t.Errorf("%v: status %d: %s", args, status, stderr)
		}
	}
}

// withRoomFor runs turnrun where no file may grow past so many blocks of 512 bytes.
func withRoomFor(t *testing.T, blocks string, args ...string) outcome {
	t.Helper()
	var stdout bytes.Buffer
	cmd, stderr := start(t, &stdout, "sh", append([]string{"-c", `trap "" XFSZ; ulimit -f ` + blocks + `; exec turnrun "$@"`, "sh"}, args...)...)
	status := statusOf(cmd)
	return outcome{stdout.String(), stderr.String(), status}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Run("a match goes on once there is room", func(t *testing.T) {
		play := []string{"run", "pig", "--bots", "random", "--seed", "1", "--json", "--set", "goal=500"}
		cut := withRoomFor(t, "16", append(play, "--save", "match.jsonl")...)
		if cut.status != exitFault || !strings.Contains(cut.stderr, "turnrun run --resume match.jsonl") {
			t.Fatal(cut)
		}
		if cut.stdout+mustRun(t, "run", "--resume", "match.jsonl", "--json") != mustRun(t, play...) {
			t.Error("the two parts are not the whole match")
		}
	})
	t.Run("a match that could not begin can be begun again", func(t *testing.T) {
		play := []string{"run", "pig", "--bots", "random", "--save", "unbegun.jsonl"}
		if cut := withRoomFor(t, "1", play...); cut.status != exitFault {
			t.Fatal(cut)
		}
		mustRun(t, play...)
	})
	t.Run("an earlier report stays whole", func(t *testing.T) {
		mustRun(t, "simulate", "pig", "-n", "5", "--html", "report.html")
		earlier := readFile(t, "report.html")
		cut := withRoomFor(t, "1", "simulate", "pig", "-n", "7", "--html", "report.html")
		if cut.status != exitFault || !strings.Contains(cut.stdout, "7 games") || readFile(t, "report.html") != earlier {
			t.Error(cut)
		}
		if litter, _ := filepath.Glob("*report*"); len(litter) != 1 {
			t.Errorf("left %v", litter)
		}
	})
	t.Run("new leaves no half of a game", func(t *testing.T) {
		cut := withRoomFor(t, "4", "new", "half")
		if _, err := os.Stat("half"); err == nil || cut.status != exitFault {
			t.Error(cut)
		}
	})
}

// The script says when it has loaded, and then keeps every command busy for hours.
const endlessScript = `local S = state { n = int(0) }
action("count", { args = { range(1, 9) }, apply = function() S.n = S.n + 1 end })
test("done", function() return S.n > 1e9 end)
print("loaded")`

func TestCtrlCEndsEveryLongCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "endless.xml", `<round maxOccurs="unbounded"><turn><action type="count"/><test type="done"/></turn></round>`)
	writeFile(t, "endless.lua", endlessScript)
	writeFile(t, "endless.test.lua", `for i = 1, 2000 do scenario("s" .. i, function() for _ = 1, 20000 do play("count", 1) end end) end`)
	for line := range strings.Lines(`run endless.xml --bots random
		run endless.xml --bots mcts:10m
		simulate endless.xml -n 1000000
		simulate endless.xml --bots mcts:10m
		check endless.xml -n 1000000 --allow-unfinished
		perft endless.xml 30
		test endless.xml`) {
		cmd := exec.Command("turnrun", strings.Fields(line)...)
		stderr, _ := cmd.StderrPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		watchdog := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
		said := bufio.NewReader(stderr)
		_, _ = said.ReadString('\n')
		time.Sleep(100 * time.Millisecond) // Any moment will do, but one in mid-play tries the most.
		_ = cmd.Process.Signal(os.Interrupt)
		rest, _ := io.ReadAll(said)
		if status := statusOf(cmd); status != exitInterrupted || bytes.Contains(rest, []byte("goroutine")) {
			t.Errorf("%s: status %d: %s", strings.TrimSpace(line), status, rest)
		}
		watchdog.Stop()
	}
}
