package compiler

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
)

// hostCall is a place where compiled code calls back into Go.
type hostCall struct {
	call          func(vm *sandbox.VM, args, results []lua.LValue) (_ []lua.LValue, cost int, ok bool)
	args, results []Type
	// onState says that the call may read or change the state.
	onState bool
	// removable says that the call cannot fail and is paid for, so it is left out if nothing uses its results.
	removable bool
}

// calling returns a hostCall's or Routine's way to call a frozen function.
func (c *Unit) calling(fn *lua.LFunction) func(*sandbox.VM, []lua.LValue, []lua.LValue) ([]lua.LValue, int, bool) {
	number := c.partOf(fn, false).lo - objectTag
	return func(vm *sandbox.VM, args, results []lua.LValue) ([]lua.LValue, int, bool) {
		return vm.Aside(vm.Frozen()[number], args, results)
	}
}

// CallSandbox has the sandbox call a function of the host that has no results and leaves the state alone.
func (c *Unit) CallSandbox(fn *lua.LFunction, args List) {
	c.callHost(&hostCall{call: c.calling(fn)}, args)
}

func (c *Unit) callHost(h *hostCall, args List) (results List) {
	if len(args.Values) > mostValues {
		c.Refuse("a call has more than %d arguments", mostValues)
	}
	codes := []native.Value{args.Count}
	for _, v := range args.Values {
		if v = c.narrowed(v); v.typ.has(kindClosure) {
			c.Refuse("it hands a function of its own to the library")
		}
		for _, p := range v.typ {
			if p.kind == kindTable {
				c.learn(&p.class.root().listed)
				c.learn(&p.class.root().measured)
			}
		}
		h.args, codes = append(h.args, v.typ), append(codes, v.code)
	}
	if !c.Live() {
		return results
	}
	p := c.program
	p.hostCalls = append(p.hostCalls, h)
	call := &native.Func{Params: len(codes), Results: 1 + len(h.results), Pure: h.removable, Inline: !h.removable}
	p.Memory.Define(call, func(b *native.Builder, params []native.Value) {
		for i, code := range params[1:] {
			b.Store(p.transfer, native.Int(i), code)
		}
		returned := b.Call(native.Host, native.Int(len(p.hostCalls)-1), params[0])
		b.Require(native.AtMost(native.Int(0), returned[0]))
		for i := range h.results {
			returned = append(returned, b.Load(p.transfer, native.Int(i)))
		}
		b.Return(returned...)
	})
	returned := c.Call(call, codes...)
	// A result that cannot be nil is always there.
	fewest := len(h.results)
	for fewest > 0 && h.results[fewest-1].has(kindNil) {
		fewest--
	}
	results.Count = c.Assume(returned[0], int64(fewest), int64(len(h.results)))
	for i, t := range h.results {
		results.Values = append(results.Values, c.typed(returned[1+i], t))
	}
	return results
}

// Host is what a [Runner] needs of the machine that it serves.
type Host interface {
	// Sandbox returns one that has the script loaded, or nil.
	Sandbox() *sandbox.VM
	// Container returns a container of the state as that sandbox has it.
	Container(layout Layout, offset int) lua.LValue
	// Share makes the state the sandbox's for the length of a call.
	Share(call func())
	// Call answers a call of [native.Host] with a negative first argument.
	Call(x, y int64) int64
}

// Runner serves an instance's calls of the host.
type Runner struct {
	program *Program
	host    Host
	// These are views of the instance's memory.
	fuel           *int64
	transfer, heap []int64
	// made holds the strings that were made at run time.
	made          stringTable
	args, results []lua.LValue
}

// mostMade bounds the bytes of strings that a runner holds.
const mostMade = 16 << 20

// Instantiate makes an instance of a module of the program's hooks. The program must not grow any more.
func (p *Program) Instantiate(module *native.Module, host Host) (*native.Instance, *Runner, error) {
	r := &Runner{program: p, host: host, made: newStringTable(stringTag + int64(len(p.strings.values)))}
	instance, err := module.Instantiate(r.serve)
	if err == nil {
		r.fuel, r.transfer, r.heap = instance.Fuel, instance.Words(p.transfer), instance.Words(heap)
	}
	return instance, r, err
}

// Tidy may forget the strings that were made at run time. It must be called between the instance's calls.
func (r *Runner) Tidy() {
	if r.made.bytes+64*len(r.made.values) > mostMade/16 {
		clear(r.made.codes)
		r.made.values, r.made.bytes = nil, 0
	}
}

// serve returns the number of results, or -1 to bail.
func (r *Runner) serve(number, count int64) int64 {
	if number < 0 {
		return r.host.Call(number, count)
	}
	h, vm := r.program.hostCalls[number], r.host.Sandbox()
	if vm == nil {
		return -1
	}
	r.args = r.args[:0]
	for i, code := range r.transfer[:count] {
		r.args = append(r.args, r.decode(vm, code, h.args[i]))
	}
	var cost int
	var ok bool
	call := func() { r.results, cost, ok = h.call(vm, r.args, r.results[:0]) }
	if h.onState {
		r.host.Share(call)
	} else {
		call()
	}
	if *r.fuel -= int64(cost); !ok || *r.fuel < 0 || len(r.results) > len(h.results) || r.made.bytes+64*len(r.made.values) > mostMade {
		return -1
	}
	for i, t := range h.results {
		v := lua.LNil
		if i < len(r.results) {
			v = r.results[i]
		}
		if r.transfer[i], ok = r.encode(vm, v, t); !ok {
			return -1
		}
	}
	return int64(len(r.results))
}

func (r *Runner) decode(vm *sandbox.VM, code int64, t Type) lua.LValue {
	switch {
	case code >= r.made.first && code < failedCode:
		return r.made.values[code-r.made.first]
	case code >= placeTag && code < objectTag:
		return r.host.Container(r.program.layouts[(code-placeTag)>>32], int(code&math.MaxUint32))
	case code >= tableTag && code < placeTag:
		return r.copyList(vm, code, t)
	}
	return r.program.decode(vm, code, t)
}

// copyList copies a table's list part, which is all that the library is given tables for.
func (r *Runner) copyList(vm *sandbox.VM, code int64, t Type) *lua.LTable {
	list := vm.L.CreateTable(0, 0)
	if i := slices.IndexFunc(t, func(p part) bool { return p.kind == kindTable }); i >= 0 {
		header, items := r.heap[code-tableTag:], t[i].class.root().items.typ
		numbers := items.within(math.MinInt64, lastNumber) // Tables within it are left empty.
		for i, item := range r.heap[header[kernel.Items]:][:header[kernel.Length]] {
			list.RawSetInt(i+1, r.decode(vm, item, numbers))
		}
	}
	return list
}

// encode returns a value's code, if it is of a type.
func (r *Runner) encode(vm *sandbox.VM, v lua.LValue, t Type) (int64, bool) {
	code, _, ok := simpleCode(v, t.has(kindFloat))
	if s, isString := v.(lua.LString); isString {
		if code, ok = r.program.strings.codes[s]; !ok {
			code = r.made.intern(v)
		}
		ok = len(s) <= longestString(t)
	} else if !ok && t.has(kindObject) {
		number, frozen := vm.FrozenNumber(v)
		code, ok = objectTag+int64(number), frozen
	}
	for _, p := range t {
		if _, member := slices.BinarySearch(p.members, code); p.lo <= code && code <= p.hi && (member || p.members == nil) {
			return code, ok
		}
	}
	return code, false
}
