package compiler

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Intrinsic writes the code for a call of a function of the host.
type Intrinsic func(c *Unit, call Call) List

// Call is a call of an intrinsic.
type Call struct {
	Function *lua.LFunction
	List
	// wanted is how many results the caller can use.
	wanted int
}

// Program holds what the compiled hooks of one script share.
type Program struct {
	Memory *native.Memory
	// Intrinsics has the host's functions that compiled code can call.
	Intrinsics map[*lua.LFunction]Intrinsic
	// Locate returns the container that a userdata stands for, or a nil layout.
	Locate func(*lua.LUserData) (layout Layout, offset int)
	// Refusals lists the functions that stay on the sandbox.
	Refusals []Refusal
	verdicts []verdict

	vm *sandbox.VM
	constants
	functions   map[*lua.LFunction]*function
	tabulations map[tabulationKey]*tabulation
	summaries   map[string]*summary
	hostCalls   []*hostCall
	// transfer carries the arguments and results of a call of the host.
	transfer native.Slice
	helpers  map[string]*native.Func
	room     *native.Func
	// work counts towards the limits, and workBefore is what it was when the present hook began.
	work, workBefore int
}

// Refusal says why a function is not compiled.
type Refusal struct {
	// Function is where it begins, and Cause where the reason lies.
	Function, Cause sandbox.Frame
	Reason          string
}

// Limits on compiling, past which a hook stays on the sandbox.
const (
	mostPasses       = 40
	mostInstructions = 5 * native.MostSize // in one function of the code
	mostWork         = 300_000             // nodes and the like, over all passes of a hook
	mostWorkInAll    = 2_000_000
	mostValues       = 48 // unpacked, or passed to the sandbox
)

const tooLarge = "it would make too much code"

// allValues is how many results a caller wants that can use any number.
const allValues = math.MaxInt16

// NewProgram begins compiling for a frozen sandbox, which it uses until the last hook is compiled.
func NewProgram(vm *sandbox.VM) *Program {
	p := &Program{
		Memory: &native.Memory{}, Intrinsics: map[*lua.LFunction]Intrinsic{}, vm: vm, strings: newStringTable(stringTag), layoutNumbers: map[Layout]int{},
		functions: map[*lua.LFunction]*function{}, tabulations: map[tabulationKey]*tabulation{}, summaries: map[string]*summary{},
		helpers: map[string]*native.Func{},
	}
	p.transfer = p.Memory.Words(mostValues)
	return p
}

// Unit writes one function of a hook's code.
type Unit struct {
	*native.Builder
	*inference
	// Acting says that the code may change the state.
	Acting bool

	program *Program
	*attempt
	frame *frame
	// depth bounds the calls that the sandbox would have under way, before those written in place.
	depth native.Value
	// inInstance says that this is a shared function, and not the hook itself.
	inInstance bool
}

// attempt is what one pass over a hook keeps.
type attempt struct {
	instances map[instanceKey]*native.Func
	// written is the size that each function came to where it was written in place.
	written map[*function]int
	// texts counts the strings made that may go unread.
	texts int
	// buffers counts those that light lists have taken.
	buffers int
	// hookActs is what Acting began as.
	hookActs     bool
	callsSandbox bool
	verdicts     []verdict
}

// Hook is a compiled hook.
type Hook struct {
	*native.Func
	// CallsSandbox says that it calls functions of the script that are not compiled.
	CallsSandbox bool
}

// Compile makes a hook out of what body writes, which may be run several times. It returns nil if
// the hook's function must stay on the sandbox.
func (p *Program) Compile(hook *lua.LFunction, acting bool, params, results int, body func(c *Unit, params []native.Value)) *Hook {
	in := &inference{facts: map[factKey]any{}, shared: map[*function]bool{}, signatures: map[instanceKey]*signature{}}
	root := &frame{path: &path{}}
	p.workBefore = p.work
	for in.pass = 1; in.pass <= mostPasses; in.pass++ {
		in.stale = false
		a := &attempt{instances: map[instanceKey]*native.Func{}, written: map[*function]int{}, hookActs: acting}
		f := &native.Func{Params: params, Results: results}
		refused := catch(func() {
			p.Memory.Define(f, func(b *native.Builder, params []native.Value) {
				c := &Unit{Builder: b, inference: in, Acting: acting, program: p, attempt: a, frame: root}
				if in.allocates {
					c.resetHeap()
				}
				body(c, params)
				c.work(c.Len())
			})
		})
		switch {
		case refused != nil && !refused.settled:
			p.refuse(hook, refused)
			return nil
		case refused != nil || in.stale:
		case f.Size() > native.MostSize || slices.ContainsFunc(slices.Collect(maps.Values(a.instances)), func(f *native.Func) bool { return f.Size() > native.MostSize }):
			p.refuse(hook, &refusal{reason: tooLarge})
			return nil
		default:
			p.verdicts = append(p.verdicts, a.verdicts...)
			return &Hook{f, a.callsSandbox}
		}
	}
	p.refuse(hook, &refusal{reason: "its types do not settle"})
	return nil
}

// refusal is panicked with where a function cannot be compiled.
type refusal struct {
	cause  sandbox.Frame
	reason string
	// settled says that a function has been left to the sandbox, so another pass can call it there.
	settled bool
}

func catch(try func()) (refused *refusal) {
	defer func() {
		if cause := recover(); cause != nil {
			var meant bool
			if refused, meant = cause.(*refusal); !meant {
				// The sandbox can still run the function, so a fault of the compiler need not stop a game.
				refused = &refusal{reason: fmt.Sprint("of an internal error: ", cause)}
			}
		}
	}()
	try()
	return nil
}

// Refuse gives up on the function being compiled. The reason follows "because".
func (c *Unit) Refuse(format string, args ...any) {
	r := &refusal{reason: fmt.Sprintf(format, args...)}
	if f := c.frame; f.node != nil {
		r.cause = f.syntax.Place(f.node)
	}
	panic(r)
}

func (p *Program) refuse(fn *lua.LFunction, r *refusal) {
	entry := Refusal{Cause: r.cause, Reason: r.reason}
	if fn.Proto != nil {
		entry.Function = sandbox.Frame{File: fn.Proto.SourceName, Line: fn.Proto.LineDefined}
	}
	if entry.Cause.Line == 0 {
		entry.Cause = entry.Function
	}
	if !slices.Contains(p.Refusals, entry) {
		p.Refusals = append(p.Refusals, entry)
	}
}

// nodeSteps bounds what the sandbox spends on a node of the tree, apart from calls and allocation.
const nodeSteps = 6

// visit pays for a node.
func (c *Unit) visit(node ast.PositionHolder) {
	c.frame.node = node
	c.Spend(nodeSteps)
	c.work(1)
}

func (c *Unit) work(amount int) {
	p := c.program
	switch p.work += amount; {
	case p.work > p.workBefore+mostWork || c.Len() > mostInstructions:
		c.Refuse(tooLarge)
	case p.work > mostWorkInAll:
		c.Refuse("the hooks before it have made too much code")
	}
}

// Charge pays for what the sandbox would charge its budget.
func (c *Unit) Charge(steps, bytes int) { c.Spend(min(sandbox.Cost(steps, bytes), math.MaxInt32)) }
