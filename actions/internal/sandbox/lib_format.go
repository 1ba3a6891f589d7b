package sandbox

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A directive is one conversion of a format string. An absent precision is -1.
type directive struct {
	flags            string
	width, precision int
	verb             byte
}

// Format is string.format over the running host function's arguments from
// index first. Unlike Lua 5.1's, its %s takes any value, as tostring does.
func (vm *VM) Format(first int) string {
	format, out := vm.stringArg(first), text{vm: vm}
	for arg := first; ; {
		plain, rest, found := strings.Cut(format, "%")
		out.add(plain)
		if !found {
			return string(out.value())
		}
		if format, found = strings.CutPrefix(rest, "%"); found {
			out.add("%")
			continue
		}
		if arg++; arg > vm.L.GetTop() {
			vm.badArgument(arg, "no value")
		}
		var d directive
		d, format = vm.parseDirective(rest)
		out.add(vm.convert(d, arg))
	}
}

func (vm *VM) parseDirective(format string) (d directive, rest string) {
	rest = strings.TrimLeft(format, "-+ #0")
	if d.flags = format[:len(format)-len(rest)]; len(d.flags) > 5 {
		vm.fail("invalid format (repeated flags)")
	}
	number := func() int {
		digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
		if len(digits) > 2 {
			vm.fail("invalid format (width or precision too long)")
		}
		rest = rest[len(digits):]
		n, _ := strconv.Atoi(digits) // none means 0
		return n
	}
	d.width, d.precision = number(), -1
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = number()
	}
	if rest == "" {
		vm.fail("invalid option '%%' to 'format'")
	}
	d.verb = rest[0]
	return d, rest[1:]
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (vm *VM) convert(d directive, arg int) string {
	vm.spend(conversionSteps)
	switch d.verb {
	case 's':
		s := vm.display(vm.L.Get(arg))
		if d.precision >= 0 {
			s = s[:min(len(s), d.precision)]
		}
		return d.pad("", s, false)
	case 'q':
		s := vm.stringArg(arg)
		vm.Charge(len(s)/valuesPerStep, 4*len(s))
		return `"` + quoter.Replace(s) + `"`
	case 'c':
		return d.pad("", string([]byte{byte(vm.intArg(arg))}), false)
	case 'd', 'i', 'u', 'o', 'x', 'X':
		x := vm.numberArg(arg)
		if math.IsNaN(x) || math.Abs(x) >= 1<<63 {
			vm.badArgument(arg, "number has no integer representation")
		}
		return d.integer(int64(x))
	case 'e', 'E', 'f', 'g', 'G':
		x := vm.numberArg(arg)
		if _, bits := math.Frexp(x); bits > 64 || bits < -64 {
			vm.spend(longNumberSteps)
		}
		vm.spend(2*conversionSteps + d.precision)
		return d.float(x)
	}
	vm.fail("invalid option '%%%s' to 'format'", []byte{d.verb})
	return ""
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

// pad counts bytes, as C does; Go's fmt would count characters.
func (d directive) pad(prefix, body string, mayUseZeros bool) string {
	missing := max(d.width-len(prefix)-len(body), 0)
	switch {
	case d.has("-"):
		return prefix + body + strings.Repeat(" ", missing)
	case d.has("0") && mayUseZeros:
		return prefix + strings.Repeat("0", missing) + body
	}
	return strings.Repeat(" ", missing) + prefix + body
}

func (d directive) integer(n int64) string {
	prefix, magnitude, base := "", uint64(n), 10
	switch d.verb {
	case 'd', 'i':
		prefix, magnitude = d.sign(n < 0), uint64(max(n, -n))
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; d.has("#") && n != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(magnitude, base)
	if n == 0 && d.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	if d.verb == 'o' && d.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return d.withCase(d.pad(prefix, digits, d.precision < 0))
}

func (d directive) float(x float64) string {
	size := math.Abs(x)
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return d.withCase(d.pad(d.sign(x < 0), formatNumber(size), false))
	}
	if d.precision < 0 {
		d.precision = 6
	}
	format := "%.*"
	if d.has("#") {
		format = "%#.*"
	}
	return d.pad(d.sign(x < 0), fmt.Sprintf(format+string(d.verb), d.precision, size), true)
}

func (d directive) withCase(s string) string {
	if d.verb <= 'Z' {
		return strings.ToUpper(s)
	}
	return s
}
