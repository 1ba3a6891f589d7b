package firmata

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/firmata/firmatatest"
	"github.com/turnrun/turnrun/hw/internal/hwtest"
)

// bench is the pins behind the fake firmware. It logs what is done to them.
type bench struct {
	mu     sync.Mutex
	levels map[string]bool // of inputs that are driven
	log    []string
	stuck  bool // moves never end
}

func (b *bench) note(words ...any) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.log = append(b.log, strings.TrimSpace(fmt.Sprintln(words...)))
	return nil
}

func (b *bench) take() (log []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	log, b.log = b.log, nil
	return log
}

func (b *bench) expect(t *testing.T, want ...string) {
	t.Helper()
	if got := b.take(); !slices.Equal(got, want) {
		t.Errorf("the pins saw %q, want %q", got, want)
	}
}

func (b *bench) drive(pin string, high bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.levels == nil {
		b.levels = map[string]bool{}
	}
	b.levels[pin] = high
}

type benchPin struct {
	*bench
	name  string
	pull  hw.Pull
	until time.Time
}

func (b *bench) Input(pin string, pull hw.Pull) (hw.Input, error) {
	return &benchPin{bench: b, name: pin, pull: pull}, nil
}

func (b *bench) Output(pin string, high bool) (hw.Output, error) {
	return &benchPin{bench: b, name: pin}, b.note(pin, high)
}

func (b *bench) Stepper(kind hw.StepperKind, pins []string) (hw.Stepper, error) {
	return &benchPin{bench: b, name: pins[0]}, b.note(kind, pins)
}

func (*bench) Err() error   { return nil }
func (*bench) Close() error { return nil }

func (p *benchPin) High() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	high, driven := p.levels[p.name]
	return high || !driven && p.pull == hw.PullUp
}

func (p *benchPin) Set(high bool) error { return p.note(p.name, high) }
func (p *benchPin) Moving() bool        { return p.stuck || time.Now().Before(p.until) }

func (p *benchPin) Move(steps, rate int) error {
	p.until = time.Now().Add(time.Duration(max(steps, -steps)) * time.Second / time.Duration(rate))
	return p.note(p.name, "moves", steps, "at", rate)
}

func (p *benchPin) Release() error {
	p.until = time.Time{}
	return p.note(p.name, "released")
}

// cable is a serial port in memory, for tests on the fake clock. It can hold up what the host sends.
type cable struct {
	net.Conn
	far net.Conn

	mu      sync.Mutex
	holding bool
	held    []byte
}

func newCable() *cable {
	near, far := net.Pipe()
	return &cable{Conn: near, far: far}
}

func (*cable) ResetOutputBuffer() error { return nil }

func (c *cable) Write(data []byte) (int, error) {
	c.mu.Lock()
	if c.holding {
		defer c.mu.Unlock()
		c.held = append(c.held, data...)
		return len(data), nil
	}
	c.mu.Unlock()
	return c.Conn.Write(data)
}

func (c *cable) hold() {
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.holding = true
}

// resume delivers what was held up, and returns its length.
func (c *cable) resume(t *testing.T) int {
	synctest.Wait()
	c.mu.Lock()
	held := c.held
	c.holding, c.held = false, nil
	c.mu.Unlock()
	hwtest.Must(c.Conn.Write(held))(t)
	return len(held)
}

func (c *cable) run(t *testing.T, firmware *firmatatest.Firmware) {
	if err := firmware.Run(c.far); !errors.Is(err, firmatatest.ErrHungUp) {
		t.Errorf("the firmware: %v", err)
	}
}

// onBench runs a test on the fake clock, with a board that is connected to the firmware.
func onBench(t *testing.T, firmware *firmatatest.Firmware, test func(*testing.T, hw.Board, *cable)) {
	synctest.Test(t, func(t *testing.T) {
		c := newCable()
		go c.run(t, firmware)
		board := hwtest.Must(connect("COM7", c, defaultBaud))(t)
		defer board.Close()
		test(t, board, c)
	})
}

// await returns how long it took. Its limit only guards against a hang.
func await(t *testing.T, what string, done func() bool) time.Duration {
	t.Helper()
	start := time.Now()
	for !done() {
		if time.Since(start) > time.Minute {
			t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(time.Millisecond)
	}
	return time.Since(start)
}

func finish(t *testing.T, motor hw.Stepper) time.Duration {
	t.Helper()
	return await(t, "the motor stops", func() bool { return !motor.Moving() })
}
