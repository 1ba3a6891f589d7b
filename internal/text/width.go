package text

import (
	"regexp"

	"github.com/rivo/uniseg"
)

var colourCodes = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Width returns the columns that a line takes on a terminal, where its colour codes take none.
func Width(line string) int { return uniseg.StringWidth(colourCodes.ReplaceAllString(line, "")) }
