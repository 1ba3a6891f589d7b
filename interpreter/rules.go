package interpreter

// Limits on rules.
const (
	MaxPlayers = 128
	MaxArgs    = 6
	// MaxStateCells is the most 32-bit cells that a game's state may have.
	MaxStateCells = 1 << 18
)

// Rules say what a spec's types do. Their functions, the hooks, keep all that changes in
// [Context.State], and may be called from several goroutines with different contexts.
// The seat that a hook receives is the current one, or 0.
type Rules struct {
	Title string
	// About tells a player how the game goes.
	About string
	// Players is the number of seats in this game; MinPlayers and MaxPlayers are for information.
	Players, MinPlayers, MaxPlayers int
	// SeatNames are optional labels, such as colours.
	SeatNames []string
	Options   []Option
	// State holds the cells as they are before Setup.
	State []int32
	// Private says that some seat may know what another does not.
	Private bool
	// Secrets tell a search what it must guess. Rules that hide any of their state need them.
	Secrets Secrets
	// Identity tells these rules from any others, so that a snapshot is not restored into them.
	Identity string

	Actions []Action
	Tests   []Test
	Seats   []SeatList

	// Invariants are true at every decision. They are asked only by [Match.CheckInvariants].
	Invariants []Test
	Bots       []Bot
	Queries    []Query
	Statistics []Statistic
	Cabinet    Cabinet

	// The remaining functions may be nil.
	Setup func(c *Context) error
	Score func(c *Context, seat int) (float64, error)
	// View describes the state, leaving out what the viewer may not know.
	View func(c *Context, viewer Viewer) (View, error)
	// Scene is View for the browser table.
	Scene func(c *Context, viewer Viewer) (Scene, error)
	// DerivedScene says that Scene only draws what View shows.
	DerivedScene bool
	// Impartial says that View and Scene use their viewer for nothing but leaving out secrets.
	Impartial bool
	// NewRuntime makes the scratch space that hooks find in [Context.Runtime].
	NewRuntime func() (Runtime, error)
}

// Secrets describe the part of the state that is not public, for [Match.Sample].
type Secrets struct {
	// Owners gives, for each cell of the state, who may see it: a seat, 0 for everybody, or [Nobody].
	// It is nil if all are public.
	Owners []int
	// Scramble gives new values to the cells that the seat may not see, which it finds set to 0.
	// random(n) gives 0 to n-1.
	Scramble func(c *Context, seat int, random func(n int) int)
	// Refine may be nil. It changes those cells to suit what the seat has learnt, or returns false to
	// have them scrambled again. It may use chance.
	Refine func(c *Context, seat int) (bool, error)
	// Name may be nil. It says what a cell is part of, for messages.
	Name func(c *Context, cell int) string
}

// Runtime is scratch space for hooks, such as a script's machine. It serves one goroutine at a
// time and many matches in turn, so it must hold nothing of any match. That of package actions
// also offers compiled hooks, through an interface that is internal to this module.
type Runtime interface {
	// Begin is called before the hooks that serve one call on a match.
	Begin()
}

// Entry is what actions, tests and seat lists have in common.
type Entry struct {
	Name string
	// At is where a script declares the entry. With it, an entry that the spec never uses gets a warning.
	At Position
	// Spare entries get no such warning.
	Spare bool
}

// Action binds the type of an action or counteraction.
type Action struct {
	Entry
	Help   string
	Params []Param
	// Moves calls [Context.Offer] for each legal move. If it is nil, all values of Params are legal.
	Moves func(c *Context, seat int) error
	// Apply changes the state. It may be nil.
	Apply func(c *Context, seat int, args Args) error
	// WhyNot may tell a person why a move is not legal, from what [Context.Viewer] may know. It may be nil.
	WhyNot func(c *Context, seat int, args Args) (string, error)
	// Auto actions run without asking.
	Auto bool
	// Secret hides the arguments from other seats.
	Secret bool
	// Quiet asks front ends to leave the action out of a log for people.
	Quiet bool
	// Admin actions are the host's, and are not counted among a decision's moves.
	Admin bool
}

// Args are a move's arguments. Those past the action's Params are 0.
type Args [MaxArgs]int32

// Test binds the type of a test, or the name in an `if` or `unless`.
type Test struct {
	Entry
	Ask func(c *Context, seat int) (bool, error)
}

// SeatList binds a name in `by`.
type SeatList struct {
	Entry
	// List appends the seats, in order, to an empty slice.
	List func(c *Context, seat int, seats []int32) ([]int32, error)
}

// Option is a setting of the game, with the value that it was loaded with.
type Option struct {
	Name  string
	Help  string
	Param Param
	Value int32
	// A Live option is kept in the state at index Cell, where [Match.SetOption] changes it.
	Live bool
	Cell int
}
