package hw

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/turnrun/turnrun/internal/text"
)

// Needs lists the wiring's own devices, for working it without a game. A motor has one notch.
func (w *Wiring) Needs() []Need {
	var needs []Need
	for _, d := range w.Devices {
		need := Need{Name: d.Name, Kind: d.Kind, Digits: d.Digits}
		if d.Kind == Motor {
			need.Notches = 1
		}
		needs = append(needs, need)
	}
	return needs
}

// Check compares the wiring with the devices that a game declares. A missing device is reported
// at the head of its section, or else of the file.
func (w *Wiring) Check(needs []Need) []Problem {
	var problems []Problem
	var unwired []string
	for _, need := range needs {
		if !slices.ContainsFunc(w.Devices, func(d Device) bool { return d.Name == need.Name }) {
			unwired = append(unwired, need.Name)
			message := fmt.Sprintf("the game needs the %s %q; add it under [%s]", need.Kind.noun(), need.Name, sectionOf[need.Kind])
			problems = append(problems, w.source.problem(cmp.Or(w.sections[need.Kind], fileStart), "missing-device", message))
		}
	}
	for _, d := range w.Devices {
		if rule, message := d.misfit(needs, unwired); rule != "" {
			problems = append(problems, w.ProblemWith(d, rule, message))
		}
	}
	sortByPlace(problems, Problem.place)
	return problems
}

// ProblemWith returns one at a device's entry, for a check that knows a driver.
func (w *Wiring) ProblemWith(d Device, rule, message string) Problem {
	return w.source.problem(d.place(), rule, message)
}

// misfit says why the device does not serve the game, if it does not.
func (d Device) misfit(needs []Need, unwired []string) (rule, message string) {
	need, ok := d.needIn(needs)
	switch {
	case !ok:
		return "unknown-device", fmt.Sprintf("the game has no device %q%s", d.Name, text.Suggest(d.Name, unwired))
	case need.Kind != d.Kind:
		return "wrong-kind", fmt.Sprintf("the game needs %q under [%s], not [%s]", d.Name, sectionOf[need.Kind], sectionOf[d.Kind])
	case d.Digits > 0 && d.Digits < need.Digits:
		return "too-few-digits", fmt.Sprintf("%s has %s, but the game needs %d", d.label(), text.Count(d.Digits, "digit"), need.Digits)
	case need.Notches > 0 && d.Steps%need.Notches != 0:
		return "uneven-notches", fmt.Sprintf("the %d steps of %s do not divide into the game's %d notches", d.Steps, d.label(), need.Notches)
	}
	return "", ""
}

func (d Device) needIn(needs []Need) (Need, bool) {
	for _, need := range needs {
		if need.Name == d.Name {
			return need, true
		}
	}
	return Need{}, false
}
