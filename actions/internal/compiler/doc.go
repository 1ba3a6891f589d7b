// Package compiler turns a loaded script's functions into machine code. It knows nothing of games.
//
// Once a script has loaded, its globals, upvalues and tables are frozen, so they are constants. The
// compiler walks a hook's syntax tree with a [Value] for each expression: the code that computes
// it, and a [Type] that says what it may be. Calls are followed into the function called, which is
// written in place unless it is large or recurs. What variables and tables may hold is found by
// compiling again until no type grows (inference.go).
//
// The sandbox stays the definition of Lua, and most of its logic is not repeated here. A pure
// operation on a few possible constants, such as a look-up in a frozen table, is run on the sandbox
// for each of them and becomes a table in memory (tabulate.go). Other library calls go back to the
// sandbox at run time, as do calls of functions that cannot be compiled (host.go).
//
// Compiled code raises no error. It bails where the sandbox would raise one, and also on rare
// values that it has no code for; the caller then runs the sandbox. It spends more fuel than the
// sandbox would spend of its budget, so it never finishes what the sandbox would stop.
package compiler
