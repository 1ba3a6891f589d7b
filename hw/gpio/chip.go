package gpio

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/turnrun/turnrun/hw"
)

// chip is what the driver needs of one of the kernel's GPIO chips.
type chip interface {
	describe() description
	// inputs claims lines for reading. Unless onEdge is nil, it needs an interrupt for each.
	inputs(offsets []int, pulls []hw.Pull, onEdge func()) (request, error)
	outputs(offsets, levels []int) (request, error)
	// holder names whoever has claimed a line. It fails once the chip is gone.
	holder(offset int) (string, error)
	Close() error
}

// A request is a set of claimed lines, read or written in one transfer.
type request interface {
	Values(levels []int) error
	SetValues(levels []int) error
	Close() error
}

type description struct {
	name, label string
	lineNames   []string
}

func (d description) String() string { return fmt.Sprintf("%s (%s)", d.name, d.label) }

// explainOpen gives the cause and the cure of a failure to open a chip.
func explainOpen(name string, err error) error {
	switch {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("/dev/%s: %w: join its group (sudo usermod -aG gpio $USER) and log in again", name, fs.ErrPermission)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENODEV), errors.Is(err, syscall.ENXIO):
		return fmt.Errorf("/dev/%s: %w: check the chip's connection", name, hw.ErrAbsent)
	}
	return fmt.Errorf("/dev/%s: %w", name, err)
}

// explainClaim gives the cause and the cure of the kernel's refusal of some lines.
func explainClaim(c chip, offsets []int, err error) error {
	if errors.Is(err, syscall.EBUSY) {
		for _, offset := range offsets {
			if holder, _ := c.holder(offset); holder != "" {
				return fmt.Errorf("line %d is held by %q: stop that program, turn off that interface or overlay, or use another pin", offset, holder)
			}
		}
	}
	return fmt.Errorf("%s refuses it: %w", c.describe(), err)
}
