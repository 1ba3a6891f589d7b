package compiler

import (
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (c *Unit) block(body []ast.Stmt) {
	f := c.frame
	f.blocks++
	for _, stmt := range body {
		if c.Live() {
			c.visit(stmt)
			c.statement(stmt)
		}
	}
	f.blocks--
}

func (c *Unit) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.LocalAssignStmt:
		if c.deferTable(s) {
			return
		}
		// A local function may use its own name.
		for _, name := range s.Names {
			c.declare(name)
		}
		values := c.values(s.Exprs, len(s.Names))
		for i, name := range s.Names {
			c.initialise(name, values.Get(i+1))
		}
	case *ast.AssignStmt:
		c.assignment(s.Lhs[0], s.Rhs[0])
	case *ast.FuncCallStmt:
		c.call(s.Expr.(*ast.FuncCallExpr), 0)
	case *ast.DoBlockStmt:
		c.block(s.Stmts)
	case *ast.IfStmt:
		to, end := Fork{Yes: c.NewLabel(), No: c.NewLabel()}, c.NewLabel()
		c.branch(s.Condition, to)
		c.Bind(to.Yes)
		c.block(s.Then)
		c.Jump(end)
		c.Bind(to.No)
		c.block(s.Else)
		c.Bind(end)
	case *ast.WhileStmt:
		c.Loop(0, func(done native.Label) {
			body := c.NewLabel()
			c.branch(s.Condition, Fork{Yes: body, No: done})
			c.Bind(body)
			c.loopBody(s.Stmts, done)
		})
	case *ast.RepeatStmt:
		c.Loop(0, func(done native.Label) {
			again := c.NewLabel()
			c.loopBody(s.Stmts, done)
			c.branch(s.Condition, Fork{Yes: done, No: again})
			c.Bind(again)
		})
	case *ast.NumberForStmt:
		c.numericFor(s)
	case *ast.GenericForStmt:
		c.genericFor(s)
	case *ast.BreakStmt:
		c.Jump(c.frame.leave)
	case *ast.ReturnStmt:
		c.returning(s.Exprs)
	default:
		c.Refuse("it has a statement that the compiler does not know")
	}
}

func (c *Unit) assignment(target, value ast.Expr) {
	if e, ok := target.(*ast.AttrGetExpr); ok {
		pair := c.operands(e.Object, e.Key)
		v := c.expression(value)
		if name, ok := e.Object.(*ast.IdentExpr); ok && c.frame.variables[name.Value] != nil && !c.frame.variables[name.Value].upvalue {
			pair[0] = c.expression(name) // The value may have come from a closure that assigned to it.
		}
		c.frame.node = e
		c.Assign(pair[0], pair[1], v)
		return
	}
	v := c.expression(value)
	if variable := c.frame.variables[target.(*ast.IdentExpr).Value]; variable != nil {
		c.setVariable(variable, v)
	} else {
		c.Bail() // Globals and the upvalues of loading are frozen.
	}
}

func (c *Unit) loopBody(body []ast.Stmt, done native.Label) {
	f, outer := c.frame, c.frame.leave
	f.leave = done
	c.Spend(nodeSteps)
	c.block(body)
	f.leave = outer
}

func (c *Unit) numericFor(s *ast.NumberForStmt) {
	first, last, step := c.expression(s.Init), c.expression(s.Limit), c.Constant(lua.LNumber(1))
	if s.Step != nil {
		step = c.expression(s.Step)
	}
	if first, last, step = c.number(first, ""), c.number(last, ""), c.number(step, ""); !c.Live() {
		return
	}
	stride, fixed := c.Known(step.code)
	if !fixed || stride == 0 || !first.typ.only(kindWhole) || !step.typ.only(kindWhole) {
		c.generalFor(s, first, last, step)
		return
	}
	if last.typ.has(kindFloat) {
		// An endless limit, such as math.huge, stands for the largest whole number.
		limit := float(floatBits(float64(largestWhole)))
		last = c.extreme(Call{List: ListOf(c.extreme(Call{List: ListOf(last, limit)}, false), c.negate(limit))}, true)
		last = c.round(last, stride < 0)
	}
	if !c.Live() {
		return
	}
	lo, hi, beyond := first.typ[0].lo, last.typ[0].hi, func(i native.Value) native.Cond { return native.Less(last.code, i) }
	if stride < 0 {
		lo, hi, beyond = last.typ[0].lo, first.typ[0].hi, func(i native.Value) native.Cond { return native.Less(i, last.code) }
	}
	if lo > hi {
		return
	}
	counter := c.VarOf(first.code)
	c.Loop((hi-lo)/max(stride, -stride)+1, func(done native.Label) {
		i := c.Assume(c.Get(counter), min(lo+min(stride, 0), first.typ[0].lo), max(hi+max(stride, 0), first.typ[0].hi))
		c.JumpIf(beyond(i), done)
		c.bind(s.Name, c.Int(i))
		c.loopBody(s.Stmts, done)
		c.Set(counter, i.Plus(stride))
	})
}

// generalFor is a numeric for whose step varies or whose numbers are floats. It counts as Lua does.
func (c *Unit) generalFor(s *ast.NumberForStmt, first, last, step Value) {
	counter := &variable{register: c.NewVar()}
	counter.slot, _ = fact[slot](c, s)
	c.setVariable(counter, c.arithmetic('-', first, step))
	c.Loop(0, func(done native.Label) {
		i := c.arithmetic('+', c.typed(c.Get(counter.register), c.typeOf(counter.slot)), step)
		c.setVariable(counter, i)
		rising := c.compare(">", step, c.Constant(lua.LNumber(0)))
		within := c.Select(rising, c.Flag(c.compare("<=", i, last)), c.Flag(c.compare(">=", i, last)))
		c.JumpIf(native.Holds(within).Not(), done)
		c.Require(c.compare("==", step, step))
		c.bind(s.Name, i)
		c.loopBody(s.Stmts, done)
	})
}

func (c *Unit) genericFor(s *ast.GenericForStmt) {
	head := c.values(s.Exprs, 3)
	iterator, state, start := head.Get(1), head.Get(2), head.Get(3)
	trip := func(values List, done native.Label) {
		for i, name := range s.Names {
			c.bind(name, values.Get(i+1))
		}
		c.loopBody(s.Stmts, done)
	}
	pair := func(key, v Value, done native.Label) { trip(ListOf(key, v), done) }
	switch pairs, ipairs := c.program.vm.Iterators(); {
	case !c.Live():
	case c.ConstantOf(iterator) == ipairs && c.ConstantOf(start) == lua.LNumber(0):
		c.Items(state, pair)
	case c.ConstantOf(iterator) == pairs && c.ConstantOf(start) == lua.LNil && !c.isSequence(state):
		c.pairs(c.iterator(state, true).Get(2), pair)
	default:
		control := &variable{register: c.NewVar()}
		control.slot, _ = fact[slot](c, s)
		c.setVariable(control, start)
		c.Loop(0, func(done native.Label) {
			c.frame.node = s
			values := c.Invoke(iterator, ListOf(state, c.typed(c.Get(control.register), c.typeOf(control.slot))), len(s.Names))
			c.JumpIf(IsNil(values.Get(1)), done)
			c.setVariable(control, values.Get(1))
			trip(values, done)
		})
	}
}
