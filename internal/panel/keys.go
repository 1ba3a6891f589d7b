package panel

import (
	"bufio"
	"strings"
	"time"
	"unicode"

	"github.com/turnrun/turnrun/hw"
)

// keyboard says which keys work which devices.
type keyboard struct {
	// of holds a device's key, or a joystick's nine.
	of     map[string]string
	worked map[rune]hw.Need
}

// Nine keys in a square serve a joystick, in the order of stickReadings, or nine buttons.
const (
	switchKeys = "1234567890"
	otherKeys  = "qweasdzxc" + "uiojklm,." + "rtyfghvbnp" + "QWEASDZXCUIOJKLMRTYFGHVBNP"
)

var stickReadings = []string{"NW", "N", "NE", "W", hw.Centre, "E", "SW", "S", "SE"}

func assignKeys(needs []hw.Need) keyboard {
	k := keyboard{map[string]string{}, map[rune]hw.Need{}}
	digits, letters := switchKeys, otherKeys
	for _, kind := range []hw.Kind{hw.Joystick, hw.Switch, hw.Button} {
		for _, need := range needs {
			pool, count := &letters, 1
			if kind == hw.Joystick {
				count = len(stickReadings)
			} else if kind == hw.Switch && digits != "" {
				pool = &digits
			}
			if need.Kind != kind || len(*pool) < count {
				continue
			}
			k.of[need.Name], *pool = (*pool)[:count], (*pool)[count:]
			for _, key := range k.of[need.Name] {
				k.worked[key] = need
			}
		}
	}
	return k
}

const (
	ctrlC     = 3
	escape    = 27
	backspace = 127
	// pressTime is how long a key holds a button down, as a terminal does not report letting go.
	pressTime      = 80 * time.Millisecond
	longestCommand = 200
)

func (p *Panel) readKeys(keys *bufio.Reader) {
	for {
		key, _, err := keys.ReadRune()
		if err != nil || key == ctrlC {
			p.interrupt()
			return
		}
		if key == escape && keys.Buffered() > 0 {
			// The rest of an arrow key's sequence must not work a device.
			_, _ = keys.Discard(keys.Buffered())
		} else if command, entered := p.press(key); entered {
			select {
			case p.typed <- command:
			default: // So many unread lines mean that nobody is reading, and the keys must go on working.
			}
		}
	}
}

// press handles a key, and returns the command that it completes, if any.
func (p *Panel) press(key rune) (command string, entered bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch {
	case key == '\r' || key == '\n':
		command, p.command, p.typing = string(p.command), nil, false
		return command, true
	case key == escape:
		p.command, p.typing = nil, false
	case p.typing && (key == backspace || key == '\b'):
		p.command = p.command[:max(len(p.command)-1, 0)]
	case p.typing:
		if unicode.IsPrint(key) && len(p.command) < longestCommand {
			p.command = append(p.command, key)
		}
	case key == ':':
		p.typing = true
	case key == '!':
		if p.unplugged = !p.unplugged; p.unplugged {
			p.cabinet.Unplug()
		} else {
			p.cabinet.Plug()
		}
	default:
		p.work(p.keys.worked[key], key)
	}
	return "", false
}

func (p *Panel) work(need hw.Need, key rune) {
	switch need.Kind {
	case hw.Button:
		p.cabinet.Set(need.Name, hw.Pressed)
		time.AfterFunc(pressTime, func() { p.cabinet.Set(need.Name, hw.Released) })
	case hw.Switch:
		p.toggle(need.Name, hw.SwitchOn, hw.SwitchOff)
	case hw.Joystick:
		p.toggle(need.Name, stickReadings[strings.IndexRune(p.keys.of[need.Name], key)], hw.Centre)
	}
}

func (p *Panel) toggle(name, reading, otherwise string) {
	if p.cabinet.Reading(name) == reading {
		reading = otherwise
	}
	p.cabinet.Set(name, reading)
}
