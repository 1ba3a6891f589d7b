package sandbox

import lua "github.com/yuin/gopher-lua"

type budget struct{ steps, bytes, printable int }

// Prices in steps. A step is roughly the time of a slow instruction.
const (
	callSteps        = 2
	reentrySteps     = 4 // a call made from Go
	hashSteps        = 2 // a lookup that may miss the processor's caches
	newKeySteps      = 16
	conversionSteps  = 12 // between a number and its text
	moduleSteps      = 10_000
	valuesPerStep    = 4  // copied or skipped
	bytesPerStep     = 16 // compared, hashed or scanned
	allocatedPerStep = 32
)

// Prices in bytes, with what Go's allocator and growing containers waste.
const (
	valueBytes   = 16
	boxBytes     = 16 // behind a value that is a number or a string
	tableBytes   = 96
	mapBytes     = 336 // with room for its first smallMapKeys
	smallMapKeys = 8
	keyBytes     = 240
	closureBytes = 64
	upvalueBytes = 64 + 256 // a number keeps its allocator's whole page alive
)

// Refill starts a new run, with a full budget.
func (vm *VM) Refill() { vm.budget = vm.full }

// RefillHalf is Refill for a run of which compiled code may do a part, with [Fuel].
func (vm *VM) RefillHalf() {
	vm.budget = budget{vm.full.steps / 2, vm.full.bytes / 2, vm.full.printable}
}

// Fuel is the other half of a budget, in the units of [Cost].
const Fuel = MaxSteps / 2

// Cost puts steps and bytes in one unit. Work that costs no more than [Fuel] takes less than half
// of either, even after the most that loading may keep.
func Cost(steps, bytes int) int { return steps + bytes/2 }

// Spent returns the cost of the run since Refill.
func (vm *VM) Spent() int { return Cost(vm.full.steps-vm.budget.steps, vm.full.bytes-vm.budget.bytes) }

// Aside calls a function outside the run's budget, and appends its results. It reports what that
// cost, and whether there was no error.
func (vm *VM) Aside(fn lua.LValue, args, results []lua.LValue) (_ []lua.LValue, cost int, ok bool) {
	saved, base := vm.budget, vm.L.GetTop()
	vm.Refill()
	vm.budget.printable = saved.printable
	vm.push(fn, args)
	ok = vm.Call(len(args), lua.MultRet) == nil
	for i := base + 1; i <= vm.L.GetTop(); i++ {
		results = append(results, vm.L.Get(i))
	}
	vm.L.SetTop(base)
	cost, saved.printable = vm.Spent(), vm.budget.printable
	vm.budget = saved
	return results, cost, ok
}

// Charge takes work and memory from the budget before a host function uses
// them, and raises a Lua error if either has run out. A step is about 40 ns.
func (vm *VM) Charge(steps, bytes int) {
	if bytes > vm.budget.bytes {
		vm.fail("the script uses too much memory (the limit is %d MB, half of it while loading)", MaxMemoryBytes>>20)
	}
	vm.budget.bytes -= bytes
	vm.spend(min(steps, MaxSteps+1) + bytes/allocatedPerStep)
}

func (vm *VM) spend(steps int) {
	if vm.budget.steps -= steps; vm.budget.steps < 0 {
		vm.outOfSteps()
	}
}

//go:noinline
func (vm *VM) outOfSteps() {
	vm.budget.steps = 0
	vm.fail("the script runs too long (the limit is %d instructions); is there an endless loop?", MaxSteps)
}

// chargeString pays for a new string of size bytes.
func (vm *VM) chargeString(size int) {
	vm.checkStringSize(size)
	vm.Charge(1, boxBytes+size+size/8)
}

func (vm *VM) checkStringSize(size int) {
	if size > MaxStringBytes {
		vm.fail("the string is too long (the limit is %d MB)", MaxStringBytes>>20)
	}
}

// chargeValues pays for count more values on the stack.
func (vm *VM) chargeValues(count int) {
	if count > maxStackValues-vm.machine.reg.top {
		vm.fail("stack overflow (too many arguments or results)")
	}
	vm.spend(count / valuesPerStep)
}
