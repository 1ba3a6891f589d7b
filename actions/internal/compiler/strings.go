package compiler

import (
	"math"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
)

// compose writes a call of a routine that makes one string out of its arguments, which are padded
// by at most so many bytes each. Such text is mostly for messages. If the call cannot fail, it is
// left out of code that keeps none.
func (c *Unit) compose(r Routine, args List, padding int) List {
	const longestNumber = 32
	values, longest := slices.Clone(args.Values), 0
	for i := range values {
		values[i] = c.narrowed(values[i])
		longest += padding + max(longestNumber, longestString(values[i].typ))
	}
	if _, fixed := c.Known(args.Count); !c.Live() || fixed && c.fewValues(r, values) {
		return c.pureList(r, args)
	}
	h := r.hostCall()
	if longest < longestMade && c.cannotFail(r, args.Count, values) {
		h.results, h.removable = []Type{{anyString(longest)}}, true
		c.texts++
		c.Charge(100*len(values), 8*longest)
	}
	return c.callHost(h, args)
}

// cannotFail tries a routine on the worst of each kind of value that each argument may be. Where
// only nil fails, it bails on that.
func (c *Unit) cannotFail(r Routine, count native.Value, args []Value) bool {
	if n, fixed := c.Known(count); !fixed || int(n) != len(args) {
		return false
	}
	samples, usual := make([][]lua.LValue, len(args)), make([]lua.LValue, len(args))
	for i, v := range args {
		if samples[i] = c.worstOf(v); samples[i] == nil {
			return false
		}
		usual[i] = samples[i][0]
	}
	var needed []Value
	for i := range samples {
		for _, sample := range samples[i] {
			tried := slices.Clone(usual)
			tried[i] = sample
			if _, _, ok := r.Call(c.program.vm, tried, nil); !ok && sample != lua.LNil {
				return false
			} else if !ok {
				needed = append(needed, args[i])
			}
		}
	}
	for _, v := range needed {
		c.Require(IsNil(v).Not())
	}
	return true
}

// worstOf returns values that text can be made of only if it can of all that v may be, or nil.
func (c *Unit) worstOf(v Value) (samples []lua.LValue) {
	if constant := c.ConstantOf(v); constant != nil && !v.typ.has(kindObject) {
		return []lua.LValue{constant}
	}
	for _, p := range v.typ {
		switch p.kind {
		case kindWhole, kindBool, kindNil:
			samples = append(samples, c.program.decode(nil, p.lo, nil), c.program.decode(nil, p.hi, nil))
		case kindString:
			samples = append(samples, lua.LString("%"))
		default:
			return nil
		}
	}
	return samples
}

// pureList is Pure for arguments whose count may vary.
func (c *Unit) pureList(r Routine, args List) List {
	if n, fixed := c.Known(args.Count); fixed && int(n) <= len(args.Values) {
		return c.Pure(r, args.Values[:n]...)
	}
	return c.callHost(r.hostCall(), args)
}

// Library returns the routine of one of the sandbox's functions.
func (c *Unit) Library(call Call, results ...Type) Routine {
	for _, v := range call.Values {
		for _, p := range v.typ {
			if c.refuseMetamethod(p, "__tostring", "__index"); p.kind == kindPlace {
				c.Refuse("it hands a part of the state to the library")
			}
			if p.kind == kindObject && slices.ContainsFunc(c.members(p), func(v lua.LValue) bool { return v.Type() == lua.LTFunction }) {
				c.Refuse("it hands a function to the library")
			}
		}
	}
	return Routine{Key: call.Function, Call: c.calling(call.Function), Results: results}
}

// pureCall returns the intrinsic of a library function that changes nothing.
func pureCall(results ...Type) Intrinsic {
	return func(c *Unit, call Call) List { return c.pureList(c.Library(call, results...), call.List) }
}

func (c *Unit) format(call Call) List {
	// A width or precision has two digits, and %q may spell a byte with four.
	padding := longestMade
	if pattern, ok := c.ConstantOf(call.Get(1)).(lua.LString); ok && !strings.ContainsAny(directives(string(pattern)), "q0123456789eEfgG") {
		padding = 0
	}
	return c.compose(c.Library(call, AnyText), call.List, padding)
}

// directives returns what follows each % of a pattern, up to a letter.
func directives(pattern string) (all string) {
	for _, rest := range strings.Split(pattern, "%")[1:] {
		all += rest[:min(len(rest), len(rest)-len(strings.TrimLeft(rest, "-+ #.0123456789"))+1)]
	}
	return all
}

var (
	someInt32 = Type{wholes(math.MinInt32, math.MaxInt32), nothing}
	captures  = slices.Repeat([]Type{{wholes(0, math.MaxInt32), anyString(longestMade), nothing}}, 8)
)
