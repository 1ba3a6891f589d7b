package compiler

import (
	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/native"
	"github.com/yuin/gopher-lua/ast"
)

// deferred is the table of a `local name = {}` that only inner blocks use. It is made when first used.
type deferred struct {
	*class
	// made is 0, or the table's code.
	made native.Var
	// blocks is how deep the declaration stands. A use at that depth sets eager, as nothing would be saved.
	blocks int
	eager  *bool
}

// deferTable declares such a local, or reports that the statement is of another kind.
func (c *Unit) deferTable(s *ast.LocalAssignStmt) bool {
	if len(s.Names) != 1 || len(s.Exprs) != 1 || c.frame.syntax.Local(s.Names[0]) != (sandbox.Local{}) {
		return false
	}
	e, ok := s.Exprs[0].(*ast.TableExpr)
	if !ok || len(e.Fields) > 0 {
		return false
	}
	eager, _ := fact[bool](c, s)
	if *eager || c.canBeLight(c.classAt(e, nil)) {
		return false
	}
	c.visit(e)
	c.frame.variables[s.Names[0]] = &variable{deferred: &deferred{c.payForTable(nil), c.VarOf(native.Int(0)), c.frame.blocks, eager}}
	return true
}

func (c *Unit) useDeferred(d *deferred) Value {
	if c.frame.blocks == d.blocks {
		c.learn(d.eager)
	}
	c.If(native.Equal(c.Get(d.made), native.Int(0)), func() { c.Set(d.made, c.makeTable(d.class, 0).code) })
	return c.typed(c.Get(d.made), tableType(d.root()))
}
