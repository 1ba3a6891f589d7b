package interpreter

import "slices"

// Statistic is a table of figures to which the rules add rows during play.
type Statistic struct {
	Name    string
	Columns []string
}

// Statistics returns the tables that the game's events may add to.
func (g *Game) Statistics() []Statistic { return slices.Clone(g.rules.Statistics) }

// AddRow reports a public row of a statistic: a float64 or a string for each column.
func (c *Context) AddRow(statistic string, row []any) {
	if c.Heard() {
		c.match.log = append(c.match.log, happening{kind: EventStatistic, text: statistic, row: row})
	}
}
