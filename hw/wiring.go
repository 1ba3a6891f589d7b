package hw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/turnrun/turnrun/internal/text"
)

// MaxWiringBytes is the size of the largest wiring file.
const MaxWiringBytes = 64 << 10

// The limits of a wiring file's numbers.
const (
	mostDebounceMs   = 1000
	leastBaud        = 300
	mostBaud         = 4_000_000
	mostBCDDigits    = 16
	mostTM1637Digits = 6
	mostSteps        = 1_000_000
	leastRate        = 10 // at which one step is as long as a move may be
	mostRate         = 20_000
)

// sectionOf names the table that holds each kind of device.
var sectionOf = map[Kind]string{
	Button: "buttons", Switch: "switches", Joystick: "joysticks", LED: "leds", Display: "displays", Motor: "motors",
}

type wiringParser struct {
	wiring   *Wiring
	problems []Problem
	uses     []pinUse
}

type pinUse struct {
	pin, owner string
	at         place
}

// ParseWiring reads a wiring file and returns all its problems, in the order of their lines. The
// wiring is nil only if the file is not TOML. If pinName is not nil, it checks a pin without a
// board and returns one spelling for it, so that a pin used under two names is found.
func ParseWiring(data []byte, pinName func(driver, pin string) (canonical string, err error)) (*Wiring, []Problem) {
	if len(data) > MaxWiringBytes {
		message := fmt.Sprintf("a wiring file may have %d KiB at most", MaxWiringBytes>>10)
		return nil, []Problem{source{}.problem(fileStart, "too-large", message)}
	}
	document := text.Decode(data)
	lines := source(strings.Split(document, "\n"))
	if offset := text.FirstUnreadable(document); offset >= 0 {
		before := document[:offset]
		at := lines.place(strings.Count(before, "\n")+1, offset-strings.LastIndex(before, "\n"))
		return nil, []Problem{lines.problem(at, "encoding", "this character is unreadable; save the file as UTF-8")}
	}
	root, problems := readTOML(document, lines)
	if root == nil {
		return nil, problems
	}
	p := wiringParser{wiring: &Wiring{source: lines, sections: map[Kind]place{}}}
	top := &settings{wiringParser: &p, table: root, owner: "the wiring"}
	top.readBoard()
	for _, kind := range []Kind{Button, Switch, Joystick, LED, Display, Motor} {
		p.readSection(kind, top.get(sectionOf[kind]))
	}
	top.refuseOthers()
	p.checkNames()
	p.checkPins(pinName)
	sortByPlace(p.problems, Problem.place)
	return p.wiring, p.problems
}

func (p *wiringParser) report(at place, rule, format string, args ...any) {
	p.problems = append(p.problems, p.wiring.source.problem(at, rule, fmt.Sprintf(format, args...)))
}

func (s *settings) readBoard() {
	w := s.wiring
	w.Driver = choose(s, s.require("driver", `"firmata", "gpio" or "sim", above the first section`), "", DriverFirmata, DriverGPIO, DriverSim)
	w.Game = s.text(s.get("game"))
	port, baud := s.get("port"), s.get("baud")
	w.Port, w.Baud = s.text(port), s.number(baud, leastBaud, mostBaud, 0)
	w.Debounce = time.Millisecond * time.Duration(s.number(s.get("debounce_ms"), 0, mostDebounceMs, int(DefaultDebounce.Milliseconds())))
	for _, e := range []*entry{port, baud} {
		if e != nil && w.Driver == DriverGPIO {
			s.report(e.keyAt, "unused-setting", "the gpio driver has no use for %q", e.key)
			s.problems[len(s.problems)-1].Warning = true
		}
	}
}

func (p *wiringParser) readSection(kind Kind, section *entry) {
	if section == nil {
		return
	}
	if section.kind != unstable.Table {
		p.report(section.keyAt, "bad-value", "write [%s] on a line of its own, with a line for each %s below it", section.key, kind.noun())
		return
	}
	p.wiring.sections[kind] = section.keyAt
	for _, e := range section.children {
		p.wiring.Devices = append(p.wiring.Devices, p.readDevice(kind, e))
	}
}

func (p *wiringParser) readDevice(kind Kind, e *entry) Device {
	d := Device{Name: text.Name(e.key), Kind: kind, Line: e.keyAt.line, Column: e.keyAt.column, Pull: PullUp}
	s := &settings{wiringParser: p, table: e, owner: d.label()}
	hasOnePin := kind == Button || kind == Switch || kind == LED
	switch {
	case e.kind != unstable.Table && hasOnePin:
		d.Pins = []string{s.pin(e)}
		return d
	case e.kind != unstable.Table:
		p.report(e.at, "bad-value", "%s needs its settings in braces, as in %s", s.owner, examples[kind])
		return d
	case hasOnePin:
		d.Pins = []string{s.pin(s.require("pin", "the pin that it is on"))}
	case kind == Joystick:
		for _, side := range d.roles() {
			d.Pins = append(d.Pins, s.pin(s.require(side, "the pin of the contact on that side")))
		}
	case kind == Display:
		s.readDisplay(&d)
	case kind == Motor:
		s.readMotor(&d)
	}
	if kind == LED {
		d.Invert = s.flag(s.get("invert"))
	} else if kind.Readings() != nil {
		s.readContact(&d, "")
	}
	s.refuseOthers()
	return d
}

var examples = map[Kind]string{
	Joystick: "{ N = 2, E = 3, S = 4, W = 5 }",
	Display:  "{ pins = [2, 3, 4, 5] }",
	Motor:    "{ pins = [2, 3, 4, 5], steps = 4096, home = 6 }",
}

func (s *settings) readContact(d *Device, keyPrefix string) {
	d.Pull = choose(s, s.get(keyPrefix+"pull"), PullUp, PullUp, PullDown, PullNone)
	d.Invert = s.flag(s.get(keyPrefix + "invert"))
}

func (s *settings) readDisplay(d *Device) {
	// With the kind missing or misspelled, the keys still tell which one was meant.
	likely := BCD
	if s.table.byKey["clock"] != nil {
		likely = TM1637
	}
	d.Display = choose(s, s.get("kind"), likely, BCD, TM1637)
	if d.Display == TM1637 {
		d.Pins = []string{s.pin(s.require("clock", "the pin of CLK")), s.pin(s.require("data", "the pin of DIO"))}
		d.Digits = s.number(s.get("digits"), 1, mostTM1637Digits, 4)
		return
	}
	d.Pins = s.pins(fmt.Sprintf("4 pins for each of 1 to %d digits", mostBCDDigits), func(count int) bool {
		return count > 0 && count%pinsPerDigit == 0 && count <= mostBCDDigits*pinsPerDigit
	})
	d.Digits = len(d.Pins) / pinsPerDigit
}

func (s *settings) readMotor(d *Device) {
	d.Stepper = choose(s, s.get("kind"), HalfStep, HalfStep, StepDirection)
	roles := d.roles()
	d.Pins = s.pins(fmt.Sprintf("%d pins (%s) for the kind %q", len(roles), text.List(roles), d.Stepper),
		func(count int) bool { return count == len(roles) })
	d.Steps = s.number(s.require("steps", "the steps in one revolution"), 1, mostSteps, 0)
	d.Rate = s.number(s.get("rate"), leastRate, mostRate, DefaultRate)
	d.Reverse = s.flag(s.get("reverse"))
	d.Home = s.pin(s.require("home", "the pin of its home sensor"))
	s.readContact(d, "home_")
	revolution := cmp.Or(d.Steps, mostSteps)
	d.Offset = s.number(s.get("offset"), -revolution, revolution, 0)
}

// checkNames puts the devices in file order, and drops those that no name can address.
func (p *wiringParser) checkNames() {
	devices := p.wiring.Devices
	sortByPlace(devices, Device.place)
	p.wiring.Devices = nil
	named := map[string]Device{}
	for _, d := range devices {
		if first, taken := named[d.Name]; taken {
			p.report(d.place(), "duplicate-device", "the name %q is taken by the %s on line %d", d.Name, first.Kind.noun(), first.Line)
		} else if d.Name == "" {
			p.report(d.place(), "bad-value", "this %s has no name", d.Kind.noun())
		} else {
			named[d.Name] = d
			p.wiring.Devices = append(p.wiring.Devices, d)
		}
	}
}

func (p *wiringParser) checkPins(pinName func(driver, pin string) (string, error)) {
	sortByPlace(p.uses, func(use pinUse) place { return use.at })
	used := map[string]pinUse{}
	for _, use := range p.uses {
		canonical := use.pin
		if pinName != nil && p.wiring.Driver != "" {
			var err error
			if canonical, err = pinName(p.wiring.Driver, use.pin); err != nil {
				p.report(use.at, "bad-pin", "%s: %v", use.owner, err)
				continue
			}
		}
		first, taken := used[canonical]
		if !taken {
			used[canonical] = use
			continue
		}
		alias := ""
		if first.pin != use.pin {
			alias = " (as " + first.pin + ")"
		}
		p.report(use.at, "duplicate-pin", "pin %s is used twice: by %s on line %d%s and by %s on line %d",
			use.pin, first.owner, first.at.line, alias, use.owner, use.at.line)
	}
}

func (d Device) place() place  { return place{d.Line, d.Column} }
func (p Problem) place() place { return place{p.Line, p.Column} }

func sortByPlace[T any](items []T, placeOf func(T) place) {
	slices.SortStableFunc(items, func(x, y T) int {
		a, b := placeOf(x), placeOf(y)
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.column, b.column))
	})
}
