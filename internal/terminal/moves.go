package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// How many moves of one action are listed at a prompt, and by the `moves` command.
const (
	briefList = 150
	fullList  = 10_000
	// describeAbove is the most values that are listed when all of an action's values are legal.
	describeAbove = 20
)

func (t *Terminal) sayMoves(turn play.Turn, most int) {
	if t.withholdsMoves(turn) {
		t.say(fmt.Sprintf("  The legal moves would show a secret; see them with --view %d.", turn.Seat()))
		return
	}
	var admin []span
	for _, offer := range turn.Offers() {
		if offer.Admin && most == briefList {
			admin = append(admin, t.paint(faint, offer.Name))
		} else {
			t.say(indent(t.listOffer(offer, most))...)
		}
	}
	if turn.CanPass() {
		t.say("  pass")
	}
	t.say(indent(wrap(t.paint(faint, "admin: "), admin, ", "))...)
}

func (p painter) listOffer(offer interpreter.Offer, most int) []string {
	name := p.paint(bold, offer.Name)
	switch {
	case len(offer.Params) == 0:
		return []string{name.text}
	case offer.Unrestricted && offer.Count > describeAbove:
		return []string{name.text + " " + p.usage(offer.Params).text}
	case offer.Count > most:
		return []string{fmt.Sprintf("%s %s  (%d moves; `moves` lists up to %d)", name.text, p.usage(offer.Params).text, offer.Count, fullList)}
	}
	// Moves are sorted, so those that differ only in their last argument are neighbours.
	last := len(offer.Params) - 1
	var lines []string
	for i := 0; i < offer.Count; {
		first := offer.Move(i).Args
		lead, values, separator := []span{name}, []span(nil), " "
		for a, param := range offer.Params[:last] {
			lead = append(lead, p.paint(plain, param.Format(first[a])))
		}
		for ; i < offer.Count && sameBefore(offer.Move(i).Args, first, last); i++ {
			value := offer.Params[last].Format(offer.Move(i).Args[last])
			if values = append(values, p.paint(plain, value)); strings.Contains(value, " ") {
				separator = ", "
			}
		}
		lines = append(lines, wrap(join(append(lead, span{" ", 1}), " "), values, separator)...)
	}
	return sideBySide(lines)
}

// sideBySide sets a long list in as many columns as fit the screen.
func sideBySide(lines []string) []string {
	const mostInOneColumn, mostColumns = 8, 4
	for columns := mostColumns; columns > 1 && len(lines) > mostInOneColumn; columns-- {
		rows := make([][]span, (len(lines)+columns-1)/columns)
		for i, line := range lines {
			rows[i%len(rows)] = append(rows[i%len(rows)], span{line, text.Width(line)})
		}
		packed := align(rows, "    ", nil)
		if !slices.ContainsFunc(packed, func(line string) bool { return text.Width(line) > screenWidth }) {
			return packed
		}
	}
	return lines
}

func sameBefore(a, b interpreter.Args, n int) bool {
	a[n], b[n] = 0, 0
	return a == b
}

func (p painter) usage(params []interpreter.Param) span {
	parts := make([]span, len(params))
	for i, param := range params {
		parts[i] = p.paint(plain, "<"+param.Usage()+">")
	}
	return join(parts, " ")
}
