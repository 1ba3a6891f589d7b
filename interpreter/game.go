package interpreter

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/turnrun/turnrun/internal/text"
)

// Game is a spec bound to its rules. It is immutable, and safe for concurrent use.
type Game struct {
	rules Rules
	program
	identity [sha256.Size]byte
	sealed   bool
	elements []*element
	// playable indexes the actions that seats may be asked for, and keys has how each action is typed.
	playable []int32
	keys     []string

	// playouts holds the code that does not count usage, and that which does.
	playouts [2]playoutCode

	mutex   sync.Mutex
	workers []*worker
}

// NewGame checks a spec against rules and compiles it. The Game is nil if either this call or
// [Parse] found an error. The findings are this call's alone. The rules must not change afterwards.
func NewGame(spec *Spec, rules *Rules) (*Game, Findings) {
	if spec.root == nil {
		return nil, nil
	}
	var findings Findings
	binding := bind(spec, rules, &findings)
	findings.Sort()
	if spec.faulty || findings.Err() != nil {
		return nil, findings
	}
	g := &Game{
		rules:    *rules,
		program:  compile(spec.root, binding),
		identity: sha256.Sum256(fmt.Appendf(nil, "%q %q %d %d", spec.text, rules.Identity, rules.Players, len(rules.State))),
		elements: spec.elements,
		sealed:   slices.ContainsFunc(spec.elements, (*element).isSealedTurn),
	}
	g.rules.Actions = slices.Clone(rules.Actions)
	for i := range g.rules.Actions {
		g.rules.Actions[i].Name = text.Name(rules.Actions[i].Name)
		g.keys = append(g.keys, typedKey(rules.Actions[i].Name))
	}
	g.listPlayable()
	return g, findings
}

func (g *Game) listPlayable() {
	listed := map[int32]bool{}
	for _, act := range g.acts {
		if action := g.rules.Actions[act.action]; !listed[act.action] && !action.Auto && act.element.by != byGame {
			g.playable, listed[act.action] = append(g.playable, act.action), true
		}
	}
}

// Playable returns the actions that seats may be asked for, in the spec's order.
func (g *Game) Playable() (actions []Action) {
	for _, action := range g.playable {
		actions = append(actions, g.rules.Actions[action])
	}
	return actions
}

// Title returns the game's name for people.
func (g *Game) Title() string { return g.rules.Title }

// About returns the rules' own account of how the game goes.
func (g *Game) About() string { return g.rules.About }

// Players returns the number of seats, which are numbered from 1.
func (g *Game) Players() int { return g.rules.Players }

// PlayerRange returns the numbers of seats that the rules could be loaded for.
func (g *Game) PlayerRange() (fewest, most int) {
	if g.rules.MaxPlayers == 0 {
		return g.rules.Players, g.rules.Players
	}
	return g.rules.MinPlayers, g.rules.MaxPlayers
}

// SeatName returns the rules' label for a seat, or "".
func (g *Game) SeatName(seat int) string {
	if seat < 1 || seat > len(g.rules.SeatNames) {
		return ""
	}
	return g.rules.SeatNames[seat-1]
}

// Options returns the settings that the game was loaded with.
func (g *Game) Options() []Option { return slices.Clone(g.rules.Options) }

// HasScore reports whether the rules give scores. Without them every match is a draw.
func (g *Game) HasScore() bool { return g.rules.Score != nil }

// HasSecrets reports whether one seat may know what another does not.
func (g *Game) HasSecrets() bool {
	return g.rules.Private || g.sealed || slices.ContainsFunc(g.rules.Actions, func(a Action) bool { return a.Secret })
}
