package interpreter

// Step is an element of a checked spec, for tools that describe a flow. Change none of it.
type Step struct {
	// Tag is "round", "turn" and so on.
	Tag string
	At  Position
	// These are the attributes, with the default of By for a counteraction.
	Type, Name, Order, By, If, Unless string
	// Max is [Unbounded] where there is no limit.
	Min, Max int
	// Ends is what a test ends, or nil for the game. It is not asked before repetition EndsFrom of that.
	Ends     *Step
	EndsFrom int
	// EachSeat marks a round's turn, or an act with `by` seats. Sealed marks a simultaneous turn.
	EachSeat, Sealed bool
	// Automatic marks an act that asks nobody, and Passable a step that a seat may pass.
	Automatic, Passable bool
	Children            []*Step
}

// Unbounded is the [Step.Max] of maxOccurs="unbounded".
const Unbounded = unbounded

// Outline returns the root of the flow, or nil if the spec has errors. The game, which may be nil,
// adds what only the rules know: which actions are automatic.
func (s *Spec) Outline(game *Game) *Step {
	if s.root == nil || s.faulty {
		return nil
	}
	auto := map[string]bool{}
	if game != nil {
		for _, action := range game.rules.Actions {
			auto[action.Name] = action.Auto
		}
	}
	steps := map[*element]*Step{}
	for _, e := range s.elements {
		automatic := e.isAct() && (e.by == byGame || auto[e.typeName])
		step := &Step{
			Tag: string(e.kind), At: e.at, Type: e.typeName, Name: e.name, Order: e.order, By: e.by, If: e.ifTest, Unless: e.unlessTest,
			Min: int(e.min), Max: int(e.max), Ends: steps[e.target], EachSeat: e.hasSeats() || e.round() != nil, Sealed: e.isSealedTurn(),
			Automatic: automatic, Passable: e.passable() && !automatic,
		}
		if e.target != nil && e.ends == "" {
			step.EndsFrom = int(e.target.min)
		}
		if steps[e] = step; e.parent != nil {
			steps[e.parent].Children = append(steps[e.parent].Children, step)
		}
	}
	return steps[s.root]
}
