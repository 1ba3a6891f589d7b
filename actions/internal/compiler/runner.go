package compiler

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
)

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
	// answers remembers pure calls. Each leads to its cost, its count of results, and their codes in kept.
	answers map[question]int
	kept    []int64
}

// question is a call's number, its count of arguments, and those.
type question [2 + 4]int64

const mostAnswers = 1 << 17

// mostMade bounds the bytes of strings that a runner holds.
const mostMade = 16 << 20

// Instantiate makes an instance of a module of the program's hooks. The program must not grow any more.
func (p *Program) Instantiate(module *native.Module, host Host) (*native.Instance, *Runner, error) {
	r := &Runner{program: p, host: host, answers: map[question]int{}, made: newStringTable(stringTag + int64(len(p.strings.values)))}
	instance, err := module.Instantiate(r.serve)
	if err == nil {
		r.fuel, r.transfer, r.heap = instance.Fuel, instance.Words(p.transfer), instance.Words(heap)
	}
	return instance, r, err
}

// Tidy may forget the strings that were made at run time. It must be called between the instance's calls.
func (r *Runner) Tidy() {
	if r.madeBytes() > mostMade/4 {
		clear(r.made.codes)
		clear(r.answers)
		r.made.values, r.made.bytes, r.kept = nil, 0, r.kept[:0]
	}
}

func (r *Runner) madeBytes() int { return r.made.bytes + 64*len(r.made.values) }

// serve returns the number of results, or -1 to bail.
func (r *Runner) serve(number, count int64) int64 {
	if number < 0 {
		return r.host.Call(number, count)
	}
	h, asked := r.program.hostCalls[number], question{number, count}
	if !h.pure || copy(asked[2:], r.transfer[:count]) < int(count) {
		return r.call(h, count)
	}
	if at, known := r.answers[asked]; known {
		copy(r.transfer, r.kept[at+2:][:len(h.results)])
		if *r.fuel -= r.kept[at]; *r.fuel < 0 {
			return -1
		}
		return r.kept[at+1]
	}
	before := *r.fuel
	results := r.call(h, count)
	if results >= 0 && len(r.answers) < mostAnswers {
		r.answers[asked] = len(r.kept)
		r.kept = append(append(r.kept, before-*r.fuel, results), r.transfer[:len(h.results)]...)
	}
	return results
}

func (r *Runner) call(h *hostCall, count int64) int64 {
	vm := r.host.Sandbox()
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
	if *r.fuel -= int64(cost); !ok || *r.fuel < 0 || len(r.results) > len(h.results) || r.madeBytes() > mostMade {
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
