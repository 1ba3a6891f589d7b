package state

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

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
	s.dealt = append(s.dealt, card)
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
