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
//
// # Three ways to give up
//
//   - A bail ([Unit.Fail], Require, Bail) is code: it gives up one call, at run time. What follows a
//     certain bail is not Live. The builder drops it, and its values may have no type.
//   - [Unit.Refuse] gives up a function, at compile time. That then always runs on the sandbox.
//   - A stale pass (inference.learn) has relied on something untrue. It runs on, to learn what else
//     it can, and its code is thrown away.
//
// # The files
//
// Start at [Program.Compile], which runs the passes, and follow [Unit.Invoke].
//
//	program.go      the passes over a hook, and the limits on them
//	types.go        a value's 64-bit code, and types as sets of codes
//	value.go        values and lists of them; code for each part of a type
//	constants.go    codes for what loading made
//	inference.go    what outlasts a pass: slots for variables and fields, classes for tables
//	join.go         values that meet from several branches
//
//	calls.go        calls, written in place or shared
//	statements.go, expressions.go, variables.go, operators.go    the walk over the tree
//	index.go        t[k], t[k] = v and #t, by the kind of t
//	iterate.go      ipairs, pairs and unpack, likewise
//
//	lists.go        light lists, which a hook's tables are where they can be
//	tables.go       its other tables, in the heap; deferred.go makes some only when first used
//	places.go       the host's containers, whose code a [Layout] writes
//
//	library.go, strings.go    the sandbox's functions, each as an [Intrinsic]
//	tabulate.go     pure operations as tables in memory
//	host.go         calls back into Go; runner.go answers them at run time
//
// To compile one more function of the library, add it to builtin in library.go, and to the grammar
// of FuzzLibraryCalls in package actions.
package compiler
