package kernel

// A grid's cells are numbered from 1, row by row from the top left, as are its columns and rows.

// Cell returns the cell at a column and row, or 0 off the grid.
func Cell(columns, rows, column, row int) int {
	if column < 1 || column > columns || row < 1 || row > rows {
		return 0
	}
	return (row-1)*columns + column
}

// Position returns a cell's column and row.
func Position(columns, cell int) (column, row int) {
	return (cell-1)%columns + 1, (cell-1)/columns + 1
}

// Step returns the cell so many columns and rows from another, or 0.
func Step(columns, rows, cell, dx, dy int) int {
	column, row := Position(columns, cell)
	return Cell(columns, rows, column+dx, row+dy)
}

// Distance counts the steps between two cells.
func Distance(columns, from, to int, diagonally bool) int {
	column, row := Position(columns, from)
	otherColumn, otherRow := Position(columns, to)
	dx, dy := max(column-otherColumn, otherColumn-column), max(row-otherRow, otherRow-row)
	if diagonally {
		return max(dx, dy)
	}
	return dx + dy
}

// Neighbours visits the cells beside one, in the order of their numbers.
func Neighbours(columns, rows, cell int, diagonally bool, visit func(cell int)) {
	for way := range 9 {
		dx, dy := way%3-1, way/3-1
		if way != 4 && (dx*dy == 0 || diagonally) {
			if beside := Step(columns, rows, cell, dx, dy); beside != 0 {
				visit(beside)
			}
		}
	}
}

// Beyond returns the first cell in a direction whose value is not the given one, or 0 at the edge,
// and how many cells lie between.
func Beyond(cells []int32, columns, cell, dx, dy int, value int32) (found, between int) {
	column, row := Position(columns, cell)
	for passed := 0; ; passed++ {
		column, row = column+dx, row+dy
		next := Cell(columns, len(cells)/columns, column, row)
		if next == 0 || cells[next-1] != value {
			return next, passed
		}
	}
}

// Line returns the length of the longest straight run of equal values through a cell.
func Line(cells []int32, columns, cell int) int {
	value := cells[cell-1]
	return max(run(cells, columns, cell, 1, 0, value), run(cells, columns, cell, 0, 1, value),
		run(cells, columns, cell, 1, 1, value), run(cells, columns, cell, -1, 1, value))
}

func run(cells []int32, columns, cell, dx, dy int, value int32) int {
	_, ahead := Beyond(cells, columns, cell, dx, dy, value)
	_, behind := Beyond(cells, columns, cell, -dx, -dy, value)
	return 1 + ahead + behind
}

// HasLine reports whether so many cells in a straight line have a value.
func HasLine(cells []int32, columns int, value int32, length int) bool {
	rows := len(cells) / columns
	if length > max(columns, rows) {
		return false
	}
	if len(cells) > MaskBits || columns == 1 {
		for i, cell := range cells {
			if cell == value && startsLine(cells, columns, i+1, length) {
				return true
			}
		}
		return false
	}
	firstColumn := uint64(0)
	for row := range rows {
		firstColumn |= 1 << (row * columns)
	}
	// Each mask keeps the cells from which a line, one longer every time, runs its way.
	mask := Mask(cells, value)
	east, south, southEast, southWest := mask, mask, mask, mask
	for range length - 1 {
		east = mask & (east &^ firstColumn >> 1)
		south = mask & (south >> columns)
		southEast = mask & (southEast &^ firstColumn >> 1 >> columns)
		southWest = mask & (southWest >> (columns - 1) &^ firstColumn)
	}
	return east|south|southEast|southWest != 0
}

func startsLine(cells []int32, columns, cell, length int) bool {
	for way := range 4 {
		// East, and then the three ways down.
		if _, ahead := Beyond(cells, columns, cell, 1-max(way-1, 0), min(way, 1), cells[cell-1]); ahead+1 >= length {
			return true
		}
	}
	return false
}

// Landing returns the lowest empty cell that a piece reaches as it falls from an empty top cell.
func Landing(cells []int32, columns, top int, empty int32) int {
	// Counting takes no branch, which the column's height would make unpredictable.
	cell, falling := top, 1
	for row := range len(cells)/columns - 1 {
		falling &= Flag(cells[top-1+(row+1)*columns] == empty)
		cell += falling * columns
	}
	return cell
}
