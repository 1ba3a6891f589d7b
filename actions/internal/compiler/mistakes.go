package compiler

import (
	"fmt"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/text"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Mistake is an error that shows without running the script.
type Mistake struct {
	At sandbox.Frame
	// Word, if any, is the name or string on that line to point at.
	Word          string
	Rule, Message string
}

// Origin describes a value that comes straight from the host's declarations. Only such values are
// judged: a function of the script may be general, and so rightly ask what one of its calls rules out.
type Origin struct {
	// Names are the strings that the value may be.
	Names []string
	// Advice says how to use such a value, given the name that it goes by.
	Advice func(name string) string
}

// Of marks a value as coming from the declarations.
func (v Value) Of(origin *Origin) Value {
	v.origin = origin
	return v
}

// IsScalar reports whether a value is certainly a number, string or boolean.
func (v Value) IsScalar() bool {
	return len(v.typ) > 0 && !slices.ContainsFunc(v.typ, func(p part) bool { return !p.isNumber() && p.kind != kindString && p.kind != kindBool })
}

// Unknown notes a name that its container lacks.
func (c *Unit) Unknown(name, message string) { c.note(name, "unknown-field", message) }

// Mistaken notes that the code at this place cannot do what was meant.
func (c *Unit) Mistaken(word, message string) { c.note(word, "misuse", message) }

func (c *Unit) note(word, rule, message string) {
	if f := c.frame; c.Live() && f.node != nil {
		c.mistakes = append(c.mistakes, Mistake{f.syntax.Place(f.node), word, rule, message})
	}
}

// scalar is expression, where one value is needed.
func (c *Unit) scalar(expr ast.Expr) Value {
	v := c.expression(expr)
	c.judgeScalar(expr, v)
	return v
}

// judgeScalar notes a field of the state that is a container, where one value is needed.
func (c *Unit) judgeScalar(expr ast.Expr, v Value) {
	field, ok := expr.(*ast.AttrGetExpr)
	if !ok || v.origin == nil || !v.typ.only(kindPlace) {
		return
	}
	if name, ok := field.Key.(*ast.StringExpr); ok {
		c.Mistaken(name.Value, "this is not one value: "+v.origin.Advice(name.Value))
	}
}

// judgeComparison notes a comparison of v with a literal that it can never equal.
func (c *Unit) judgeComparison(expr ast.Expr, v Value, other ast.Expr) {
	switch literal := other.(type) {
	case *ast.NumberExpr, *ast.TrueExpr, *ast.FalseExpr:
		c.judgeScalar(expr, v)
	case *ast.StringExpr:
		if c.judgeScalar(expr, v); v.origin != nil && v.origin.Names != nil && !slices.Contains(v.origin.Names, literal.Value) {
			c.Mistaken(literal.Value, fmt.Sprintf("this value is never %q%s", literal.Value, text.Hint(literal.Value, "it is one of", v.origin.Names)))
		}
	}
}

// judgeField notes a field that is asked of an enum's value.
func (c *Unit) judgeField(v Value, key ast.Expr) {
	name, ok := key.(*ast.StringExpr)
	if !ok || v.origin == nil || v.origin.Names == nil {
		return
	}
	if l := c.program.vm.L; l.GetField(l.GetMetaField(lua.LString(""), "__index"), name.Value) == lua.LNil {
		c.Unknown(name.Value, fmt.Sprintf("this value is a string such as %q, and has no field %q%s", v.origin.Names[0], name.Value, v.origin.Advice(name.Value)))
	}
}
