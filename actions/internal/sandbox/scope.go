package sandbox

import "github.com/yuin/gopher-lua/ast"

// A variable is one declaration of a local.
type variable struct {
	id      int
	name    string
	owner   *function
	loop    *loop     // the innermost one of its function around it
	value   *function // if it is declared as a function
	shadows *variable
	Local
}

type function struct {
	parent  *function
	varargs bool
	loop    *loop // the innermost one being walked

	calls   []*function // those it calls by name, or writes out and runs at once
	escapes bool        // it is used as a value, so anyone may call it
}

type loop struct {
	parent   *loop
	breaks   bool
	captures bool // a closure refers to a variable declared inside
}

// A store is an assignment to a global, or to a local of the main chunk.
type store struct {
	target *ast.IdentExpr
	in     *function
}

// scopes is what the names of a file mean.
type scopes struct {
	bindings  map[*ast.IdentExpr]*variable       // globals are absent
	declared  map[ast.PositionHolder][]*variable // by statement or function, with self first
	loops     map[ast.Stmt]*loop
	functions []*function // the main chunk first
	stores    []store

	reads, requires []Use
	problems        []Problem
}

const stateAdvice = "declare it in `state {…}` or make it `local` to the function"

// checkStores returns the globals that loading defines, and a problem for each
// store that could carry a value from one call of a hook to the next.
func (s *scopes) checkStores(src *source) (defines []string, problems []Problem) {
	atLoad, later := map[*function]bool{}, map[*function]bool{}
	markCalled(s.functions[0], atLoad)
	for _, f := range s.functions {
		if f.escapes {
			markCalled(f, later)
		}
	}
	defined := map[string]bool{}
	for _, st := range s.stores {
		name, global := st.target.Value, s.bindings[st.target] == nil
		switch {
		case !atLoad[st.in] || later[st.in]:
			kind := "file-level local"
			if global {
				kind = "global"
			}
			problems = append(problems, src.problem(st.target.Line(), ruleState,
				"a function assigns to the %s '%s'; %s", kind, name, stateAdvice))
		case global && !defined[name]:
			defined[name] = true
			defines = append(defines, name)
		}
	}
	return defines, problems
}

func markCalled(f *function, marked map[*function]bool) {
	if marked[f] {
		return
	}
	marked[f] = true
	for _, called := range f.calls {
		markCalled(called, marked)
	}
}
