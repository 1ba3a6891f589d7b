package firmatatest

import (
	"os"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// openTerminal returns the board's end of a pseudo-terminal, and the name of the host's.
func openTerminal(t testing.TB) (master *os.File, device string) {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatalf("opening a pseudo-terminal: %v", err)
		}
	}
	blocking, slave, err := pty.Open()
	check(err)
	defer blocking.Close()
	defer slave.Close()
	// Otherwise it would echo the board's greeting until the host has set it up.
	_, err = term.MakeRaw(int(slave.Fd()))
	check(err)
	// Only a file that starts out non-blocking lets Close interrupt a Read.
	fd, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	check(err)
	check(unix.SetNonblock(fd, true))
	return os.NewFile(uintptr(fd), blocking.Name()), slave.Name()
}

// hasHost reports whether the other end is open.
func hasHost(master *os.File) (open bool) {
	conn, err := master.SyscallConn()
	if err != nil {
		return false
	}
	err = conn.Control(func(fd uintptr) {
		state := []unix.PollFd{{Fd: int32(fd)}}
		_, err := unix.Poll(state, 0)
		open = err == nil && state[0].Revents&unix.POLLHUP == 0
	})
	return err == nil && open
}
