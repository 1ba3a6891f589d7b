// Package panel draws a simulated cabinet in the terminal and works it from the keyboard. It
// touches only the simulation's contacts, so all else is as with real pins.
package panel

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/sim"
	"golang.org/x/term"
)

// Panel owns a terminal. What is written to it scrolls beneath the cabinet.
type Panel struct {
	cabinet *sim.Cabinet
	needs   []hw.Need
	keys    keyboard
	in, out *os.File
	before  *term.State
	// interrupt stands in for Ctrl-C, which raw mode turns into a plain key.
	interrupt func()
	commands  *io.PipeReader
	typed     chan string

	mutex     sync.Mutex
	log       []string
	command   []rune
	typing    bool
	unplugged bool
	closed    bool
	drawn     string
}

const (
	enterScreen    = "\x1b[?1049h\x1b[?7l\x1b[?25l" // the alternate screen, with no wrapping and no cursor
	leaveScreen    = "\x1b[?25h\x1b[?7h\x1b[?1049l"
	frameTime      = 25 * time.Millisecond
	unreadCommands = 1000
	logLines       = 200
)

// Open takes over a terminal until Close.
func Open(cabinet *sim.Cabinet, needs []hw.Need, in, out *os.File, interrupt func()) (*Panel, error) {
	before, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return nil, err
	}
	p := &Panel{cabinet: cabinet, needs: needs, keys: assignKeys(needs), in: in, out: out, before: before, interrupt: interrupt, log: []string{""}}
	commands, pipe := io.Pipe()
	p.commands, p.typed = commands, make(chan string, unreadCommands)
	go func() {
		for command := range p.typed {
			fmt.Fprintln(pipe, command)
		}
	}()
	p.print(enterScreen)
	go p.readKeys(bufio.NewReader(in))
	go func() {
		for p.redraw() {
			time.Sleep(frameTime)
		}
	}()
	return p, nil
}

// Commands returns the lines typed after a colon.
func (p *Panel) Commands() io.Reader { return p.commands }

func (p *Panel) Write(data []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	last := len(p.log) - 1
	p.log = append(p.log[:last], strings.Split(p.log[last]+string(data), "\n")...)
	p.log = p.log[max(len(p.log)-logLines, 0):]
	return len(data), nil
}

// Close gives the terminal back, with the last of the log left on it.
func (p *Panel) Close() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed {
		return nil
	}
	p.closed = true
	p.print(leaveScreen)
	err := term.Restore(int(p.in.Fd()), p.before)
	p.print(strings.Join(p.log, "\n"))
	return err
}

// redraw reports whether the panel is still open.
func (p *Panel) redraw() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed {
		return false
	}
	width, height, err := term.GetSize(int(p.out.Fd()))
	if err != nil || width == 0 {
		width, height = 80, 24
	}
	lines := append(p.drawDevices(width), strings.Repeat("─", width))
	room := max(height-len(lines)-1, 0)
	log := wrapLines(p.log[max(len(p.log)-room, 0):], width)
	log = log[max(len(log)-room, 0):]
	lines = append(append(lines, log...), make([]string, room-len(log))...)
	if frame := "\x1b[H" + strings.Join(append(lines, p.footer()), "\x1b[K\r\n") + "\x1b[K"; frame != p.drawn {
		p.drawn = frame
		p.print(frame)
	}
	return true
}

// print ignores a failed write: a terminal that has gone also ends the reading of keys, and so play.
func (p *Panel) print(text string) { _, _ = p.out.WriteString(text) }
