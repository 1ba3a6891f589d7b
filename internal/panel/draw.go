package panel

import (
	"fmt"
	"math"
	"strings"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/internal/text"
)

var headings = []struct {
	kind  hw.Kind
	label string
}{
	{hw.Switch, "Switches"}, {hw.Button, "Buttons"}, {hw.Joystick, "Joystick"},
	{hw.LED, "LEDs"}, {hw.Display, "Display"}, {hw.Motor, "Motors"},
}

const labelWidth = 9

// drawDevices sets the devices of each kind in even columns.
func (p *Panel) drawDevices(width int) (lines []string) {
	for _, heading := range headings {
		var cells []string
		widest := 0
		for _, need := range p.needs {
			if need.Kind == heading.kind {
				cell := text.Printable(p.drawDevice(need))
				cells, widest = append(cells, cell), max(widest, text.Width(cell)+2)
			}
		}
		for label := heading.label; len(cells) > 0; label = "" {
			n := min(max((width-labelWidth+2)/widest, 1), len(cells))
			// Rows of equal length keep like devices above each other.
			rows := (len(cells) + n - 1) / n
			n = (len(cells) + rows - 1) / rows
			line := fmt.Sprintf("%-*s", labelWidth, label)
			for _, cell := range cells[:n] {
				line += cell + strings.Repeat(" ", widest-text.Width(cell))
			}
			lines, cells = append(lines, strings.TrimRight(line, " ")), cells[n:]
		}
	}
	return lines
}

func (p *Panel) drawDevice(need hw.Need) string {
	name, keys := need.Name, p.keys.of[need.Name]
	switch need.Kind {
	case hw.Switch:
		return fmt.Sprintf("%s%s %s", keys, pick(p.cabinet.Reading(name) == hw.SwitchOn, "[■]", "[ ]"), name)
	case hw.Button:
		return fmt.Sprintf("%s%s %s", keys, pick(p.cabinet.Reading(name) == hw.Pressed, "(■)", "( )"), name)
	case hw.Joystick:
		if keys != "" {
			keys = fmt.Sprintf("keys %s/%s/%s hold it; the same key again lets go", keys[:3], keys[3:6], keys[6:])
		}
		return fmt.Sprintf("%s: %-6s  %s", name, p.cabinet.Reading(name), keys)
	case hw.LED:
		return pick(p.cabinet.Lit(name), "● ", "○ ") + name
	case hw.Display:
		return fmt.Sprintf("%s [%*s]", name, need.Digits, p.cabinet.Text(name))
	}
	turned, notches := p.cabinet.Turned(name), float64(need.Notches)
	pointer := []rune("↑↗→↘↓↙←↖")[int(math.Round(turned*8))%8]
	return fmt.Sprintf("%s %c %4.1f%s", name, pointer, math.Mod(math.Round(turned*notches*10)/10, notches), pick(p.cabinet.Moving(name), "~", " "))
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func (p *Panel) footer() string {
	if p.typing {
		return ":" + string(p.command) + "▏"
	}
	return ": types a command or move (:help, :quit)   ! " + pick(p.unplugged, "plugs the cable in", "pulls the cable") + "   Ctrl-C stops"
}

// wrapLines breaks long lines at spaces. It takes colour codes for text, which at worst breaks one early.
func wrapLines(lines []string, width int) (wrapped []string) {
	for _, line := range lines {
		for {
			runes := []rune(line)
			if text.Width(line) <= width || len(runes) <= width {
				break
			}
			at := strings.LastIndexByte(string(runes[:width]), ' ')
			if at <= 0 {
				break
			}
			wrapped, line = append(wrapped, line[:at]), line[at+1:]
		}
		wrapped = append(wrapped, line)
	}
	return wrapped
}
