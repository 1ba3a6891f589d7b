package gpio

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/turnrun/turnrun/hw/internal/hwtest"
)

const (
	guestMark   = "TURNRUN_GPIO_GUEST"
	successLine = "gpio-sim: all checks passed"
)

// TestKernel boots a kernel in QEMU with this test as its init, where it runs against gpio-sim.
// TURNRUN_GPIO_KERNEL names an x86-64 kernel image, and TURNRUN_GPIO_MODULES lists its uncompressed
// modules like a PATH, in the order of loading: configfs.ko unless that is built in, then gpio-sim.ko.
func TestKernel(t *testing.T) {
	if os.Getenv(guestMark) != "" && os.Getpid() == 1 {
		runGuest(t)
		return
	}
	kernel, modules := os.Getenv("TURNRUN_GPIO_KERNEL"), os.Getenv("TURNRUN_GPIO_MODULES")
	if kernel == "" || modules == "" {
		t.Skip("set TURNRUN_GPIO_KERNEL and TURNRUN_GPIO_MODULES to run against gpio-sim in QEMU")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	console, err := exec.CommandContext(ctx, "qemu-system-x86_64",
		"-accel", "tcg", "-nic", "none", "-m", "256", "-nographic", "-vga", "none", "-no-reboot",
		"-kernel", kernel, "-initrd", buildInitrd(t, filepath.SplitList(modules)),
		"-append", "console=ttyS0 quiet panic=-1 "+guestMark+"=1 -- -test.run=^TestKernel$ -test.v",
	).CombinedOutput()
	// The firmware's escape codes would clear the screen.
	t.Logf("%s", bytes.ReplaceAll(console, []byte{0x1B}, nil))
	hwtest.Check(t, err)
	// QEMU exits with 0 however the guest ends.
	if !bytes.Contains(console, []byte(successLine)) || regexp.MustCompile(`Oops|BUG:`).Match(console) {
		t.Error("the guest did not pass")
	}
}

func buildInitrd(t *testing.T, modules []string) string {
	dir := t.TempDir()
	binary, initrd := filepath.Join(dir, "init"), filepath.Join(dir, "initrd")
	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-o", binary, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH=amd64")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building init: %v\n%s", err, output)
	}
	archive := appendCpio(nil, "init", hwtest.Must(os.ReadFile(binary))(t))
	for i, module := range modules {
		archive = appendCpio(archive, fmt.Sprintf("%02d.ko", i), hwtest.Must(os.ReadFile(module))(t))
	}
	hwtest.Check(t, os.WriteFile(initrd, appendCpio(archive, "TRAILER!!!", nil), 0o600))
	return initrd
}

// appendCpio adds an executable file in the "newc" format.
func appendCpio(archive []byte, name string, data []byte) []byte {
	const mode, links = 0o100755, 1
	archive = append(archive, "070701"...)
	for _, field := range []int{0, mode, 0, 0, links, 0, len(data), 0, 0, 0, 0, len(name) + 1, 0} {
		archive = fmt.Appendf(archive, "%08X", field)
	}
	for _, part := range [][]byte{[]byte(name + "\x00"), data} {
		archive = append(archive, part...)
		archive = append(archive, make([]byte, -len(archive)&3)...)
	}
	return archive
}
