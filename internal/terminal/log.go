package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// narrate tells a step as one viewer saw it, apart from the end of the match.
func (p painter) narrate(step play.Step, viewer interpreter.Viewer) []string {
	if step.Notice != nil {
		return p.notice(step.Notice)
	}
	var lines []string
	events, told := step.Events(viewer), 0
	for _, n := range step.Notes(viewer) {
		lines = append(append(lines, p.events(events[told:n.After])...), p.note(n))
		told = n.After
	}
	return append(lines, p.events(events[told:])...)
}

func (p painter) events(events []interpreter.Event) (lines []string) {
	for len(events) > 0 {
		e, n := events[0], 1
		switch {
		case e.Quiet:
		case e.Kind == interpreter.EventStatistic:
			for n < len(events) && events[n].Kind == e.Kind && events[n].Text == e.Text {
				n++
			}
			lines = append(lines, p.statistic(events[:n])...)
		case e.Kind == interpreter.EventMessage:
			lines = append(lines, p.message(e)...)
		case e.Kind == interpreter.EventPass:
			lines = append(lines, p.pass(e))
		case e.Kind == interpreter.EventMove:
			lines = append(lines, p.move(e))
		}
		events = events[n:]
	}
	return lines
}

func (p painter) move(e interpreter.Event) string {
	words := []string{e.Action}
	for _, arg := range e.Args {
		words = append(words, text.Plain(arg))
	}
	if e.Withheld {
		words = append(words, "(hidden)")
	}
	return p.seat(e.Seat).text + ": " + p.paint(plain, strings.Join(words, " ")).text
}

func (p painter) pass(e interpreter.Event) string {
	if e.Text == "" {
		return p.seat(e.Seat).text + ": pass"
	}
	return p.seat(e.Seat).text + ": pass " + p.paint(faint, "(no "+e.Text+")").text
}

// message is indented, so that a script's words cannot pass for a move.
func (p painter) message(e interpreter.Event) []string {
	lines := strings.Split(text.Printable(e.Text), "\n")
	if e.Seat != 0 {
		lines[0] = "(to " + p.seat(e.Seat).text + ") " + lines[0]
	}
	return indent(lines)
}

func (p painter) notice(entry *record.Entry) []string {
	switch entry.Kind {
	case record.Undo:
		return []string{p.seat(entry.Seat).text + " takes back a move"}
	case record.Set:
		return []string{p.paint(plain, fmt.Sprintf("The host sets %s to %s", entry.Option, entry.Value)).text}
	case record.Force:
		return []string{fmt.Sprintf("The host forces the next rolls: %v", entry.Rolls)}
	}
	return nil
}

// statistic lays rows out as a table, on its side and in parts if it is too wide for the screen.
func (p painter) statistic(rows []interpreter.Event) []string {
	statistics := p.game.Statistics()
	columns := statistics[slices.IndexFunc(statistics, func(s interpreter.Statistic) bool { return s.Name == rows[0].Text })].Columns
	table := make([][]span, 1+len(rows))
	for _, column := range columns {
		table[0] = append(table[0], p.paint(faint, column))
	}
	for i, row := range rows {
		for _, value := range row.Args {
			table[i+1] = append(table[i+1], p.paint(plain, text.Plain(value)))
		}
	}
	lines := []string{p.paint(bold, rows[0].Text).text}
	if join(table[0], "  ").width <= screenWidth {
		return append(lines, indent(align(table, "  ", func(int) bool { return true }))...)
	}
	const rowsAtOnce = 8
	for part := range slices.Chunk(table[1:], rowsAtOnce) {
		turned := make([][]span, len(columns))
		for _, row := range append([][]span{table[0]}, part...) {
			for i, cell := range row {
				turned[i] = append(turned[i], cell)
			}
		}
		lines = append(append(lines, indent(align(turned, "  ", func(column int) bool { return column > 0 }))...), "")
	}
	return lines[:len(lines)-1]
}

func (p painter) outcome(result interpreter.Result) []string {
	var winners []span
	for _, seat := range result.Winners() {
		winners = append(winners, p.seat(seat))
	}
	verdict := "Game over: " + join(winners, " and ").text + " share the win."
	switch {
	case len(winners) == 1:
		verdict = "Game over: " + winners[0].text + " wins."
	case len(result.Scores) == 1:
		verdict = "Game over: not won."
	case len(winners) == 0:
		verdict = "Game over: a draw."
	}
	seats := make([]int, len(result.Scores))
	for i := range seats {
		seats[i] = i + 1
	}
	slices.SortStableFunc(seats, func(a, b int) int { return result.Place(a) - result.Place(b) })
	var rows [][]span
	for i, seat := range seats {
		const mostTiedListed = 6
		who, rest := p.seat(seat), len(seats)-i
		crowd := rest > mostTiedListed && result.Place(seat) == result.Place(seats[len(seats)-1])
		if crowd {
			who = p.paint(plain, text.Count(rest, "seat"))
		}
		rows = append(rows, []span{p.paint(plain, fmt.Sprintf("%d.", result.Place(seat))), who, p.paint(plain, "score "+text.Plain(result.Scores[seat-1]))})
		if crowd {
			break
		}
	}
	return append([]string{verdict}, indent(align(rows, "  ", nil))...)
}
