package hw_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/turnrun/turnrun/internal/fuzztest"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/sim"
	"github.com/turnrun/turnrun/internal/text"
)

const everySetting = `driver = "firmata"
game = "toy"
port = "COM3"
baud = 57_600
debounce_ms = 25
leds.lamp = { pin = 0x10, invert = true }
[switches]
"main  power" = "A0"
[buttons]
go = { pin = 3, pull = "down", invert = true }
[joysticks.stick]
W = 7
S = 6
E = 5
N = 4
[displays]
score = { kind = "tm1637", clock = 8, data = 9, digits = 6 }
round = { pins = [30, 31, 32, 33, 34, 35, 36, 37] }
[motors."the disc"]
kind = "step-direction"
pins = [10, "11"]
steps = 200
rate = 100
reverse = true
home = 12
home_pull = "none"
home_invert = true
offset = -5
`

func TestEverySettingIsReadInFileOrder(t *testing.T) {
	w := parse(t, everySetting)
	equal(t, "board", fmt.Sprintln(w.Driver, w.Game, w.Port, w.Baud, w.Debounce), "firmata toy COM3 57600 25ms\n")
	pins := strings.Fields
	want := []hw.Device{
		{Name: "lamp", Kind: hw.LED, Line: 6, Column: 6, Pins: pins("16"), Pull: hw.PullUp, Invert: true},
		{Name: "main power", Kind: hw.Switch, Line: 8, Column: 1, Pins: pins("A0"), Pull: hw.PullUp},
		{Name: "go", Kind: hw.Button, Line: 10, Column: 1, Pins: pins("3"), Pull: hw.PullDown, Invert: true},
		{Name: "stick", Kind: hw.Joystick, Line: 11, Column: 12, Pins: pins("4 5 6 7"), Pull: hw.PullUp},
		{Name: "score", Kind: hw.Display, Line: 17, Column: 1, Pins: pins("8 9"), Pull: hw.PullUp, Display: hw.TM1637, Digits: 6},
		{Name: "round", Kind: hw.Display, Line: 18, Column: 1, Pins: pins("30 31 32 33 34 35 36 37"), Pull: hw.PullUp, Display: hw.BCD, Digits: 2},
		{
			Name: "the disc", Kind: hw.Motor, Line: 19, Column: 9, Pins: pins("10 11"), Pull: hw.PullNone, Invert: true,
			Stepper: hw.StepDirection, Steps: 200, Rate: 100, Reverse: true, Home: "12", Offset: -5,
		},
	}
	if !reflect.DeepEqual(w.Devices, want) {
		t.Errorf("got  %+v\nwant %+v", w.Devices, want)
	}
	equal(t, "problems against its own needs", len(w.Check(w.Needs())), 0)
	equal(t, "default debounce", parse(t, `driver = "sim"`).Debounce, 10*time.Millisecond)
}

func TestFilesFromWindowsEditorsReadTheSame(t *testing.T) {
	marked := "\uFEFF" + strings.ReplaceAll(everySetting, "\n", "\r\n")
	var wide []byte
	for _, unit := range utf16.Encode([]rune(marked)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, document := range []string{marked, string(wide)} {
		if got := parse(t, document); !reflect.DeepEqual(got, parse(t, everySetting)) {
			t.Errorf("got %+v", got)
		}
	}
}

func megaPin(_, pin string) (string, error) {
	if pin == "B9" {
		return "", errors.New("there is no pin B9")
	}
	return strings.Replace(pin, "A0", "54", 1), nil
}

// expectProblems compares each problem with "LINE:COLUMN RULE: part of the message".
func expectProblems(t *testing.T, document string, got []hw.Problem, want ...string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %+v, want %q", got, want)
	}
	for i, p := range got {
		head, part, _ := strings.Cut(want[i], ": ")
		if fmt.Sprintf("%d:%d %s", p.Line, p.Column, p.Rule) != head || !strings.Contains(p.Message, part) {
			t.Errorf("got %+v, want %s", p, want[i])
		}
		equal(t, "source", p.Source, strings.Split(document, "\n")[p.Line-1])
	}
}

func TestMistakesAreFoundTogetherAndInPlace(t *testing.T) {
	const firmata = "driver = 'firmata'\n"
	for document, want := range map[string][]string{
		"":                             {`1:1 missing-setting: needs "driver"`},
		"driver = 'fermata'":           {`1:10 bad-value: did you mean "firmata"?`},
		"driver = 'gpio'\nbaud = 9600": {"2:1 unused-setting: no use"},
		firmata + "port = 3\nbaud = 'fast'\ndebounce_ms = -1\nbaut = 1": {
			"2:8 bad-value: text in double quotes", "3:8 bad-value: whole number", "4:15 bad-value: from 0 to 1000",
			`5:1 unknown-setting: did you mean "baud"?`,
		},
		firmata + "[led]\na = 2":    {`2:2 unknown-setting: no section "led"; did you mean "leds"?`},
		firmata + "[[leds]]\na = 2": {"2:3 bad-value: write [leds]"},
		firmata + "[leds]\n'ä' = -2\nb = 2.5\nc = [1]\nd = 'B9'\ne = {}\nf = \"\\u001b\"": {
			`3:7 bad-pin: LED "ä"`, "4:5 bad-pin: a number", "5:1 bad-pin: a number", "6:5 bad-pin: there is no pin B9",
			`7:1 missing-setting: needs "pin"`, "8:5 bad-pin: a number",
		},
		firmata + "[leds]\na = 54\n[buttons]\nb = 'A0'": {
			`5:5 duplicate-pin: pin A0 is used twice: by LED "a" on line 3 (as 54) and by button "b" on line 5`,
		},
		firmata + "[leds]\n'a b' = 2\n' ' = 4\n[buttons]\n'a  b' = 3": {
			"4:1 bad-value: no name", "6:1 duplicate-device: taken by the LED on line 3",
		},
		firmata + "[buttons]\na = { pin = 2, pull = 'dwon', invert = 'yes' }": {
			`3:23 bad-value: did you mean "down"?`, "3:40 bad-value: true or false",
		},
		firmata + "[joysticks]\na = 2\nb = { N = 3, E = 4, S = 5, w = 6 }": {
			"3:5 bad-value: in braces", `4:1 missing-setting: needs "W"`, `4:28 unknown-setting: did you mean "W"?`,
		},
		firmata + "[displays]\na = { pins = [2, 3, 4] }\nb = { kind = 'tm1673', clock = 5, data = 6, digits = 7 }": {
			"3:7 bad-value: it has 3", `4:14 bad-value: did you mean "tm1637"?`, "4:54 bad-value: from 1 to 6",
		},
		firmata + "[motors.m]\npins = [2, 3,\n  2, 5]\nsteps = 100\noffset = 101\nrate = 0": {
			`2:9 missing-setting: needs "home"`, "4:3 duplicate-pin: on line 3 and by", "6:10 bad-value: -100 to 100", "7:8 bad-value: from 10",
		},
		firmata + "[motors]\nm = { pins = 2, steps = 99999999999, home = 3 }": {
			"3:14 bad-value: in square brackets", "3:25 bad-value: from 1 to 1000000",
		},
	} {
		t.Run(want[0], func(t *testing.T) {
			wiring, problems := hw.ParseWiring([]byte(document), megaPin)
			expectProblems(t, document, problems, want...)
			equal(t, "a warning", problems[0].Warning, problems[0].Rule == "unused-setting")
			equal(t, "a wiring comes back", wiring != nil, true)
		})
	}
}

func TestUnreadableFilesGiveOneProblem(t *testing.T) {
	for document, want := range map[string]string{
		"[leds]\na = A0":                          `2:5 syntax: text goes in double quotes`,
		"[leds]\npower N = 2":                     "2:7 syntax: a name with spaces goes in double quotes",
		"[leds]\na = 2\na = 3":                    "3:1 syntax: already",
		"driver = firmata":                        "1:10 syntax: text goes in double quotes",
		"port = /dev/ttyACM0":                     "1:8 syntax: text goes in double quotes",
		"[leds]\n[leds]":                          "2:2 syntax: already",
		`port = "\\.\COM10"`:                      "1:12 syntax: single quotes",
		"\n# a\x00":                               "2:4 encoding: UTF-8",
		strings.Repeat("\n", hw.MaxWiringBytes+1): "1:1 too-large: 64 KiB",
	} {
		t.Run(want, func(t *testing.T) {
			wiring, problems := hw.ParseWiring([]byte(document), nil)
			expectProblems(t, document, problems, want)
			equal(t, "wiring", wiring, nil)
		})
	}
}

func TestCheckComparesWithTheGame(t *testing.T) {
	expectProblems(t, everySetting, parse(t, everySetting).Check([]hw.Need{
		{Name: "lamps", Kind: hw.LED},
		{Name: "main power", Kind: hw.Button},
		{Name: "go", Kind: hw.Button},
		{Name: "stick", Kind: hw.Joystick},
		{Name: "score", Kind: hw.Display, Digits: 1},
		{Name: "round", Kind: hw.Display, Digits: 3},
		{Name: "the disc", Kind: hw.Motor, Notches: 16},
	}),
		`6:1 missing-device: needs the LED "lamps"; add it under [leds]`,
		`6:6 unknown-device: no device "lamp"; did you mean "lamps"?`,
		"8:1 wrong-kind: under [buttons], not [switches]",
		"18:1 too-few-digits: has 2 digits, but the game needs 3",
		"19:9 uneven-notches: 200 steps",
	)
}

// A wiring without problems opens, and no other panics on the way.
func FuzzWiring(f *testing.F) {
	add := fuzztest.Adder(f, 100)
	add(everySetting)
	add("driver = 'sim'\n[motors]\nm = { pins = [1, 2, 3, 4] }\n[displays]\nd = 1\n[[leds.a]]\n[leds.a.b]")
	add("\ufeffdriver = 'gpio'\r\nleds.'é' = 'GPIO4'\r\nbuttons = { b = { pin = 'chip:1', pull = 'down' } }")
	f.Fuzz(func(t *testing.T, document string) {
		wiring, problems := hw.ParseWiring([]byte(document), nil)
		lines := strings.Split(text.Decode([]byte(document)), "\n")
		for i, p := range problems {
			if len(document) <= hw.MaxWiringBytes && (p.Line < 1 || p.Line > len(lines) || p.Source != lines[p.Line-1] ||
				p.Column < 1 || p.Column > utf8.RuneCountInString(p.Source)+1 || p.Message == "" || i > 0 && p.Line < problems[i-1].Line) {
				t.Errorf("%+v has no message, or is not in its place", p)
			}
		}
		sound := !slices.ContainsFunc(problems, func(p hw.Problem) bool { return !p.Warning })
		if wiring == nil {
			if sound {
				t.Error("there is neither a wiring nor an error")
			}
			return
		}
		// The simulated board refuses a pin that is claimed twice.
		board, _ := sim.New(wiring).Connect()
		if cabinet, err := hw.Open(board, wiring, wiring.Needs()); err == nil {
			cabinet.Close()
		} else if sound {
			t.Error(err)
		}
		if written := devicesIn(t, strings.Join(lines, "\n")); sound && len(wiring.Devices) != written {
			t.Errorf("%d of %d devices were read", len(wiring.Devices), written)
		}
	})
}

// devicesIn counts the entries of all sections with the TOML library's own decoder.
func devicesIn(t *testing.T, document string) (count int) {
	var root map[string]any
	if err := toml.Unmarshal([]byte(document), &root); err != nil {
		t.Fatal(err)
	}
	for _, value := range root {
		section, _ := value.(map[string]any)
		count += len(section)
	}
	return count
}
