package gpio

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/turnrun/turnrun/hw"
)

const longestName = 31 // the kernel's limit, for lines and chips

// An address is a line's name, or a chip's name or label with an offset.
type address struct {
	name     string
	offset   int
	isOffset bool
}

// PinName checks a pin's name without the hardware: a line's name, such as "GPIO17", or
// "CHIP:OFFSET", where CHIP is a chip's name or label. Only an open board can tell that a name and
// an offset are the same line.
func PinName(pin string) (string, error) {
	a, err := parseAddress(pin)
	if err != nil {
		return "", err
	}
	if a.isOffset {
		return fmt.Sprintf("%s:%d", a.name, a.offset), nil
	}
	return a.name, nil
}

func parseAddress(pin string) (address, error) {
	a, valid := address{name: pin}, strings.Trim(pin, "0123456789") != ""
	// A label may hold colons itself.
	if chip, line, found := strings.CutLast(pin, ":"); found {
		offset, err := strconv.ParseUint(line, 10, 16)
		a, valid = address{strings.TrimPrefix(chip, "/dev/"), int(offset), true}, err == nil
	}
	if !valid || a.name == "" || len(a.name) > longestName || a.name != strings.TrimSpace(a.name) || strings.ContainsFunc(a.name, unicode.IsControl) {
		return a, fmt.Errorf(`%q is not a GPIO pin: use a line's name, as in "GPIO17", or a chip's name or label and an offset, as in "gpiochip2:5"`, pin)
	}
	return a, nil
}

// A line is a pin that has been found.
type line struct {
	bank   *bank
	offset int
}

func (l line) String() string { return fmt.Sprintf("%s:%d", l.bank.name, l.offset) }

func (b *board) find(pin string) (line, error) {
	a, err := parseAddress(pin)
	if err != nil {
		return line{}, err
	}
	var found []line
	var places, chips []string
	for _, k := range b.banks {
		chips = append(chips, k.String())
		for _, offset := range k.match(a) {
			found = append(found, line{k, offset})
			places = append(places, line{k, offset}.String())
		}
	}
	switch {
	case len(found) == 0 && b.unopened != nil:
		return line{}, fmt.Errorf("pin %s is on no chip that could be opened: %w", pin, b.unopened)
	case len(found) == 0:
		return line{}, fmt.Errorf("pin %s: %w among %s; check the name with gpioinfo, and that an expander is connected and its overlay loaded", pin, hw.ErrAbsent, strings.Join(chips, ", "))
	case len(found) > 1:
		return line{}, fmt.Errorf("pin %s is ambiguous: use one of %s", pin, strings.Join(places, ", "))
	case found[0].offset >= len(found[0].bank.lineNames):
		return line{}, fmt.Errorf("pin %s: there are only the lines 0 to %d on %s", pin, len(found[0].bank.lineNames)-1, found[0].bank)
	}
	return found[0], nil
}

// match returns the offsets that an address may mean on this chip.
func (d description) match(a address) (offsets []int) {
	if a.isOffset && (a.name == d.name || a.name == d.label) {
		return []int{a.offset}
	}
	for offset, name := range d.lineNames {
		if !a.isOffset && name == a.name {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}
