package sandbox

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
)

// smallNumbers are boxed once, since boxing allocates.
var smallNumbers = func() (boxed [1024]lua.LValue) {
	for i := range boxed {
		boxed[i] = lua.LNumber(i)
	}
	return boxed
}()

func isSmall(x float64) bool {
	return x >= 0 && x < float64(len(smallNumbers)) && x == float64(int(x))
}

// box makes a Lua number. Like gopher-lua's arithmetic, it turns -0 into 0.
func box(x float64) lua.LValue {
	if isSmall(x) {
		return smallNumbers[int(x)]
	}
	return lua.LNumber(x)
}

// Int returns n as a Lua value, without allocating if it is small.
func Int(n int) lua.LValue {
	if uint(n) < uint(len(smallNumbers)) {
		return smallNumbers[n]
	}
	return lua.LNumber(n)
}

// ToString is Lua 5.1's tostring without metamethods. A table, function or
// userdata is just the name of its type, since addresses vary between runs.
func ToString(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LNumber:
		return formatNumber(float64(v))
	case lua.LString, lua.LBool:
		return v.String()
	}
	return v.Type().String()
}

// formatNumber is C's %.14g. The sign of a NaN depends on the processor, so it
// is left out.
func formatNumber(x float64) string {
	switch {
	case x == math.Trunc(x) && math.Abs(x) < 1e14:
		return strconv.FormatInt(int64(x), 10)
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	}
	return strconv.FormatFloat(x, 'g', 14, 64)
}

const spaces = " \t\n\v\f\r"

// parseNumber reads a numeral as C's strtod does.
func parseNumber(text string) (float64, bool) {
	text = strings.Trim(text, spaces)
	if strings.Contains(text, "_") {
		return 0, false
	}
	if strings.ContainsAny(text, "xX") && !strings.ContainsAny(text, "pP") {
		text += "p0"
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}

// toNumber converts a number or a numeral.
func (vm *VM) toNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		vm.spend(conversionSteps + len(v))
		x, ok := parseNumber(string(v))
		if size := math.Abs(x); len(v) > 19 || size > 1e22 || size < 1e-22 && len(v) > 4 {
			vm.spend(longNumberSteps)
		}
		return x, ok
	}
	return 0, false
}

// longNumberSteps pays for a conversion that may need hundreds of exact digits.
const longNumberSteps = 1500

// toText converts a string or a number.
func (vm *VM) toText(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		if isSmall(float64(v)) {
			vm.spend(1)
		} else {
			vm.spend(conversionSteps)
		}
		return formatNumber(float64(v)), true
	}
	return "", false
}

// display is the script's tostring.
func (vm *VM) display(v lua.LValue) string {
	if text, ok := vm.toText(v); ok {
		return text
	}
	handler := vm.metamethod(v, "__tostring")
	if handler == lua.LNil {
		return ToString(v)
	}
	text, ok := vm.toText(vm.callOne(handler, v))
	if !ok {
		vm.fail("'__tostring' must return a string")
	}
	return text
}

// visible writes as Lua escapes all that could command a terminal.
func visible(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 || unicode.In(r, unicode.Cc, unicode.Bidi_Control) && r != '\n' && r != '\t' {
			for _, b := range []byte(text[:size]) {
				fmt.Fprintf(&out, `\%03d`, b)
			}
		} else {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}
