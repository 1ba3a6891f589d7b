package state

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
)

// geometry is a grid's shape. Cells are numbered from 1, row by row from the top left, and named
// as in a spreadsheet. It is also the text form of a cell argument.
type geometry struct {
	columns, rows int
	labels        string
}

// The ways to label a drawn grid.
const (
	labelCells   = "cells"
	labelColumns = "columns"
	labelNone    = "none"
)

var labelStyles = []string{labelCells, labelColumns, labelNone}

// cell returns the cell at a column and row, or 0 off the grid.
func (g *geometry) cell(column, row int) int {
	if column < 1 || column > g.columns || row < 1 || row > g.rows {
		return 0
	}
	return (row-1)*g.columns + column
}

func (g *geometry) position(cell int) (column, row int) {
	return (cell-1)%g.columns + 1, (cell-1)/g.columns + 1
}

// run counts the cells that equal the one at a column and row, in a straight line beyond it.
func (g *geometry) run(cells []int32, column, row, dx, dy int) int {
	value, n := cells[g.cell(column, row)-1], 0
	for {
		column, row = column+dx, row+dy
		if next := g.cell(column, row); next == 0 || cells[next-1] != value {
			return n
		}
		n++
	}
}

// hasLine reports whether so many cells in a straight line have a value.
func (g *geometry) hasLine(cells []int32, value int32, length int) bool {
	from := func(i, stride int) bool {
		for n := 1; n < length; n++ {
			if cells[i+n*stride] != value {
				return false
			}
		}
		return true
	}
	for row, i := 0, 0; row < g.rows; row++ {
		down := row+length <= g.rows
		for column := 0; column < g.columns; column, i = column+1, i+1 {
			if cells[i] != value {
				continue
			}
			right, left := column+length <= g.columns, column+1 >= length
			if right && from(i, 1) || down && (from(i, g.columns) || right && from(i, g.columns+1) || left && from(i, g.columns-1)) {
				return true
			}
		}
	}
	return false
}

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
		case labelCells:
			columns[i] = columnLetters(i + 1)
		case labelColumns:
			columns[i] = strconv.Itoa(i + 1)
		}
	}
	for i := range rows {
		if g.labels == labelCells {
			rows[i] = strconv.Itoa(i + 1)
		}
	}
	return columns, rows
}

func (g *geometry) Format(cell int32) string {
	column, row := g.position(int(cell))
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
	cell := g.cell(column, row)
	return int32(cell), err == nil && cell != 0
}
