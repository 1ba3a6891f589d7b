package sandbox

import "fmt"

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
			message := fmt.Sprintf("a function assigns to the %s '%s'; %s", kind, name, stateAdvice)
			problems = append(problems, src.problem(st.target.Line(), ruleState, "%s", message))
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
