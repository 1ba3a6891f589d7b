package sandbox

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// A rewriter changes a tree, in place, into one that means the same and that
// gopher-lua compiles correctly. Each method names the fault it avoids.
type rewriter struct {
	*scopes
	sites       *sites
	unit        *unit
	temporaries int
	problems    []Problem
}

// A unit is the function being rewritten.
type unit struct {
	constants map[lua.LValue]bool
	methods   map[string]bool
	branches  int
	scope     *function // known once it declares a variable
}

func newUnit() *unit {
	return &unit{constants: map[lua.LValue]bool{}, methods: map[string]bool{}}
}

func newRewriter(src *source, names *scopes) *rewriter {
	return &rewriter{scopes: names, sites: newSites(src), unit: newUnit()}
}

// at gives node the position of model.
func at[N ast.PositionHolder](model ast.PositionHolder, node N) N {
	node.SetLine(model.Line())
	return node
}

func (w *rewriter) refuse(node ast.PositionHolder, format string, limit int) {
	position := w.sites.at(node.Line()).token
	w.problems = append(w.problems, w.sites.source.problem(position, ruleLimit, format, limit))
}

// countBranch keeps jump labels within the 17 bits they are silently cut to.
func (w *rewriter) countBranch(node ast.PositionHolder) {
	if w.unit.branches++; w.unit.branches == MaxBranches+1 {
		w.refuse(node, "the function has more than %d conditions and loops; split it", MaxBranches)
	}
}

// uniqueName keeps gopher-lua from binding a name wrongly, as it does the
// inner f of "local f = function() return f end".
func (v *variable) uniqueName() string { return v.name + "#" + strconv.Itoa(v.id) }

func (w *rewriter) declaredNames(node ast.PositionHolder) []string {
	var names []string
	for _, v := range w.declared[node] {
		names = append(names, v.uniqueName())
		if w.unit.scope = v.owner; v.Local != (Local{}) {
			w.sites.locals[v.uniqueName()] = v.Local
		}
	}
	return names
}

// hold declares count new locals with the given values, and returns them.
func (w *rewriter) hold(model ast.PositionHolder, count int, values ...ast.Expr) (ast.Stmt, []ast.Expr) {
	declaration := at(model, &ast.LocalAssignStmt{Exprs: values})
	var locals []ast.Expr
	for range count {
		w.temporaries++
		name := "#" + strconv.Itoa(w.temporaries)
		declaration.Names = append(declaration.Names, name)
		locals = append(locals, at(model, &ast.IdentExpr{Value: name}))
	}
	return declaration, locals
}

func doBlock(model ast.PositionHolder, body ...ast.Stmt) ast.Stmt {
	return at(model, &ast.DoBlockStmt{Stmts: body})
}

func (w *rewriter) statements(body []ast.Stmt) []ast.Stmt {
	for i, stmt := range body {
		body[i] = w.statement(stmt)
	}
	return body
}

func (w *rewriter) statement(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		return w.assignment(s)
	case *ast.FuncDefStmt:
		target := s.Name.Func
		if target == nil {
			target = at(s, &ast.AttrGetExpr{Object: s.Name.Receiver, Key: at(s, &ast.StringExpr{Value: s.Name.Method})})
		}
		return w.assignment(at(s, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{s.Func}}))
	case *ast.LocalAssignStmt:
		s.Names = w.declaredNames(s)
		w.expressions(s.Exprs)
	case *ast.FuncCallStmt:
		s.Expr = w.expression(s.Expr)
	case *ast.ReturnStmt:
		w.expressions(s.Exprs)
	case *ast.DoBlockStmt:
		w.statements(s.Stmts)
	case *ast.IfStmt:
		w.countBranch(s)
		s.Condition = w.variable(s.Condition)
		w.statements(s.Then)
		w.statements(s.Else)
	case *ast.WhileStmt:
		if _, endless := s.Condition.(*ast.TrueExpr); !endless {
			s.Condition = w.variable(s.Condition)
		}
		s.Stmts = w.loopBody(s, s.Stmts)
		return w.closeAfter(s)
	case *ast.RepeatStmt:
		s.Stmts = w.loopBody(s, s.Stmts)
		s.Condition = w.variable(s.Condition)
		return w.closeAfter(s)
	case *ast.NumberForStmt:
		s.Name = w.declaredNames(s)[0]
		s.Init, s.Limit, s.Step = w.expression(s.Init), w.expression(s.Limit), w.expression(s.Step)
		s.Stmts = w.loopBody(s, s.Stmts)
		return w.closeAfter(s)
	case *ast.GenericForStmt:
		// The list is neither padded to three values nor given free registers.
		var iterator ast.Stmt
		iterator, s.Exprs = w.hold(s, 3, w.expressions(s.Exprs)...)
		s.Names = w.declaredNames(s)
		s.Stmts = w.loopBody(s, s.Stmts)
		return doBlock(s, iterator, w.closeAfter(s))
	}
	return stmt
}

// assignment evaluates everything before it stores anything. gopher-lua builds
// a local's new value in the local itself, while the old one is still needed.
func (w *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	w.expressions(s.Lhs)
	w.expressions(s.Rhs)
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		if _, toName := s.Lhs[0].(*ast.IdentExpr); !toName || buildsInOneStep(s.Rhs[0]) {
			return s
		}
	}
	var steps []ast.Stmt
	for _, target := range s.Lhs {
		if index, ok := target.(*ast.AttrGetExpr); ok {
			declaration, parts := w.hold(s, 2, index.Object, index.Key)
			index.Object, index.Key = parts[0], parts[1]
			steps = append(steps, declaration)
		}
	}
	declaration, values := w.hold(s, len(s.Lhs), s.Rhs...)
	steps = append(steps, declaration)
	// The last target is stored first, so its value cannot have been overwritten.
	for i, target := range s.Lhs[:len(s.Lhs)-1] {
		if index, ok := target.(*ast.AttrGetExpr); ok {
			pin := at(s, &ast.ArithmeticOpExpr{Operator: "%", Lhs: index.Object, Rhs: values[i]})
			w.sites.annotate(pin).isPin = true
			steps = append(steps, at(s, &ast.AssignStmt{Lhs: values[i : i+1], Rhs: []ast.Expr{pin}}))
		}
	}
	for i, target := range slices.Backward(s.Lhs) {
		steps = append(steps, at(s, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: values[i : i+1]}))
	}
	return doBlock(s, steps...)
}

func buildsInOneStep(value ast.Expr) bool {
	switch e := value.(type) {
	case *ast.LogicalOpExpr:
		return false
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return true
}

// loopBody makes sure that a body does not begin with a jump: a backward jump
// to a jump is redirected to an arbitrary place.
func (w *rewriter) loopBody(s ast.Stmt, body []ast.Stmt) []ast.Stmt {
	w.countBranch(s)
	if len(body) > 0 {
		switch body[0].(type) {
		case *ast.BreakStmt, *ast.DoBlockStmt, *ast.WhileStmt, *ast.RepeatStmt:
		default:
			return w.statements(body)
		}
	}
	filler, _ := w.hold(s, 1)
	return append([]ast.Stmt{doBlock(s, filler)}, w.statements(body)...)
}

// closeAfter closes the upvalues that a break out of a nested block leaves
// open. It puts the loop in a block with a local that seems to be captured.
func (w *rewriter) closeAfter(s ast.Stmt) ast.Stmt {
	if l := w.loops[s]; !l.breaks || !l.captures {
		return s
	}
	w.countBranch(s)
	declaration, local := w.hold(s, 1)
	capture, _ := w.hold(s, 1, at(s, &ast.FunctionExpr{
		ParList: &ast.ParList{},
		Stmts:   []ast.Stmt{at(s, &ast.ReturnStmt{Exprs: local})},
	}))
	return doBlock(s, declaration, at(s, &ast.IfStmt{Condition: local[0], Then: []ast.Stmt{capture}}), s)
}
