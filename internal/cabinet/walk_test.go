package cabinet_test

import (
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/sim"
	"github.com/turnrun/turnrun/internal/cabinet"
)

// maker does as the walk says, and answers by what the simulated cabinet shows.
type maker struct {
	rig
	answers io.Writer
	device  string
}

var (
	deviceHeading = regexp.MustCompile(`\[\d+/\d+\] (.*) \(`)
	request       = regexp.MustCompile(`Make it read (\w+)`)
)

func (m *maker) Write(p []byte) (int, error) {
	said := string(p)
	if heading := deviceHeading.FindStringSubmatch(said); heading != nil {
		m.device = heading[1]
	}
	go m.respond(m.device, said)
	return m.rig.Write(p)
}

func (m *maker) respond(device, said string) {
	time.Sleep(handTime)
	answer := func(yes bool) { _, _ = io.WriteString(m.answers, map[bool]string{true: "Y\n", false: "no\n"}[yes]) }
	switch wanted := request.FindStringSubmatch(said); {
	case wanted != nil:
		m.Set(device, wanted[1])
	case strings.Contains(said, "That was"):
		_, _ = io.WriteString(m.answers, "\n")
	case strings.Contains(said, "blinking"):
		answer(m.blinks(device) > 0)
	case strings.Contains(said, "Did it count"):
		answer(m.Text(device) == "1")
	case strings.Contains(said, "notch 0"):
		answer(math.Abs(math.Remainder(m.Turned(device), 1)) < 0.01)
	case strings.Contains(said, "quarter turn"):
		answer(math.Abs(m.Turned(device)-0.25) < 0.01)
	}
}

func TestWalkFindsCrossedWires(t *testing.T) {
	built, described := shippedWiring(t, "4wheels-mega"), shippedWiring(t, "4wheels-mega")
	pins := func(name string) *[]string {
		return &built.Devices[slices.IndexFunc(built.Devices, func(d hw.Device) bool { return d.Name == name })].Pins
	}
	for _, pair := range [][2]string{{"left button", "right button"}, {"NE", "SW"}} {
		*pins(pair[0]), *pins(pair[1]) = *pins(pair[1]), *pins(pair[0])
	}
	synctest.Test(t, func(t *testing.T) {
		typed, answers := io.Pipe()
		defer answers.Close()
		m := &maker{Cabinet: sim.New(built), answers: answers}
		board, err := m.Connect()
		if err != nil {
			t.Fatal(err)
		}
		devices, err := hw.Open(board, described, described.Needs())
		if err != nil {
			t.Fatal(err)
		}
		defer devices.Close()
		faulty, err := cabinet.Walk(devices, described.Needs(), typed, m)
		time.Sleep(time.Second)
		if slices.Sort(faulty); err != nil || !slices.Equal(faulty, []string{"NE", "SW", "left button", "right button"}) {
			t.Errorf("faulty: %q, %v\n%s", faulty, err, &m.log)
		}
	})
}

// walkButton tries a wiring's one button, which is built as a plain one.
func walkButton(t *testing.T, invert bool, in io.Reader, out io.Writer) error {
	t.Helper()
	needs := []hw.Need{{Name: "start", Kind: hw.Button}}
	board, err := sim.New(sim.Wire(needs)).Connect()
	if err != nil {
		t.Fatal(err)
	}
	described := sim.Wire(needs)
	described.Devices[0].Invert = invert
	devices, err := hw.Open(board, described, needs)
	if err != nil {
		t.Fatal(err)
	}
	defer devices.Close()
	_, err = cabinet.Walk(devices, needs, in, out)
	return err
}

func TestWalkPointsOutAnInvertedButton(t *testing.T) {
	for _, invert := range []bool{false, true} {
		var said strings.Builder
		if err := walkButton(t, invert, strings.NewReader("\n"), &said); err != nil || strings.Contains(said.String(), `"invert"`) != invert {
			t.Errorf("%v, after\n%s", err, &said)
		}
	}
}

func TestWalkEndsWhenNobodyReads(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	if err := walkButton(t, false, strings.NewReader(""), closed); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("it ends with %v", err)
	}
}
