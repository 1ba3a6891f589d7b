package state

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// geometry is a grid's shape. Cells are numbered from 1, row by row from a1, which is drawn at the top left
// unless the labels are those of chess. It is also the text form of a cell argument.
type geometry struct {
	columns, rows int
	labels        string
}

// The ways to label a drawn grid.
const (
	labelCells   = "cells"
	labelChess   = "chess"
	labelColumns = "columns"
	labelNone    = "none"
)

var labelStyles = []string{labelCells, labelChess, labelColumns, labelNone}

func columnLetters(column int) string {
	if column == 0 {
		return ""
	}
	return columnLetters((column-1)/26) + string(rune('a'+(column-1)%26))
}

// headings returns the labels above and beside the drawn grid.
func (g *geometry) headings() (columns, rows []string) {
	columns, rows = make([]string, g.columns), make([]string, g.rows)
	for i := range columns {
		switch g.labels {
		case labelCells, labelChess:
			columns[i] = columnLetters(i + 1)
		case labelColumns:
			columns[i] = strconv.Itoa(i + 1)
		}
	}
	for i := range rows {
		if g.labels == labelCells || g.labels == labelChess {
			rows[i] = strconv.Itoa(i + 1)
		}
	}
	return columns, rows
}

// drawn returns the view of a grid whose items are in the order of their cells.
func (g *geometry) drawn(items []interpreter.Value) interpreter.Value {
	grid := interpreter.Value{Shape: interpreter.ShapeGrid, Items: items}
	if grid.Columns, grid.Rows = g.headings(); g.labels == labelChess {
		rows := slices.Collect(slices.Chunk(items, g.columns))
		slices.Reverse(rows)
		slices.Reverse(grid.Rows)
		grid.Items = slices.Concat(rows...)
	}
	return grid
}

// cellNamed returns the cell of a grid that a key such as "b2" names.
func (t *Type) cellNamed(key lua.LValue) (int, bool) {
	name, ok := key.(lua.LString)
	if !ok || t.kind != kindGrid {
		return 0, false
	}
	cell, ok := t.geometry.Parse(string(name))
	return int(cell), ok && cell > 0 && t.geometry.Format(cell) == string(name)
}

func (g *geometry) Format(cell int32) string {
	column, row := kernel.Position(g.columns, int(cell))
	return columnLetters(column) + strconv.Itoa(row)
}

func (g *geometry) Describe() string {
	return fmt.Sprintf("a cell from a1 to %s", g.Format(int32(g.columns*g.rows)))
}

// Parse reads a cell's name, or its number.
func (g *geometry) Parse(typed string) (int32, bool) {
	if cell, err := strconv.ParseInt(typed, 10, 32); err == nil {
		return int32(cell), true
	}
	words := strings.Fields(typed)
	if len(words) > 2 || len(words) == 2 && strings.ContainsAny(words[0], "0123456789") {
		return 0, false // "b1 2" is not b12.
	}
	name, column := text.Key(typed), 0
	for ; name != "" && 'a' <= name[0] && name[0] <= 'z' && column <= g.columns; name = name[1:] {
		column = column*26 + int(name[0]-'a') + 1
	}
	row, err := strconv.Atoi(name)
	cell := kernel.Cell(g.columns, g.rows, column, row)
	return int32(cell), err == nil && cell != 0
}
