package table

import (
	"math"
	"slices"
	"testing"

	"github.com/turnrun/turnrun/internal/table/tabletest"
)

func deviceIn(s answer, name string) tabletest.Device {
	return s.Cabinet.Devices[slices.IndexFunc(s.Cabinet.Devices, func(d tabletest.Device) bool { return d.Name == name })]
}

// threeNotches turns disc N from home by 3 of its 16 notches, and leaves the countdown running.
var threeNotches = []string{"power N", "direction E", "start", "steer N", "steer N", "steer N"}

func TestCabinetIsBuiltAsTheMatchStands(t *testing.T) {
	r := open(t)
	link := r.host(with(setupOf("4wheels", "cabinet", "cabinet"), "paused", true))
	r.play(link, append([]string{"ready"}, threeNotches...)...)
	if power := deviceIn(r.ok(link.Get("")), "power N"); power.Reading != "on" {
		t.Errorf("after a typed move, the switch is %s", power.Reading)
	}
	r.restart()
	state := r.ok(r.Link(link.Token).Get(""))
	if disc := deviceIn(state, "disc N"); math.Abs(disc.Turned-3.0/16) > 0.01 || deviceIn(state, "direction E").Reading != "on" {
		t.Errorf("after a restart, the cabinet is %+v", state.Cabinet)
	}
}

func TestDevicesArePicturedWithNobodyAtTheCabinet(t *testing.T) {
	r := open(t)
	link := r.host(setupOf("4wheels", "human", "human"))
	r.eventually("the turn begins", func() bool { return r.ok(link.Get("")).Prompt != nil })
	now := r.play(link, threeNotches...)
	if deviceIn(now, "disc N").Turned != 3.0/16 || deviceIn(now, "countdown").Text != "4" || deviceIn(now, "power N").Reading != "on" {
		t.Errorf("the cabinet is %+v", now.Cabinet)
	}
	if then := r.ok(link.Get("/replay?step=0")); deviceIn(then, "disc N").Turned != 0 || deviceIn(then, "power N").Reading != "off" {
		t.Errorf("at first the cabinet was %+v", then.Cabinet)
	}
}
