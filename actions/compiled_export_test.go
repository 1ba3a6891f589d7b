package actions

import (
	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/interpreter"
)

// LeaveSteps cuts the budget of a step that has just begun on the VM.
func LeaveSteps(c *interpreter.Context, steps int) {
	vm := c.Runtime.(*machine).vm
	vm.Charge(max(sandbox.MaxSteps-vm.Spent()-steps, 0), 0)
}
