package interpreter

// Scene describes how a state looks at a browser table, as data that is ready for JSON. Like a
// [View], it holds no secret of others. docs/looks.md explains the fields.
//
// A colour is a name, "#rrggbb", or "seat 2" for that seat's.
type Scene struct {
	Parts []Part `json:"parts"`
	// Kinds gives the kind of each argument, by action, so that a [Pick] can be matched with it.
	Kinds map[string][]string `json:"kinds,omitzero"`

	Instruction string   `json:"instruction,omitzero"`
	Background  string   `json:"background,omitzero"`
	SeatColours []string `json:"seat_colours,omitzero"`
	// LogColours gives the colour of phrases in the log.
	LogColours map[string]string `json:"log_colours,omitzero"`
	// Pace is the shortest and the longest pause before a bot's move, in milliseconds.
	Pace []int `json:"pace,omitzero"`
	// Admin keeps the field for admin commands in sight while none is on offer.
	Admin bool `json:"admin,omitzero"`
}

// Layout says what a [Part] is.
type Layout string

// The layouts of a part.
const (
	LayoutBoard Layout = "board" // Things at their positions, on Width by Height squares
	LayoutRow   Layout = "row"   // Things side by side
	LayoutValue Layout = "value" // a piece of a view
	LayoutChart Layout = "chart"
)

// Part is a region of a scene.
type Part struct {
	Layout Layout `json:"layout"`
	Title  string `json:"title,omitzero"`
	// Seat puts the part into that seat's panel.
	Seat   int     `json:"seat,omitzero"`
	Colour string  `json:"colour,omitzero"`
	Width  float32 `json:"width,omitzero"`
	Height float32 `json:"height,omitzero"`
	// Sideways lets the page lay a board on its side in a wide window.
	Sideways bool    `json:"sideways,omitzero"`
	Things   []Thing `json:"things,omitzero"`
	Value    *Value  `json:"value,omitzero"`
	Chart    *Chart  `json:"chart,omitzero"`
}

// Chart plots the column Y of a statistic against X, with a line for each value of the column By.
type Chart struct {
	Statistic string `json:"statistic"`
	// Columns names the values of a row. X, Y and By are among them; X and By may be empty.
	Columns []string `json:"columns"`
	X       string   `json:"x,omitzero"`
	Y       string   `json:"y"`
	By      string   `json:"by,omitzero"`
}

// Thing is a shape on a board or in a row.
type Thing struct {
	Shape string `json:"shape"`
	ID    string `json:"id,omitzero"`

	X      float32   `json:"x,omitzero"`
	Y      float32   `json:"y,omitzero"`
	Width  float32   `json:"width,omitzero"`
	Height float32   `json:"height,omitzero"`
	Angle  float32   `json:"angle,omitzero"`
	Points []float32 `json:"points,omitzero"`

	Colour    string  `json:"colour,omitzero"`
	Outline   string  `json:"outline,omitzero"`
	Ink       string  `json:"ink,omitzero"`
	Thickness float32 `json:"thickness,omitzero"`
	// Fade is 1 less the opacity.
	Fade  float32 `json:"fade,omitzero"`
	Blink bool    `json:"blink,omitzero"`
	// Back turns a card face down.
	Back bool `json:"back,omitzero"`

	Text     string  `json:"text,omitzero"`
	TextSize float32 `json:"text_size,omitzero"`
	Caption  string  `json:"caption,omitzero"`
	Corner   string  `json:"corner,omitzero"`
	Badge    string  `json:"badge,omitzero"`
	Hint     string  `json:"hint,omitzero"`

	// Move is an action and its first arguments, as typed. Query is a whole line.
	Move  []string `json:"move,omitzero"`
	Pick  *Pick    `json:"pick,omitzero"`
	Query string   `json:"query,omitzero"`
	// With hides the thing except while the one with this ID is chosen or pointed at.
	With    string `json:"with,omitzero"`
	Device  string `json:"device,omitzero"`
	Reading string `json:"reading,omitzero"`

	// Things are placed from this one's centre, and move with it.
	Things []Thing `json:"things,omitzero"`
}

// Pick is the argument that a click gives: a value as typed, for any argument of that kind.
// A kind begins with "cell", "card", "name", "seat", "digits", "bool" or "number".
type Pick struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

// HasLook reports whether the game describes its scenes itself. Otherwise they follow from its view.
func (g *Game) HasLook() bool { return g.rules.Scene != nil && !g.rules.DerivedScene }

// LooksAlike reports whether every seat has the public's view and scene.
func (g *Game) LooksAlike() bool { return g.rules.Impartial && !g.HasSecrets() }

// Scene describes how the state looks to the viewer. Rules without a Scene of their own give their View.
func (m *Match) Scene(viewer Viewer) (scene Scene, err error) {
	if describe := m.game.rules.Scene; describe != nil {
		err = m.inspect("the look", viewer, func(c *Context, _ int) (err error) {
			scene, err = describe(c, viewer)
			return err
		})
	} else {
		var view View
		view, err = m.View(viewer)
		for i := range view {
			scene.Parts = append(scene.Parts, Part{Layout: LayoutValue, Title: view[i].Name, Value: &view[i]})
		}
	}
	if err != nil {
		scene = Scene{}
	}
	if scene.Parts == nil {
		scene.Parts = []Part{}
	}
	return scene, err
}
