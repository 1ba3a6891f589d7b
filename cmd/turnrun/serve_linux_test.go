package main

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/turnrun/turnrun/internal/table/tabletest"
	"golang.org/x/sys/unix"
)

// limitFiles stands in for a disk that fills up when a file has this size.
func (s served) limitFiles(t *testing.T, size uint64) {
	t.Helper()
	if err := unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
		t.Skip(err)
	}
}

func recordSize(t *testing.T, data, token string) uint64 {
	t.Helper()
	info, err := os.Stat(filepath.Join(data, token[:12]+".jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	return uint64(info.Size())
}

// closedPipe is a log that nobody reads any more.
func closedPipe(t *testing.T) *os.File {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	t.Cleanup(func() { writer.Close() })
	return writer
}

func TestServeRefusesWhatItCannotSave(t *testing.T) {
	data := t.TempDir()
	server := startLoggingServer(t, data, closedPipe(t))
	setup := tabletest.Setup("pig", "human", "human")
	host := server.Link(server.Create(setup).Host)
	empty := recordSize(t, data, host.Token)
	before := host.Post("/move", tabletest.Object{"version": 0, "text": "hold"})
	size := recordSize(t, data, host.Token)
	refused := func(got tabletest.Answer) {
		t.Helper()
		if got.Status != http.StatusInternalServerError || !strings.HasSuffix(got.Error.Message, syscall.EFBIG.Error()) {
			t.Fatalf("the answer is %d %s", got.Status, got.Raw)
		}
		if files, _ := os.ReadDir(data); host.Get("").Raw != before.Raw || len(files) != 2 {
			t.Fatalf("the state is %s, and the files are %v", host.Get("").Raw, files)
		}
	}
	// There is room for none of the move's line, for a part, or for all but its end.
	for _, room := range []uint64{0, 10, size - empty - 1} {
		server.limitFiles(t, size+room)
		refused(host.Post("/move", tabletest.Object{"version": 1, "text": "hold"}))
	}
	server.limitFiles(t, 100)
	refused(server.Create(setup))
	refused(host.Post("/again", tabletest.Object{}))
	refused(host.Post("/pace", tabletest.Object{"paused": true}))
	server.limitFiles(t, unix.RLIM_INFINITY)
	if got := host.Post("/move", tabletest.Object{"version": 1, "text": "hold"}); got.Version != 2 {
		t.Errorf("with room again, the move gives %s", got.Raw)
	}
}

func TestServeWaitsForRoomAndForARestart(t *testing.T) {
	data, log := t.TempDir(), new(bytes.Buffer)
	server := startLoggingServer(t, data, log)
	setup := tabletest.Setup("madn", "random", "random", "random", "random")
	setup["pace"] = 5
	host := server.Link(server.Create(setup).Host)
	server.limitFiles(t, recordSize(t, data, host.Token)+300)
	socket, err := host.Connect("")
	if err != nil {
		t.Fatal(err)
	}
	halted, err := socket.Await(func(s tabletest.Answer) bool { return strings.HasSuffix(s.Fault, syscall.EFBIG.Error()) })
	if err != nil {
		t.Fatal(err)
	}
	server.limitFiles(t, unix.RLIM_INFINITY)
	seen, err := socket.Await(func(s tabletest.Answer) bool { return s.Fault == "" && s.Version > halted.Version })
	if err != nil {
		t.Fatal(err)
	}

	_ = server.process.Process.Signal(syscall.SIGTERM)
	_ = server.process.Wait()
	if status := server.process.ProcessState.ExitCode(); status != exitInterrupted || strings.Count(log.String(), syscall.EFBIG.Error()) != 1 ||
		!strings.Contains(log.String(), "The table is closed.") {
		t.Errorf("the server ends with %d, and has said:\n%s", status, log)
	}
	if got := startServer(t, data).Link(host.Token).Get(""); got.Version < seen.Version || got.Fault != "" {
		t.Errorf("version %d was seen, but after a restart the state is %.300s", seen.Version, got.Raw)
	}
}
