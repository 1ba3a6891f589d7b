package state

import (
	"math"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// Declarations returns the script's functions for declaring state and types.
func (s *Store) Declarations() map[string]lua.LGFunction {
	functions := map[string]lua.LGFunction{"state": s.declare}
	for name, construct := range map[string]func(*lua.LState) *Type{
		"int": s.intType, "bool": s.boolType, "range": s.rangeType, "enum": s.enumType, "cards": s.cardsType,
		"digits": s.digitsType, "owner": s.ownerType, "any_seat": s.seatType, "cell": s.cellType,
		"optional": s.optionalType, "hidden": s.hiddenType, "private": s.privateType,
		"array": s.arrayType, "per_seat": s.perSeatType, "grid": s.gridType,
		"list": s.listType, "deck": s.deckType, "record": s.recordType, "per_name": s.perNameType,
	} {
		functions[name] = func(l *lua.LState) int {
			t := construct(l)
			s.checkSize(t, t.size)
			s.vm.Charge(1, typeBytes)
			l.Push(&lua.LUserData{Value: &typeValue{t, s}, Metatable: lua.LNil})
			return 1
		}
	}
	return functions
}

// Rough costs in memory, charged to the script's budget.
const (
	typeBytes = 400
	nameBytes = 300
)

// AsType returns the type that a Lua value describes, or nil.
func AsType(value lua.LValue) *Type {
	if data, ok := value.(*lua.LUserData); ok {
		if t, ok := data.Value.(*typeValue); ok {
			return t.Type
		}
	}
	return nil
}

func (s *Store) needType(what string, value lua.LValue) *Type {
	t := AsType(value)
	if t == nil {
		s.fail("%s needs a type, such as int(0), bool(false) or enum { \"a\", \"b\" }, not %s", what, Quote(value))
	}
	return t
}

// NeedWhole returns a value as a whole number within bounds, or raises an error.
func (s *Store) NeedWhole(what string, value lua.LValue, lowest, highest int) int {
	n, ok := Whole(value)
	if !ok || n < lowest || n > highest {
		s.fail("%s must be a whole number from %d to %d, not %s", what, lowest, highest, Quote(value))
	}
	return n
}

func (s *Store) needCount(what string, value lua.LValue) int {
	return s.NeedWhole(what, value, 1, interpreter.MaxStateCells)
}

// NeedNames returns a Lua list of strings, or raises an error.
func (s *Store) NeedNames(what string, value lua.LValue) []string {
	table, ok := value.(*lua.LTable)
	if !ok || table.Len() == 0 {
		s.fail("%s needs a list of names, such as { \"a\", \"b\" }", what)
	}
	s.vm.Charge(table.Len(), table.Len()*nameBytes)
	names := make([]string, table.Len())
	for i := range names {
		name, ok := table.RawGetInt(i + 1).(lua.LString)
		if !ok || strings.TrimSpace(string(name)) == "" || len(name) > longestName {
			s.fail("each name in %s must be a string of 1 to %d bytes, not %s", what, longestName, Quote(table.RawGetInt(i+1)))
		}
		names[i] = string(name)
	}
	return names
}

const longestName = 200

// Settings returns an optional table of named settings, having checked its keys.
func (s *Store) Settings(what string, value lua.LValue, keys ...string) *lua.LTable {
	if value == lua.LNil {
		return s.vm.L.CreateTable(0, 0)
	}
	table, ok := value.(*lua.LTable)
	if !ok {
		s.fail("%s needs a table such as { %s = … }, not %s", what, keys[0], Quote(value))
	}
	if problems := UnknownKeys(what, table, keys); len(problems) > 0 {
		s.fail("%s", problems[0].Message)
	}
	return table
}

// UnknownKey is a setting that a table should not have.
type UnknownKey struct{ Key, Message string }

// UnknownKeys lists the keys of a table that are not among the given ones.
func UnknownKeys(what string, table *lua.LTable, keys []string) (problems []UnknownKey) {
	for key, _ := table.Next(lua.LNil); key != lua.LNil && len(problems) < len(keys); key, _ = table.Next(key) {
		if name := key.String(); !slices.Contains(keys, name) {
			problems = append(problems, UnknownKey{name, what + " has no setting " + Quote(key) + text.Hint(name, "it takes", keys)})
		}
	}
	return problems
}

// startingAt returns a scalar with the starting value that the script gave, if it gave one.
func (s *Store) startingAt(t *Type, initial lua.LValue) *Type {
	if initial != lua.LNil {
		cell, ok := t.FromLua(initial)
		if !ok {
			s.fail("the starting value %s", t.Refusal(initial))
		}
		t.initial = cell
	}
	return t
}

// Range returns the type of the whole numbers between two bounds.
func Range(lowest, highest int) *Type {
	return &Type{kind: kindNumber, size: 1, param: interpreter.Range(int32(lowest), int32(highest)), initial: int32(lowest)}
}

// Bool returns the type of true and false.
func Bool() *Type {
	return &Type{kind: kindBool, size: 1, param: interpreter.Param{Max: 1, Form: boolForm{}}}
}

// Enum returns the type of a list of names.
func (s *Store) Enum(names []string) *Type {
	e := &enumeration{names: names, index: make(map[string]int32, len(names))}
	seen := map[string]bool{}
	for i, name := range names {
		if seen[text.Name(name)] {
			s.fail("the name %q is listed twice", name)
		}
		seen[text.Name(name)], e.index[name], e.values = true, int32(i), append(e.values, lua.LString(name))
	}
	return &Type{kind: kindEnum, size: 1, param: interpreter.Names(names...), enum: e}
}

func (s *Store) intType(l *lua.LState) *Type {
	t := Range(math.MinInt32, math.MaxInt32)
	t.initial = 0
	return s.startingAt(t, l.Get(1))
}

func (s *Store) boolType(l *lua.LState) *Type { return s.startingAt(Bool(), l.Get(1)) }

func (s *Store) rangeType(l *lua.LState) *Type {
	lowest := s.NeedWhole("the start of a range", l.Get(1), math.MinInt32, math.MaxInt32)
	return s.startingAt(Range(lowest, s.NeedWhole("the end of a range", l.Get(2), lowest, math.MaxInt32)), l.Get(3))
}

func (s *Store) enumType(l *lua.LState) *Type {
	return s.startingAt(s.Enum(s.NeedNames("enum", l.Get(1))), l.Get(2))
}

func (s *Store) cardsType(l *lua.LState) *Type {
	settings := s.Settings("cards", l.Get(1), "ranks", "suits")
	ranks, suits := s.NeedNames("ranks", settings.RawGetString("ranks")), s.NeedNames("suits", settings.RawGetString("suits"))
	s.vm.Charge(1, min(len(ranks), math.MaxInt32/nameBytes/len(suits))*len(suits)*nameBytes)
	var names []string
	for _, suit := range suits {
		for _, rank := range ranks {
			names = append(names, rank+suit)
		}
	}
	t := s.Enum(names)
	t.param.Form = cardForm{t.param.Form, names[len(names)-1]}
	t.enum.ranks, t.enum.suits = len(ranks), s.Enum(suits).enum.values
	return t
}

func (s *Store) digitsType(l *lua.LState) *Type {
	form := digitsForm{length: s.NeedWhole("the number of digits", l.Get(1), 1, 9)}
	form.distinct = lua.LVAsBool(s.Settings("digits", l.Get(2), "distinct").RawGetString("distinct"))
	return &Type{kind: kindDigits, size: 1, param: interpreter.Param{Max: form.count() - 1, Form: form}}
}

func (s *Store) seats() int {
	s.Sized = true
	return s.Players
}

func (s *Store) ownerType(l *lua.LState) *Type {
	t := Range(0, s.seats())
	if t.isSeat = true; l.Get(1) != lua.LNil {
		t.marks = s.NeedNames("owner", l.Get(1))
	}
	return t
}

func (s *Store) seatType(*lua.LState) *Type {
	t := Range(1, s.seats())
	t.isSeat = true
	return t
}

func (s *Store) cellType(l *lua.LState) *Type {
	grid := AsType(l.Get(1))
	if r := asRef(l.Get(1)); r != nil {
		grid = r.typ
	}
	if grid == nil || grid.kind != kindGrid {
		s.fail("cell needs a grid, as in cell(S.board), not %s", Quote(l.Get(1)))
	}
	t := Range(1, grid.length)
	t.param.Form = grid.geometry
	return t
}

func (s *Store) optionalType(l *lua.LState) *Type {
	t := *s.needType("optional", l.Get(1))
	if !t.isScalar() {
		s.fail("optional needs a single value's type, not a container's")
	}
	t.optional, t.initial, t.param.Min = true, nothing, max(t.param.Min, nothing+1)
	return &t
}

func (s *Store) hiddenType(l *lua.LState) *Type {
	t := *s.needType("hidden", l.Get(1))
	t.hidden = true
	return &t
}

func (s *Store) privateType(l *lua.LState) *Type {
	t := *s.needType("private", l.Get(1))
	t.private, t.needsSeat, s.Private = true, true, true
	return &t
}

func (s *Store) container(kind kind, length int, item *Type) *Type {
	t := &Type{kind: kind, length: length, item: item, depth: item.depth + 1, needsSeat: item.needsSeat && kind != kindPerSeat}
	s.checkSize(t, int(min(int64(length)*int64(max(item.size, item.objects())), math.MaxInt32)))
	t.size, t.containers = t.itemOffset(length), length*item.objects()
	return t
}

func (s *Store) arrayType(l *lua.LState) *Type {
	return s.container(kindArray, s.needCount("an array's length", l.Get(1)), s.needType("array", l.Get(2)))
}

func (s *Store) perSeatType(l *lua.LState) *Type {
	return s.container(kindPerSeat, s.seats(), s.needType("per_seat", l.Get(1)))
}

func (s *Store) listType(l *lua.LState) *Type {
	return s.container(kindList, s.needCount("a list's capacity", l.Get(1)), s.needType("list", l.Get(2)))
}

// longestSide is the most columns or rows of a grid.
const longestSide = 512

func (s *Store) needGeometry(columns, rows, labels lua.LValue) *geometry {
	g := &geometry{s.NeedWhole("the number of columns", columns, 1, longestSide), s.NeedWhole("the number of rows", rows, 1, longestSide), labelCells}
	if labels != lua.LNil {
		if g.labels = labels.String(); !slices.Contains(labelStyles, g.labels) {
			s.fail("labels cannot be %s%s", Quote(labels), text.Hint(g.labels, "the choices are", labelStyles))
		}
	}
	return g
}

func (s *Store) gridType(l *lua.LState) *Type {
	g := s.needGeometry(l.Get(1), l.Get(2), s.Settings("grid", l.Get(4), "labels").RawGetString("labels"))
	t := s.container(kindGrid, g.columns*g.rows, s.needType("grid", l.Get(3)))
	t.geometry = g
	return t
}

// deckType is a list that starts with copies of every value of a scalar, in order.
func (s *Store) deckType(l *lua.LState) *Type {
	card, copies := s.needType("deck", l.Get(1)), 1
	if l.Get(2) != lua.LNil {
		copies = s.needCount("the number of copies", l.Get(2))
	}
	if !card.isScalar() || card.param.Size()*int64(copies) > interpreter.MaxStateCells {
		s.fail("deck needs the type of its cards: an enum, cards or a range, with at most %d cards in all", interpreter.MaxStateCells)
	}
	t := s.container(kindList, int(card.param.Size())*copies, card)
	s.vm.Charge(t.length, 4*t.length)
	for i := range t.length {
		t.contents = append(t.contents, card.param.Min+int32(i/copies))
	}
	return t
}

func (s *Store) recordType(l *lua.LState) *Type { return s.recordOf("record", l.Get(1)) }

// perNameType is a record with a field for each name of an enum.
func (s *Store) perNameType(l *lua.LState) *Type {
	keys, item, t := s.needType("per_name", l.Get(1)), s.needType("per_name", l.Get(2)), newRecord()
	if keys.enum == nil {
		s.fail("per_name needs an enum first, as in per_name(CARD, int(0))")
	}
	for _, name := range keys.enum.names {
		s.addField(t, name, item)
	}
	return t
}

func (s *Store) addField(t *Type, name string, typ *Type) {
	s.vm.Charge(1, nameBytes)
	t.addField(name, typ)
	s.checkSize(t, t.size)
}

func (s *Store) recordOf(what string, value lua.LValue) *Type {
	table, ok := value.(*lua.LTable)
	if !ok {
		s.fail("%s needs a table of named types, such as { pot = int(0) }", what)
	}
	t := newRecord()
	for key, typ := table.Next(lua.LNil); key != lua.LNil; key, typ = table.Next(key) {
		if key.Type() != lua.LTString {
			s.fail("every field of %s needs a name, as in { pot = int(0) }", what)
		}
		s.addField(t, key.String(), s.needType("the field "+Quote(key), typ))
	}
	if len(t.fields) == 0 && what == "record" {
		s.fail("a record needs at least one field")
	}
	return t
}
