// Package sandbox runs untrusted Lua 5.1 on gopher-lua safely, repeatably and
// with Lua 5.1's answers. It knows nothing of games.
//
// [Compile] has four stages. Parsing (tokens.go, parse.go) gives a syntax tree
// whose nodes know their columns. Scope analysis (resolve.go) binds its names.
// Rewriting (rewrite.go) replaces the shapes that gopher-lua miscompiles, and
// linking (link.go) finishes the byte code that gopher-lua makes of it.
//
// At run time gopher-lua consults its context before every instruction. The
// sandbox is that context (step.go): it charges the instruction to a budget,
// and itself performs the few that must be guarded or that gopher-lua gets
// wrong. Nothing is timed, so a script fails at the same place on every run.
// This takes a view of some of gopher-lua's private fields, which internals.go
// declares and a test checks.
//
// The library is the sandbox's own (globals.go, lib_*.go, pattern.go), as
// gopher-lua's can be neither charged for (budget.go) nor interrupted. So are
// tables (table.go) and most operators (operators.go). After loading, freeze.go
// makes all that the script has built read-only, and syntax.go shows its
// functions to package compiler.
package sandbox
