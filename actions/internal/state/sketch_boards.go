package state

import (
	"slices"
	"strconv"
	"strings"

	"github.com/turnrun/turnrun/interpreter"
)

// blanks are names that scripts give to an empty cell.
var blanks = []string{".", "·", "-", "_", "empty", "none"}

// board draws a grid. One with numbered columns is a frame that discs are dropped into.
func (k *Sketch) board(title string, seat int, grid interpreter.Value) {
	g := &geometry{columns: len(grid.Columns), rows: len(grid.Rows)}
	part := interpreter.Part{Layout: interpreter.LayoutBoard, Title: title, Seat: seat, Width: float32(g.columns), Height: float32(g.rows)}
	dropping, kind := grid.Columns[0] == "1", g.kind()
	for i, item := range grid.Items {
		column, row := i%g.columns+1, i/g.columns+1
		name := g.Format(int32(i + 1))
		if grid.Rows[0] != "" {
			name = grid.Columns[column-1] + grid.Rows[row-1]
		}
		field := interpreter.Thing{
			Shape: "square", X: float32(column), Y: float32(row), Width: 0.94, Height: 0.94, Colour: "paper",
			Pick: &interpreter.Pick{Kind: kind, Value: name}, Hint: name,
		}
		if grid.Rows[0] != "" {
			field.Corner = name
		}
		if dropping {
			field.Shape, field.Width, field.Height = "circle", 0.78, 0.78
		}
		if label := flatten(item); label != "" && !slices.Contains(blanks, label) {
			field.Hint, field.Corner = name+": "+label, ""
			field.Things = []interpreter.Thing{piece(label, item.Seat, dropping)}
		}
		part.Things = append(part.Things, field)
	}
	if dropping {
		part.Colour, part.Things = "#33415c", columns(g, part.Things)
	}
	if title == "board" {
		part.Title = ""
	}
	k.Parts = append(k.Parts, part)
}

// columns gathers a frame's fields into things that each pick their column.
func columns(g *geometry, fields []interpreter.Thing) []interpreter.Thing {
	things, middle := make([]interpreter.Thing, g.columns), float32(g.rows+1)/2
	for i := range things {
		number := strconv.Itoa(i + 1)
		things[i] = interpreter.Thing{
			Shape: "square", X: float32(i + 1), Y: middle, Width: 0.92, Height: float32(g.rows) - 0.04, Colour: "none",
			Pick: &interpreter.Pick{Kind: numberKind(1, g.columns), Value: number}, Hint: "column " + number,
		}
	}
	for i, field := range fields {
		field.X, field.Y = 0, field.Y-middle
		things[i%g.columns].Things = append(things[i%g.columns].Things, field)
	}
	return things
}

// flatten returns a value as a short label.
func flatten(value interpreter.Value) string {
	if value.Shape == interpreter.ShapeHidden {
		return "?"
	}
	words := []string{value.Text}
	for _, item := range value.Items {
		words = append(words, flatten(item))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

var markShapes = map[string]string{"X": "cross", "O": "ring"}

func piece(label string, seat int, dropped bool) interpreter.Thing {
	switch {
	case seat == 0:
		return interpreter.Thing{Shape: "text", Text: label, Width: 0.86, Height: 0.86}
	case markShapes[label] != "" && !dropped:
		return interpreter.Thing{Shape: markShapes[label], Colour: SeatColour(seat), Width: 0.58, Height: 0.58}
	}
	return interpreter.Thing{Shape: "disc", Colour: SeatColour(seat), Text: label, Width: 0.8, Height: 0.8}
}

// The sizes of what is drawn as a track.
const (
	fewestTrackFields = 6
	mostTrackFields   = 200
	trackWidth        = 10
)

// blankTrack lays out numbered fields, to and fro from the top left, along a line.
func blankTrack(title string, first, last int) (track interpreter.Part, fields []interpreter.Thing) {
	count := last - first + 1
	line, kind := interpreter.Thing{Shape: "line", Colour: "grey"}, numberKind(first, last)
	for i := range count {
		column, row := i%trackWidth, i/trackWidth
		if row%2 == 1 {
			column = trackWidth - 1 - column
		}
		number := strconv.Itoa(first + i)
		field := interpreter.Thing{
			Shape: "circle", X: float32(column + 1), Y: float32(row + 1), Width: 0.84, Height: 0.84, Colour: "paper", Outline: "grey",
			Text: number, TextSize: 0.3, Pick: &interpreter.Pick{Kind: kind, Value: number},
		}
		line.Points, fields = append(line.Points, field.X, field.Y), append(fields, field)
	}
	track = interpreter.Part{
		Layout: interpreter.LayoutBoard, Title: title, Things: append([]interpreter.Thing{line}, fields...),
		Width: float32(min(count, trackWidth)), Height: float32((count + trackWidth - 1) / trackWidth),
	}
	return track, track.Things[1:]
}

// fields draws an array of owners as a track.
func (k *Sketch) fields(title string, seat int, at slot) {
	track, fields := blankTrack(title, 1, at.typ.length)
	for i, item := range describe(at, k.store.Context).Items {
		if label := flatten(item); label != "" {
			fields[i].Text, fields[i].Hint = "", fields[i].Text+": "+label
			fields[i].Things = []interpreter.Thing{piece(label, item.Seat, true)}
		}
	}
	track.Seat = seat
	k.Parts = append(k.Parts, track)
}

// track draws a pawn for each seat, if the numbers are positions by their name.
func (k *Sketch) track(title string, at slot) {
	t := at.typ.item
	if t.kind != kindNumber || t.param.Form != nil || t.isSeat || t.optional || t.param.Size() <= fewestTrackFields || t.param.Size() > mostTrackFields ||
		!mentions(title, "position", "progress", "space", "square", "field", "track") {
		return
	}
	track, fields := blankTrack(title, int(t.param.Min), int(t.param.Max))
	for i := range at.typ.length {
		if place := at.part(i); k.sees(place) {
			field := fields[k.store.Context.State[place.offset]-t.param.Min]
			aside := (float32(i)+0.5)/float32(at.typ.length) - 0.5
			track.Things = append(track.Things, interpreter.Thing{
				Shape: "pawn", ID: title + strconv.Itoa(i), X: field.X + 0.6*aside, Y: field.Y, Width: 0.7, Height: 0.7, Colour: SeatColour(i + 1),
			})
		}
	}
	k.Parts = append(k.Parts, track)
}
