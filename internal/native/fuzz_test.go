package native

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// A random program is made of pairs of functions: one does a thing in Go, and the other writes its code.
type (
	expression struct {
		run   func(*running) int64
		write func(*writing) Value
	}
	condition struct {
		run   func(*running) bool
		write func(*writing) Cond
	}
	statement struct {
		run   func(*running) ending
		write func(*writing)
	}
)

type ending int

const (
	onwards ending = iota
	broke
	bailed
)

const variableCount, cellCount = 3, 8

var lookedUp = []int64{3, -1, 0, 8, math.MaxInt64, 2, 2, -70}

type running struct {
	values       []int64
	vars         [variableCount]int64
	words, owned [cellCount]int64
}

type writing struct {
	*Builder
	values                 []Value
	vars                   [variableCount]Var
	words, owned, constant Slice
	done                   Label
}

type programmer struct {
	*rand.Rand
	// values counts those in scope.
	values int
	inLoop bool
}

func (p *programmer) number() int64 {
	edges := []int64{0, 1, 2, 3, 7, 8, 12, 63, 1 << 20, 1<<31 - 1, 1 << 40, 1 << 50, 0x7ff9 << 48, math.MaxInt64}
	if p.IntN(3) > 0 {
		edges = edges[:7]
	}
	return edges[p.IntN(len(edges))] * []int64{1, 1, 1, -1}[p.IntN(4)]
}

func constantOf(n int64) expression {
	return expression{func(*running) int64 { return n }, func(*writing) Value { return Int(n) }}
}

func operation(x, y expression, run func(x, y int64) int64, write func(b *Builder, x, y Value) Value) expression {
	return expression{
		func(r *running) int64 { return run(x.run(r), y.run(r)) },
		func(w *writing) Value { return write(w.Builder, x.write(w), y.write(w)) },
	}
}

var arithmetic = [...]func(x, y int64) int64{
	Add: func(x, y int64) int64 { return x + y }, Sub: func(x, y int64) int64 { return x - y },
	Mul: func(x, y int64) int64 { return x * y }, Div: func(x, y int64) int64 { return x / y },
	And: func(x, y int64) int64 { return x & y }, Or: func(x, y int64) int64 { return x | y }, Xor: func(x, y int64) int64 { return x ^ y },
	Shl: func(x, y int64) int64 { return x << (y & 63) }, Shr: func(x, y int64) int64 { return int64(uint64(x) >> (y & 63)) },
	CountOnes:     func(x, _ int64) int64 { return int64(bits.OnesCount64(uint64(x))) },
	TrailingZeros: func(x, _ int64) int64 { return int64(bits.TrailingZeros64(uint64(x))) },
}

func do(op Op, x, y expression) expression {
	return operation(x, y, arithmetic[op], func(b *Builder, x, y Value) Value { return b.Do(op, x, y) })
}

func remainder(x, y expression) expression {
	return operation(x, y, func(x, y int64) int64 { return x % y }, (*Builder).Remainder)
}

func (p *programmer) index(depth int) expression {
	return do(And, p.expression(depth), constantOf(cellCount-1))
}

func (p *programmer) divisor(depth int) expression {
	if p.IntN(3) > 0 {
		return constantOf(1 + p.Int64N(12))
	}
	return do(Add, p.index(depth), constantOf(1))
}

func (p *programmer) leaf() expression {
	switch i, v := p.IntN(p.values), p.IntN(variableCount); p.IntN(5) {
	case 0:
		return constantOf(p.number())
	case 1, 2:
		return expression{func(r *running) int64 { return r.vars[v] }, func(w *writing) Value { return w.Get(w.vars[v]) }}
	default:
		return expression{func(r *running) int64 { return r.values[i] }, func(w *writing) Value { return w.values[i] }}
	}
}

func (p *programmer) expression(depth int) expression {
	if depth--; depth < 0 || p.IntN(4) == 0 {
		return p.leaf()
	}
	x, y := p.expression(depth), p.expression(depth)
	switch p.IntN(12) {
	case 0:
		return do(Div, x, p.divisor(depth))
	case 1:
		return remainder(x, p.divisor(depth))
	case 2:
		n := p.divisor(depth)
		return do(Add, do(Mul, do(Add, do(Div, x, n), constantOf(p.number())), n), remainder([]expression{x, y}[p.IntN(2)], n))
	case 3:
		return operation(x, y, func(x, y int64) int64 { return min(x, y) }, (*Builder).Min)
	case 4:
		return operation(x, y, func(x, y int64) int64 { return max(x, y) }, (*Builder).Max)
	case 5:
		return p.load(p.index(depth))
	case 6, 7:
		return p.choice(p.condition(depth), x, y)
	case 8:
		return do([]Op{CountOnes, TrailingZeros}[p.IntN(2)], x, constantOf(0))
	case 9:
		y = constantOf(p.number())
	}
	return do([]Op{Add, Add, Sub, Mul, And, Or, Xor, Shl, Shr}[p.IntN(9)], x, y)
}

func (p *programmer) load(i expression) expression {
	which := p.IntN(3)
	return expression{
		func(r *running) int64 { return [][]int64{r.words[:], r.owned[:], lookedUp}[which][i.run(r)] },
		func(w *writing) Value { return w.Load([]Slice{w.words, w.owned, w.constant}[which], i.write(w)) },
	}
}

// choice is a flag, a select or a merge of two branches.
func (p *programmer) choice(c condition, x, y expression) expression {
	way := p.IntN(4)
	switch way {
	case 0:
		x, y = constantOf(1), constantOf(0)
	case 3:
		y = constantOf(p.number())
	}
	return expression{func(r *running) int64 {
		if c.run(r) {
			return x.run(r)
		}
		return y.run(r)
	}, func(w *writing) Value {
		switch way {
		case 0:
			return w.Flag(c.write(w))
		case 1:
			return w.Select(c.write(w), x.write(w), y.write(w))
		}
		m := w.NewMerge()
		w.If(c.write(w), func() { m.Add(x.write(w)) })
		m.Add(y.write(w))
		return m.Done(1)[0]
	}}
}

func (p *programmer) condition(depth int) condition {
	x, y, lo, hi, relation, opposite := p.expression(depth), p.expression(depth-1), p.number(), p.number(), p.IntN(4), p.IntN(2) == 0
	if relation == 3 {
		hi = lo
	}
	return condition{func(r *running) bool {
		a, b := x.run(r), y.run(r)
		return []bool{a == b, a < b, lo <= a && a <= hi}[min(relation, 2)] != opposite
	}, func(w *writing) Cond {
		a, b := x.write(w), y.write(w)
		return []Cond{Equal(a, b), Less(a, b), Between(a, lo, hi)}[min(relation, 2)].unless(opposite)
	}}
}

func simply(run func(*running), write func(*writing)) statement {
	return statement{func(r *running) ending { run(r); return onwards }, write}
}

// block is some statements, which see one more value.
func (p *programmer) block(depth int, value expression) statement {
	p.values++
	body := make([]statement, 1+p.IntN(4))
	for i := range body {
		body[i] = p.statement(depth)
	}
	p.values--
	return statement{func(r *running) (end ending) {
		r.values = append(r.values, value.run(r))
		for i := 0; i < len(body) && end == onwards; i++ {
			end = body[i].run(r)
		}
		r.values = r.values[:len(r.values)-1]
		return end
	}, func(w *writing) {
		w.values = append(w.values, value.write(w))
		for _, s := range body {
			s.write(w)
			w.Spend(1)
		}
		w.values = w.values[:len(w.values)-1]
	}}
}

func (p *programmer) statement(depth int) statement {
	x, i, c, v, kinds := p.expression(2), p.index(1), p.condition(1), p.IntN(variableCount), 10
	if depth--; depth < 0 {
		kinds = 6
	}
	switch kind := p.IntN(kinds); {
	case kind <= 2:
		return simply(func(r *running) { r.vars[v] = x.run(r) }, func(w *writing) { w.Set(w.vars[v], x.write(w)) })
	case kind == 3:
		return simply(func(r *running) { r.words[i.run(r)] = x.run(r) }, func(w *writing) { w.Store(w.words, i.write(w), x.write(w)) })
	case kind == 5 && (p.inLoop || p.IntN(8) == 0):
		return p.exit(c)
	case kind <= 5:
		return simply(func(r *running) { r.owned[i.run(r)] = x.run(r) }, func(w *writing) { w.Store(w.owned, i.write(w), x.write(w)) })
	case kind <= 7:
		return p.branch(c, p.block(depth, x), p.block(depth, p.leaf()))
	}
	return p.loop(depth, []expression{i, constantOf(p.Int64N(5))}[p.IntN(2)])
}

// exit is a break in a loop, and a bail outside one.
func (p *programmer) exit(c condition) statement {
	end := map[bool]ending{true: broke, false: bailed}[p.inLoop]
	return statement{
		func(r *running) ending { return map[bool]ending{true: end}[c.run(r)] },
		func(w *writing) { w.JumpIf(c.write(w), w.done) },
	}
}

func (p *programmer) branch(c condition, then, otherwise statement) statement {
	return statement{func(r *running) ending {
		if c.run(r) {
			return then.run(r)
		}
		return otherwise.run(r)
	}, func(w *writing) {
		end := w.NewLabel()
		w.If(c.write(w), func() {
			then.write(w)
			w.Jump(end)
		})
		otherwise.write(w)
		w.Bind(end)
	}}
}

func (p *programmer) loop(depth int, trips expression) statement {
	defer func(outer bool) { p.inLoop = outer }(p.inLoop)
	p.inLoop = true
	var trip int64
	var counter Value
	body := p.block(depth, expression{func(*running) int64 { return trip }, func(*writing) Value { return counter }})
	counted, first := p.IntN(2) == 0, p.exit(p.condition(0))
	return simply(func(r *running) {
		for i, n := int64(0), trips.run(r); (counted || first.run(r) == onwards) && i < n; i++ {
			if trip = i; body.run(r) == broke {
				break
			}
		}
	}, func(w *writing) {
		defer func(outer Label) { w.done = outer }(w.done)
		if counted {
			w.Count(trips.write(w), func(i Value, done Label) {
				counter, w.done = i, done
				body.write(w)
			})
			return
		}
		n, next := trips.write(w), w.VarOf(Int(0))
		w.Loop(0, func(done Label) {
			w.done = done
			first.write(w)
			counter = w.Get(next)
			w.JumpIf(AtMost(n, counter), done)
			w.Set(next, counter.Plus(1))
			body.write(w)
		})
	})
}

// Whatever the builder folds, narrows, reuses, unrolls or drops, the code does what Go does.
func checkProgram(t *testing.T, seed uint64) {
	t.Helper()
	if !Supported {
		t.Skip("this processor has no machine code")
	}
	p := &programmer{Rand: rand.New(rand.NewPCG(seed, 0)), values: 3}
	program, ranges := p.block(3, p.load(constantOf(0))), []span{{-p.Int64N(3), p.Int64N(70)}, {0, max(p.number(), 9)}, anything}
	memory := &Memory{}
	words, owned, constant := memory.Words(cellCount), memory.Words(cellCount), Constants(memory, lookedUp)
	inner := memory.Define(&Func{Params: 3, Results: variableCount, Inline: p.IntN(2) == 0}, func(b *Builder, params []Value) {
		w := &writing{Builder: b, words: words, owned: owned.OwnedBy(b.NewVar()), constant: constant}
		for i, s := range ranges {
			w.values, w.vars[i] = append(w.values, b.Assume(params[i], s.lo, s.hi)), b.VarOf(Int(i))
		}
		b.Count(owned.Len, func(i Value, _ Label) { b.Store(w.owned, i, Int(0)) })
		program.write(w)
		b.Return(b.Get(w.vars[0]), b.Get(w.vars[1]), b.Get(w.vars[2]))
	})
	outer := memory.Define(&Func{Params: 3, Results: variableCount}, func(b *Builder, params []Value) { b.Return(b.Call(inner, params...)...) })
	module, err := Compile(memory, Plan{Exports: []*Func{outer}, Private: []Slice{words}[:p.IntN(2)]})
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	instance, err := module.Instantiate(nil)
	if err != nil {
		t.Fatal(err)
	}
	for range 40 {
		r := &running{vars: [...]int64{0, 1, 2}}
		copy(r.words[:], instance.Words(words))
		for i, s := range ranges {
			r.values = append(r.values, min(max(p.number()+p.Int64N(3)-1, s.lo), s.hi))
			instance.Stack[i] = uint64(r.values[i])
		}
		*instance.Fuel = 1 << 30
		returned, got := instance.Call(0), [...]int64{int64(instance.Stack[0]), int64(instance.Stack[1]), int64(instance.Stack[2])}
		if want := program.run(r) != bailed; returned != want || returned && (got != r.vars || !slices.Equal(instance.Words(words), r.words[:])) {
			t.Fatalf("seed %d on %v: got %v %v %v, want %v %v %v", seed, r.values, returned, got, instance.Words(words), want, r.vars, r.words)
		}
	}
}

func TestRandomProgramsDoWhatGoDoes(t *testing.T) {
	for seed := range uint64(300) {
		checkProgram(t, seed)
	}
}

func FuzzPrograms(f *testing.F) {
	f.Add(uint64(1000))
	f.Fuzz(checkProgram)
}
