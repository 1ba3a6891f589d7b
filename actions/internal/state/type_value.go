package state

import (
	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/text"
	lua "github.com/yuin/gopher-lua"
)

// typeValue is a type in a script's hands. An enum's is also the list of its names.
type typeValue struct {
	*Type
	store *Store
}

func (t *typeValue) Store(l *lua.LState, _, _ lua.LValue) {
	l.RaiseError("a type cannot be changed; put it in state { … }, and change the state")
}

func (t *typeValue) Len() int {
	if t.enum == nil {
		return 0
	}
	return len(t.enum.names)
}

func (t *typeValue) Item(i int) lua.LValue {
	if i < 1 || i > t.Len() {
		return lua.LNil
	}
	return t.enum.values[i-1]
}

func (t *typeValue) Index(l *lua.LState, key lua.LValue) lua.LValue {
	if t.enum == nil {
		l.RaiseError("a type holds no value; put it in state { … }, and read the state")
	}
	if i, ok := Whole(key); ok {
		return t.Item(i)
	}
	method, ok := t.store.methods[kindEnum][key.String()]
	if !ok {
		l.RaiseError("an enum has no method %s%s", Quote(key), text.Hint(key.String(), "it has", t.store.methodNames(kindEnum)))
	}
	return method
}

// enumMethods take one of the enum's names, as its number from 0.
var enumMethods = map[string]func(e *enumeration, i int) lua.LValue{
	"index":     func(_ *enumeration, i int) lua.LValue { return sandbox.Int(i + 1) },
	"rank":      func(e *enumeration, i int) lua.LValue { return sandbox.Int(i%len(e.ranks) + 1) },
	"rank_name": func(e *enumeration, i int) lua.LValue { return e.ranks[i%len(e.ranks)] },
	"suit":      func(e *enumeration, i int) lua.LValue { return e.suits[i/len(e.ranks)] },
}

func (s *Store) bindEnumMethod(name string, method func(*enumeration, int) lua.LValue) func(sandbox.Args) lua.LValue {
	return func(args sandbox.Args) lua.LValue {
		t := AsType(args.Get(1))
		if t == nil || t.enum == nil {
			s.fail("call %s with a colon, as in CARD:%[1]s(card)", name)
		}
		if t.enum.suits == nil && name != "index" {
			s.fail("only a type made with cards { … } has a %s", name)
		}
		cell, ok := t.FromLua(args.Get(2))
		if !ok || cell == nothing {
			s.fail("the argument of %s %s", name, t.Refusal(args.Get(2)))
		}
		return method(t.enum, int(cell))
	}
}
