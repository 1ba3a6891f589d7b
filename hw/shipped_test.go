package hw_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/sim"
	"github.com/turnrun/turnrun/internal/text"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text.Decode(data)
}

func eachShippedWiring(t *testing.T, test func(t *testing.T, name string, wiring *hw.Wiring)) {
	paths, _ := filepath.Glob("../wiring/*.toml")
	if len(paths) == 0 {
		t.Fatal("no wiring files found")
	}
	for _, path := range paths {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) { test(t, name, parse(t, readFile(t, path))) })
	}
}

const manual = "../docs/wiring.md"

func TestTheManualHasEachShippedPinTable(t *testing.T) {
	eachShippedWiring(t, func(t *testing.T, name string, wiring *hw.Wiring) {
		table := "| Device | Kind | Pins |\n|---|---|---|\n"
		for _, d := range wiring.Devices {
			var leads []string
			for _, lead := range d.Leads() {
				leads = append(leads, strings.TrimSpace(lead.Role+" `"+lead.Pin+"`"))
			}
			table += fmt.Sprintf("| %s | %s | %s |\n", d.Name, d.Kind, strings.Join(leads, ", "))
		}
		_, section, _ := strings.Cut(readFile(t, manual), "### ["+name+"]")
		section, _, _ = strings.Cut(section, "\n#")
		if !strings.HasSuffix(section, table) {
			t.Errorf("its section of %s should end with:\n%s", manual, table)
		}
	})
}

func TestTheManualsExampleWorks(t *testing.T) {
	_, example, _ := strings.Cut(readFile(t, manual), "```toml\n")
	example, _, _ = strings.Cut(example, "```")
	workEveryDevice(t, parse(t, example))
}

func TestEveryShippedDeviceWorks(t *testing.T) {
	eachShippedWiring(t, func(t *testing.T, _ string, wiring *hw.Wiring) { workEveryDevice(t, wiring) })
}

func workEveryDevice(t *testing.T, wiring *hw.Wiring) {
	synctest.Test(t, func(t *testing.T) {
		r := (&rig{t: t, wiring: wiring, outside: sim.New(wiring)}).open()
		r.Home()
		for _, d := range wiring.Devices {
			r.work(d)
		}
	})
}

func (r *rig) work(d hw.Device) {
	switch d.Kind {
	case hw.LED:
		r.SetLight(d.Name, hw.On)
		synctest.Sleep(time.Millisecond)
		equal(r.t, d.Name, r.outside.Lit(d.Name), true)
	case hw.Display:
		r.SetText(d.Name, "5")
		synctest.Sleep(time.Second)
		equal(r.t, d.Name, r.outside.Text(d.Name), "5")
	case hw.Motor:
		r.MoveTo(d.Name, -3)
		r.settle()
		equal(r.t, d.Name, r.stepsPast(d.Name, -3.0/16), 0)
	default:
		for _, reading := range slices.Backward(d.Kind.Readings()) {
			r.outside.Set(d.Name, reading)
			if got := r.events(); !slices.Equal(got, []hw.Event{{Device: d.Name, Reading: reading}}) {
				r.t.Errorf("%s set to %s gave %v", d.Name, reading, got)
			}
		}
	}
}
