// Package kernel holds the logic that the engine and compiled code share, so that it is written
// once. Go code calls these functions as usual. Package native reads their source, and writes it
// into the machine code of a game, fitted to that game's constants.
//
// Such a function therefore keeps to a small part of Go:
//
//   - Values are whole numbers, booleans, slices of int32 or int64, and functions given as arguments.
//   - Statements are assignments, if, for, break, continue, return and panic, which bails.
//   - It calls only other kernels, its arguments, len, min, max and the functions of math/bits
//     that native names.
//   - A conversion must not change its value, >> must not be given a negative number, and only ==
//     and != compare a uint64 of 2^63 or more.
//   - Slices are not reassigned, and nothing checks an index against them.
//   - A loop that ranges over a small constant is unrolled.
package kernel

import "embed"

// Source holds the kernels.
//
//go:embed cells.go chance.go flow.go grid.go heap.go sort.go
var Source embed.FS
