package interpreter

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/turnrun/turnrun/internal/text"
)

// maxTypedWords bounds the search for a way to split a line into a type and arguments.
const maxTypedWords = 64

// Parse reads a legal move typed as `TYPE ARG…`, as the arguments alone where only one action
// fits them, or as `pass`. Letter case and spacing are forgiven. A refusal is a [*MoveError], and
// never repeats what was typed, which may be secret.
func (d Decision) Parse(line string) (Move, error) {
	move, err := d.parse(line)
	var refusal *MoveError
	if errors.As(err, &refusal) && d.Private() {
		refusal.Private = true
	}
	return move, err
}

func (d Decision) parse(line string) (Move, error) {
	words := typedWords(line)
	if len(words) == 0 {
		return Move{}, d.unknownMove(nil)
	}
	if d.CanPass() && text.Key(line) == passWord && !d.offersAction(text.Name(line)) {
		return Pass(), nil
	}
	var firstFault error
	for _, named := range d.namedOffers(words) {
		move, _, err := d.readMove(named.offer, words[named.words:])
		if err == nil {
			return move, nil
		}
		if firstFault == nil {
			firstFault = err
		}
	}
	move, err := d.parseBareArgs(words)
	if err != nil && firstFault != nil {
		err = firstFault
	}
	return move, err
}

// offersAction reports whether an action of exactly that name is on offer.
func (d Decision) offersAction(name string) bool {
	return slices.ContainsFunc(d.strand.offers, func(o offer) bool {
		_, action := d.action(o)
		return action.Name == name
	})
}

// typedWords splits a line, or returns nothing if it is too long to be a move.
func typedWords(line string) []string {
	words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	if len(words) > maxTypedWords {
		return nil
	}
	return words
}

// typedKey is the key of a name as [typedWords] leaves it.
func typedKey(name string) string { return text.Key(strings.ReplaceAll(name, ",", " ")) }

// Lookup finds the legal move that [Game.Describe] described. Unlike Parse, it never has to guess.
func (d Decision) Lookup(action string, args []string) (Move, error) {
	if d.CanPass() && action == passWord && len(args) == 0 {
		return Pass(), nil
	}
	for _, o := range d.strand.offers {
		index, a := d.action(o)
		if a.Name != action || len(a.Params) != len(args) {
			continue
		}
		move, ok := Move{Action: index}, true
		for i := 0; i < len(args) && ok; i++ {
			move.Args[i], ok = a.Params[i].Parse(args[i])
		}
		if ok && d.Allows(move) {
			return move, nil
		}
	}
	return Move{}, &MoveError{Reason: fmt.Sprintf("that %q is not a legal move of seat %d", action, d.Seat())}
}

type namedOffer struct {
	offer offer
	words int
}

// namedOffers returns the offers whose type begins the line: longer first, then exact spellings.
func (d Decision) namedOffers(words []string) []namedOffer {
	var found []namedOffer
	for n := len(words); n > 0; n-- {
		typed := strings.Join(words[:n], " ")
		key, first := text.Key(typed), len(found)
		for _, o := range d.strand.offers {
			_, action := d.action(o)
			if action.Name == text.Name(typed) {
				found = slices.Insert(found, first, namedOffer{o, n})
			} else if typedKey(action.Name) == key {
				found = append(found, namedOffer{o, n})
			}
		}
	}
	return found
}

func (d Decision) parseBareArgs(words []string) (Move, error) {
	var fits []Move
	var names []string
	var illegal, unreadable []error
	for _, o := range d.strand.offers {
		_, action := d.action(o)
		if o.admin || len(action.Params) == 0 {
			continue
		}
		switch move, readable, err := d.readMove(o, words); {
		case err == nil:
			fits, names = append(fits, move), append(names, action.Name)
		case readable:
			illegal = append(illegal, err)
		default:
			unreadable = append(unreadable, err)
		}
	}
	switch {
	case len(fits) == 1:
		return fits[0], nil
	case len(fits) > 1:
		return Move{}, &MoveError{Reason: "that could be " + strings.Join(names, " or ") + "; type the action's name first"}
	case len(illegal) > 0:
		return Move{}, illegal[0]
	}
	if other := d.namesOtherAction(words); other != "" {
		return Move{}, &MoveError{Reason: fmt.Sprintf("%q is not possible now; you can: %s", other, text.List(d.offerNames()))}
	}
	if len(unreadable) == 1 && len(d.strand.offers) == 1 && text.Key(words[0]) != passWord && text.Suggest(words[0], d.offerNames()) == "" {
		return Move{}, unreadable[0]
	}
	return Move{}, d.unknownMove(words)
}

// namesOtherAction returns the action that a line begins with, if that is not on offer.
func (d Decision) namesOtherAction(words []string) string {
	for n := len(words); n > 0; n-- {
		key := text.Key(strings.Join(words[:n], " "))
		for _, action := range d.match.game.playable {
			if text.Key(action.Name) == key && !d.offersAction(action.Name) {
				return action.Name
			}
		}
	}
	return ""
}

func (d Decision) offerNames() []string {
	var names []string
	for _, o := range d.strand.offers {
		_, action := d.action(o)
		names = append(names, action.Name)
	}
	if d.CanPass() {
		names = append(names, passWord)
	}
	return names
}

func (d Decision) unknownMove(words []string) error {
	first := ""
	if len(words) > 0 {
		first = words[0]
	}
	if text.Key(first) == passWord && !d.CanPass() {
		return &MoveError{Reason: "you cannot pass here; you can: " + text.List(d.offerNames())}
	}
	return &MoveError{Reason: "that is not a move here" + text.Hint(first, "you can:", d.offerNames())}
}

// readMove reads an offer's arguments. Words may be readable as such, and yet no legal move.
func (d Decision) readMove(o offer, words []string) (move Move, readable bool, err error) {
	index, action := d.action(o)
	move.Action = index
	if err := parseArgs(action.Name, action.Params, words, &move.Args); err != nil {
		return Move{}, false, err
	}
	if !o.has(d.strand, action, move.Args) {
		return Move{}, true, d.whyNot(action, move.Args)
	}
	return move, true, nil
}

func (d Decision) whyNot(action *Action, args Args) error {
	refusal := &MoveError{}
	if action.WhyNot != nil {
		err := d.match.inspect(fmt.Sprintf("the why_not of %q", action.Name), Viewer(d.Seat()), func(c *Context, seat int) (err error) {
			refusal.Reason, err = action.WhyNot(c, seat, args)
			refusal.Private = c.KnowsSecret() || action.Secret
			return err
		})
		if err != nil {
			return err
		}
	}
	if refusal.Reason == "" {
		refusal.Reason = fmt.Sprintf("that %q is not legal now", action.Name)
	}
	return refusal
}

// parseArgs shares words out among parameters, as a value may take several ("wheat field").
func parseArgs(name string, params []Param, words []string, args *Args) error {
	var fill func(p int, words []string) bool
	fill = func(p int, words []string) bool {
		if p == len(params) {
			return len(words) == 0
		}
		for n := 1; n <= len(words); n++ {
			var ok bool
			if args[p], ok = params[p].Parse(strings.Join(words[:n], " ")); ok && fill(p+1, words[n:]) {
				return true
			}
		}
		return false
	}
	if fill(0, words) {
		return nil
	}
	if len(params) == 0 {
		return &MoveError{Reason: fmt.Sprintf("%q takes no arguments", name)}
	}
	wanted := make([]string, len(params))
	for i, param := range params {
		wanted[i] = param.Usage()
	}
	return &MoveError{Reason: fmt.Sprintf("%q takes %s", name, strings.Join(wanted, ", then "))}
}
