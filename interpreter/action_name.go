package interpreter

// ActionName returns the type of the moves that have this [Move.Action], which may be a pass's.
func (g *Game) ActionName(action int32) string {
	if action == none {
		return passWord
	}
	return g.rules.Actions[action].Name
}
