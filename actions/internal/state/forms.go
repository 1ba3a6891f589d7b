package state

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

type boolForm struct{}

func (boolForm) Describe() string { return "yes or no" }

func (boolForm) Format(value int32) string { return [...]string{"no", "yes"}[value] }

func (boolForm) Parse(typed string) (int32, bool) {
	switch text.Key(typed) {
	case "yes", "y", "true", "on", "1":
		return 1, true
	case "no", "n", "false", "off", "0":
		return 0, true
	}
	return 0, false
}

// cardForm describes a pack by an example, as its names are too many to list.
type cardForm struct {
	interpreter.Form
	example string
}

func (f cardForm) Describe() string { return "a card, such as " + f.example }

// digitsForm numbers the strings of digits in alphabetical order, so that every value is legal.
type digitsForm struct {
	length   int
	distinct bool
}

// choices returns how many digits a place can hold, given the places before it.
func (f digitsForm) choices(place int) int32 {
	if f.distinct {
		return int32(10 - place)
	}
	return 10
}

func (f digitsForm) count() int32 {
	n := int32(1)
	for place := range f.length {
		n *= f.choices(place)
	}
	return n
}

func (f digitsForm) Describe() string {
	if f.distinct {
		return fmt.Sprintf("%d different digits", f.length)
	}
	return text.Count(f.length, "digit")
}

func (f digitsForm) Format(value int32) string {
	digits := make([]byte, f.length)
	for place := f.length - 1; place >= 0; place-- {
		digits[place], value = '0'+byte(value%f.choices(place)), value/f.choices(place)
	}
	// So far each place counts only the digits that those before it left free.
	for place := f.length - 2; place >= 0 && f.distinct; place-- {
		for later := place + 1; later < f.length; later++ {
			if digits[later] >= digits[place] {
				digits[later]++
			}
		}
	}
	return string(digits)
}

func (f digitsForm) Parse(typed string) (int32, bool) {
	if typed = strings.ReplaceAll(typed, " ", ""); len(typed) != f.length {
		return 0, false
	}
	var value int32
	var used uint
	for place := range f.length {
		digit := typed[place] - '0'
		if digit > 9 || used&(1<<digit) != 0 {
			return 0, false
		}
		value = value*f.choices(place) + int32(digit) - int32(bits.OnesCount(used&(1<<digit-1)))
		if f.distinct {
			used |= 1 << digit
		}
	}
	return value, true
}
