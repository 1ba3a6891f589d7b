package actions

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// Limits on a thing.
const (
	maxTextBytes = 1000
	maxPoints    = 2000
	maxInside    = 8
	farthest     = 1e6
	// thingBytes is what a thing is charged, besides its text.
	thingBytes = 600
)

var (
	pathShapes = []string{"line", "arrow", "polygon"}
	shapes     = append([]string{
		"square", "circle", "triangle", "diamond", "hexagon", "star", "cross", "ring", "disc", "pawn",
		"card", "die", "counter", "button", "text",
	}, pathShapes...)
	colourNames = []string{
		"red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "brown", "grey", "black", "white",
		"felt", "wood", "paper", "ink", "none",
	}
	hexColour = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
)

// draw adds a thing to the latest board or row. A function after its settings draws what is inside it.
func (m *machine) draw(l *lua.LState) {
	e := m.easel
	if e.begun < 0 {
		m.fail("draw needs a place: call draw_board or draw_row first")
	}
	if e.things++; e.things > maxThings {
		m.fail("a look has at most %d things", maxThings)
	}
	m.vm.Charge(10, thingBytes)
	thing := m.readThing(l)
	if inside := l.Get(3); inside != lua.LNil {
		m.drawInside(&thing, inside)
	}
	things := &e.Parts[e.begun].Things
	if len(e.within) > 0 {
		things = &e.within[len(e.within)-1].Things
	}
	*things = append(*things, thing)
}

func (m *machine) drawInside(thing *interpreter.Thing, inside lua.LValue) {
	e := m.easel
	if inside.Type() != lua.LTFunction {
		m.fail("the third argument of draw must be a function that draws what is inside, not %s", state.Quote(inside))
	}
	if len(e.within) == maxInside {
		m.fail("things are drawn inside each other more than %d deep", maxInside)
	}
	e.within = append(e.within, thing)
	defer func() { e.within = e.within[:len(e.within)-1] }()
	m.vm.L.Push(inside)
	m.vm.L.Call(0, 0)
}

func (m *machine) readThing(l *lua.LState) interpreter.Thing {
	shape := m.choice("the shape", l.Get(1), shapes)
	table := m.Settings("draw", l.Get(2), "x", "y", "colour", "text", "size", "width", "height", "angle", "points",
		"outline", "ink", "thickness", "opacity", "blink", "back", "text_size", "caption", "corner", "badge", "hint",
		"id", "move", "pick", "query", "with", "device", "reading")
	size := m.length(table, "size")
	thing := interpreter.Thing{
		Shape: shape, ID: m.caption(table, "id"), With: m.caption(table, "with"),
		X: m.numberAt(table, "x"), Y: m.numberAt(table, "y"), Angle: m.numberAt(table, "angle"),
		Width: cmp.Or(m.length(table, "width"), size), Height: cmp.Or(m.length(table, "height"), size),
		Colour: m.colourAt(table, "colour"), Outline: m.colourAt(table, "outline"), Ink: m.colourAt(table, "ink"),
		Thickness: m.length(table, "thickness"), Blink: m.flag(table, "blink"), Back: m.flag(table, "back"),
		Text: m.caption(table, "text"), TextSize: m.length(table, "text_size"), Caption: m.caption(table, "caption"),
		Corner: m.caption(table, "corner"), Badge: m.caption(table, "badge"), Hint: m.caption(table, "hint"),
		Points: m.readPoints(shape, table),
	}
	if shape == "card" && size != 0 && m.length(table, "height") == 0 {
		thing.Height = 0 // The page keeps a card's proportions.
	}
	if opacity, ok := given(table, "opacity"); ok {
		if thing.Fade = 1 - m.number("opacity", opacity); thing.Fade < 0 || thing.Fade > 1 {
			m.fail("opacity must be from 0 to 1, not %s", state.Quote(opacity))
		}
	}
	m.readClick(&thing, table)
	return thing
}

func (m *machine) readPoints(shape string, table *lua.LTable) (points []float32) {
	for _, value := range m.listAt(table, "points", maxPoints) {
		points = append(points, m.number("each of points", value))
	}
	if !slices.Contains(pathShapes, shape) {
		if points != nil {
			m.fail("points are for a line, an arrow or a polygon, not a %s", shape)
		}
	} else if len(points) < 4 || len(points)%2 != 0 {
		m.fail("%q needs two points or more, as in points = { x1, y1, x2, y2 }", shape)
	}
	return points
}

// readClick reads what a click on the thing does.
func (m *machine) readClick(thing *interpreter.Thing, table *lua.LTable) {
	if move := m.listAt(table, "move", 1+interpreter.MaxArgs); len(move) > 0 {
		thing.Move = m.readMoveStart(move)
	}
	if pick := append(m.listAt(table, "pick", 2), lua.LNil); len(pick) > 1 {
		thing.Pick = m.NeedPick(pick[0], pick[1])
	}
	if query := m.listAt(table, "query", 1+interpreter.MaxArgs); len(query) > 0 {
		thing.Query = m.readQueryLine(query)
	}
	if device, ok := given(table, "device"); ok {
		var names []string
		for _, d := range m.described.Cabinet.Devices {
			names = append(names, d.Name)
		}
		thing.Device, thing.Reading = m.choice("device", device, names), m.caption(table, "reading")
	}
}

// readMoveStart reads an action with some or all of its arguments.
func (m *machine) readMoveStart(values []lua.LValue) []string {
	name := m.label(values[0])
	if _, known := m.actionIndex[name]; !known && name == "pass" && len(values) == 1 {
		return []string{name}
	}
	return m.typed(name, m.actions[m.needAction(name)].args, values[1:])
}

func (m *machine) readQueryLine(values []lua.LValue) string {
	var names []string
	for _, query := range m.described.Queries {
		names = append(names, query.Name)
	}
	name := m.choice("the query", values[0], names)
	types := m.queries[slices.Index(names, name)].args
	if len(values)-1 < len(types) {
		m.fail("query %q needs %s", name, text.Count(len(types), "argument"))
	}
	return strings.Join(m.typed(name, types, values[1:]), " ")
}

// typed returns a name and its arguments as a person would type them.
func (m *machine) typed(name string, types []*state.Type, values []lua.LValue) []string {
	if len(values) > len(types) {
		m.fail("%q declares %s in args, not %d", name, text.Count(len(types), "argument"), len(values))
	}
	words := []string{name}
	for i, value := range values {
		cell, ok := types[i].FromLua(value)
		if !ok {
			m.fail("argument %d of %q %s", i+1, name, types[i].Refusal(value))
		}
		param, _ := types[i].Param()
		words = append(words, param.Format(cell))
	}
	return words
}

func (m *machine) caption(table *lua.LTable, key string) string {
	value, ok := given(table, key)
	if !ok {
		return ""
	}
	if kind := value.Type(); kind != lua.LTString && kind != lua.LTNumber {
		m.fail("%s must be a string or a number, not %s", key, state.Quote(value))
	}
	label := m.label(value)
	if len(label) > maxTextBytes {
		m.fail("%s has at most %d bytes, not %d", key, maxTextBytes, len(label))
	}
	return label
}

func (m *machine) number(what string, value lua.LValue) float32 {
	n, ok := value.(lua.LNumber)
	if !ok || !(math.Abs(float64(n)) <= farthest) {
		m.fail("%s must be a number within a million of 0, not %s", what, state.Quote(value))
	}
	return float32(math.Round(float64(n)*1000) / 1000)
}

func (m *machine) numberAt(table *lua.LTable, key string) float32 {
	if value, ok := given(table, key); ok {
		return m.number(key, value)
	}
	return 0
}

// length returns a positive number, or 0 if it is not given.
func (m *machine) length(table *lua.LTable, key string) float32 {
	n := m.numberAt(table, key)
	if value, ok := given(table, key); ok && n <= 0 {
		m.fail("%s must be at least 0.001, not %s", key, state.Quote(value))
	}
	return n
}

func (m *machine) colourAt(table *lua.LTable, key string) string {
	if value, ok := given(table, key); ok {
		return m.colour(key, value, true)
	}
	return ""
}

func (m *machine) colour(what string, value lua.LValue, orSeat bool) string {
	if value.Type() == lua.LTNumber && orSeat {
		if seat := m.NeedWhole(what+", as a seat,", value, 0, m.Players); seat != 0 {
			return state.SeatColour(seat)
		}
		return ""
	}
	name, _ := value.(lua.LString)
	if !slices.Contains(colourNames, string(name)) && !hexColour.MatchString(string(name)) {
		m.fail("%s must be a colour's name or \"#rrggbb\", not %s%s", what, state.Quote(value), text.Hint(string(name), "the names are", colourNames))
	}
	return string(name)
}
