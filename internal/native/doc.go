// Package native turns small integer programs into machine code, by way of WebAssembly and wazero.
// It knows nothing of Lua or of games.
//
// A [Builder] writes a [Func] as a list of instructions on 64-bit values, with forward jumps and
// nested loops. As it goes it folds constants, tracks each value's range, and reuses what an
// earlier instruction has computed or loaded. [Compile] plays every function through a builder
// once more, now inlining and unrolling, since wazero does none of this itself.
//
// Code has no errors. Where it cannot go on it bails: the call stops and reports failure, and the
// caller does the work again the slow way, which has the messages. Running out of fuel bails too.
//
// Nothing is checked that a caller promises: a range ([Builder.Assume], [Slice.Holding]), an index,
// or a loop's trips. A false promise gives wrong answers, though never outside the instance's memory.
//
// # From a builder to machine code
//
// Writing a function:
//
//	code.go         the instructions
//	builder.go      registers and variables, and what is known of them; span.go has the ranges
//	blocks.go       which code comes before which on every path, so that what is known still holds
//	arithmetic.go, cond.go, control.go, memory.go    the operations, each simplified as it is written
//	kernel.go, kernel_expr.go    package kernel's Go source, written out as such operations
//	tidy.go         dropping what has no effect, once the function is complete
//
// Making a module (link.go), for each function in this order:
//
//	inline.go       playing it again; unroll.go and thread.go say what is written more than once
//	fuel.go         taking fuel
//	globals.go      keeping the busiest places out of memory
//	pads.go         shaping jumps to suit wazero
//	encode.go       WebAssembly
//
// instance.go hands that to wazero, and runs the result.
package native
