//go:build !linux

package gpio

import (
	"fmt"
	"runtime"
	"time"
)

func systemNap(d time.Duration) { time.Sleep(d) }

func systemChips() ([]chip, error) {
	return nil, fmt.Errorf("GPIO pins need Linux, and this is %s: use a Firmata board", runtime.GOOS)
}
