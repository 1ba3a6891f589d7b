package sandbox

import "math"

const radiansPerDegree = math.Pi / 180

var mathLibrary = []builtin{
	{"abs", unary(0, math.Abs)},
	{"acos", unary(transcendentalSteps, math.Acos)},
	{"asin", unary(transcendentalSteps, math.Asin)},
	{"atan", unary(transcendentalSteps, math.Atan)},
	{"atan2", binary(math.Atan2)},
	{"ceil", unary(0, math.Ceil)},
	{"cos", unary(transcendentalSteps, math.Cos)},
	{"cosh", unary(transcendentalSteps, math.Cosh)},
	{"deg", unary(0, func(x float64) float64 { return x / radiansPerDegree })},
	{"exp", unary(transcendentalSteps, math.Exp)},
	{"floor", unary(0, math.Floor)},
	{"fmod", (*VM).fmod},
	{"frexp", (*VM).frexp},
	{"ldexp", func(vm *VM) int { return vm.results(box(math.Ldexp(vm.numberArg(1), vm.intArg(2)))) }},
	{"log", unary(transcendentalSteps, math.Log)},
	{"log10", unary(transcendentalSteps, log10)},
	{"max", extreme(func(x, best float64) bool { return x > best })},
	{"min", extreme(func(x, best float64) bool { return x < best })},
	{"modf", (*VM).modf},
	{"pow", binary(math.Pow)},
	{"rad", unary(0, func(x float64) float64 { return x * radiansPerDegree })},
	{"random", (*VM).refuseRandom},
	{"randomseed", (*VM).refuseRandom},
	{"sin", unary(transcendentalSteps, math.Sin)},
	{"sinh", unary(transcendentalSteps, math.Sinh)},
	{"sqrt", unary(0, math.Sqrt)},
	{"tan", unary(transcendentalSteps, math.Tan)},
	{"tanh", unary(transcendentalSteps, math.Tanh)},
}

const transcendentalSteps = 3

func unary(steps int, f func(float64) float64) func(*VM) int {
	return func(vm *VM) int {
		vm.spend(steps)
		return vm.results(box(f(vm.numberArg(1))))
	}
}

func binary(f func(x, y float64) float64) func(*VM) int {
	return func(vm *VM) int {
		vm.spend(transcendentalSteps)
		return vm.results(box(f(vm.numberArg(1), vm.numberArg(2))))
	}
}

func extreme(beats func(x, best float64) bool) func(*VM) int {
	return func(vm *VM) int {
		best := vm.numberArg(1)
		for n := 2; n <= vm.L.GetTop(); n++ {
			if x := vm.numberArg(n); beats(x, best) {
				best = x
			}
		}
		return vm.results(box(best))
	}
}

// log10 is exact at powers of ten, which Go's is not: scripts count digits with it.
func log10(x float64) float64 {
	y := math.Log10(x)
	if whole := math.Round(y); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

func (vm *VM) fmod() int {
	x, y := vm.numberArg(1), vm.numberArg(2)
	_, xBits := math.Frexp(x)
	_, yBits := math.Frexp(y)
	vm.spend(max(xBits-yBits, 0)) // math.Mod subtracts once for each
	return vm.results(box(math.Mod(x, y)))
}

func (vm *VM) frexp() int {
	fraction, exponent := math.Frexp(vm.numberArg(1))
	return vm.results(box(fraction), Int(exponent))
}

func (vm *VM) modf() int {
	whole, fraction := math.Modf(vm.numberArg(1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return vm.results(box(whole), box(fraction))
}

func (vm *VM) refuseRandom() int {
	vm.fail("math.random and math.randomseed cannot be recorded or replayed; use roll(n)")
	return 0
}
