package actions

import (
	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

func viewHook(c *interpreter.Context, viewer interpreter.Viewer) (interpreter.View, error) {
	m := running(c)
	if m.shows == nil {
		return m.View(c), nil
	}
	return m.paint(m.shows, max(int(viewer), 0), nil, nil)
}

func queryHook(i int) func(*interpreter.Context, int, interpreter.Args) (interpreter.View, error) {
	return func(c *interpreter.Context, seat int, args interpreter.Args) (interpreter.View, error) {
		m := running(c)
		return m.paint(m.queries[i].answer, seat, m.queries[i].args, &args)
	}
}

// paint runs a hook that builds a view with the show functions.
func (m *machine) paint(hook *lua.LFunction, seat int, types []*state.Type, args *interpreter.Args) (view interpreter.View, err error) {
	m.canvas = &view
	_, err = m.call(hook, seat, types, args)
	m.canvas = nil
	return view, err
}

func (m *machine) viewCalls() map[string]lua.LGFunction {
	calls := map[string]lua.LGFunction{"may_see": func(l *lua.LState) int {
		l.Push(lua.LBool(m.needContext("may_see").Viewer().Sees(m.needSeat(l.Get(1)))))
		return 1
	}}
	for name, describe := range map[string]func(*lua.LState) interpreter.Value{
		"show":       func(l *lua.LState) interpreter.Value { return m.ViewOf(l.Get(1)) },
		"show_text":  func(*lua.LState) interpreter.Value { return m.textValue(lua.LString(m.format(1)), lua.LNil) },
		"show_grid":  m.showGrid,
		"show_table": m.showTable,
	} {
		calls[name] = func(l *lua.LState) int {
			if m.canvas == nil && m.easel == nil {
				m.fail("%s can only be used in view(…) and in a query's answer; apply speaks with say", name)
			}
			if value := describe(l); m.easel != nil {
				m.sketch(name, value)
			} else {
				*m.canvas = append(*m.canvas, value)
			}
			return 0
		}
	}
	return calls
}

// textValue returns a piece of text, in a seat's colour if one is given.
func (m *machine) textValue(content, seat lua.LValue) interpreter.Value {
	m.vm.Charge(1, state.ValueBytes)
	value := interpreter.Value{Shape: interpreter.ShapeText}
	if content != lua.LNil {
		value.Text = m.label(content)
	}
	if seat != lua.LNil {
		value.Seat = m.NeedWhole("the seat whose colour to use", seat, 0, m.Players)
	}
	return value
}

// showGrid asks a function for the text of each cell.
func (m *machine) showGrid(l *lua.LState) interpreter.Value {
	table := m.Settings("show_grid", l.Get(1), "columns", "rows", "cell", "title", "labels")
	if table.RawGetString("cell").Type() != lua.LTFunction {
		m.fail("show_grid needs cell = function(cell) … end, which returns a cell's text and the seat whose colour it has")
	}
	grid := m.GridOf(table.RawGetString("columns"), table.RawGetString("rows"), table.RawGetString("labels"), func(cell int) interpreter.Value {
		l.Push(table.RawGetString("cell"))
		l.Push(sandbox.Int(cell))
		l.Call(1, 2)
		defer l.Pop(2)
		return m.textValue(l.Get(-2), l.Get(-1))
	})
	grid.Name = m.words(table, "title")
	return grid
}

// showTable takes headings, and rows that each begin with their own label.
func (m *machine) showTable(l *lua.LState) interpreter.Value {
	table := m.Settings("show_table", l.Get(1), "columns", "rows", "title")
	grid := interpreter.Value{Shape: interpreter.ShapeTable, Name: m.words(table, "title"), Columns: m.NeedNames("columns", table.RawGetString("columns"))}
	count, row := asList(table.RawGetString("rows"))
	if row == nil {
		m.fail("show_table needs rows = { { label, value, … }, … }")
	}
	for i := 1; i <= count; i++ {
		length, item := asList(row(i))
		if length != 1+len(grid.Columns) {
			m.fail("row %d of the table must be a list of a label and %d values", i, len(grid.Columns))
		}
		grid.Rows = append(grid.Rows, m.label(item(1)))
		for column := range grid.Columns {
			grid.Items = append(grid.Items, m.textValue(item(2+column), lua.LNil))
		}
	}
	return grid
}
