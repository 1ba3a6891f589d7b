package sandbox

import (
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// A resolver walks a tree in source order to fill in its scopes.
type resolver struct {
	scopes
	source   *source
	current  *function
	visible  map[string]*variable
	active   []*variable
	declares int
	depth    int
	tooDeep  bool
}

// resolve binds the names of tree, which it leaves unchanged.
func resolve(s *source, tree []ast.Stmt) *scopes {
	r := &resolver{source: s, current: &function{varargs: true}, visible: map[string]*variable{}}
	r.scopes = scopes{
		bindings:  map[*ast.IdentExpr]*variable{},
		declared:  map[ast.PositionHolder][]*variable{},
		loops:     map[ast.Stmt]*loop{},
		functions: []*function{r.current},
	}
	r.block(tree)
	return &r.scopes
}

func (r *resolver) refuse(node ast.PositionHolder, rule, format string, args ...any) {
	r.problems = append(r.problems, r.source.problem(node.Line(), rule, format, args...))
}

// use places a name or a string, past any parentheses around it.
func (s *source) use(name string, node ast.Expr) Use {
	position := node.Line()
	for s.tokens[position].kind == '(' {
		position++
	}
	return Use{name, int(s.tokens[position].line), int(s.tokens[position].column)}
}

func (r *resolver) declare(node ast.PositionHolder, names ...string) {
	for _, name := range names {
		r.declares++
		v := &variable{id: r.declares, name: name, owner: r.current, loop: r.current.loop, shadows: r.visible[name]}
		r.visible[name] = v
		r.active = append(r.active, v)
		r.declared[node] = append(r.declared[node], v)
	}
}

// scoped forgets what walk declares.
func (r *resolver) scoped(walk func()) {
	outer := len(r.active)
	walk()
	for i := len(r.active) - 1; i >= outer; i-- {
		r.visible[r.active[i].name] = r.active[i].shadows
	}
	r.active = r.active[:outer]
}

// descend reports whether the walk may go into node; if so, it owes a depth--.
func (r *resolver) descend(node ast.PositionHolder) bool {
	if r.depth < MaxChain {
		r.depth++
		return true
	}
	if !r.tooDeep {
		r.refuse(node, ruleLimit, "a chain of operators, fields or elseifs is more than %d long", MaxChain)
	}
	r.tooDeep = true
	return false
}

func (r *resolver) block(body []ast.Stmt) { r.scoped(func() { r.statements(body) }) }

func (r *resolver) statements(body []ast.Stmt) {
	for _, stmt := range body {
		if r.descend(stmt) {
			r.statement(stmt)
			r.depth--
		}
	}
}

func (r *resolver) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		for _, target := range s.Lhs {
			r.target(target)
		}
		r.expressions(s.Rhs...)
	case *ast.LocalAssignStmt:
		r.local(s)
	case *ast.FuncCallStmt:
		r.expressions(s.Expr)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.IfStmt:
		r.expressions(s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.WhileStmt:
		r.expressions(s.Condition)
		r.loop(s, nil, s.Stmts, nil)
	case *ast.RepeatStmt:
		r.loop(s, nil, s.Stmts, s.Condition)
	case *ast.NumberForStmt:
		r.expressions(s.Init, s.Limit, s.Step)
		r.loop(s, []string{s.Name}, s.Stmts, nil)
	case *ast.GenericForStmt:
		r.expressions(s.Exprs...)
		r.loop(s, s.Names, s.Stmts, nil)
	case *ast.FuncDefStmt:
		if s.Name.Func != nil {
			r.target(s.Name.Func)
			r.function(s.Func, &function{escapes: true})
		} else {
			r.expressions(s.Name.Receiver)
			r.function(s.Func, &function{escapes: true}, "self")
		}
	case *ast.ReturnStmt:
		r.expressions(s.Exprs...)
	case *ast.BreakStmt:
		if r.current.loop == nil {
			r.refuse(s, ruleSyntax, "no loop to break")
		} else {
			r.current.loop.breaks = true
		}
	}
}

func (r *resolver) local(s *ast.LocalAssignStmt) {
	var literal *ast.FunctionExpr
	if len(s.Names) == 1 && len(s.Exprs) == 1 {
		literal, _ = s.Exprs[0].(*ast.FunctionExpr)
	}
	f := &function{}
	switch {
	case literal == nil:
		r.expressions(s.Exprs...)
		r.declare(s, s.Names...)
	case r.source.tokens[s.Line()+1].kind == parse.TFunction: // only "local function" sees itself
		r.declare(s, s.Names...)
		r.declared[s][0].value = f
		r.function(literal, f)
	default:
		r.function(literal, f)
		r.declare(s, s.Names...)
		r.declared[s][0].value = f
	}
}

func (r *resolver) loop(s ast.Stmt, names []string, body []ast.Stmt, until ast.Expr) {
	if s.LastLine()-s.Line() > MaxLoopTokens {
		r.refuse(s, ruleLimit, "the loop is more than %d tokens long; move part of it into a function", MaxLoopTokens)
	}
	l := &loop{parent: r.current.loop}
	r.loops[s], r.current.loop = l, l
	r.scoped(func() {
		r.declare(s, names...)
		r.statements(body)
		r.expressions(until)
	})
	r.current.loop = l.parent
}

func (r *resolver) function(literal *ast.FunctionExpr, f *function, implicit ...string) {
	f.parent, f.varargs = r.current, literal.ParList.HasVargs
	r.functions = append(r.functions, f)
	r.current = f
	r.scoped(func() {
		r.declare(literal, append(implicit, literal.ParList.Names...)...)
		r.statements(literal.Stmts)
	})
	r.current = f.parent
}

// bind returns the local that name refers to, or nil for a global.
func (r *resolver) bind(name *ast.IdentExpr) *variable {
	v := r.visible[name.Value]
	if v == nil {
		return nil
	}
	r.bindings[name] = v
	v.Captured = v.Captured || v.owner != r.current
	for l := v.loop; l != nil && v.owner != r.current; l = l.parent {
		l.captures = true
	}
	return v
}

func (r *resolver) target(target ast.Expr) {
	name, ok := target.(*ast.IdentExpr)
	if !ok {
		r.expressions(target)
		return
	}
	v := r.bind(name)
	if v != nil {
		v.Assigned = true
	}
	if v == nil || v.owner.parent == nil {
		r.stores = append(r.stores, store{name, r.current})
	}
}

// expressions walks those of list that are not nil.
func (r *resolver) expressions(list ...ast.Expr) {
	for _, e := range list {
		if e != nil && r.descend(e) {
			r.expression(e)
			r.depth--
		}
	}
}

func (r *resolver) expression(expr ast.Expr) {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		if v := r.bind(e); v == nil {
			r.reads = append(r.reads, r.source.use(e.Value, e))
		} else if v.value != nil {
			v.value.escapes = true
		}
	case *ast.Comma3Expr:
		if !r.current.varargs {
			r.refuse(e, ruleSyntax, "cannot use '...' outside a vararg function")
		}
	case *ast.FunctionExpr:
		r.function(e, &function{escapes: true})
	case *ast.FuncCallExpr:
		r.call(e)
	case *ast.TableExpr:
		for _, field := range e.Fields {
			r.expressions(field.Key, field.Value)
		}
	default:
		for _, operand := range operands(e) {
			r.expressions(*operand)
		}
	}
}

// operands lists the parts of an operator or an index, in source order.
func operands(expr ast.Expr) []*ast.Expr {
	switch e := expr.(type) {
	case *ast.AttrGetExpr:
		return []*ast.Expr{&e.Object, &e.Key}
	case *ast.LogicalOpExpr:
		return []*ast.Expr{&e.Lhs, &e.Rhs}
	case *ast.RelationalOpExpr:
		return []*ast.Expr{&e.Lhs, &e.Rhs}
	case *ast.StringConcatOpExpr:
		return []*ast.Expr{&e.Lhs, &e.Rhs}
	case *ast.ArithmeticOpExpr:
		return []*ast.Expr{&e.Lhs, &e.Rhs}
	case *ast.UnaryMinusOpExpr:
		return []*ast.Expr{&e.Expr}
	case *ast.UnaryNotOpExpr:
		return []*ast.Expr{&e.Expr}
	case *ast.UnaryLenOpExpr:
		return []*ast.Expr{&e.Expr}
	}
	return nil
}

func (r *resolver) call(e *ast.FuncCallExpr) {
	r.callee(e.Func)
	r.expressions(e.Receiver)
	member := e.Method
	if index, ok := e.Func.(*ast.AttrGetExpr); ok {
		member, _ = stringLiteral(index.Key)
	}
	for _, arg := range e.Args {
		if member == "sort" || member == "gsub" { // these run a function and do not keep it
			r.callee(arg)
		} else {
			r.expressions(arg)
		}
	}
	if name, ok := e.Func.(*ast.IdentExpr); ok && name.Value == "require" && r.bindings[name] == nil && len(e.Args) > 0 {
		if module, ok := stringLiteral(e.Args[0]); ok {
			r.requires = append(r.requires, r.source.use(module, e.Args[0]))
		}
	}
}

// callee walks an expression whose value is called and then dropped.
func (r *resolver) callee(expr ast.Expr) {
	var called *function
	switch e := expr.(type) {
	case *ast.FunctionExpr:
		called = &function{}
		r.function(e, called)
	case *ast.IdentExpr:
		if v := r.bind(e); v != nil {
			called = v.value
		}
	}
	if called == nil {
		r.expressions(expr)
	} else {
		r.current.calls = append(r.current.calls, called)
	}
}

func stringLiteral(expr ast.Expr) (string, bool) {
	if literal, ok := expr.(*ast.StringExpr); ok {
		return literal.Value, true
	}
	return "", false
}
