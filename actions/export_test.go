package actions

import (
	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/interpreter"
)

// Spent returns what the running step has cost so far: its fuel if it is compiled, else its budget.
func Spent(c *interpreter.Context) (cost int, compiled bool) {
	if m := c.Runtime.(*machine); m.hasty {
		return sandbox.Fuel - int(*m.instance.Fuel), true
	}
	return c.Runtime.(*machine).vm.Spent(), false
}
