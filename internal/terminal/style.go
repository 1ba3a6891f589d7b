package terminal

import (
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// painter turns a game's words into text for the screen. All of them pass through it, so that none
// can act as a control sequence.
type painter struct {
	game   *interpreter.Game
	colour bool
}

// span is painted text, with the width that it takes on the screen.
type span struct {
	text  string
	width int
}

const (
	plain = ""
	bold  = "1"
	faint = "2"
)

// seatColours begin red, blue, green, yellow.
var seatColours = []string{"1;31", "1;34", "1;32", "1;33", "1;35", "1;36", "38;5;208", "38;5;141", "38;5;112", "38;5;175", "38;5;73", "38;5;137"}

func seatStyle(seat int) string {
	if seat < 1 {
		return plain
	}
	return seatColours[(seat-1)%len(seatColours)]
}

var oneLine = strings.NewReplacer("\n", " ", "\t", " ")

func (p painter) paint(style, words string) span {
	words = text.Printable(oneLine.Replace(words))
	s := span{words, uniseg.StringWidth(words)}
	if p.colour && style != plain && words != "" {
		s.text = "\x1b[" + style + "m" + words + "\x1b[0m"
	}
	return s
}

func (p painter) seat(seat int) span {
	name := p.game.SeatName(seat)
	if seat == 0 {
		return p.paint(faint, "Game")
	} else if name == "" {
		name = "Seat " + strconv.Itoa(seat)
	}
	return p.paint(seatStyle(seat), name)
}

func join(spans []span, separator string) span {
	parts := make([]string, len(spans))
	width := max(len(spans)-1, 0) * len(separator)
	for i, s := range spans {
		parts[i], width = s.text, width+s.width
	}
	return span{strings.Join(parts, separator), width}
}

// align lays rows out in columns, leaving out the empty ones. If right is nil, all are set to the left.
func align(rows [][]span, gap string, right func(column int) bool) []string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], cell.width)
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		var cells []string
		for i, cell := range row {
			switch padding := strings.Repeat(" ", widths[i]-cell.width); {
			case widths[i] == 0:
			case right != nil && right(i):
				cells = append(cells, padding+cell.text)
			default:
				cells = append(cells, cell.text+padding)
			}
		}
		lines[r] = strings.TrimRight(strings.Join(cells, gap), " ")
	}
	return lines
}

func indent(lines []string) []string {
	for i, line := range lines {
		if line != "" {
			lines[i] = "  " + line
		}
	}
	return lines
}

// screenWidth is the width that lists and tables are fitted to.
const screenWidth = 100

// wrap sets words on as few lines as fit the screen, after a lead.
func wrap(lead span, words []span, separator string) []string {
	var lines []string
	for prefix := lead.text; len(words) > 0; prefix = strings.Repeat(" ", lead.width) {
		n, width := 1, lead.width+words[0].width
		for ; n < len(words) && width+len(separator)+words[n].width <= screenWidth; n++ {
			width += len(separator) + words[n].width
		}
		lines, words = append(lines, prefix+join(words[:n], separator).text), words[n:]
	}
	return lines
}
