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
	// Unlisted says that Word is missing from an enum, as it may be under some options only.
	Unlisted bool
}

// verdict is on an expression as one call has it. A general function is written anew for each call.
type verdict struct {
	Mistake
	// on is nil for a mistake that holds whatever the other calls do.
	on ast.Expr
}

// Mistakes lists the places that cannot do what was meant.
func (p *Program) Mistakes() (mistakes []Mistake) {
	acquitted, seen := map[ast.Expr]bool{}, map[Mistake]bool{}
	for _, v := range p.verdicts {
		acquitted[v.on] = acquitted[v.on] || v.Rule == ""
	}
	for _, v := range p.verdicts {
		if !acquitted[v.on] && !seen[v.Mistake] {
			mistakes, seen[v.Mistake] = append(mistakes, v.Mistake), true
		}
	}
	return mistakes
}

// Origin describes a value that comes straight from the host's declarations. Only such values are judged.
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

const (
	ruleUnknown = "unknown-field"
	ruleMisuse  = "misuse"
)

// Unknown notes a name that its container lacks.
func (c *Unit) Unknown(name, message string) {
	c.note(nil, Mistake{Word: name, Rule: ruleUnknown, Message: message})
}

// Mistaken notes that the code at this place can only fail.
func (c *Unit) Mistaken(word, message string) {
	c.note(nil, Mistake{Word: word, Rule: ruleMisuse, Message: message})
}

// note takes the zero Mistake for an expression that is right.
func (c *Unit) note(on ast.Expr, m Mistake) {
	if f := c.frame; c.Live() && f.node != nil {
		m.At = f.syntax.Place(f.node)
		c.verdicts = append(c.verdicts, verdict{m, on})
	}
}

// scalar is expression, where one value is needed.
func (c *Unit) scalar(expr ast.Expr) Value {
	v := c.expression(expr)
	c.judgeScalar(expr, v)
	return v
}

// judgeScalar finds a field of the state that is a container, where one value is needed.
func (c *Unit) judgeScalar(expr ast.Expr, v Value) {
	field, ok := expr.(*ast.AttrGetExpr)
	if !ok {
		return
	}
	var m Mistake
	if name, ok := field.Key.(*ast.StringExpr); ok && v.origin != nil && v.typ.only(kindPlace) {
		m = Mistake{Word: name.Value, Rule: ruleMisuse, Message: "this is not one value: " + v.origin.Advice(name.Value)}
	}
	c.note(expr, m)
}

// judgeComparison finds a comparison of v with a literal that it can never equal.
func (c *Unit) judgeComparison(expr ast.Expr, v Value, other ast.Expr) {
	switch literal := other.(type) {
	case *ast.NumberExpr, *ast.TrueExpr, *ast.FalseExpr, *ast.TableExpr:
		c.judgeScalar(expr, v)
	case *ast.StringExpr:
		var m Mistake
		if word := literal.Value; v.names() != nil && !slices.Contains(v.names(), word) {
			m = Mistake{Word: word, Rule: ruleMisuse, Unlisted: true, Message: fmt.Sprintf("this value is never %q%s", word, text.Hint(word, "it is one of", v.names()))}
		}
		c.judgeScalar(expr, v)
		c.note(other, m)
	}
}

// judgeField finds a field or method that is asked of an enum's value.
func (c *Unit) judgeField(on ast.Expr, v Value, name string) {
	var m Mistake
	if l := c.program.vm.L; v.names() != nil && l.GetField(l.GetMetaField(lua.LString(""), "__index"), name) == lua.LNil {
		m = Mistake{Word: name, Rule: ruleUnknown, Message: fmt.Sprintf("this value is a string such as %q, and has no field %q%s", v.names()[0], name, v.origin.Advice(name))}
	}
	c.note(on, m)
}

func (v Value) names() []string {
	if v.origin == nil {
		return nil
	}
	return v.origin.Names
}
