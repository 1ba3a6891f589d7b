package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Function is the syntax tree from which a function's byte code was made, for a compiler.
//
// The tree is the rewritten one. No two of its locals have one name, an assignment has one target,
// a generic for has three values, and constants are folded. Two kinds of node stand for something
// else: see [Function.Placeholder] and [Function.IsPin].
type Function struct {
	*ast.FunctionExpr
	Proto *lua.FunctionProto
	sites *sites
}

// Local says how a local variable is used.
type Local struct {
	// Assigned is set if it changes after its declaration, and Captured if an inner function uses it.
	Assigned, Captured bool
}

func (vm *VM) instantiate(chunk *Chunk) *lua.LFunction {
	if !slices.Contains(vm.chunks, chunk) {
		vm.chunks = append(vm.chunks, chunk)
	}
	return vm.L.NewFunctionFromProto(chunk.proto)
}

// Callable returns a chunk as a function of its "...".
func (vm *VM) Callable(chunk *Chunk) *lua.LFunction { return vm.L.NewFunctionFromProto(chunk.proto) }

// Syntax returns the tree of a function, unless it is written in Go.
func (vm *VM) Syntax(fn *lua.LFunction) (Function, bool) {
	for _, chunk := range vm.chunks {
		if body := chunk.sites.bodies[fn.Proto]; body != nil {
			return Function{body, fn.Proto, chunk.sites}, true
		}
	}
	return Function{}, false
}

// Builtin returns the name that a library function began with, such as "math.floor", or "".
func (vm *VM) Builtin(fn *lua.LFunction) string { return vm.builtins[fn] }

// Iterators returns the functions that pairs and ipairs give for a table.
func (vm *VM) Iterators() (pairs, ipairs lua.LValue) { return vm.iterators.next, vm.iterators.item }

// Inner returns the function that a literal within f makes.
func (f Function) Inner(literal *ast.FunctionExpr) Function {
	return Function{literal, f.sites.protos[literal], f.sites}
}

// Local describes one of f's variables.
func (f Function) Local(name string) Local { return f.sites.locals[name] }

// Placeholder returns the constant that a name stands for, or nil. With isGlobal, that is a global's name.
func (f Function) Placeholder(name *ast.IdentExpr) (constant lua.LValue, isGlobal bool) {
	place := f.sites.at(name.Line())
	return place.constant, place.isGlobal
}

// IsPin reports whether an operation gives its right side as its left would store it now; see [Copier].
func (f Function) IsPin(e *ast.ArithmeticOpExpr) bool { return f.sites.at(e.Line()).isPin }

// ItemsBefore returns how many items of a long list, given keys, come before the call or "..." that ends it.
func (f Function) ItemsBefore(last ast.Expr) int { return f.sites.at(last.Line()).itemsBefore }

// Place returns where a node stands.
func (f Function) Place(node ast.PositionHolder) Frame {
	source := f.sites.source
	return Frame{source.file, int(source.tokens[f.sites.at(node.Line()).token].line)}
}
