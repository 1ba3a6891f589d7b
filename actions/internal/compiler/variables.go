package compiler

import (
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// frame is one call of a function, being written.
type frame struct {
	*function
	caller *frame
	path   *path
	// calls counts the frames within the present function of the code.
	calls int
	// blocks counts those around the present statement.
	blocks    int
	variables map[string]*variable
	varargs   List
	sink      sink
	// leave is where a break goes.
	leave native.Label
	node  ast.PositionHolder
}

// variable is a local. One that never changes is just its value.
type variable struct {
	value Value
	fixed bool
	// Otherwise it lives in a register, or in a word of the heap if closures share it.
	*slot
	register native.Var
	boxed    bool
	box      native.Value
	// upvalue says that an outer function declared it.
	upvalue  bool
	deferred *deferred
}

// closureBytes bounds what the sandbox charges for a closure, and for each of its upvalues.
const closureBytes = 400

// declare makes a local, which is then to be initialised.
func (c *Unit) declare(name string) {
	v, use := &variable{}, c.frame.syntax.Local(name)
	if use != (sandbox.Local{}) {
		v.slot, _ = fact[slot](c, name)
	}
	if v.boxed = use.Captured; v.boxed {
		v.box = c.allocate(1)
	} else if use.Assigned {
		v.register = c.NewVar()
	}
	c.frame.variables[name] = v
}

func (c *Unit) initialise(name string, value Value) {
	v := c.frame.variables[name]
	if v.slot != nil {
		c.setVariable(v, value)
	}
	v.value, v.fixed = value, !c.frame.syntax.Local(name).Assigned
}

func (c *Unit) bind(name string, value Value) {
	c.declare(name)
	c.initialise(name, value)
}

func (c *Unit) setVariable(v *variable, value Value) {
	switch {
	case v.slot == nil: // The rewriter assigns to its own temporaries, but never in a branch.
		v.value, v.fixed, v.deferred = value, true, nil
	case v.boxed:
		c.Store(heap, v.box, c.into(v.slot, value))
	default:
		c.Set(v.register, c.into(v.slot, value))
	}
}

func (c *Unit) name(e *ast.IdentExpr) Value {
	f := c.frame
	constant, isGlobal := f.syntax.Placeholder(e)
	switch v := f.variables[e.Value]; {
	case v != nil && v.deferred != nil:
		return c.useDeferred(v.deferred)
	case v != nil && v.fixed:
		return c.narrowed(v.value)
	case v != nil && v.boxed:
		return c.typed(c.Load(heap, v.box), c.typeOf(v.slot))
	case v != nil:
		return c.typed(c.Get(v.register), c.typeOf(v.slot))
	case constant != nil && !isGlobal:
		return c.Constant(constant)
	case constant == nil:
		constant = lua.LString(e.Value)
	}
	if i := slices.Index(f.frozen.Proto.DbgUpvalues, e.Value); i >= 0 {
		return c.Constant(f.frozen.Upvalues[i].Value())
	}
	return c.Constant(sandbox.RawGet(f.frozen.Env, constant))
}

// closureSite is a function literal, with the variables of the hook that it uses.
type closureSite struct {
	function
	code  int64
	names []string
	slots []*slot
}

func (c *Unit) closure(e *ast.FunctionExpr) Value {
	syntax := c.frame.syntax.Inner(e)
	if syntax.Proto == nil {
		return Nil // The rewriter made it, never to be run.
	}
	site, isNew := fact[closureSite](c, e)
	if isNew {
		site.function = function{syntax: syntax, frozen: c.frame.frozen, site: site}
		site.code, c.sites = closureTag+int64(len(c.sites))<<32, append(c.sites, site)
		for _, name := range syntax.Proto.DbgUpvalues {
			if v := c.frame.variables[name]; v != nil {
				site.names, site.slots = append(site.names, name), append(site.slots, v.slot)
			}
		}
	}
	c.work(len(c.sites))
	c.Charge(200, closureBytes*(1+len(syntax.Proto.DbgUpvalues)))
	boxes := c.allocate(max(len(site.names), 1))
	for i, name := range site.names {
		c.Store(heap, boxes.Plus(int64(i)), c.frame.variables[name].box)
	}
	return c.typed(boxes.Plus(site.code), Type{{kind: kindClosure, lo: site.code + firstHeapWord, hi: site.code + heapWords}})
}

// capture makes a closure's variables those of the present frame.
func (c *Unit) capture(site *closureSite, boxes native.Value) {
	for i, name := range site.names {
		box := c.Load(heap.Holding(firstHeapWord, heapWords), boxes.Plus(int64(i)))
		c.frame.variables[name] = &variable{slot: site.slots[i], boxed: true, box: box, upvalue: true}
	}
}
