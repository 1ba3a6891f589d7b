package interpreter

import "slices"

// Statistic is a table of figures to which the rules add rows during play.
type Statistic struct {
	Name    string
	Columns []string
	// Quiet asks front ends to export the rows, but not to show them to people.
	Quiet bool
}

// Statistics returns the tables that the game's events may add to.
func (g *Game) Statistics() []Statistic { return slices.Clone(g.rules.Statistics) }

// AddRow reports a public row of a statistic: a float64 or a string for each column.
func (c *Context) AddRow(statistic *Statistic, row []any) {
	if c.Heard() {
		c.reporting = c.reporting || !statistic.Quiet
		c.match.log = append(c.match.log, happening{kind: EventStatistic, text: statistic.Name, row: row, quiet: statistic.Quiet})
	}
}

// keepReported copies the position if the act just applied has added a row.
func (w *worker) keepReported(m *Match) {
	if w.context.reporting {
		if w.context.reporting = false; m.reported == nil {
			m.reported = &strand{} // Clones share it once the step is over.
		}
		m.reported.copyFrom(&m.main)
	}
}

// ReportedView is View as of the last step's last row of a statistic, so that the two agree.
func (m *Match) ReportedView(viewer Viewer) (View, error) {
	if m.reported == nil {
		return m.View(viewer)
	}
	then := Match{game: m.game, worker: m.worker, main: *m.reported}
	return then.View(viewer)
}
