package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

const (
	ruleSyntax = "lua-syntax"
	ruleLimit  = "lua-limit"
	ruleState  = "undeclared-state"
)

// A Problem is a fault found without running the script. Columns count
// characters from 1.
type Problem struct {
	File          string
	Line, Column  int
	Rule, Message string
}

// A Use is a name and where it stands.
type Use struct {
	Name         string
	Line, Column int
}

// A Chunk is a compiled file. Any number of VMs may share it.
type Chunk struct {
	File     string
	Reads    []Use    // every read of a global
	Defines  []string // globals assigned while the file loads
	Requires []Use    // require("literal"), placed at the literal

	proto *lua.FunctionProto
	sites *sites
}

// Compile returns the problems of a file in source order, and its Chunk unless
// one of them is other than "undeclared-state".
func Compile(file string, text []byte) (*Chunk, []Problem) {
	if len(text) > MaxSourceBytes {
		message := fmt.Sprintf("the file has %d bytes; the limit is %d", len(text), MaxSourceBytes)
		return nil, []Problem{{file, 1, 1, ruleLimit, message}}
	}
	src, problems := scan(file, text)
	if problems != nil {
		return nil, problems
	}
	tree, problems := src.parse()
	if problems != nil {
		return nil, problems
	}
	names := resolve(src, tree)
	defines, stateProblems := names.checkStores(src)
	var chunk *Chunk
	if problems = names.problems; problems == nil {
		var proto *lua.FunctionProto
		w := newRewriter(src, names)
		if proto, problems = w.generate(tree); problems == nil {
			chunk = &Chunk{file, names.reads, defines, names.requires, proto, w.sites}
		}
	}
	problems = append(problems, stateProblems...)
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return chunk, problems
}

// generate rewrites tree in place, and turns it into byte code.
func (w *rewriter) generate(tree []ast.Stmt) (*lua.FunctionProto, []Problem) {
	src := w.sites.source
	tree = w.statements(tree)
	if w.problems != nil {
		return nil, w.problems
	}
	proto, err := lua.Compile(tree, src.file)
	var refusal *lua.CompileError // the only kind of error it returns
	if !errors.As(err, &refusal) {
		refusal = w.sites.link(proto)
	}
	if refusal == nil {
		return proto, nil
	}
	message := "the function needs more than 200 locals and temporary values, or 255 upvalues; group some in a table"
	if strings.Contains(refusal.Message, "jump") {
		message = "a branch of the function is too long; move part of it into another function"
	}
	return nil, []Problem{src.problem(w.sites.at(refusal.Line).token, ruleLimit, "%s", message)}
}
