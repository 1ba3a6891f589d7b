package check

import (
	"errors"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/interpreter"
)

// question is a line that a person may type without moving: a query, or a move that is refused.
type question struct {
	line    string
	isQuery bool
}

// A query or action is filled in every way if there are up to fewArguments, and else in pickedArguments.
const fewArguments, pickedArguments = 12, 4

func questions(game *interpreter.Game, d interpreter.Decision, chance kernel.Stream) (all []question) {
	for _, query := range game.Queries() {
		for _, args := range someArguments(query.Params, &chance) {
			words := []string{query.Name}
			for i, param := range query.Params {
				words = append(words, param.Format(args[i]))
			}
			all = append(all, question{strings.Join(words, " "), true})
		}
	}
	playable := game.Playable()
	for _, offer := range d.Offers() {
		if offer.Unrestricted || !slices.ContainsFunc(playable, func(a interpreter.Action) bool { return a.Name == offer.Name && a.WhyNot != nil }) {
			continue
		}
		for _, args := range someArguments(offer.Params, &chance) {
			// A near miss gets past the first reasons that why_not has.
			near, changed := offer.Move(chance.Below(offer.Count)), chance.Below(len(offer.Params))
			near.Args[changed] = args[changed]
			for _, move := range slices.Compact([]interpreter.Move{{Action: near.Action, Args: args}, near}) {
				if !d.Allows(move) {
					all = append(all, question{line: game.Format(move)})
				}
			}
		}
	}
	return all
}

// someArguments returns all the values of some parameters if they are few, and else a random pick.
func someArguments(params []interpreter.Param, chance *kernel.Stream) []interpreter.Args {
	count := int64(1)
	for _, param := range params {
		count = min(count*param.Size(), fewArguments+1)
	}
	picks := make([]interpreter.Args, pickedArguments)
	if count <= fewArguments {
		picks = make([]interpreter.Args, count)
	}
	for n := range picks {
		rest := n
		for i, param := range params {
			size := int(param.Size())
			if count > fewArguments {
				rest = chance.Below(size)
			}
			picks[n][i], rest = param.Min+int32(rest%size), rest/size
		}
	}
	return picks
}

// ask returns the answer to a seat that is being asked to move.
func (q question) ask(m *interpreter.Match, seat int) (interpreter.View, error) {
	if q.isQuery {
		return m.Ask(interpreter.Viewer(seat), q.line)
	}
	d, _ := m.Decision(seat)
	_, err := d.Parse(q.line)
	if refusal, ok := errors.AsType[*interpreter.MoveError](err); ok {
		return interpreter.View{{Text: refusal.Reason}}, nil
	}
	return nil, err
}
