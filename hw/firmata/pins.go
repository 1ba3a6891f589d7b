package firmata

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	maxPins         = 128 // a pin's number travels in seven bits
	pinsPerPort     = 8
	megaFirstAnalog = 54
	megaAnalogPins  = 16
)

// PinName checks a pin's name without a board, and returns its number in decimal, so that each pin
// has one spelling. "A0" to "A15" are a Mega's pins 54 to 69.
func PinName(pin string) (string, error) {
	number, err := pinNumber(pin)
	if err != nil {
		return "", err
	}
	return strconv.Itoa(int(number)), nil
}

func pinNumber(pin string) (byte, error) {
	digits, analog := strings.CutPrefix(strings.ToUpper(pin), "A")
	number, err := strconv.ParseUint(digits, 10, 8)
	switch {
	case err == nil && analog && number < megaAnalogPins:
		return megaFirstAnalog + byte(number), nil
	case err == nil && !analog && number < maxPins:
		return byte(number), nil
	}
	return 0, fmt.Errorf("%q is not a Firmata pin: use a number up to %d, or A0 to A15", pin, maxPins-1)
}
