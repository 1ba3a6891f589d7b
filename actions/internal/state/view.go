package state

import (
	"maps"
	"slices"

	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// View describes every field, in the order declared. A field that nobody may see is left out.
func (s *Store) View(c *interpreter.Context) interpreter.View {
	var view interpreter.View
	for _, root := range s.roots {
		for i := range root.typ.fields {
			if at := root.slot(i); at.owner == 0 || c.Viewer().Sees(at.owner) {
				view = append(view, root.describeField(i, c))
			}
		}
	}
	return view
}

// ViewOf describes one field, for a script's own view.
func (s *Store) ViewOf(name lua.LValue) interpreter.Value {
	for _, root := range s.roots {
		if i, ok := root.typ.fieldIndex[name.String()]; ok {
			s.vm.Charge(1, root.typ.fields[i].typ.size*ValueBytes)
			return root.describeField(i, s.Context)
		}
	}
	s.fail("show needs the name of a field of the state, not %s%s", Quote(name), text.Hint(name.String(), "there are:", slices.Sorted(maps.Keys(s.declared))))
	return interpreter.Value{}
}

// ValueBytes is what one value of a view is charged.
const ValueBytes = 150

// GridOf describes a grid for a script's own view, asking for each cell in turn.
func (s *Store) GridOf(columns, rows, labels lua.LValue, describe func(cell int) interpreter.Value) interpreter.Value {
	g := s.needGeometry(columns, rows, labels)
	var items []interpreter.Value
	for cell := 1; cell <= g.columns*g.rows; cell++ {
		items = append(items, describe(cell))
	}
	return g.drawn(items)
}

func (r *ref) describeField(i int, c *interpreter.Context) interpreter.Value {
	value := describe(r.slot(i), c)
	value.Name = r.typ.fields[i].name
	return value
}

var shapes = map[kind]interpreter.Shape{
	kindArray: interpreter.ShapeList, kindList: interpreter.ShapeList, kindPerSeat: interpreter.ShapeSeats,
	kindGrid: interpreter.ShapeGrid, kindRecord: interpreter.ShapeRecord,
}

func describe(at slot, c *interpreter.Context) interpreter.Value {
	t := at.typ
	if !c.Viewer().Sees(at.owner) {
		return interpreter.Value{Shape: interpreter.ShapeHidden}
	}
	if t.isScalar() {
		value := interpreter.Value{Shape: interpreter.ShapeText, Text: t.label(c.State[at.offset])}
		if t.isSeat && value.Text != "" {
			value.Seat = int(c.State[at.offset])
		}
		return value
	}
	length := max(t.length, len(t.fields))
	if t.kind == kindList {
		length = int(c.State[at.offset])
	}
	value := interpreter.Value{Shape: shapes[t.kind], Items: make([]interpreter.Value, length)}
	for i := range value.Items {
		if value.Items[i] = describe(at.part(i), c); t.kind == kindRecord {
			value.Items[i].Name = t.fields[i].name
		}
	}
	if t.kind == kindGrid {
		return t.geometry.drawn(value.Items)
	}
	return value
}
