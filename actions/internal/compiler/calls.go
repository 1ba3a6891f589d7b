package compiler

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// function is one of the script's.
type function struct {
	syntax sandbox.Function
	// frozen is the function itself, or for a closure the one around it that loading made.
	frozen *lua.LFunction
	site   *closureSite
	// refused says that it stays on the sandbox.
	refused bool
}

// sink takes a call's results, and jumps away. Each return of a function written in place goes straight to it.
type sink struct {
	take   func(List)
	wanted int
	// fork is set if the results are only a condition.
	fork *Fork
}

func (c *Unit) forking(to Fork) sink {
	return sink{func(l List) { c.fork(l.Get(1), to) }, 1, &to}
}

// joining returns a sink, and the join that gives its results.
func (c *Unit) joining(wanted int) (sink, *Join) {
	m := c.NewJoin()
	return sink{wanted: wanted, take: func(l List) {
		l.Values = l.Values[:min(len(l.Values), wanted)]
		m.AddList(l)
	}}, m
}

func (c *Unit) call(e *ast.FuncCallExpr, wanted int) List {
	into, m := c.joining(wanted)
	c.callInto(e, into)
	return m.Done()
}

// Invoke calls a value, of whose results the caller can use so many.
func (c *Unit) Invoke(callee Value, args List, wanted int) List {
	into, m := c.joining(wanted)
	c.dispatch(callee, args, into)
	return m.Done()
}

// Ask calls a value as a condition.
func (c *Unit) Ask(callee Value, args List, to Fork) { c.dispatch(callee, args, c.forking(to)) }

// InvokeAll is Invoke for all results.
func (c *Unit) InvokeAll(callee Value, args List) List { return c.Invoke(callee, args, allValues) }

func (c *Unit) callInto(e *ast.FuncCallExpr, into sink) {
	var callee Value
	var self []Value
	if e.Func != nil {
		callee = c.expression(e.Func)
	} else {
		self = []Value{c.expression(e.Receiver)}
		c.judgeField(e, self[0], e.Method)
		callee = c.Index(self[0], c.Constant(lua.LString(e.Method)))
	}
	args := c.values(e.Args, allValues)
	c.frame.node = e
	c.dispatch(callee, List{append(self, args.Values...), args.Count.Plus(int64(len(self)))}, into)
}

// Limits on writing calls in place.
const (
	mostCallees = 64
	mostNested  = 100
	// mostRepeated is the size up to which a function is written again for each call.
	mostRepeated = 250
	// deepest bounds recursion, safely within the sandbox's limit.
	deepest = sandbox.MaxCallDepth / 2
)

// callSteps bounds what the sandbox spends on a call, apart from its registers.
const callSteps = 16

func (c *Unit) dispatch(callee Value, args List, into sink) {
	if !c.Live() {
		return
	}
	c.Spend(callSteps)
	c.container(callee, func(callee Value, p part) Value {
		if p.kind == kindClosure {
			site := c.sites[(p.lo-closureTag)>>32]
			c.callScript(&site.function, callee.code.Plus(-site.code), args, into)
		}
		if c.refuseMetamethod(p, "__call"); p.kind != kindObject {
			return c.Fail()
		}
		if len(p.members) > mostCallees {
			c.Refuse("a call may be of more than %d functions", mostCallees)
		}
		for i, member := range c.members(p) {
			c.If(native.Equal(callee.code, native.Int(p.members[i])), func() {
				if fn, ok := member.(*lua.LFunction); ok {
					c.callFrozen(fn, args, into)
				}
				c.Bail()
			})
		}
		return c.Fail()
	})
}

func (c *Unit) callFrozen(fn *lua.LFunction, args List, into sink) {
	p := c.program
	if fn.IsG {
		write := p.Intrinsics[fn]
		if write == nil {
			write = builtin(p.vm.Builtin(fn))
		}
		if write == nil {
			c.Refuse("it calls %s", p.nameOf(fn))
		}
		args.Values = slices.Clone(args.Values)
		for i, v := range args.Values {
			args.Values[i] = c.narrowed(v)
		}
		if c.Live() {
			into.take(write(c, Call{fn, args, into.wanted}))
		}
		return
	}
	f := p.functions[fn]
	if f == nil {
		f = &function{frozen: fn}
		f.syntax, _ = p.vm.Syntax(fn)
		p.functions[fn] = f
	}
	// What the hook has made cannot be handed to the sandbox, and its own function may as well stay there.
	canLeave := c.frame.function != nil && !slices.ContainsFunc(args.Values, func(v Value) bool { return v.typ.has(kindTable) || v.typ.has(kindClosure) })
	if f.refused && canLeave && c.Acting == c.hookActs {
		c.callsSandbox = true
		into.take(c.callHost(&hostCall{call: c.calling(fn), results: slices.Repeat([]Type{anyResult}, 8), onState: true}, args))
		return
	}
	if refused := catch(func() { c.callScript(f, native.Int(0), args, into) }); refused != nil {
		if !refused.settled && canLeave && !f.refused {
			f.refused, refused.settled = true, true
			p.refuse(fn, refused)
		}
		panic(refused)
	}
}

// nameOf returns what a script calls a function of the host.
func (p *Program) nameOf(fn *lua.LFunction) string {
	if name := p.vm.Builtin(fn); name != "" {
		return name
	}
	for _, key := range sandbox.Keys(p.vm.L.G.Global) {
		if sandbox.RawGet(p.vm.L.G.Global, key) == fn {
			return key.String()
		}
	}
	return "a function of the library"
}

func (c *Unit) callScript(f *function, boxes native.Value, args List, into sink) {
	recurs := false
	for outer := c.frame; outer != nil; outer = outer.caller {
		recurs = recurs || outer.function != nil && outer.syntax.Proto == f.syntax.Proto
	}
	if recurs {
		c.learn(&c.recurs)
	}
	switch varargs := f.syntax.ParList.HasVargs; {
	case varargs && recurs:
		c.Refuse("a function with ... calls itself")
	case c.frame.calls >= mostNested:
		c.Refuse("its calls are nested too deeply")
	case !varargs && (recurs || c.written[f] > mostRepeated) && !c.shared[f]:
		c.shared[f], c.stale = true, true
		if !recurs {
			// What it has called in place will not be written again after all.
			defer func(written map[*function]int) { c.written = written }(c.written)
			c.written = map[*function]int{}
		}
	}
	if c.shared[f] {
		into.take(c.callInstance(f, boxes, args))
		return
	}
	here, _ := fact[path](c, [2]any{c.frame.node, f})
	size, texts := c.Len(), c.texts
	c.enter(&frame{function: f, caller: c.frame, path: here, calls: c.frame.calls + 1, sink: into}, boxes, args)
	if size = c.Len() - size; c.texts > texts {
		size /= 8 // In place, text that nobody reads is not made.
	}
	c.written[f] = max(c.written[f], size)
}

// enter writes a function's body.
func (c *Unit) enter(f *frame, boxes native.Value, args List) {
	caller := c.frame
	c.frame, f.variables, f.node = f, map[string]*variable{}, f.syntax.FunctionExpr
	c.Spend(int(f.syntax.Proto.NumUsedRegisters))
	if f.site != nil {
		c.capture(f.site, boxes)
	}
	params := f.syntax.ParList.Names
	for i, name := range params {
		c.bind(name, args.Get(i+1))
	}
	if f.syntax.ParList.HasVargs {
		f.varargs = c.From(args, len(params)+1)
	}
	if c.block(f.syntax.Stmts); c.Live() {
		f.sink.take(ListOf())
	}
	c.frame = caller
}

func (c *Unit) returning(results []ast.Expr) {
	into := c.frame.sink
	if len(results) == 1 {
		if e, ok := results[0].(*ast.FuncCallExpr); ok && !e.AdjustRet {
			c.visit(e)
			c.callInto(e, into)
			return
		}
		if into.fork != nil {
			c.branch(results[0], *into.fork)
			return
		}
	}
	if l := c.values(results, into.wanted); c.Live() {
		into.take(l)
	}
}

// signature is what a shared function takes and gives.
type signature struct {
	path            path
	params, results []*slot
	count           slot
}

type instanceKey struct {
	*function
	acting bool
}

// callInstance calls a function that has code of its own, writing that if this pass has not yet.
func (c *Unit) callInstance(f *function, boxes native.Value, args List) (results List) {
	key := instanceKey{f, c.Acting}
	s := c.signatures[key]
	if s == nil {
		s = &signature{}
		for range f.syntax.ParList.Names {
			s.params = append(s.params, &slot{})
		}
		c.signatures[key] = s
	}
	codes := []native.Value{c.depth.Plus(int64(c.frame.calls)), boxes}
	for i, param := range s.params {
		codes = append(codes, c.into(param, args.Get(i+1)))
	}
	if !c.Live() {
		return results
	}
	if c.instances[key] == nil {
		c.instances[key] = &native.Func{Params: len(codes), Results: 1 + len(s.results)}
		c.program.Memory.Define(c.instances[key], func(b *native.Builder, params []native.Value) {
			inner := *c
			inner.Builder, inner.depth, inner.inInstance = b, params[0], true
			inner.writeInstance(f, s, params)
			c.work(b.Len())
		})
	}
	returned := c.Call(c.instances[key], codes...)
	results.Count = c.typed(returned[0], c.typeOf(&s.count)).code
	for i, code := range returned[1:] {
		results.Values = append(results.Values, c.typed(code, c.typeOf(s.results[i])))
	}
	return results
}

func (c *Unit) writeInstance(f *function, s *signature, params []native.Value) {
	c.Require(native.Between(c.depth, 0, deepest))
	var args []Value
	for i, param := range s.params {
		args = append(args, c.typed(params[2+i], c.typeOf(param)))
	}
	take := func(l List) {
		for len(s.results) < len(l.Values) {
			s.results, c.stale = append(s.results, &slot{}), true
		}
		codes := []native.Value{c.into(&s.count, c.Int(c.Assume(l.Count, 0, math.MaxInt16)))}
		for i, result := range s.results {
			codes = append(codes, c.into(result, l.Get(i+1)))
		}
		c.Return(codes...)
	}
	c.enter(&frame{function: f, caller: c.frame, path: &s.path, calls: 1, sink: sink{take: take, wanted: allValues}}, params[1], ListOf(args...))
}
