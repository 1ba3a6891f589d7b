package interpreter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
)

// refuseUnnamed explains a line that is no legal move, and begins with the name of no offer.
// As bare arguments it may make some illegal moves.
func (d Decision) refuseUnnamed(words []string, illegal []Move) error {
	g, absent := d.match.game, d.absentActions()
	// The line may have been meant for an action of this step that is not on offer.
	var rival *MoveError
	for _, index := range g.code[d.strand.pc].acts {
		if action := g.acts[index].action; absent[action] && d.readsBare(action, words) {
			rival = d.refuseAbsent(action, words)
			break
		}
	}
	if len(illegal) > 0 {
		return d.refuseIllegal(illegal[0], rival)
	}
	for n := len(words); n > 0; n-- {
		key := text.Key(strings.Join(words[:n], " "))
		if i := slices.IndexFunc(g.playable, func(action int32) bool { return absent[action] && g.keys[action] == key }); i >= 0 {
			return d.withOffers(d.refuseAbsent(g.playable[i], words[n:]))
		}
	}
	if rival != nil {
		return d.withOffers(rival)
	}
	if len(d.strand.offers) != 1 || text.Key(words[0]) == passWord || text.Suggest(words[0], d.offerNames()) != "" {
		return d.unknownMove(words[0])
	}
	_, only := d.action(d.strand.offers[0])
	if only.Admin || len(only.Params) == 0 {
		return d.unknownMove(words[0])
	}
	reason := takes(only.Name, only.Params) + misfit(only.Params, words)
	if i := slices.IndexFunc(g.playable, func(action int32) bool { return absent[action] && d.readsBare(action, words) }); i >= 0 {
		reason = fmt.Sprintf("%q is not possible now, and %s", g.ActionName(g.playable[i]), reason)
	}
	return &MoveError{Reason: reason}
}

// absentActions tells, by action, those that are not on offer.
func (d Decision) absentActions() []bool {
	absent := slices.Repeat([]bool{true}, len(d.match.game.rules.Actions))
	for _, o := range d.strand.offers {
		index, _ := d.action(o)
		absent[index] = false
	}
	return absent
}

func (d Decision) readsBare(action int32, words []string) bool {
	a := &d.match.game.rules.Actions[action]
	_, readable := readArgs(a.Params, words)
	return readable && !a.Admin
}

// refuseIllegal explains a move whose action has other moves on offer, after any refusal of a rival
// action that the same line would fit.
func (d Decision) refuseIllegal(move Move, rival *MoveError) error {
	name := d.match.game.ActionName(move.Action)
	refusal, err := d.whyNot(move)
	switch {
	case err != nil:
		return err
	case rival == nil:
		refusal.Reason = cmp.Or(refusal.Reason, fmt.Sprintf("that %q is not legal now", name))
		return refusal
	case refusal.Reason == "":
		rival.Reason += fmt.Sprintf(", and that is no legal %q", name)
	default:
		rival.Reason += fmt.Sprintf(", and as %q: %s", name, refusal.Reason)
	}
	rival.Private = rival.Private || refusal.Private
	return rival
}

// refuseAbsent explains an action that is not on offer.
func (d Decision) refuseAbsent(action int32, words []string) *MoveError {
	a := &d.match.game.rules.Actions[action]
	refusal := &MoveError{Reason: fmt.Sprintf("%q is not possible now", a.Name)}
	if args, readable := readArgs(a.Params, words); readable && a.WhyNot != nil && d.lacksOnlyMoves(action) {
		// A hook that counts on there being some legal move may fail, which must not end the match.
		if why, err := d.whyNot(Move{action, args}); err == nil && why.Reason != "" {
			refusal.Reason, refusal.Private = fmt.Sprintf("%s (%s)", refusal.Reason, why.Reason), why.Private
		}
	}
	return refusal
}

// lacksOnlyMoves reports whether the seat may know that no guard keeps an action from being offered.
func (d Decision) lacksOnlyMoves(action int32) bool {
	m, asks := d.match, &d.match.game.code[d.strand.pc]
	w, err := m.acquire()
	if err != nil {
		return false
	}
	defer w.release()
	var open func(a *approach) bool
	open = func(a *approach) bool {
		return !a.below(asks.element) || open(a.outer) && !slices.ContainsFunc(a.guards, func(g guard) bool {
			passes, _ := w.passes(m, d.strand, a.scope, g)
			return !passes || !Viewer(d.Seat()).Sees(w.context.secrets)
		})
	}
	return slices.ContainsFunc(asks.acts, func(i int32) bool { return m.game.acts[i].action == action && open(m.game.acts[i].approach) })
}

// whyNot asks the rules, whose reason may be empty.
func (d Decision) whyNot(move Move) (refusal *MoveError, err error) {
	refusal = &MoveError{}
	if action := &d.match.game.rules.Actions[move.Action]; action.WhyNot != nil {
		err = d.match.inspect(fmt.Sprintf("the why_not of %q", action.Name), Viewer(d.Seat()), func(c *Context, seat int) (err error) {
			refusal.Reason, err = action.WhyNot(c, seat, move.Args)
			refusal.Private = c.KnowsSecret() || action.Secret
			return err
		})
	}
	return refusal, err
}

func (d Decision) ambiguous(fits []Move) error {
	names := make([]string, len(fits))
	for i, move := range fits {
		names[i] = d.match.game.ActionName(move.Action)
	}
	return &MoveError{Reason: "that could be " + strings.Join(names, " or ") + "; type the action's name first"}
}

func (d Decision) unknownMove(firstWord string) error {
	if text.Key(firstWord) == passWord && !d.CanPass() {
		return d.withOffers(&MoveError{Reason: "you cannot pass here"})
	}
	return &MoveError{Reason: "that is not a move here" + text.Hint(firstWord, "you can:", d.offerNames())}
}

func (d Decision) withOffers(refusal *MoveError) error {
	refusal.Reason += "; you can: " + text.List(d.offerNames())
	return refusal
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

// takes says what follows the name of an action or query.
func takes(name string, params []Param) string {
	if len(params) == 0 {
		return fmt.Sprintf("%q takes no arguments", name)
	}
	wanted := make([]string, len(params))
	for i, param := range params {
		wanted[i] = param.Usage()
	}
	return fmt.Sprintf("%q takes %s", name, strings.Join(wanted, ", then "))
}

// misfit says where some words fail several parameters, if each value can be taken for one word.
func misfit(params []Param, words []string) string {
	if len(params) < 2 || len(words) == 0 {
		return ""
	}
	for i, param := range params {
		if i == len(words) {
			return fmt.Sprintf("; argument %d is missing", i+1)
		}
		if _, ok := param.Parse(words[i]); !ok && len(words) == len(params) {
			return fmt.Sprintf("; argument %d does not fit", i+1)
		} else if !ok {
			return ""
		}
	}
	return "; more follows the last"
}
