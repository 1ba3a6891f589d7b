package state

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// Sketch collects the parts of a scene, and gives the state's fields the look that their types suggest.
type Sketch struct {
	Parts []interpreter.Part
	store *Store
	// loose is the row, by seat, that takes the next counter or die.
	loose map[int]int
}

// NewSketch returns an empty sketch, for the running hook's viewer.
func (s *Store) NewSketch() *Sketch { return &Sketch{store: s, loose: map[int]int{}} }

// Kind names the type, so that a click on a value can serve any argument of that type.
func (t *Type) Kind() string {
	switch form := t.param.Form.(type) {
	case *geometry:
		return form.kind()
	case digitsForm:
		return fmt.Sprintf("digits %d %t", form.length, form.distinct)
	case boolForm:
		return "bool"
	}
	switch {
	case t.isSeat:
		return "seat"
	case t.enum == nil:
		return numberKind(int(t.param.Min), int(t.param.Max))
	}
	word, names := "name", t.enum.names
	if t.enum.suits != nil {
		word = "card"
	}
	return fmt.Sprintf("%s %d %s %s", word, len(names), names[0], names[len(names)-1])
}

func (g *geometry) kind() string { return fmt.Sprintf("cell %d %d", g.columns, g.rows) }

func numberKind(lowest, highest int) string { return fmt.Sprintf("number %d %d", lowest, highest) }

// NeedPick reads a value of a type. A grid stands for the type of its cells.
func (s *Store) NeedPick(typ, value lua.LValue) *interpreter.Pick {
	t := AsType(typ)
	if r := asRef(typ); r != nil {
		t = r.typ
	}
	if t != nil && t.kind == kindGrid {
		cell := s.NeedWhole("the cell to pick", value, 1, t.length)
		return &interpreter.Pick{Kind: t.geometry.kind(), Value: t.geometry.Format(int32(cell))}
	}
	if t == nil || !t.isScalar() || value == lua.LNil {
		s.fail("pick needs an argument's type or a grid, and then a value, as in pick = { CARD, \"QS\" }")
	}
	cell, ok := t.FromLua(value)
	if !ok {
		s.fail("the value to pick %s", t.Refusal(value))
	}
	return t.pick(cell)
}

func (t *Type) pick(cell int32) *interpreter.Pick {
	return &interpreter.Pick{Kind: t.Kind(), Value: t.param.Format(cell)}
}

// State draws every field that the viewer may see.
func (k *Sketch) State() {
	for _, root := range k.store.roots {
		for i, f := range root.typ.fields {
			k.place(f.name, 0, root.slot(i))
		}
	}
}

// Field draws the field of that name, if there is one.
func (k *Sketch) Field(name string) {
	for _, root := range k.store.roots {
		if i, ok := root.typ.fieldIndex[name]; ok {
			k.place(name, 0, root.slot(i))
		}
	}
}

// Value draws a piece of a view.
func (k *Sketch) Value(value interpreter.Value) {
	if value.Shape == interpreter.ShapeGrid {
		k.board(value.Name, 0, value)
		return
	}
	k.Parts = append(k.Parts, interpreter.Part{Layout: interpreter.LayoutValue, Title: value.Name, Value: &value})
}

func (k *Sketch) sees(at slot) bool { return k.store.Context.Viewer().Sees(at.owner) }

// place draws any place of the state, in a seat's panel or, for seat 0, on the table.
func (k *Sketch) place(name string, seat int, at slot) {
	t, title := at.typ, strings.ReplaceAll(name, "_", " ")
	switch {
	case t.isScalar():
		k.single(title, seat, at)
	case !k.sees(at):
	case t.kind == kindPerSeat && seat == 0:
		k.track(title, at)
		for i := range t.length {
			k.place(name, i+1, at.part(i))
		}
	case t.kind == kindRecord:
		for i, f := range t.fields {
			k.place(name+" "+f.name, seat, at.part(i))
		}
	case t.kind == kindGrid:
		k.board(title, seat, describe(at, k.store.Context))
	case t.kind == kindArray && t.item.isSeat && t.length > fewestTrackFields:
		k.fields(title, seat, at)
	case t.item.isScalar():
		k.row(title, seat, at)
	default:
		value := describe(at, k.store.Context)
		k.Parts = append(k.Parts, interpreter.Part{Layout: interpreter.LayoutValue, Title: title, Seat: seat, Value: &value})
	}
}

// single adds one value to the row that counters share, or a card under its title. An empty place is left out.
func (k *Sketch) single(title string, seat int, at slot) {
	if at.owner == interpreter.Nobody && !k.sees(at) {
		return
	}
	thing := k.thing(title, at, false)
	if k.sees(at) && thing.Text == "" {
		return
	}
	if thing.Shape == "counter" {
		if thing.Caption = title; at.typ.kind == kindBool {
			thing.Caption += "?"
		}
	} else {
		thing.Hint = strings.TrimSuffix(title+": "+thing.Text, ": ")
	}
	if thing.Shape == "card" {
		k.Parts = append(k.Parts, interpreter.Part{Layout: interpreter.LayoutRow, Title: title, Seat: seat, Things: []interpreter.Thing{thing}})
		return
	}
	row, ok := k.loose[seat]
	if !ok {
		row, k.loose[seat] = len(k.Parts), len(k.Parts)
		k.Parts = append(k.Parts, interpreter.Part{Layout: interpreter.LayoutRow, Seat: seat})
	}
	k.Parts[row].Things = append(k.Parts[row].Things, thing)
}

// longestFan is the most card backs that are drawn one by one. More make a pile.
const longestFan = 20

func (k *Sketch) row(title string, seat int, at slot) {
	part, length := interpreter.Part{Layout: interpreter.LayoutRow, Title: title, Seat: seat}, at.typ.length
	if at.typ.kind == kindList {
		length = int(k.store.Context.State[at.offset])
	}
	if length == 0 {
		return
	}
	if first := at.part(0); !k.sees(first) && (first.owner == interpreter.Nobody || length > longestFan) {
		part.Things = []interpreter.Thing{{Shape: "card", Back: true, Badge: strconv.Itoa(length)}}
	} else {
		for i := range length {
			part.Things = append(part.Things, k.thing(title, at.part(i), at.typ.kind == kindList))
		}
	}
	if top := part.Things[len(part.Things)-1]; at.typ.kind == kindList && top.Shape == "card" && !top.Back && mentions(title, "pile", "discard", "discards", "waste") {
		part.Things = pile(part.Things)
	}
	k.Parts = append(k.Parts, part)
}

// pile shows only the top one of some cards, and lists the others in its hint.
func pile(cards []interpreter.Thing) []interpreter.Thing {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[len(cards)-1-i] = card.Text
	}
	top := cards[len(cards)-1]
	top.Badge, top.Hint = strconv.Itoa(len(cards)), "from the top: "+strings.Join(names, " ")
	return []interpreter.Thing{top}
}

// thing draws a single value. Its shape follows from the declaration alone, so it gives no secret away.
func (k *Sketch) thing(title string, at slot, listed bool) interpreter.Thing {
	t, thing := at.typ, interpreter.Thing{Shape: "counter"}
	switch {
	case t.enum != nil && (listed || t.enum.suits != nil || at.owner != 0 || mentions(title, "card", "cards", "hand")),
		listed && slices.ContainsFunc(k.store.dealt, t.sameValues):
		thing.Shape = "card"
	case t.kind == kindNumber && !t.isSeat && t.param.Max == 6 && t.param.Min >= 0 && mentions(title, "die", "dice", "roll", "rolls"):
		thing.Shape = "die"
	}
	if thing.Back = !k.sees(at); thing.Back {
		return thing
	}
	cell := k.store.Context.State[at.offset]
	if thing.Text = t.label(cell); thing.Text == "" {
		return thing
	}
	if t.isSeat {
		thing.Colour = SeatColour(int(cell))
	}
	// A figure or a remembered choice is not a thing to play.
	if thing.Shape != "counter" || listed && !t.isSeat {
		thing.Pick = t.pick(cell)
	}
	return thing
}

func mentions(title string, words ...string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(title)), func(word string) bool { return slices.Contains(words, word) })
}

// SeatColour returns the name of a seat's colour.
func SeatColour(seat int) string { return "seat " + strconv.Itoa(seat) }
