package actions

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// checkSeatParameter warns of an apply that seems to expect its arguments first.
func (m *machine) checkSeatParameter(action *actionHooks) {
	if action.apply == nil || action.apply.Proto == nil || action.apply.Proto.NumParameters == 0 {
		return
	}
	apply := action.apply.Proto
	isSeat := make([]bool, apply.NumParameters)
	for i := range isSeat {
		isSeat[i] = slices.Contains([]string{"seat", "player"}, parameterName(apply, i))
	}
	first := parameterName(apply, 0)
	leftOut := len(isSeat) == len(action.args) && apply.IsVarArg == 0
	// A later seat may also be an argument, if the action has one of that type.
	misplaced := len(isSeat) > 1 && isSeat[len(isSeat)-1] && len(isSeat) == len(action.args)+1 && action.args[len(action.args)-1].Kind() != "seat"
	if !isSeat[0] && first != "_" && (leftOut || misplaced) {
		m.findings.Warnf(m.files.position(apply.SourceName, apply.LineDefined, 0), "missing-seat",
			"apply gets the seat before the arguments, so %s is the seat; write function(seat, %[1]s…)", first)
	}
}

func parameterName(function *lua.FunctionProto, i int) string {
	name, _, _ := strings.Cut(function.DbgLocals[i].Name, "#")
	return name
}

// checkReturns warns of a hook that is asked for an answer, and has statements but none that gives one.
func (m *machine) checkReturns(what string, hook *lua.LFunction) {
	if syntax, ok := m.vm.Syntax(hook); ok && len(syntax.Stmts) > 0 && !answers(syntax.Stmts) {
		m.findings.Warnf(m.files.position(hook.Proto.SourceName, hook.Proto.LineDefined, 0), "no-return", "%s never returns a value; is a return missing?", what)
	}
}

func answers(block []ast.Stmt) bool {
	return slices.ContainsFunc(block, func(statement ast.Stmt) bool {
		switch s := statement.(type) {
		case *ast.ReturnStmt:
			return len(s.Exprs) > 0
		case *ast.IfStmt:
			return answers(s.Then) || answers(s.Else)
		case *ast.DoBlockStmt:
			return answers(s.Stmts)
		case *ast.WhileStmt:
			return answers(s.Stmts)
		case *ast.RepeatStmt:
			return answers(s.Stmts)
		case *ast.NumberForStmt:
			return answers(s.Stmts)
		case *ast.GenericForStmt:
			return answers(s.Stmts)
		}
		return false
	})
}
