package state

import (
	"github.com/turnrun/turnrun/internal/text"
	lua "github.com/yuin/gopher-lua"
)

// typeValue is a type in a script's hands. An enum's is also the list of its names.
type typeValue struct{ *Type }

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

func lengthOfType(l *lua.LState) int {
	l.Push(Number(l.Get(1).(*lua.LUserData).Value.(*typeValue).Len()))
	return 1
}

func (s *Store) indexType(l *lua.LState) int {
	t, key := l.Get(1).(*lua.LUserData).Value.(*typeValue), l.Get(2)
	if t.enum == nil {
		s.fail("a type holds no value; put it in state { … }, and read the state")
	}
	if i, ok := Whole(key); ok {
		l.Push(t.Item(i))
		return 1
	}
	method, ok := s.methods[kindEnum][key.String()]
	if !ok {
		s.fail("an enum has no method %s%s", Quote(key), text.Hint(key.String(), "it has", s.methodNames(kindEnum)))
	}
	l.Push(method)
	return 1
}

// enumMethods take one of the enum's names, as its number from 0.
var enumMethods = map[string]func(e *enumeration, i int) lua.LValue{
	"index": func(_ *enumeration, i int) lua.LValue { return Number(i + 1) },
	"rank":  func(e *enumeration, i int) lua.LValue { return Number(i%e.ranks + 1) },
	"suit":  func(e *enumeration, i int) lua.LValue { return e.suits[i/e.ranks] },
}

func (s *Store) bindEnumMethod(name string, method func(*enumeration, int) lua.LValue) lua.LGFunction {
	return func(l *lua.LState) int {
		t := AsType(l.Get(1))
		if t == nil || t.enum == nil {
			s.fail("call %s with a colon, as in CARD:%[1]s(card)", name)
		}
		if t.enum.suits == nil && name != "index" {
			s.fail("only a type made with cards { … } has a %s", name)
		}
		cell, ok := t.FromLua(l.Get(2))
		if !ok || cell == nothing {
			s.fail("the argument of %s %s", name, t.Refusal(l.Get(2)))
		}
		l.Push(method(t.enum, int(cell)))
		return 1
	}
}
