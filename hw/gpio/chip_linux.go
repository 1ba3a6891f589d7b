package gpio

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/warthog618/go-gpiocdev"
	"golang.org/x/sys/unix"

	"github.com/turnrun/turnrun/hw"
)

// systemChips opens every chip that it can, and explains the first that it cannot.
func systemChips() (chips []chip, err error) {
	for _, name := range gpiocdev.Chips() {
		c, failure := openKernelChip(name)
		if failure != nil {
			err = cmp.Or(err, explainOpen(name, failure))
			continue
		}
		chips = append(chips, c)
	}
	if len(chips) == 0 && err == nil {
		err = fmt.Errorf("%w: there is no /dev/gpiochip*; run on a computer with GPIO pins, such as a Raspberry Pi, or use a Firmata board", hw.ErrAbsent)
	}
	return chips, err
}

func systemNap(d time.Duration) {
	left := unix.NsecToTimespec(d.Nanoseconds())
	for interrupted := d > 0; interrupted; {
		interrupted = errors.Is(unix.Nanosleep(&left, &left), unix.EINTR)
	}
}

type kernelChip struct {
	*gpiocdev.Chip
	lineNames []string
}

func openKernelChip(name string) (chip, error) {
	opened, err := gpiocdev.NewChip(name, gpiocdev.WithConsumer(filepath.Base(os.Args[0])))
	if err != nil {
		return nil, err
	}
	c := kernelChip{opened, make([]string, opened.Lines())}
	for offset := range c.lineNames {
		info, err := c.LineInfo(offset)
		if err != nil {
			c.Close()
			return nil, fmt.Errorf("cannot list its lines, which needs Linux 5.10 or later: %w", err)
		}
		c.lineNames[offset] = info.Name
	}
	return c, nil
}

func (c kernelChip) describe() description { return description{c.Name, c.Label, c.lineNames} }

func (c kernelChip) inputs(offsets []int, pulls []hw.Pull, onEdge func()) (request, error) {
	options := []gpiocdev.LineReqOption{gpiocdev.AsInput}
	if onEdge != nil {
		options = append(options, gpiocdev.WithBothEdges, gpiocdev.WithEventHandler(func(gpiocdev.LineEvent) { onEdge() }))
	}
	for i, pull := range pulls {
		bias := gpiocdev.WithBiasDisabled
		switch pull {
		case hw.PullUp:
			bias = gpiocdev.WithPullUp
		case hw.PullDown:
			bias = gpiocdev.WithPullDown
		}
		options = append(options, gpiocdev.WithLines(offsets[i:i+1], bias))
	}
	return c.request(offsets, options...)
}

func (c kernelChip) outputs(offsets, levels []int) (request, error) {
	return c.request(offsets, gpiocdev.AsOutput(levels...))
}

func (c kernelChip) request(offsets []int, options ...gpiocdev.LineReqOption) (request, error) {
	lines, err := c.RequestLines(offsets, options...)
	if err != nil {
		return nil, err
	}
	return lines, nil
}

func (c kernelChip) holder(offset int) (string, error) {
	info, err := c.LineInfo(offset)
	if info.Used {
		return cmp.Or(info.Consumer, "the kernel"), err
	}
	return "", err
}
