package sandbox

import (
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// maxEarlyConstants is how many constants of a function gopher-lua gets to see.
// It searches them one by one, and an instruction can name no more.
const maxEarlyConstants = 256

// A literal stands for a constant until it is known how it will be loaded.
type literal struct {
	ast.ExprBase
	value lua.LValue
}

func (w *rewriter) expressions(list []ast.Expr) []ast.Expr {
	for i, e := range list {
		list[i] = w.expression(e)
	}
	return list
}

func (w *rewriter) expression(expr ast.Expr) ast.Expr { return w.settle(w.fold(expr)) }

// variable rewrites an expression that must not look constant: a constant
// condition becomes a bare jump, and a constant cannot be stored into.
func (w *rewriter) variable(expr ast.Expr) ast.Expr {
	expr = w.fold(expr)
	if constant, ok := expr.(*literal); ok {
		return w.lateConstant(constant)
	}
	return expr
}

func (w *rewriter) lateConstant(constant *literal) ast.Expr {
	return w.placeholder(constant, constant.value, false)
}

// placeholder poses as a global, which link turns into a constant or into the
// global of that name.
func (w *rewriter) placeholder(model ast.Expr, constant lua.LValue, isGlobal bool) ast.Expr {
	name := at(model, &ast.IdentExpr{Value: "#late"})
	place := w.sites.annotate(name)
	place.constant, place.isGlobal = constant, isGlobal
	return name
}

// admit reports whether gopher-lua gets to see a constant.
func (u *unit) admit(constant lua.LValue) bool {
	if len(u.constants) < maxEarlyConstants {
		u.constants[constant] = true
	}
	return u.constants[constant]
}

// settle turns a literal into a node that gopher-lua knows.
func (w *rewriter) settle(expr ast.Expr) ast.Expr {
	constant, ok := expr.(*literal)
	if !ok {
		return expr
	}
	switch constant.value {
	case lua.LNil:
		return at(expr, &ast.NilExpr{})
	case lua.LTrue:
		return at(expr, &ast.TrueExpr{})
	case lua.LFalse:
		return at(expr, &ast.FalseExpr{})
	}
	number, isNumber := constant.value.(lua.LNumber)
	if math.IsNaN(float64(number)) || !w.unit.admit(constant.value) {
		return w.lateConstant(constant)
	}
	if isNumber {
		return at(expr, &ast.NumberExpr{Value: strconv.FormatFloat(float64(number), 'e', -1, 64)})
	}
	return at(expr, &ast.StringExpr{Value: constant.value.String()})
}

// fold rewrites an expression, to a *literal if it is constant.
func (w *rewriter) fold(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.NilExpr:
		return at(e, &literal{value: lua.LNil})
	case *ast.TrueExpr:
		return at(e, &literal{value: lua.LTrue})
	case *ast.FalseExpr:
		return at(e, &literal{value: lua.LFalse})
	case *ast.StringExpr:
		return at(e, &literal{value: lua.LString(e.Value)})
	case *ast.NumberExpr:
		number, _ := parseNumber(e.Value)
		return at(e, &literal{value: box(number)})
	case *ast.IdentExpr:
		if v := w.bindings[e]; v != nil {
			e.Value = v.uniqueName()
		} else if name := lua.LString(e.Value); !w.unit.admit(name) {
			return w.placeholder(e, name, true)
		}
	case *ast.FunctionExpr:
		outer := w.unit
		w.unit = newUnit()
		e.ParList.Names = w.declaredNames(e)
		w.sites.literals[e.Line()] = e
		w.statements(e.Stmts)
		w.unit = outer
	case *ast.FuncCallExpr:
		w.call(e)
	case *ast.TableExpr:
		w.constructor(e)
	case *ast.AttrGetExpr:
		w.nameOperands(e, e.Object)
		e.Object, e.Key = w.variable(e.Object), w.expression(e.Key)
	case *ast.LogicalOpExpr:
		w.countBranch(e)
		e.Lhs, e.Rhs = w.variable(e.Lhs), w.expression(e.Rhs)
	case *ast.RelationalOpExpr:
		w.countBranch(e)
		e.Lhs, e.Rhs = w.expression(e.Lhs), w.expression(e.Rhs)
	case *ast.UnaryNotOpExpr:
		e.Expr = w.variable(e.Expr)
	case *ast.UnaryLenOpExpr:
		w.nameOperands(e, e.Expr)
		e.Expr = w.expression(e.Expr)
	case *ast.StringConcatOpExpr:
		w.concatenation(e)
	case *ast.UnaryMinusOpExpr:
		w.nameOperands(e, e.Expr)
		e.Expr = w.fold(e.Expr)
		if number, ok := numberLiteral(e.Expr); ok {
			return at(e, &literal{value: box(-number)})
		}
		e.Expr = w.settle(e.Expr)
	case *ast.ArithmeticOpExpr:
		return w.arithmetic(e)
	}
	return expr
}

// arithmetic folds constants first, since gopher-lua has its own idea of %.
func (w *rewriter) arithmetic(e *ast.ArithmeticOpExpr) ast.Expr {
	w.nameOperands(e, e.Lhs, e.Rhs)
	left, right := w.fold(e.Lhs), w.fold(e.Rhs)
	a, leftKnown := numberLiteral(left)
	b, rightKnown := numberLiteral(right)
	if leftKnown && rightKnown {
		return at(e, &literal{value: box(Calculate(e.Operator[0], a, b))})
	}
	e.Lhs, e.Rhs = w.settle(left), w.settle(right)
	return e
}

func numberLiteral(expr ast.Expr) (float64, bool) {
	if constant, ok := expr.(*literal); ok {
		number, ok := constant.value.(lua.LNumber)
		return float64(number), ok
	}
	return 0, false
}

// concatenation treats a .. b .. c as the one instruction it becomes.
func (w *rewriter) concatenation(first *ast.StringConcatOpExpr) {
	var parts []ast.Expr
	var slots []*ast.Expr
	for e, more := first, true; more; {
		parts, slots = append(parts, e.Lhs), append(slots, &e.Lhs)
		last := &e.Rhs
		if e, more = e.Rhs.(*ast.StringConcatOpExpr); !more {
			parts, slots = append(parts, *last), append(slots, last)
		}
	}
	w.nameOperands(first, parts...)
	for _, slot := range slots {
		*slot = w.expression(*slot)
	}
}

func (w *rewriter) call(e *ast.FuncCallExpr) {
	if e.Func != nil {
		w.nameOperands(e, e.Func)
		e.Func = w.expression(e.Func)
	} else {
		w.countMethod(e)
		w.sites.annotate(e).operands = []string{w.describe(e.Receiver), "method '" + e.Method + "'"}
		e.Receiver = w.expression(e.Receiver)
	}
	w.expressions(e.Args)
}

// constructor gives the items of a long list their keys, because gopher-lua
// miscounts its batches of 50, and cuts a keyed call to one value, because
// gopher-lua takes a last one for part of the list.
func (w *rewriter) constructor(e *ast.TableExpr) {
	items := 0
	for _, field := range e.Fields {
		if field.Key == nil {
			items++
		}
	}
	keyed := 0
	for i, field := range e.Fields {
		field.Key, field.Value = w.expression(field.Key), w.expression(field.Value)
		single := singleValueFlag(field.Value)
		switch {
		case field.Key == nil && i == len(e.Fields)-1 && single != nil && !*single:
			w.sites.annotate(field.Value).itemsBefore = keyed
			return
		case field.Key == nil && items >= lua.FieldsPerFlush:
			keyed++
			field.Key = w.settle(at(field.Value, &literal{value: lua.LNumber(keyed)}))
		}
		if single != nil {
			*single = true
		}
	}
}

// singleValueFlag points to what cuts a call or "..." to one value.
func singleValueFlag(expr ast.Expr) *bool {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		return &e.AdjustRet
	case *ast.Comma3Expr:
		return &e.AdjustRet
	}
	return nil
}

// countMethod bounds the constants that cannot be hidden from gopher-lua's search.
func (w *rewriter) countMethod(e *ast.FuncCallExpr) {
	if w.unit.methods[e.Method] {
		return
	}
	if w.unit.methods[e.Method] = true; len(w.unit.methods) == MaxMethods+1 {
		w.refuse(e, "the function calls more than %d different methods; split it", MaxMethods)
	}
}

// nameOperands records what error messages will call the operands of node.
func (w *rewriter) nameOperands(node ast.Expr, operands ...ast.Expr) {
	names := make([]string, len(operands))
	for i, operand := range operands {
		names[i] = w.describe(operand)
	}
	w.sites.annotate(node).operands = names
}

func (w *rewriter) describe(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		switch v := w.bindings[e]; {
		case v == nil:
			return "global '" + e.Value + "'"
		case v.owner == w.unit.scope:
			return "local '" + v.name + "'"
		default:
			return "upvalue '" + v.name + "'"
		}
	case *ast.AttrGetExpr:
		if key, ok := stringLiteral(e.Key); ok {
			return "field '" + key + "'"
		}
		return "field '?'"
	}
	return ""
}
