package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// startArg returns the offset in subject where a search begins.
func (vm *VM) startArg(n int, subject string) int {
	return min(max(fromStart(vm.optionalInt(n, 1), subject)-1, 0), len(subject))
}

func (vm *VM) stringFind() int {
	m := vm.newMatcher(vm.stringArg(1), vm.stringArg(2))
	from := vm.startArg(3, m.subject)
	vm.spend(len(m.pattern) / valuesPerStep)
	if lua.LVAsBool(vm.L.Get(4)) || !strings.ContainsAny(m.pattern, "^$*+?.([%-") {
		return vm.findPlain(m.subject, m.pattern, from)
	}
	m.takeAnchor()
	start, end := m.search(from)
	if end == noMatch {
		return vm.results(lua.LNil)
	}
	return vm.results(Int(start+1), Int(end)) + m.pushCaptures(len(m.captures), start, end)
}

func (vm *VM) findPlain(subject, wanted string, from int) int {
	skipped := strings.Index(subject[from:], wanted)
	if skipped < 0 {
		vm.spend((len(subject) - from) / valuesPerStep)
		return vm.results(lua.LNil)
	}
	vm.spend(skipped / valuesPerStep)
	return vm.results(Int(from+skipped+1), Int(from+skipped+len(wanted)))
}

func (vm *VM) stringMatch() int {
	m := vm.newMatcher(vm.stringArg(1), vm.stringArg(2))
	m.takeAnchor()
	start, end := m.search(vm.startArg(3, m.subject))
	if end == noMatch {
		return vm.results(lua.LNil)
	}
	return m.pushResults(start, end)
}

func (vm *VM) stringGmatch() int {
	subject, pattern, from := vm.stringArg(1), vm.stringArg(2), 0
	madeBeforeFreeze := vm.frozenTables == nil
	vm.Charge(callSteps, 3*closureBytes)
	return vm.results(vm.function(func(vm *VM) int {
		if madeBeforeFreeze && vm.frozenTables != nil {
			vm.fail("cannot advance a gmatch iterator that was made while the script loaded; call gmatch in the function")
		}
		m := vm.newMatcher(subject, pattern)
		start, end := m.search(from)
		if end == noMatch {
			return 0
		}
		from = max(end, start+1)
		return m.pushResults(start, end)
	}))
}

func (vm *VM) stringGsub() int {
	m := vm.newMatcher(vm.stringArg(1), vm.stringArg(2))
	replacement := vm.L.Get(3)
	if template, ok := vm.toText(replacement); ok {
		replacement = lua.LString(template)
	} else if kind := replacement.Type(); kind != lua.LTTable && kind != lua.LTFunction {
		vm.badArgument(3, "string/function/table expected")
	}
	limit := vm.optionalInt(4, len(m.subject)+1)
	if m.takeAnchor(); m.anchored {
		limit = min(limit, 1)
	}
	out, count, copied := text{vm: vm}, 0, 0
	for from := 0; count < limit; count++ {
		start, end := m.search(from)
		if end == noMatch {
			break
		}
		out.add(m.subject[copied:start])
		m.replace(&out, replacement, start, end)
		copied, from = end, max(end, start+1)
	}
	out.add(m.subject[copied:])
	return vm.results(out.value(), Int(count))
}

// replace adds what takes the place of the match from start to end.
func (m *matcher) replace(out *text, replacement lua.LValue, start, end int) {
	vm := m.vm
	var v lua.LValue
	switch r := replacement.(type) {
	case lua.LString:
		m.expand(out, string(r), start, end)
		return
	case *lua.LTable:
		v = vm.index(r, m.capture(0, start, end))
	default:
		vm.spend(reentrySteps)
		vm.L.Push(r)
		vm.L.Call(m.pushResults(start, end), 1)
		v = vm.L.Get(-1)
		vm.L.Pop(1)
	}
	part, ok := vm.toText(v)
	if lua.LVIsFalse(v) {
		part = m.subject[start:end]
	} else if !ok {
		vm.fail("invalid replacement value (a %s)", v.Type())
	}
	out.add(part)
}

func (m *matcher) expand(out *text, template string, start, end int) {
	for {
		plain, rest, found := strings.Cut(template, "%")
		out.add(plain)
		switch {
		case !found:
			return
		case rest == "":
			m.vm.fail("invalid use of '%%' in replacement string")
		case rest[0] == '0':
			out.add(m.subject[start:end])
		case isDigit(rest[0]):
			part, _ := m.vm.toText(m.capture(int(rest[0]-'1'), start, end))
			out.add(part)
		default:
			out.add(rest[:1])
		}
		template = rest[1:]
	}
}

// capture returns capture i, counted from 0; with none, the first is the match.
func (m *matcher) capture(i, start, end int) lua.LValue {
	if i >= len(m.captures) {
		if i > 0 {
			m.vm.fail("invalid capture index")
		}
		return m.vm.substring(m.subject[start:end])
	}
	c := m.captures[i]
	switch c.end {
	case unfinished:
		m.vm.fail("unfinished capture")
	case positional:
		return Int(c.start + 1)
	}
	return m.vm.substring(m.subject[c.start:c.end])
}

func (m *matcher) pushResults(start, end int) int {
	return m.pushCaptures(max(len(m.captures), 1), start, end)
}

func (m *matcher) pushCaptures(count, start, end int) int {
	for i := range count {
		m.vm.L.Push(m.capture(i, start, end))
	}
	return count
}
