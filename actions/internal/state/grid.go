package state

import (
	"math"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	lua "github.com/yuin/gopher-lua"
)

type direction struct{ dx, dy int }

var (
	// axes are the four ways that a line can run.
	axes = [...]direction{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}
	// around lists a cell's neighbours in the order of their numbers.
	around = [...]direction{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}
)

// gridMethods that only ask about the shape also work while the script loads.
var gridMethods = map[string]method{
	"cell": func(r *ref, args sandbox.Args) lua.LValue {
		return orNil(r.typ.geometry.cell(r.needOffset(args.Get(2)), r.needOffset(args.Get(3))))
	},
	"column": func(r *ref, args sandbox.Args) lua.LValue {
		column, _ := r.needPosition(args.Get(2))
		return sandbox.Int(column)
	},
	"row": func(r *ref, args sandbox.Args) lua.LValue {
		_, row := r.needPosition(args.Get(2))
		return sandbox.Int(row)
	},
	"name": func(r *ref, args sandbox.Args) lua.LValue {
		return lua.LString(r.typ.geometry.Format(int32(r.locate(args.Get(2)) + 1)))
	},
	"step": func(r *ref, args sandbox.Args) lua.LValue {
		column, row := r.needPosition(args.Get(2))
		return orNil(r.typ.geometry.cell(column+r.needOffset(args.Get(3)), row+r.needOffset(args.Get(4))))
	},
	"distance": func(r *ref, args sandbox.Args) lua.LValue {
		column, row := r.needPosition(args.Get(2))
		otherColumn, otherRow := r.needPosition(args.Get(3))
		dx, dy := max(column-otherColumn, otherColumn-column), max(row-otherRow, otherRow-row)
		if lua.LVAsBool(args.Get(4)) {
			return sandbox.Int(max(dx, dy))
		}
		return sandbox.Int(dx + dy)
	},
	"neighbours": (*ref).neighbours,
	"nearest":    (*ref).nearest,
	"line":       (*ref).line,
	"has_line":   (*ref).hasLine,
	"drop":       (*ref).drop,
	"offer_columns": func(r *ref, _ sandbox.Args) lua.LValue {
		r.offerEmpty(r.scalars()[:r.typ.geometry.columns])
		return nil
	},
}

func (r *ref) needPosition(cell lua.LValue) (column, row int) {
	return r.typ.geometry.position(r.locate(cell) + 1)
}

func (r *ref) needOffset(value lua.LValue) int {
	return r.store.NeedWhole("a column, row or step", value, math.MinInt32/2, math.MaxInt32/2)
}

func (r *ref) neighbours(args sandbox.Args) lua.LValue {
	column, row := r.needPosition(args.Get(2))
	r.store.vm.Charge(len(around), tableBytes)
	cells := r.store.vm.L.CreateTable(len(around), 0)
	for _, d := range around {
		if cell := r.typ.geometry.cell(column+d.dx, row+d.dy); cell != 0 && (d.dx*d.dy == 0 || lua.LVAsBool(args.Get(3))) {
			cells.Append(sandbox.Int(cell))
		}
	}
	return cells
}

// nearest returns the first cell in a direction that is not empty.
func (r *ref) nearest(args sandbox.Args) lua.LValue {
	column, row := r.needPosition(args.Get(2))
	dx, dy, cells := r.needOffset(args.Get(3)), r.needOffset(args.Get(4)), r.scalars()
	if dx == 0 && dy == 0 {
		r.store.fail("nearest needs a direction, but both steps are 0")
	}
	for {
		column, row = column+dx, row+dy
		if cell := r.typ.geometry.cell(column, row); cell == 0 || cells[cell-1] != r.typ.item.initial {
			return orNil(cell)
		}
	}
}

// line returns the length of the longest straight run of equal values through a cell.
func (r *ref) line(args sandbox.Args) lua.LValue {
	column, row := r.needPosition(args.Get(2))
	g, cells, longest := r.typ.geometry, r.scalars(), 0
	for _, d := range axes {
		longest = max(longest, 1+g.run(cells, column, row, d.dx, d.dy)+g.run(cells, column, row, -d.dx, -d.dy))
	}
	return sandbox.Int(longest)
}

func (r *ref) hasLine(args sandbox.Args) lua.LValue {
	g, cells, value := r.typ.geometry, r.scalars(), r.needItem(args.Get(2))
	length := r.store.needCount("the length of a line", args.Get(3))
	r.charge(len(cells) * min(length, max(g.columns, g.rows)))
	return lua.LBool(g.hasLine(cells, value, length))
}

// drop lets a value fall down a column until it meets something, and returns its cell.
func (r *ref) drop(args sandbox.Args) lua.LValue {
	g, cells := r.typ.geometry, r.scalars()
	i := r.store.NeedWhole("the column", args.Get(2), 1, g.columns) - 1
	if cells[i] != r.typ.item.initial {
		r.store.fail("column %d of %s is full", i+1, r.path())
	}
	for i+g.columns < len(cells) && cells[i+g.columns] == r.typ.item.initial {
		i += g.columns
	}
	r.set(i, args.Get(3))
	return sandbox.Int(i + 1)
}
