package native

import (
	"cmp"
	"slices"
)

// globals are the places in memory that a module keeps in WebAssembly's globals during a call,
// where they need no base and no check of bounds. An exported function copies them in and out.
type globals []global

type global struct {
	address int64
	size    uint8
	uses    int
	stored  bool
}

// mostGlobals bounds the copying, and wazero's work after every call.
const mostGlobals = 64

// chooseGlobals picks the most used places that are private, and only ever reached by their own address.
func chooseGlobals(funcs []*Func, private []Slice) globals {
	if len(private) == 0 {
		return nil
	}
	found := map[int64]*global{fuelAt: {address: fuelAt, size: 8, uses: 1 << 30}}
	var indexed []span
	for _, f := range funcs {
		for i := range f.code {
			switch in := &f.code[i]; {
			case in.op == opMatch, (in.op == opLoad || in.op == opStore) && in.x.reg != 0:
				indexed = append(indexed, in.bytes)
			case in.op != opLoad && in.op != opStore:
			case in.x.add < HeapStart || slices.ContainsFunc(private, func(s Slice) bool { return in.bytes.within(s.bytes) }):
				if found[in.x.add] == nil {
					found[in.x.add] = &global{address: in.x.add, size: in.size}
				}
				g := found[in.x.add]
				g.uses, g.stored = g.uses+1, g.stored || in.op == opStore
			}
		}
	}
	var chosen globals
	for _, g := range found {
		if !slices.ContainsFunc(indexed, span{g.address, g.address + int64(g.size) - 1}.overlaps) {
			chosen = append(chosen, *g)
		}
	}
	slices.SortFunc(chosen, func(a, b global) int { return cmp.Or(cmp.Compare(b.uses, a.uses), cmp.Compare(a.address, b.address)) })
	return chosen[:min(len(chosen), mostGlobals)]
}

// apply rewrites a function to use the globals. The first of them is the fuel, which the host also takes.
func (all globals) apply(f *Func, exported bool) *Func {
	if len(all) == 0 {
		return f
	}
	code := make([]instruction, 0, len(f.code)+2*len(all))
	move := func(i int, toMemory bool) {
		g, held := all[i], reg(f.regs)
		if f.regs++; toMemory {
			code = append(code, instruction{op: opGetGlobal, out: held, variable: Var(i)}, instruction{op: opStore, x: Int(g.address), y: Value{reg: held}, size: g.size})
		} else {
			code = append(code, instruction{op: opLoad, out: held, x: Int(g.address), size: g.size}, instruction{op: opSetGlobal, y: Value{reg: held}, variable: Var(i)})
		}
	}
	// All returns of an exported function share the code that copies out.
	leave, results := Label(f.labels), Var(f.vars)
	for i := 0; exported && i < len(all); i++ {
		move(i, false)
	}
	for _, in := range f.code {
		i := -1
		if in.x.reg == 0 && (in.op == opLoad || in.op == opStore) {
			i = slices.IndexFunc(all, func(g global) bool { return g.address == in.x.add })
		}
		switch {
		case i >= 0 && in.op == opLoad:
			code = append(code, instruction{op: opGetGlobal, out: in.out, variable: Var(i)})
		case i >= 0:
			code = append(code, instruction{op: opSetGlobal, y: in.y, variable: Var(i)})
		case in.op == opCall && in.callee == Host:
			move(0, true)
			code = append(code, in)
			move(0, false)
		case in.op == opReturn && exported:
			for j, v := range in.args {
				code = append(code, instruction{op: opSet, variable: results + Var(j), x: v})
			}
			code = append(code, instruction{op: opJump, label: leave})
		default:
			code = append(code, in)
		}
	}
	if exported {
		code = append(code, instruction{op: opLabel, label: leave})
		for i, g := range all {
			if g.stored {
				move(i, true)
			}
		}
		returned := &call{}
		for j := range f.Results {
			returned.args = append(returned.args, Value{reg: reg(f.regs)})
			code = append(code, instruction{op: opGet, out: reg(f.regs), variable: results + Var(j)})
			f.regs++
		}
		code = append(code, instruction{op: opReturn, call: returned})
		f.labels, f.vars = f.labels+1, f.vars+f.Results
	}
	f.code = code
	return f
}
