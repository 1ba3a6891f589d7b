package compiler

import (
	"math"
	"slices"
	"strconv"

	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (c *Unit) expression(expr ast.Expr) Value {
	if !c.Live() {
		return Value{}
	}
	c.visit(expr)
	switch e := expr.(type) {
	case *ast.NilExpr:
		return Nil
	case *ast.TrueExpr:
		return c.Constant(lua.LTrue)
	case *ast.FalseExpr:
		return c.Constant(lua.LFalse)
	case *ast.StringExpr:
		return c.Constant(lua.LString(e.Value))
	case *ast.NumberExpr:
		number, _ := strconv.ParseFloat(e.Value, 64) // The rewriter wrote it.
		return c.Constant(lua.LNumber(number))
	case *ast.IdentExpr:
		return c.name(e)
	case *ast.Comma3Expr:
		return c.frame.varargs.Get(1)
	case *ast.FunctionExpr:
		return c.closure(e)
	case *ast.TableExpr:
		return c.constructor(e)
	case *ast.FuncCallExpr:
		return c.call(e, 1).Get(1)
	case *ast.AttrGetExpr:
		pair := c.operands(e.Object, e.Key)
		c.frame.node = e
		if name, ok := e.Key.(*ast.StringExpr); ok {
			c.judgeField(name, pair[0], name.Value)
		}
		return c.Index(pair[0], pair[1])
	case *ast.ArithmeticOpExpr:
		pair := c.operands(e.Lhs, e.Rhs)
		if c.frame.node = e; c.frame.syntax.IsPin(e) {
			return c.pin(pair[0], pair[1])
		}
		c.judgeScalar(e.Lhs, pair[0])
		c.judgeScalar(e.Rhs, pair[1])
		return c.arithmetic(e.Operator[0], pair[0], pair[1])
	case *ast.StringConcatOpExpr:
		return c.concatenate(c.expression(e.Lhs), c.expression(e.Rhs))
	case *ast.UnaryMinusOpExpr:
		return c.negate(c.expression(e.Expr))
	case *ast.UnaryLenOpExpr:
		return c.Length(c.expression(e.Expr))
	case *ast.UnaryNotOpExpr:
		return c.Bool(Truthy(c.scalar(e.Expr)).Not())
	case *ast.RelationalOpExpr:
		return c.Bool(c.comparison(e))
	case *ast.LogicalOpExpr:
		m := c.NewJoin()
		c.logical(e, m)
		return m.Done().Get(1)
	}
	c.Refuse("it has an expression that the compiler does not know")
	return Value{}
}

// operands works out the two sides of an operator. As in Lua, a local on the left is read last, so
// it is seen to change if the right side calls a closure that assigns to it.
func (c *Unit) operands(left, right ast.Expr) (pair [2]Value) {
	if name, ok := left.(*ast.IdentExpr); ok {
		if v := c.frame.variables[name.Value]; v != nil && v.boxed && !v.upvalue {
			pair[1] = c.expression(right)
			pair[0] = c.expression(left)
			return pair
		}
	}
	pair[0] = c.expression(left)
	pair[1] = c.expression(right)
	return pair
}

func (c *Unit) comparison(e *ast.RelationalOpExpr) native.Cond {
	pair := c.operands(e.Lhs, e.Rhs)
	c.judgeComparison(e.Lhs, pair[0], e.Rhs)
	c.judgeComparison(e.Rhs, pair[1], e.Lhs)
	return c.compare(e.Operator, pair[0], pair[1])
}

// logical adds the value of an expression to a join, by way of the operands of its and and or.
func (c *Unit) logical(expr ast.Expr, m *Join) {
	e, ok := expr.(*ast.LogicalOpExpr)
	if !ok {
		m.Add(c.expression(expr))
		return
	}
	right := c.NewLabel()
	if c.visit(e); e.Operator == "or" {
		c.ifTruthy(e.Lhs, m, right)
	} else {
		left := c.expression(e.Lhs)
		c.JumpIf(Truthy(left), right)
		m.Add(left)
	}
	c.Bind(right)
	c.logical(e.Rhs, m)
}

// ifTruthy adds an expression's value to a join unless it is nil or false, which go to a label.
func (c *Unit) ifTruthy(expr ast.Expr, m *Join, otherwise native.Label) {
	e, ok := expr.(*ast.LogicalOpExpr)
	if !ok {
		v := c.expression(expr)
		c.JumpIf(Truthy(v).Not(), otherwise)
		m.Add(v)
		return
	}
	right := c.NewLabel()
	if c.visit(e); e.Operator == "or" {
		c.ifTruthy(e.Lhs, m, right)
	} else {
		c.branch(e.Lhs, Fork{Yes: right, No: otherwise})
	}
	c.Bind(right)
	c.ifTruthy(e.Rhs, m, otherwise)
}

// Fork is where a condition goes on to.
type Fork struct {
	Yes, No native.Label
	// Strict bails where the value that leads to Yes is not true itself.
	Strict bool
}

// branch writes an expression as a condition.
func (c *Unit) branch(expr ast.Expr, to Fork) {
	if !c.Live() {
		return
	}
	switch e := expr.(type) {
	case *ast.UnaryNotOpExpr:
		c.visit(e)
		c.branch(e.Expr, Fork{Yes: to.No, No: to.Yes})
	case *ast.RelationalOpExpr:
		c.visit(e)
		c.JumpIf(c.comparison(e).Not(), to.No)
		c.Jump(to.Yes)
	case *ast.LogicalOpExpr:
		right := c.NewLabel()
		if c.visit(e); e.Operator == "or" {
			c.branch(e.Lhs, Fork{to.Yes, right, to.Strict})
		} else {
			c.branch(e.Lhs, Fork{Yes: right, No: to.No})
		}
		c.Bind(right)
		c.branch(e.Rhs, to)
	case *ast.FuncCallExpr:
		c.visit(e)
		c.callInto(e, c.forking(to))
	default:
		c.fork(c.scalar(expr), to)
	}
}

func (c *Unit) fork(v Value, to Fork) {
	if c.JumpIf(Truthy(v).Not(), to.No); to.Strict {
		c.restrict(v, trueCode, math.MaxInt64)
	}
	c.Jump(to.Yes)
}

// values works out a list of expressions, of which the caller can use so many values.
func (c *Unit) values(list []ast.Expr, wanted int) List {
	var values []Value
	for i, expr := range list {
		var rest List
		if e, ok := expr.(*ast.FuncCallExpr); ok && !e.AdjustRet && i == len(list)-1 && c.Live() {
			c.visit(e)
			rest = c.call(e, max(wanted-i, 0))
		} else if e, ok := expr.(*ast.Comma3Expr); ok && !e.AdjustRet && i == len(list)-1 {
			rest = c.frame.varargs
			c.Spend(len(rest.Values))
		} else {
			values = append(values, c.expression(expr))
			continue
		}
		return List{slices.Concat(values, rest.Values), rest.Count.Plus(int64(i))}
	}
	return ListOf(values...)
}
