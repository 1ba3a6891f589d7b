package terminal

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/turnrun/turnrun/interpreter"
)

// drawView lays out a view. Neighbouring per-seat fields share one table.
func (p painter) drawView(view interpreter.View) []string {
	var lines []string
	for len(view) > 0 {
		n := slices.IndexFunc(view, func(v interpreter.Value) bool { return !isSeatColumn(v) })
		if n < 0 {
			n = len(view)
		}
		if n > 0 {
			lines, view = append(lines, p.drawSeats(view[:n])...), view[n:]
		} else {
			lines, view = append(lines, p.draw(p.name(view[0]), view[0])...), view[1:]
		}
	}
	return lines
}

func (p painter) name(v interpreter.Value) span {
	return p.paint(faint, strings.ReplaceAll(v.Name, "_", " "))
}

func isSingle(v interpreter.Value) bool {
	return v.Shape == interpreter.ShapeText || v.Shape == interpreter.ShapeHidden
}

func all(values []interpreter.Value, holds func(interpreter.Value) bool) bool {
	return !slices.ContainsFunc(values, func(v interpreter.Value) bool { return !holds(v) })
}

func fitsLine(v interpreter.Value) bool {
	return isSingle(v) || (v.Shape == interpreter.ShapeList || v.Shape == interpreter.ShapeRecord) && all(v.Items, isSingle)
}

func isSeatColumn(v interpreter.Value) bool {
	return v.Shape == interpreter.ShapeSeats && all(v.Items, fitsLine)
}

// inline writes a value on one line.
func (p painter) inline(v interpreter.Value) span {
	switch {
	case v.Shape == interpreter.ShapeHidden:
		return p.paint(faint, "?")
	case v.Text != "":
		return p.paint(seatStyle(v.Seat), v.Text)
	case len(v.Items) == 0:
		return p.paint(faint, "·")
	}
	return join(p.items(v))
}

func (p painter) items(v interpreter.Value) (items []span, separator string) {
	const mostBacks = 13
	if v.Shape == interpreter.ShapeList && len(v.Items) > mostBacks && all(v.Items, func(item interpreter.Value) bool { return item.Shape == interpreter.ShapeHidden }) {
		return []span{p.paint(faint, strconv.Itoa(len(v.Items))+" × ?")}, ""
	}
	separator = " "
	for _, item := range v.Items {
		s := p.inline(item)
		if item.Name != "" {
			s = join([]span{p.name(item), s}, " ")
		}
		if items = append(items, s); item.Name != "" || strings.Contains(item.Text, " ") {
			separator = ", "
		}
	}
	return items, separator
}

// draw lays out one value under a label, which may be empty.
func (p painter) draw(label span, v interpreter.Value) []string {
	lead := label
	if label.width > 0 {
		lead = span{label.text + ": ", label.width + 2}
	}
	var body []string
	switch {
	case v.Shape == interpreter.ShapeGrid || v.Shape == interpreter.ShapeTable:
		body = p.drawGrid(v)
	case len(v.Items) == 0 && label.width == 0:
		return []string{p.paint(seatStyle(v.Seat), v.Text).text}
	case len(v.Items) == 0:
		return []string{lead.text + p.inline(v).text}
	case fitsLine(v):
		items, separator := p.items(v)
		return wrap(lead, items, separator)
	case v.Shape == interpreter.ShapeRecord:
		body = p.drawView(v.Items)
	case v.Shape == interpreter.ShapeList && all(v.Items, func(item interpreter.Value) bool { return item.Shape == interpreter.ShapeRecord && fitsLine(item) }):
		body = p.drawRecords(v.Items)
	default:
		for i, item := range v.Items {
			itemLabel := p.paint(faint, strconv.Itoa(i+1))
			if v.Shape == interpreter.ShapeSeats {
				itemLabel = p.seat(i + 1)
			}
			body = append(body, p.draw(itemLabel, item)...)
		}
	}
	if label.width == 0 {
		return body
	}
	return append([]string{label.text + ":"}, indent(body)...)
}

func (p painter) drawSeats(fields []interpreter.Value) []string {
	rows := [][]span{{{}}}
	for seat := 1; seat <= len(fields[0].Items); seat++ {
		rows = append(rows, []span{p.seat(seat)})
	}
	for _, field := range fields {
		rows[0] = append(rows[0], p.name(field))
		for i, item := range field.Items {
			rows[i+1] = append(rows[i+1], p.inline(item))
		}
	}
	return align(rows, "  ", nil)
}

func (p painter) drawRecords(records []interpreter.Value) []string {
	rows := make([][]span, 1+len(records))
	for i, r := range records {
		for _, field := range r.Items {
			if rows[i+1] = append(rows[i+1], p.inline(field)); i == 0 {
				rows[0] = append(rows[0], p.name(field))
			}
		}
	}
	return align(rows, "  ", nil)
}

func (p painter) drawGrid(grid interpreter.Value) []string {
	var rows [][]span
	if slices.ContainsFunc(grid.Columns, func(label string) bool { return label != "" }) {
		rows = [][]span{{{}}}
		for _, label := range grid.Columns {
			rows[0] = append(rows[0], p.paint(faint, label))
		}
	}
	for r, label := range grid.Rows {
		row := []span{p.paint(faint, label)}
		for _, cell := range grid.Items[r*len(grid.Columns):][:len(grid.Columns)] {
			row = append(row, p.inline(cell))
		}
		rows = append(rows, row)
	}
	if grid.Shape == interpreter.ShapeTable {
		return align(rows, "  ", func(column int) bool { return column > 0 && !holdsWords(grid, column-1) })
	}
	return align(evenOut(rows), " ", func(int) bool { return true })
}

// holdsWords reports whether a table's column reads better set to the left.
func holdsWords(table interpreter.Value, column int) bool {
	const longestFigure = 4
	for i := column; i < len(table.Items); i += len(table.Columns) {
		if cell := table.Items[i].Text; len(cell) > longestFigure && strings.ContainsFunc(cell, unicode.IsLetter) {
			return true
		}
	}
	return false
}

// evenOut centres all of a board's cells in one width, so that it keeps its shape as pieces move.
func evenOut(rows [][]span) [][]span {
	width := 0
	for _, row := range rows {
		for _, cell := range row[1:] {
			width = max(width, cell.width)
		}
	}
	for _, row := range rows {
		for i, cell := range row[1:] {
			after := (width - cell.width) / 2
			row[i+1] = span{strings.Repeat(" ", width-cell.width-after) + cell.text + strings.Repeat(" ", after), width}
		}
	}
	return rows
}
