package terminal

import "strings"

// Columns lays out rows of plain text.
func Columns(rows [][]string) string { return strings.Join(Align(rows, nil), "\n") + "\n" }

// Align sets rows of plain text in columns, and leaves out the empty ones. Right may be nil.
func Align(rows [][]string, right func(column int) bool) []string {
	table := make([][]span, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			table[i] = append(table[i], painter{}.paint(plain, cell))
		}
	}
	return align(table, "  ", right)
}
