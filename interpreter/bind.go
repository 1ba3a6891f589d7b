package interpreter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
)

// maxMoves is the most moves that one action may offer at a time.
const maxMoves = 1 << 20

// maxUnlisted bounds an action without Moves, whose moves are counted but never stored.
const maxUnlisted = 1 << 30

// catalogue indexes one sort of entry by name, and notes which ones the spec uses.
type catalogue struct {
	sort    string
	entries []Entry
	names   []string
	index   map[string]int
	used    map[string]bool
}

func newCatalogue[T interface{ entry() Entry }](sort string, items []T, findings *Findings) *catalogue {
	c := &catalogue{sort: sort, index: map[string]int{}, used: map[string]bool{}}
	for i, item := range items {
		entry := item.entry()
		entry.Name = text.Name(entry.Name)
		if c.has(entry.Name) {
			findings.Errorf(entry.At, "script", "%s %q is declared twice", sort, entry.Name)
		}
		c.entries, c.names, c.index[entry.Name] = append(c.entries, entry), append(c.names, entry.Name), i
	}
	return c
}

func (e Entry) entry() Entry { return e }

func (c *catalogue) has(name string) bool {
	_, ok := c.index[name]
	return ok
}

// binding joins a spec's names to the entries of its rules.
type binding struct {
	*Findings
	rules                 *Rules
	actions, tests, seats *catalogue
	byValues              []string
}

func bind(spec *Spec, rules *Rules, findings *Findings) *binding {
	b := &binding{
		Findings: findings,
		rules:    rules,
		actions:  newCatalogue("action", rules.Actions, findings),
		tests:    newCatalogue("test", rules.Tests, findings),
		seats:    newCatalogue("seats", rules.Seats, findings),
	}
	b.byValues = slices.Concat(reservedSeats, b.seats.names)
	b.checkRules(spec.root.at)
	before, complete := findings.Count(SeverityError), true
	for _, e := range spec.elements {
		b.resolveNames(e)
		complete = complete && !e.garbled
	}
	// A misspelt name would be reported twice: as missing, and as unused.
	if complete && findings.Count(SeverityError) == before {
		b.warnUnused()
	}
	for _, e := range spec.elements {
		if e.isAct() && b.actions.has(e.typeName) {
			b.checkAct(e)
		}
	}
	// Rules written in Go have no positions of their own.
	for i := range *findings {
		if f := &(*findings)[i]; f.Line == 0 {
			f.Position = spec.root.at
		}
	}
	return b
}

func (b *binding) action(e *element) *Action { return &b.rules.Actions[b.actions.index[e.typeName]] }

// automatic reports whether an act runs without asking.
func (b *binding) automatic(e *element) bool { return e.by == byGame || b.action(e).Auto }

func (b *binding) checkRules(root Position) {
	if n := b.rules.Players; n < 1 || n > MaxPlayers {
		b.Errorf(root, "limit", "a game has 1 to %d players, not %d", MaxPlayers, n)
	}
	if len(b.rules.State) > MaxStateCells {
		b.Errorf(root, "limit", "the state has more than %d cells", MaxStateCells)
	}
	for _, action := range b.rules.Actions {
		switch {
		case len(action.Params) > MaxArgs:
			b.Errorf(action.At, "limit", "action %q has more than %d arguments", action.Name, MaxArgs)
		case action.Auto && (len(action.Params) > 0 || action.Moves != nil || action.Admin):
			b.Errorf(action.At, "automatic", "action %q is automatic, so it cannot have args, moves or admin", action.Name)
		case action.Moves == nil && combinations(action.Params) > maxUnlisted:
			b.Errorf(action.At, "limit", "the args of action %q allow more than %d moves; narrow them, or list the legal ones in moves", action.Name, maxUnlisted)
		}
	}
	for _, list := range b.seats.entries {
		if slices.Contains(reservedSeats, list.Name) {
			b.Errorf(list.At, "script", "%q is built in, and cannot name a seats function", list.Name)
			b.seats.used[list.Name] = true
		}
	}
}

// combinations counts the values of a list of parameters, stopping once past maxUnlisted.
func combinations(params []Param) int64 {
	n := int64(1)
	for _, param := range params {
		if n *= max(param.Size(), 0); n > maxUnlisted {
			break
		}
	}
	return n
}

func (b *binding) resolveNames(e *element) {
	if e.isAct() {
		b.resolve(b.actions, e.typeName, e.where("type"), "unknown-type")
	} else {
		b.resolve(b.tests, e.typeName, e.where("type"), "unknown-type")
	}
	b.resolve(b.tests, e.ifTest, e.where("if"), "unresolved-if")
	b.resolve(b.tests, e.unlessTest, e.where("unless"), "unresolved-if")
	if !slices.Contains(reservedSeats, e.by) {
		b.resolve(b.seats, e.by, e.where("by"), "unresolved-by")
	}
}

func (b *binding) resolve(c *catalogue, name string, at Position, rule string) {
	c.used[name] = true
	if name == "" || c.has(name) {
		return
	}
	var hint string
	if c == b.seats {
		hint = b.hint(name, "by can be", b.byValues)
	} else {
		hint = b.hint(name, "it has", c.names)
	}
	if positive, negated := strings.CutPrefix(name, "not "); negated && rule == "unresolved-if" && c.has(positive) {
		hint = fmt.Sprintf("; for the opposite of %q, exchange if and unless", positive)
	}
	for _, other := range []*catalogue{b.actions, b.tests, b.seats} {
		if other.has(name) {
			hint = "; that name is declared with " + other.sort + "(…)"
		}
	}
	b.Errorf(at, rule, "the script has no %s %q%s", c.sort, name, hint)
}

func (b *binding) warnUnused() {
	for _, c := range []*catalogue{b.actions, b.tests, b.seats} {
		for _, entry := range c.entries {
			if !c.used[entry.Name] && entry.At.Line > 0 && !entry.Spare {
				b.Warnf(entry.At, "unused", "the spec never uses %s %q", c.sort, entry.Name)
			}
		}
	}
}

func (b *binding) checkAct(e *element) {
	action := b.action(e)
	switch {
	case e.by == byGame && len(action.Params) > 0:
		b.Errorf(e.where("by"), "automatic", `%q takes arguments, but by="game" asks nobody for them`, e.typeName)
	case action.Auto && e.by == "" && e.offeredByChoice():
		b.Errorf(e.at, "choice", "%q is automatic, so a choice cannot offer it", e.typeName)
	case action.Auto && e.min == 0 && e.passable():
		b.Warnf(e.where("minOccurs"), "not-optional", `minOccurs="0" does not make %q optional, as it is automatic; skip it with if or unless`, e.typeName)
	case !action.Auto && e.typeName == passWord && e.passable() && !e.offeredByChoice():
		b.Errorf(e.where("type"), "pass", "%s", passClash)
	}
}
