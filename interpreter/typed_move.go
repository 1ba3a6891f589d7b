package interpreter

import (
	"errors"
	"fmt"
	"regexp"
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
	if refusal, ok := errors.AsType[*MoveError](err); ok && d.Private() {
		refusal.Private = true
	}
	return move, err
}

func (d Decision) parse(line string) (Move, error) {
	words := typedWords(line)
	if len(words) == 0 {
		return Move{}, d.unknownMove("")
	}
	if d.CanPass() && text.Key(line) == passWord && !d.offersAction(text.Name(line)) {
		return Pass(), nil
	}
	var firstFault error
	for _, named := range d.namedOffers(words) {
		move, err := d.readMove(named.offer, words[named.words:])
		if err == nil {
			return move, nil
		}
		if firstFault == nil {
			firstFault = err
		}
	}
	fits, illegal := d.readBareArgs(words)
	switch {
	case len(fits) == 1:
		return fits[0], nil
	case firstFault != nil:
		return Move{}, firstFault
	case len(fits) > 1:
		return Move{}, d.ambiguous(fits)
	}
	return Move{}, d.refuseUnnamed(words, illegal)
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
		name, key, first := text.Name(typed), text.Key(typed), len(found)
		for _, o := range d.strand.offers {
			if index, action := d.action(o); action.Name == name {
				found = slices.Insert(found, first, namedOffer{o, n})
			} else if d.match.game.keys[index] == key {
				found = append(found, namedOffer{o, n})
			}
		}
	}
	return found
}

// readBareArgs returns the moves on offer, but for the host's, that have the words as arguments.
func (d Decision) readBareArgs(words []string) (legal, illegal []Move) {
	for _, o := range d.strand.offers {
		index, action := d.action(o)
		switch args, readable := readArgs(action.Params, words); {
		case action.Admin || !readable:
		case o.has(d.strand, action, args):
			legal = append(legal, Move{index, args})
		default:
			illegal = append(illegal, Move{index, args})
		}
	}
	return legal, illegal
}

// readMove reads the arguments of an offer that was named.
func (d Decision) readMove(o offer, words []string) (Move, error) {
	index, action := d.action(o)
	args, readable := readArgs(action.Params, words)
	if !readable {
		return Move{}, &MoveError{Reason: takes(action.Name, action.Params) + misfit(action.Params, words)}
	}
	if !o.has(d.strand, action, args) {
		return Move{}, d.refuseIllegal(Move{index, args}, nil)
	}
	return Move{index, args}, nil
}

// cellPair is a move as board players write it: d1-c1, d1xc1 or d1c1.
var cellPair = regexp.MustCompile(`^(?i)([a-z]\d+)[-x]?([a-z]\d+)$`)

// readArgs shares words out among parameters, as a value may take several ("wheat field").
func readArgs(params []Param, words []string) (args Args, ok bool) {
	if len(params) == 0 {
		return args, len(words) == 0
	}
	if len(params) > 1 && len(words) > 0 {
		if cells := cellPair.FindStringSubmatch(words[0]); cells != nil && len(words) < len(params) {
			words = slices.Concat(cells[1:], words[1:])
		}
	}
	// Without this, the ways to split a line would be exponentially many.
	var hopeless [MaxArgs][maxTypedWords + 1]bool
	var fill func(p, first int) bool
	fill = func(p, first int) (ok bool) {
		if first == len(words) || hopeless[p][first] {
			return false
		}
		hopeless[p][first] = true
		if p == len(params)-1 {
			args[p], ok = params[p].Parse(strings.Join(words[first:], " "))
			return ok
		}
		for end := first + 1; end < len(words); end++ {
			if args[p], ok = params[p].Parse(strings.Join(words[first:end], " ")); ok && fill(p+1, end) {
				return true
			}
		}
		return false
	}
	ok = fill(0, 0)
	return args, ok
}
