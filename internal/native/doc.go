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
package native
