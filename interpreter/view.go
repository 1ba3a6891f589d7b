package interpreter

// Viewer is whose knowledge a view or a list of events is cut down to: a seat's number, or one of
// the constants.
type Viewer int

// The viewers that are not seats.
const (
	Public     Viewer = 0
	Everything Viewer = -1
)

// Sees reports whether the viewer may know what belongs to an owner: a seat, 0 for everybody, or [Nobody].
func (v Viewer) Sees(owner int) bool {
	return owner == 0 || v == Everything || int(v) == owner
}

// View describes a state to a front end, as a list of named values. It holds no secret of others.
type View []Value

// Shape says how a [Value] is laid out.
type Shape string

// The shapes of a value.
const (
	ShapeText   Shape = "text"   // Text, which is empty for an empty place
	ShapeHidden Shape = "hidden" // something that the viewer may not see
	ShapeList   Shape = "list"   // Items in order
	ShapeRecord Shape = "record" // Items with names
	ShapeSeats  Shape = "seats"  // one of Items for each seat
	ShapeGrid   Shape = "grid"   // Items row by row from the top left, under Columns and beside Rows
	ShapeTable  Shape = "table"  // like a grid, but of figures, not a board
)

// Value is a part of a view.
type Value struct {
	Name  string `json:"name,omitempty"`
	Shape Shape  `json:"shape"`
	Text  string `json:"text,omitempty"`
	// Seat is the seat whose colour the text takes, or 0.
	Seat  int     `json:"seat,omitempty"`
	Items []Value `json:"items,omitempty"`
	// Columns and Rows label a grid or table, and give its size. A label may be empty.
	Columns []string `json:"columns,omitempty"`
	Rows    []string `json:"rows,omitempty"`
}
