package native

import (
	"go/ast"
	"go/token"
)

var kernelOps = map[token.Token]Op{
	token.ADD: Add, token.SUB: Sub, token.MUL: Mul, token.QUO: Div,
	token.AND: And, token.OR: Or, token.XOR: Xor, token.SHL: Shl, token.SHR: Shr,
}

var kernelComparisons = map[token.Token]func(x, y Value) Cond{
	token.EQL: Equal, token.NEQ: Differ, token.LSS: Less, token.LEQ: AtMost,
	token.GTR: func(x, y Value) Cond { return Less(y, x) },
	token.GEQ: func(x, y Value) Cond { return AtMost(y, x) },
}

func (t *translator) value(e ast.Expr) Value { return t.operand(e).(Value) }

func (t *translator) values(list []ast.Expr) (values []Value) {
	for _, e := range list {
		if call, ok := e.(*ast.CallExpr); ok {
			values = append(values, t.call(call)...)
		} else {
			values = append(values, t.value(e))
		}
	}
	return values
}

func (t *translator) operands(list []ast.Expr) (operands []any) {
	for _, e := range list {
		operands = append(operands, t.operand(e))
	}
	return operands
}

// operand returns a Value, a Slice or a Callback.
func (t *translator) operand(expr ast.Expr) any {
	switch e := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		return literal(e)
	case *ast.Ident:
		if v, ok := t.meaning(e.Name).(Var); ok {
			return t.Get(v)
		}
		return t.meaning(e.Name)
	case *ast.IndexExpr:
		return t.Load(t.operand(e.X).(Slice), t.value(e.Index))
	case *ast.SliceExpr:
		slice := t.operand(e.X).(Slice)
		if e.Low != nil {
			return t.Sub(slice, t.value(e.Low), t.Do(Sub, slice.Len, t.value(e.Low)))
		}
		return t.Sub(slice, Int(0), t.value(e.High))
	case *ast.CallExpr:
		return t.call(e)[0]
	case *ast.UnaryExpr:
		return t.Do(kernelOps[e.Op], Int(0), t.value(e.X))
	default:
		return t.binary(e.(*ast.BinaryExpr))
	}
}

func (t *translator) binary(e *ast.BinaryExpr) Value {
	x, y := t.value(e.X), t.value(e.Y)
	switch compare := kernelComparisons[e.Op]; {
	case compare != nil:
		return t.Flag(compare(x, y))
	case e.Op == token.REM:
		return t.Remainder(x, y)
	case e.Op == token.AND_NOT:
		return t.Do(And, x, t.Do(Xor, y, Int(-1)))
	}
	op, known := kernelOps[e.Op]
	if !known {
		panic("native: a kernel may use " + e.Op.String() + " only as a condition")
	}
	return t.Do(op, x, y)
}

// jumpOn goes to a label if a condition has the given answer.
func (t *translator) jumpOn(condition ast.Expr, answer bool, l Label) {
	if !t.Live() {
		return
	}
	switch e := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		t.jumpOn(e.X, !answer, l)
		return
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			// The first operand may settle it, for the answer or against it.
			settles, to, skip := e.Op == token.LOR, l, t.NewLabel()
			if settles != answer {
				to = skip
			}
			t.jumpOn(e.X, settles, to)
			t.jumpOn(e.Y, answer, l)
			t.Bind(skip)
			return
		}
	case *ast.CallExpr:
		if f, _ := t.meaning(calleeName(e)).(*kernelFunc); f != nil {
			t.jumpOnCall(f, t.operands(e.Args), answer, l)
			return
		}
	}
	c := t.condition(condition)
	if !answer {
		c = c.Not()
	}
	t.JumpIf(c, l)
}

func (t *translator) condition(expr ast.Expr) Cond {
	if e, ok := ast.Unparen(expr).(*ast.BinaryExpr); ok {
		return kernelComparisons[e.Op](t.value(e.X), t.value(e.Y))
	}
	return Holds(t.value(expr))
}

func calleeName(e *ast.CallExpr) string {
	if member, ok := e.Fun.(*ast.SelectorExpr); ok {
		return member.Sel.Name
	}
	return e.Fun.(*ast.Ident).Name
}

func (t *translator) call(e *ast.CallExpr) []Value {
	name := calleeName(e)
	switch name {
	case "panic":
		t.Bail()
		return nil
	case "len":
		return []Value{t.operand(e.Args[0]).(Slice).Len}
	case "int", "int32", "int64", "uint64", "Flag":
		return t.values(e.Args)
	case "min", "max":
		args, pick := t.values(e.Args), map[string]func(x, y Value) Value{"min": t.Min, "max": t.Max}[name]
		for _, v := range args[1:] {
			args[0] = pick(args[0], v)
		}
		return args[:1]
	case "OnesCount64":
		return []Value{t.Unary(CountOnes, t.value(e.Args[0]))}
	case "TrailingZeros64":
		return []Value{t.Unary(TrailingZeros, t.value(e.Args[0]))}
	case "Mul64":
		return t.multiplyWide(t.value(e.Args[0]), t.value(e.Args[1]))
	case "Add64":
		return t.addWide(t.value(e.Args[0]), t.value(e.Args[1]))
	}
	if callback, ok := t.meaning(name).(Callback); ok {
		return callback(t.values(e.Args)...)
	}
	return t.results(t.funcs[name], t.operands(e.Args))
}

// multiplyWide is bits.Mul64, which WebAssembly lacks. Where an operand is small, half of it folds away.
func (b *Builder) multiplyWide(x, y Value) []Value {
	low := func(v Value) Value { return b.Do(And, v, Int(int64(1<<32-1))) }
	high := func(v Value) Value { return b.Do(Shr, v, Int(32)) }
	first := b.Do(Add, b.Do(Mul, high(x), low(y)), high(b.Do(Mul, low(x), low(y))))
	second := b.Do(Add, b.Do(Mul, low(x), high(y)), low(first))
	return []Value{b.Do(Add, b.Do(Add, b.Do(Mul, high(x), high(y)), high(first)), high(second)), b.Do(Mul, x, y)}
}

// addWide is bits.Add64 with no carry in.
func (b *Builder) addWide(x, y Value) []Value {
	sum, sign := b.Do(Add, x, y), Int(int64(-1<<63))
	return []Value{sum, b.Flag(Less(b.Do(Xor, sum, sign), b.Do(Xor, y, sign)))}
}
