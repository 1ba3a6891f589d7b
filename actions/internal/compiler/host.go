package compiler

import (
	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
)

// hostCall is a place where compiled code calls back into Go.
type hostCall struct {
	call          func(vm *sandbox.VM, args, results []lua.LValue) (_ []lua.LValue, cost int, ok bool)
	args, results []Type
	// pure says that the results depend only on the arguments.
	pure bool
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
				h.pure = false // Its code says nothing of what it holds.
				c.weighPart(p)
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
