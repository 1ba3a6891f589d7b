//go:build !linux

package firmatatest

import (
	"os"
	"testing"
)

func openTerminal(t testing.TB) (master *os.File, device string) {
	t.Skip("the Firmata board on a pseudo-terminal needs Linux")
	return nil, ""
}

func hasHost(*os.File) bool { return false }
