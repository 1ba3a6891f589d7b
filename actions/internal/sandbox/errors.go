package sandbox

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// A Frame is a place in a script.
type Frame struct {
	File string
	Line int
}

// An Error ended a Load or a Call. File and Line are those of the innermost Lua
// frame, and are empty if there was none.
type Error struct {
	File    string
	Line    int
	Message string  // without a position
	Raised  bool    // by the script's own error or assert
	Callers []Frame // the nearest outer Lua frames, innermost first
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

const (
	maxCallers      = 8
	maxMessageBytes = 4000
	doArithmetic    = "perform arithmetic on"
)

// Where returns the place of the innermost Lua frame, or "" and 0.
func (vm *VM) Where() (file string, line int) {
	place := vm.machine.currentFrame.inLua().place()
	return place.File, place.Line
}

// inLua returns f or its nearest caller that is not a Go function.
func (f *frame) inLua() *frame {
	for f != nil && f.fn.IsG {
		f = f.parent
	}
	return f
}

func (f *frame) place() Frame {
	if f == nil {
		return Frame{}
	}
	return Frame{f.fn.Proto.SourceName, f.fn.Proto.DbgSourcePositions[max(f.pc-1, 0)]}
}

func newError(f *frame, message string) *Error {
	if len(message) > maxMessageBytes {
		message = strings.ToValidUTF8(message[:maxMessageBytes], "") + "…"
	}
	f = f.inLua()
	place := f.place()
	err := &Error{File: place.File, Line: place.Line, Message: visible(message)}
	for f != nil && len(err.Callers) < maxCallers {
		if f = f.parent.inLua(); f != nil {
			err.Callers = append(err.Callers, f.place())
		}
	}
	return err
}

// fail raises a Lua error.
func (vm *VM) fail(format string, args ...any) {
	panic(newError(vm.machine.currentFrame, fmt.Sprintf(format, args...)))
}

// failOperand says that operand n of the current instruction, v, cannot do action.
func (vm *VM) failOperand(action string, n int, v lua.LValue) {
	vm.fail("%s", vm.operandMessage(action, n, v))
}

func (vm *VM) operandMessage(action string, n int, v lua.LValue) string {
	if name := vm.operandName(n); name != "" {
		return fmt.Sprintf("attempt to %s %s (a %s value)", action, name, v.Type())
	}
	return fmt.Sprintf("attempt to %s a %s value", action, v.Type())
}

// operandName returns what the source calls operand n of the innermost Lua
// instruction, if anything; -1 is its last.
func (vm *VM) operandName(n int) (name string) {
	f := vm.machine.currentFrame.inLua()
	if f == nil {
		return ""
	}
	for _, operand := range f.fn.Proto.DbgCalls {
		if operand.Pc == f.pc-1 {
			if n == 0 {
				return operand.Name
			}
			if n < 0 {
				name = operand.Name
			}
			n--
		}
	}
	return name
}

// failure describes a recovered panic, while its frames are still in place.
func (vm *VM) failure(cause any) *Error {
	f := vm.machine.currentFrame
	switch cause := cause.(type) {
	case *Error:
		return cause
	case *lua.ApiError:
		file, line := vm.Where()
		message := strings.TrimPrefix(ToString(cause.Object), fmt.Sprintf("%s:%d:", file, line))
		return newError(f, vm.reword(strings.TrimPrefix(message, " ")))
	}
	return newError(f, fmt.Sprint("internal error: ", cause))
}

// reword puts gopher-lua's own messages the way Lua 5.1 does.
func (vm *VM) reword(message string) string {
	var left, right string
	if n, _ := fmt.Sscanf(message, "attempt to compare %s with %s", &left, &right); n == 2 && left == right {
		return fmt.Sprintf("attempt to compare two %s values", left)
	}
	if message == "stack overflow" || message == "registry overflow" {
		return fmt.Sprintf("stack overflow (the limit is %d nested calls); is there an endless recursion?", MaxCallDepth)
	}
	f := vm.machine.currentFrame
	if f == nil || f.fn.IsG || f.pc == 0 {
		return message
	}
	inst := f.instruction()
	switch op := inst.op(); {
	case message == "attempt to call a non-function object" && (op == lua.OP_CALL || op == lua.OP_TAILCALL):
		return vm.operandMessage("call", -1, vm.register(f, inst.a()))
	case message == "attempt to call a non-function object" && op == lua.OP_TFORLOOP:
		return vm.operandMessage("call", -1, vm.register(f, inst.a())) + "; a for loop needs an iterator, such as ipairs(list)"
	case message == "__unm undefined":
		return vm.operandMessage(doArithmetic, 0, vm.operand(f, inst.b()))
	case strings.HasPrefix(message, "cannot perform") && op >= lua.OP_ADD && op <= lua.OP_POW:
		if first := vm.operand(f, inst.b()); first.Type() != lua.LTNumber {
			return vm.operandMessage(doArithmetic, 0, first)
		}
		return vm.operandMessage(doArithmetic, 1, vm.operand(f, inst.c()))
	}
	return message
}
