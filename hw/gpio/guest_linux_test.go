package gpio

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/internal/hwtest"
)

// runGuest is the half of TestKernel that runs inside QEMU.
func runGuest(t *testing.T) {
	for _, module := range hwtest.Must(filepath.Glob("/*.ko"))(t) {
		hwtest.Check(t, unix.InitModule(hwtest.Must(os.ReadFile(module))(t), ""))
	}
	for dir, kind := range map[string]string{"/dev": "devtmpfs", "/sys": "sysfs", "/config": "configfs"} {
		hwtest.Check(t, os.MkdirAll(dir, 0o755))
		hwtest.Check(t, unix.Mount(kind, dir, kind, 0, ""))
	}
	if _, err := Open(); !errors.Is(err, hw.ErrAbsent) {
		t.Errorf("with no chips: %v", err)
	}
	header, expander := newSimChip(t, "header", "GPIO"), newSimChip(t, "1-0020", "")
	for _, c := range []struct {
		name string
		test func(t *testing.T, b hw.Board, header, expander simChip)
	}{
		{"inputs", guestInputs}, {"polled inputs", guestPolledInputs}, {"outputs", guestOutputs},
		{"motor", guestMotor}, {"refusals", guestRefusals}, {"loss", guestLoss},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := hwtest.Must(Open())(t)
			defer func() { hwtest.Check(t, b.Close()) }()
			c.test(t, b, header, expander)
		})
	}
	if !t.Failed() {
		fmt.Println(successLine)
	}
	_ = unix.IoctlSetInt(1, unix.TCSBRK, 1) // lets the console drain
	hwtest.Check(t, unix.Reboot(unix.LINUX_REBOOT_CMD_RESTART))
}

// A simChip is its directory in configfs.
type simChip string

func newSimChip(t *testing.T, label, linePrefix string) simChip {
	c := simChip("/config/gpio-sim/" + label)
	c.put(t, "bank/label", label)
	c.put(t, "bank/num_lines", "16")
	for offset := 0; offset < 16 && linePrefix != ""; offset++ {
		c.put(t, fmt.Sprintf("bank/line%d/name", offset), fmt.Sprint(linePrefix, offset))
	}
	c.put(t, "live", "1")
	return c
}

func (c simChip) put(t *testing.T, setting, value string) {
	path := filepath.Join(string(c), setting)
	hwtest.Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	hwtest.Check(t, os.WriteFile(path, []byte(value), 0o644))
}

func readWord(t *testing.T, path string) string {
	return strings.TrimSpace(string(hwtest.Must(os.ReadFile(path))(t)))
}

func (c simChip) lineFile(t *testing.T, offset int, file string) string {
	return fmt.Sprintf("/sys/bus/gpio/devices/%s/sim_gpio%d/%s", readWord(t, string(c)+"/bank/chip_name"), offset, file)
}

// toggle works a line from outside, and waits for its input to follow.
func (c simChip) toggle(t *testing.T, offset int, in hw.Input) {
	for range 2 {
		want := !in.High()
		pull := map[bool]string{true: "pull-up", false: "pull-down"}[want]
		hwtest.Check(t, os.WriteFile(c.lineFile(t, offset, "pull"), []byte(pull), 0o644))
		await(t, fmt.Sprintf("line %d follows its %s", offset, pull), func() bool { return in.High() == want })
	}
}

func (c simChip) expect(t *testing.T, first int, want string) {
	t.Helper()
	var got string
	for i := range len(want) {
		got += readWord(t, c.lineFile(t, first+i, "value"))
	}
	if got != want {
		t.Errorf("%s has %s from line %d, want %s", c, got, first, want)
	}
}

func guestInputs(t *testing.T, b hw.Board, header, expander simChip) {
	for prefix, c := range map[string]simChip{"GPIO": header, "1-0020:": expander} {
		inputs := map[int]hw.Input{}
		for offset := 10; offset < 16; offset++ {
			pull := []hw.Pull{hw.PullUp, hw.PullDown}[offset%2]
			inputs[offset] = hwtest.Must(b.Input(fmt.Sprint(prefix, offset), pull))(t)
			if inputs[offset].High() != (pull == hw.PullUp) {
				t.Errorf("%s%d does not start pulled %s", prefix, offset, pull)
			}
		}
		c.expect(t, 10, "101010")
		for offset, in := range inputs {
			c.toggle(t, offset, in)
		}
	}
	for _, k := range b.(*board).banks {
		if k.polled {
			t.Errorf("%s has interrupts, but is polled", k)
		}
	}
}

// withoutInterrupts stands in for such a chip, as every chip of gpio-sim has them.
type withoutInterrupts struct{ chip }

func (c withoutInterrupts) inputs(offsets []int, pulls []hw.Pull, onEdge func()) (request, error) {
	if onEdge != nil {
		return nil, syscall.ENXIO
	}
	return c.chip.inputs(offsets, pulls, nil)
}

func guestPolledInputs(t *testing.T, b hw.Board, _, expander simChip) {
	for _, k := range b.(*board).banks {
		k.chip = withoutInterrupts{k.chip}
	}
	expander.toggle(t, 8, hwtest.Must(b.Input("1-0020:8", hw.PullNone))(t))
	expander.toggle(t, 9, hwtest.Must(b.Input("1-0020:9", hw.PullUp))(t))
}

func guestOutputs(t *testing.T, b hw.Board, header, expander simChip) {
	led, activeLow := hwtest.Must(b.Output("gpiochip0:0", false))(t), hwtest.Must(b.Output("1-0020:0", true))(t)
	header.expect(t, 0, "0")
	expander.expect(t, 0, "1")
	hwtest.Check(t, led.Set(true))
	hwtest.Check(t, activeLow.Set(false))
	header.expect(t, 0, "1")
	expander.expect(t, 0, "0")
}

func guestMotor(t *testing.T, b hw.Board, header, expander simChip) {
	motor := hwtest.Must(b.Stepper(hw.HalfStep, []string{"GPIO2", "GPIO3", "1-0020:2", "1-0020:3"}))(t)
	expect := func(coils string) {
		header.expect(t, 2, coils[:2])
		expander.expect(t, 2, coils[2:])
	}
	for coils := range strings.FieldsSeq("1100 0100 0110 0010 0011 0001 1001 1000") {
		move(t, motor, 1, 600)
		expect(coils)
	}
	move(t, motor, -61, 600)
	expect("0110")
	hwtest.Check(t, motor.Release())
	expect("0000")
}

func guestRefusals(t *testing.T, b hw.Board, _, _ simChip) {
	other := hwtest.Must(Open())(t)
	hwtest.Must(other.Input("GPIO5", hw.PullUp))(t)
	hwtest.WantError(t, hwtest.ErrOf(b.Output("GPIO5", false)), `held by "init"`)
	hwtest.WantError(t, hwtest.ErrOf(b.Input("GPIO5", hw.PullUp)), `held by "init"`)
	hwtest.Check(t, other.Close())
	hwtest.Must(b.Output("GPIO5", false))(t)

	const nobody = 65534
	hwtest.Check(t, syscall.Seteuid(nobody))
	hwtest.WantError(t, hwtest.ErrOf(Open()), "usermod -aG gpio")
	hwtest.Check(t, syscall.Seteuid(0))
}

func guestLoss(t *testing.T, b hw.Board, _, expander simChip) {
	hwtest.Must(b.Input("1-0020:6", hw.PullUp))(t)
	led := hwtest.Must(b.Output("1-0020:7", false))(t)
	outputsOnly := hwtest.Must(Open())(t)
	hwtest.Must(outputsOnly.Output("1-0020:5", false))(t)
	expander.put(t, "live", "0")
	for _, lost := range []hw.Board{b, outputsOnly} {
		await(t, "the loss shows", func() bool { return lost.Err() != nil })
		hwtest.WantError(t, lost.Err(), "(1-0020) stopped answering")
	}
	hwtest.WantError(t, led.Set(true), "stopped answering")
	hwtest.Check(t, errors.Join(b.Close(), outputsOnly.Close()))

	without := hwtest.Must(Open())(t)
	defer without.Close()
	if _, err := without.Input("1-0020:6", hw.PullUp); !errors.Is(err, hw.ErrAbsent) {
		t.Errorf("while the chip is gone: %v", err)
	}
	expander.put(t, "live", "1")
	again := hwtest.Must(Open())(t)
	defer again.Close()
	expander.toggle(t, 6, hwtest.Must(again.Input("1-0020:6", hw.PullUp))(t))
}
