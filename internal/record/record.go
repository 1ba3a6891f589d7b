// Package record reads and writes saved matches: JSON Lines, a header and then one entry for each
// thing that a seat or the host did. docs/records.md defines the format.
package record

import (
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/interpreter"
)

// Version is the format that this program writes. It reads every version up to this one.
const Version = 1

const formatName = "turnrun match"

// Header is a record's first line. It holds all that is needed to play the entries again.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Seed is a string in JSON, as many readers would round so large a number.
	Seed  uint64   `json:"seed,string"`
	Seats []string `json:"seats"`
	// Draws are the results of chance before the first decision.
	Draws []int           `json:"draws,omitempty"`
	Game  turnrun.Sources `json:"game"`
}

func (h Header) stamped() Header {
	h.Format, h.Version = formatName, Version
	return h
}

// Kind says what an entry records.
type Kind string

// The kinds of entry, with the fields that each uses.
const (
	Move  Kind = "move"  // Seat, Action, Args, Draws
	Pass  Kind = "pass"  // Seat, Draws
	Undo  Kind = "undo"  // Seat, To
	Set   Kind = "set"   // Option, Value
	Force Kind = "force" // Rolls
	Seats Kind = "seats" // Seats
)

// Entry is a line after the header.
type Entry struct {
	Kind   Kind   `json:"event"`
	Seat   int    `json:"seat,omitempty"`
	Action string `json:"action,omitempty"`
	Args   []any  `json:"args,omitempty"`
	// Draws are the results of chance from this entry up to the next decision.
	Draws []int `json:"draws,omitempty"`
	// To is the number of decisions that stand after an undo.
	To     int      `json:"to,omitempty"`
	Option string   `json:"option,omitempty"`
	Value  string   `json:"value,omitempty"`
	Rolls  []int    `json:"rolls,omitempty"`
	Seats  []string `json:"seats,omitempty"`
}

// Decision returns the entry for a seat's move or pass.
func Decision(game *interpreter.Game, seat int, move interpreter.Move, draws []int) Entry {
	entry := Entry{Kind: Pass, Seat: seat, Draws: draws}
	if move != interpreter.Pass() {
		entry.Kind = Move
		entry.Action, entry.Args = game.Describe(move)
	}
	return entry
}
