//go:build unix

package agent

import (
	"os/exec"
	"syscall"

	"github.com/kballard/go-shellquote"
)

func splitCommand(line string) ([]string, error) { return shellquote.Split(line) }

// startGroup starts a program in a process group of its own, and returns the function that kills the group.
//
// The group's leader is a shell that kills it when a pipe from this process closes, so that not even
// SIGKILL leaves an agent behind. The leader also keeps the group's number from being given out again.
func startGroup(program *exec.Cmd) (kill func(), err error) {
	guard := exec.Command("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := guard.StdinPipe(); err != nil {
		return nil, err
	}
	group := 0 // On a system without a shell, the program leads.
	if guard.Start() == nil {
		group = guard.Process.Pid
	}
	kill = func() {
		if group != 0 {
			_ = syscall.Kill(-group, syscall.SIGKILL)
		}
		_ = guard.Wait()
	}
	program.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	if err := program.Start(); err != nil {
		kill()
		return nil, err
	}
	if group == 0 {
		group = program.Process.Pid
	}
	return kill, nil
}
