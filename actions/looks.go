package actions

import (
	"fmt"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// Limits on a look.
const (
	maxParts  = 2000
	maxThings = 20_000
	// maxPause is the longest pause before a bot's move, in milliseconds.
	maxPause = 10_000
)

// easel is the scene that a hook is drawing.
type easel struct {
	*state.Sketch
	page interpreter.Scene
	// begun is the part that draw adds to, or -1. within are the things whose insides are being drawn.
	begun  int
	within []*interpreter.Thing
	things int
}

// sceneHook draws with the script's look, else with its view, else the whole state.
func sceneHook(c *interpreter.Context, viewer interpreter.Viewer) (scene interpreter.Scene, err error) {
	m := running(c)
	m.easel = &easel{Sketch: m.NewSketch(), begun: -1}
	defer func() { m.easel = nil }()
	switch seat := max(int(viewer), 0); {
	case m.look != nil:
		_, err = m.ask(m.look, seat)
	case m.shows != nil:
		_, err = m.ask(m.shows, seat)
	default:
		m.easel.State()
	}
	count := 0
	for _, part := range m.easel.Parts {
		count += countThings(part.Things)
	}
	if err == nil && (count > maxThings || len(m.easel.Parts) > maxParts) {
		err = fmt.Errorf("the table draws at most %d things in %d parts, not %d in %d; give the script a look(…) that shows less", maxThings, maxParts, count, len(m.easel.Parts))
	}
	scene = m.easel.page
	scene.Parts, scene.Kinds = m.easel.Parts, map[string][]string{}
	for _, action := range m.actions {
		for _, t := range action.args {
			scene.Kinds[action.name] = append(scene.Kinds[action.name], t.Kind())
		}
	}
	return scene, err
}

// isImpartial reports whether neither the view nor the look can tell who is looking.
func (m *machine) isImpartial() bool {
	return !m.files.reads("may_see") && !slices.ContainsFunc([]*lua.LFunction{m.shows, m.look}, func(hook *lua.LFunction) bool {
		return hook != nil && (hook.Proto == nil || hook.Proto.NumParameters > 0 || hook.Proto.IsVarArg != 0)
	})
}

func countThings(things []interpreter.Thing) int {
	count := len(things)
	for i := range things {
		count += countThings(things[i].Things)
	}
	return count
}

// sketch draws what a show call has described. A field is drawn from its type, which tells more.
func (m *machine) sketch(call string, value interpreter.Value) {
	if call == "show" {
		m.easel.Field(value.Name)
	} else {
		m.easel.Value(value)
	}
}

func (m *machine) lookCalls() map[string]lua.LGFunction {
	calls := map[string]lua.LGFunction{}
	for name, call := range map[string]func(*lua.LState){
		"draw": m.draw, "draw_board": m.drawBoard, "draw_row": m.drawRow, "draw_chart": m.drawChart, "draw_page": m.drawPage,
	} {
		calls[name] = func(l *lua.LState) int {
			if m.easel == nil || m.look == nil {
				m.fail("%s can only be used in look(…)", name)
			}
			call(l)
			return 0
		}
	}
	return calls
}

// addPart completes a part with the settings that all kinds have, and returns its index.
func (m *machine) addPart(part interpreter.Part, table *lua.LTable) int {
	if len(m.easel.within) > 0 {
		m.fail("only draw(…) can be used inside another thing")
	}
	if len(m.easel.Parts) >= maxParts {
		m.fail("a look has at most %d boards, rows and charts", maxParts)
	}
	part.Title, part.Colour = m.caption(table, "title"), m.colourAt(table, "colour")
	if seat, ok := given(table, "seat"); ok {
		part.Seat = m.NeedWhole("seat", seat, 0, m.Players)
	}
	m.easel.Parts = append(m.easel.Parts, part)
	return len(m.easel.Parts) - 1
}

func (m *machine) drawBoard(l *lua.LState) {
	table := m.Settings("draw_board", l.Get(1), "width", "height", "title", "seat", "colour", "sideways")
	board := interpreter.Part{Layout: interpreter.LayoutBoard, Width: m.length(table, "width"), Height: m.length(table, "height")}
	if board.Width == 0 || board.Height == 0 {
		m.fail("draw_board needs a width and a height, as in draw_board { width = 8, height = 8 }")
	}
	board.Sideways = m.flag(table, "sideways")
	m.easel.begun = m.addPart(board, table)
}

func (m *machine) drawRow(l *lua.LState) {
	m.easel.begun = m.addPart(interpreter.Part{Layout: interpreter.LayoutRow}, m.Settings("draw_row", l.Get(1), "title", "seat", "colour"))
}

func (m *machine) drawChart(l *lua.LState) {
	table := m.Settings("draw_chart", l.Get(1), "statistic", "x", "y", "by", "title", "seat")
	var names []string
	for _, statistic := range m.described.Statistics {
		names = append(names, statistic.Name)
	}
	chart := &interpreter.Chart{Statistic: m.choice("statistic", table.RawGetString("statistic"), names)}
	chart.Columns = m.described.Statistics[slices.Index(names, chart.Statistic)].Columns
	chart.Y = m.choice("y", table.RawGetString("y"), chart.Columns)
	if x, ok := given(table, "x"); ok {
		chart.X = m.choice("x", x, chart.Columns)
	}
	if by, ok := given(table, "by"); ok {
		chart.By = m.choice("by", by, chart.Columns)
	}
	m.addPart(interpreter.Part{Layout: interpreter.LayoutChart, Chart: chart}, table)
}

func (m *machine) drawPage(l *lua.LState) {
	table := m.Settings("draw_page", l.Get(1), "instruction", "background", "seat_colours", "log_colours", "pace", "admin")
	page := interpreter.Scene{Instruction: m.caption(table, "instruction"), Background: m.colourAt(table, "background"), Admin: m.flag(table, "admin")}
	for _, colour := range m.listAt(table, "seat_colours", interpreter.MaxPlayers) {
		page.SeatColours = append(page.SeatColours, m.colour("each of seat_colours", colour, false))
	}
	if pace := m.listAt(table, "pace", 2); len(pace) == 2 {
		shortest := m.NeedWhole("the shortest pause", pace[0], 0, maxPause)
		page.Pace = []int{shortest, m.NeedWhole("the longest pause", pace[1], shortest, maxPause)}
	} else if len(pace) != 0 {
		m.fail("pace needs the shortest and the longest pause in milliseconds, as in pace = { 0, 5000 }")
	}
	if phrases, ok := given(table, "log_colours"); ok {
		page.LogColours = m.logColours(phrases)
	}
	m.easel.page = page
}

const maxPhrases = 100

func (m *machine) logColours(value lua.LValue) map[string]string {
	const wanted = "log_colours needs up to %d phrases with their colours, as in log_colours = { siege = \"red\" }"
	table, ok := value.(*lua.LTable)
	if !ok {
		m.fail(wanted, maxPhrases)
	}
	colours := map[string]string{}
	for key, colour := table.Next(lua.LNil); key != lua.LNil; key, colour = table.Next(key) {
		phrase, ok := key.(lua.LString)
		if !ok || phrase == "" || len(phrase) > maxTextBytes || len(colours) == maxPhrases {
			m.fail(wanted, maxPhrases)
		}
		colours[m.label(phrase)] = m.colour("the colour of "+state.Quote(key), colour, true)
	}
	return colours
}
