package terminal

import (
	"fmt"
	"strings"

	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// Summary lays out the outcome of a simulation.
func Summary(game *interpreter.Game, kinds []string, s playtest.Summary) string {
	p := painter{game: game}
	row := func(label span, kind string, count int, score string) []span {
		share := fmt.Sprintf("%.1f%%", 100*float64(count)/float64(s.Games))
		return []span{label, p.paint(plain, kind), p.paint(plain, fmt.Sprint(count)), p.paint(plain, share), p.paint(plain, score)}
	}
	rows := [][]span{{{}, p.paint(plain, "bot"), p.paint(plain, "wins"), {}, p.paint(plain, "mean score")}}
	for i, wins := range s.Wins {
		rows = append(rows, row(p.seat(i+1), kinds[i], wins, fmt.Sprintf("%.3f", s.MeanScores[i])))
	}
	rows = append(rows, row(p.paint(plain, "Shared"), "", s.Shared, ""), row(p.paint(plain, "Draws"), "", s.Draws, ""), row(p.paint(plain, "Unfinished"), "", s.Unfinished, ""))
	lines := []string{fmt.Sprintf("%s: %s, seed %d", p.paint(plain, game.Title()).text, text.Count(s.Games, "game"), s.Seed)}
	lines = append(lines, indent(align(rows, "  ", func(column int) bool { return column > 1 }))...)
	lines = append(lines, fmt.Sprintf("%.2f moves a game; %.2f s, %.0f games a second", s.MeanMoves, s.Seconds, float64(s.Games)/s.Seconds))
	return strings.Join(lines, "\n") + "\n"
}

// Columns lays out rows of plain text.
func Columns(rows [][]string) string {
	table := make([][]span, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			table[i] = append(table[i], painter{}.paint(plain, cell))
		}
	}
	return strings.Join(align(table, "  ", nil), "\n") + "\n"
}
