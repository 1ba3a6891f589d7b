package native

import (
	"maps"
	"slices"
	"strconv"
)

// linker gathers the functions of a module.
type linker struct {
	*meter
	memory  *Memory
	replace map[*Func]*Func
	// final maps each function to the one that it has become.
	final   map[*Func]*Func
	numbers map[*Func]int
	funcs   []*Func
	globals globals
}

// link returns a WebAssembly module that exports its functions by number, from "0".
func link(memory *Memory, plan Plan) []byte {
	l := &linker{
		meter: newMeter(), memory: memory, replace: map[*Func]*Func{},
		final: map[*Func]*Func{Host: Host, Pause: Pause}, numbers: map[*Func]int{Host: 0, Pause: 1},
	}
	maps.Copy(l.replace, plan.Replace)
	exported, isExported := [][]byte{append(name("memory"), 2, 0)}, map[*Func]bool{}
	for i, f := range plan.Exports {
		f = l.finish(f)
		exported, isExported[f] = append(exported, unsigned(append(name(strconv.Itoa(i)), 0), l.numbers[f])), true
	}
	types, typeOf := [][]byte{signature(Host), signature(Pause)}, [][]byte{}
	var bodies [][]byte
	l.globals = chooseGlobals(l.funcs, plan.Private)
	for _, f := range l.funcs {
		types, typeOf = append(types, signature(f)), append(typeOf, unsigned(nil, l.numbers[f]))
		bodies = append(bodies, l.encode(f, isExported[f]))
	}
	// A probe may reach past the end by as much as a base can be.
	pages := (HeapEnd+2*memory.Size())>>16 + 2
	return slices.Concat([]byte("\x00asm\x01\x00\x00\x00"),
		section(1, types...),
		section(2, slices.Concat(name(hostModule), name(hostFunction), []byte{0, 0}), slices.Concat(name(hostModule), name(pauseFunction), []byte{0, 1})),
		section(3, typeOf...),
		section(5, unsigned(unsigned([]byte{1}, pages), pages)),
		section(6, slices.Repeat([][]byte{{wasmI64, 1, wasmConst64, 0, wasmEnd}}, len(l.globals))...),
		section(7, exported...),
		section(10, bodies...))
}

// finish plays a function once more, and then those that it still calls.
func (l *linker) finish(f *Func) *Func {
	if final, known := l.final[f]; known {
		return final
	}
	final := l.memory.Define(&Func{Params: f.Params, Results: f.Results, Pure: f.Pure, OnlyHeap: f.OnlyHeap}, func(b *Builder, params []Value) {
		b.replace = l.replace
		b.Inline(f, params, b.Return)
	})
	final.gatherFuel()
	final.dropOverwritten()
	if final.Size() > 2*MostSize { // Inlining may have added to it.
		panic("a function is too large")
	}
	l.funcs = append(l.funcs, final)
	l.final[f], l.numbers[final] = final, len(l.numbers)
	for _, in := range final.finished() {
		if in.op == opCall {
			in.callee = l.finish(in.callee)
		}
	}
	return final
}

func signature(f *Func) []byte {
	values := func(n int) []byte { return sized(slices.Repeat([]byte{wasmI64}, n)) }
	return slices.Concat([]byte{0x60}, values(f.Params), values(f.Results))
}

func sized(content []byte) []byte { return append(unsigned(nil, len(content)), content...) }
func name(text string) []byte     { return sized([]byte(text)) }
func vector(items ...[]byte) []byte {
	return append(unsigned(nil, len(items)), slices.Concat(items...)...)
}

func section(id byte, items ...[]byte) []byte { return append([]byte{id}, sized(vector(items...))...) }
