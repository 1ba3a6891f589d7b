package gpio

import (
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/hw/internal/hwtest"
)

// fakeChip keeps the kernel's rules: a line has one holder, and a chip that has gone refuses all.
type fakeChip struct {
	description
	noInterrupts, noPulls bool

	mu      sync.Mutex
	levels  [8]int
	holders [8]*fakeRequest
	gone    bool
	reads   int
	writes  []write
	stall   time.Duration // of the next write
}

type write struct {
	at     time.Time
	levels string
}

type fakeRequest struct {
	chip    *fakeChip
	offsets []int
	onEdge  func()
}

func (c *fakeChip) use(act func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.gone {
		return syscall.ENODEV
	}
	return act()
}

func (c *fakeChip) change(act func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	act()
}

func (c *fakeChip) drive(offset, level int) {
	c.change(func() {
		c.levels[offset] = level
		if r := c.holders[offset]; r != nil && r.onEdge != nil {
			r.onEdge()
		}
	})
}

func (c *fakeChip) describe() description { return c.description }
func (c *fakeChip) Close() error          { return nil }

func (c *fakeChip) holder(offset int) (name string, err error) {
	err = c.use(func() error {
		if c.holders[offset] != nil {
			name = "spi0"
		}
		return nil
	})
	return name, err
}

func (c *fakeChip) claim(offsets []int, onEdge func()) (request, error) {
	r := &fakeRequest{c, offsets, onEdge}
	err := c.use(func() error {
		for _, offset := range offsets {
			if c.holders[offset] != nil {
				return syscall.EBUSY
			}
		}
		for _, offset := range offsets {
			c.holders[offset] = r
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (c *fakeChip) inputs(offsets []int, pulls []hw.Pull, onEdge func()) (request, error) {
	switch {
	case c.noInterrupts && onEdge != nil:
		return nil, syscall.ENXIO
	case c.noPulls && pulls[0] != hw.PullNone:
		return nil, syscall.EINVAL
	}
	return c.claim(offsets, onEdge)
}

func (c *fakeChip) outputs(offsets, levels []int) (request, error) {
	r, err := c.claim(offsets, nil)
	if err != nil {
		return nil, err
	}
	return r, r.SetValues(levels)
}

func (r *fakeRequest) Values(levels []int) error {
	return r.chip.use(func() error {
		r.chip.reads++
		for i, offset := range r.offsets {
			levels[i] = r.chip.levels[offset]
		}
		return nil
	})
}

func (r *fakeRequest) SetValues(levels []int) error {
	c := r.chip
	var stall time.Duration
	defer func() { time.Sleep(stall) }()
	return c.use(func() error {
		for i, offset := range r.offsets {
			if c.holders[offset] != r {
				return fs.ErrClosed
			}
			c.levels[offset] = levels[i]
		}
		c.writes = append(c.writes, write{time.Now(), c.pattern()})
		stall, c.stall = c.stall, 0
		return nil
	})
}

func (r *fakeRequest) Close() error {
	r.chip.change(func() {
		for _, offset := range r.offsets {
			r.chip.holders[offset] = nil
		}
	})
	return nil
}

// pattern shows the first four lines.
func (c *fakeChip) pattern() string {
	return fmt.Sprintf("%d%d%d%d", c.levels[0], c.levels[1], c.levels[2], c.levels[3])
}

func (c *fakeChip) takeWrites() (writes []write) {
	c.change(func() { writes, c.writes = c.writes, nil })
	return writes
}

func (c *fakeChip) expectWrites(t *testing.T, want string) {
	t.Helper()
	var got []string
	for _, w := range c.takeWrites() {
		got = append(got, w.levels)
	}
	if strings.Join(got, " ") != want {
		t.Errorf("%s was set to %v, want [%s]", c, got, want)
	}
}

// onPi runs a test on the fake clock, with a header and an expander that has no interrupts or pulls.
func onPi(t *testing.T, test func(t *testing.T, b hw.Board, header, expander *fakeChip)) {
	synctest.Test(t, func(t *testing.T) {
		header := &fakeChip{description: description{"gpiochip0", "pinctrl-rp1", []string{"GPIO0", "GPIO1", "GPIO2", "GPIO3", "GPIO4", "GPIO5", "-", "-"}}}
		expander := &fakeChip{description: description{"gpiochip2", "1-0020", make([]string, 8)}, noInterrupts: true, noPulls: true}
		b := newBoard([]chip{header, expander}, nil, time.Sleep)
		test(t, b, header, expander)
		hwtest.Check(t, b.Close())
		if header.holders != [8]*fakeRequest{} || expander.holders != [8]*fakeRequest{} {
			t.Error("Close left lines claimed")
		}
	})
}

// await's limit only guards against a hang.
func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func move(t *testing.T, motor hw.Stepper, steps, rate int) {
	t.Helper()
	hwtest.Check(t, motor.Move(steps, rate))
	await(t, "the motor stops", func() bool { return !motor.Moving() })
}
