package native

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/turnrun/turnrun/internal/kernel"
)

// Callback stands for a function that a kernel is given. It writes the code of one call.
type Callback func(args ...Value) []Value

// kernelTripFuel is what a trip of a kernel's loop costs.
const kernelTripFuel = 4

// kernels is package kernel's syntax.
type kernels struct {
	funcs     map[string]*kernelFunc
	constants map[string]int64
}

type kernelFunc struct {
	*ast.FuncDecl
	// assigned holds the names that change after they are declared.
	assigned map[string]bool
}

var parsedKernels = sync.OnceValue(func() kernels {
	k := kernels{map[string]*kernelFunc{}, map[string]int64{"true": 1, "false": 0}}
	entries, err := kernel.Source.ReadDir(".")
	for i := 0; i < len(entries) && err == nil; i++ {
		var file *ast.File
		source, _ := kernel.Source.ReadFile(entries[i].Name())
		if file, err = parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution); err == nil {
			k.declare(file)
		}
	}
	if err != nil {
		panic(err) // Go has compiled the same text.
	}
	return k
})

func (k kernels) declare(file *ast.File) {
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			k.funcs[d.Name.Name] = &kernelFunc{d, assignedIn(d)}
		case *ast.GenDecl:
			var value ast.Expr
			for iota, spec := range d.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok {
					if spec.Values != nil {
						value = spec.Values[0]
					}
					k.constants["iota"] = int64(iota)
					(&Memory{}).Define(&Func{}, func(b *Builder, _ []Value) {
						k.constants[spec.Names[0].Name] = (&translator{Builder: b, kernels: k}).value(value).add
					})
				}
			}
		}
	}
}

func assignedIn(f *ast.FuncDecl) map[string]bool {
	assigned := map[string]bool{}
	ast.Inspect(f, func(node ast.Node) bool {
		var targets []ast.Expr
		if s, ok := node.(*ast.AssignStmt); ok && s.Tok != token.DEFINE {
			targets = s.Lhs
		} else if s, ok := node.(*ast.IncDecStmt); ok {
			targets = []ast.Expr{s.X}
		}
		for _, target := range targets {
			if name, ok := target.(*ast.Ident); ok {
				assigned[name.Name] = true
			}
		}
		return true
	})
	return assigned
}

func kernelOf(function any) *kernelFunc {
	_, name, _ := strings.CutLast(runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name(), ".")
	return parsedKernels().funcs[name]
}

// Kernel writes a call of a function of package kernel in place. Each argument is an int, a
// [Value], a [Slice] or a [Callback]; booleans are 0 and 1.
func (b *Builder) Kernel(function any, args ...any) []Value {
	return (&translator{Builder: b, kernels: parsedKernels()}).results(kernelOf(function), args)
}

// JumpIfKernel is Kernel for a function that answers yes or no. It goes to a label on one of them.
func (b *Builder) JumpIfKernel(answer bool, l Label, function any, args ...any) {
	(&translator{Builder: b, kernels: parsedKernels()}).jumpOnCall(kernelOf(function), args, answer, l)
}

// translator writes one call of a kernel.
type translator struct {
	*Builder
	kernels
	fn    *kernelFunc
	names *binding
	// returned ends the call with some expressions as its results.
	returned   func(t *translator, results []ast.Expr)
	next, done Label
}

// binding is a name for a Value, Var, Slice or Callback.
type binding struct {
	name    string
	meaning any
	outer   *binding
}

func asOperand(arg any) any {
	if n, ok := arg.(int); ok {
		return Int(n)
	}
	return arg
}

func (t *translator) bind(name string, meaning any) {
	if v, ok := meaning.(Value); ok && t.fn.assigned[name] {
		meaning = t.VarOf(v)
	}
	t.names = &binding{name, meaning, t.names}
}

func (t *translator) meaning(name string) any {
	for b := t.names; b != nil; b = b.outer {
		if b.name == name {
			return b.meaning
		}
	}
	if n, ok := t.constants[name]; ok {
		return Int(n)
	}
	return t.funcs[name]
}

func (t *translator) enter(f *kernelFunc, args []any, returned func(*translator, []ast.Expr)) {
	inner := &translator{Builder: t.Builder, kernels: t.kernels, fn: f, returned: returned}
	for _, field := range f.Type.Params.List {
		for _, name := range field.Names {
			inner.bind(name.Name, asOperand(args[0]))
			args = args[1:]
		}
	}
	if inner.statement(f.Body); t.Live() {
		returned(inner, nil)
	}
}

func (t *translator) results(f *kernelFunc, args []any) []Value {
	if f.Name.Name == "Mask" {
		return []Value{t.matches(args[0].(Slice), asOperand(args[1]).(Value))}
	}
	merge := t.NewMerge()
	t.enter(f, args, func(inner *translator, results []ast.Expr) { merge.Add(inner.values(results)...) })
	return merge.Done(f.Type.Results.NumFields())
}

func (t *translator) jumpOnCall(f *kernelFunc, args []any, answer bool, l Label) {
	otherwise := t.NewLabel()
	t.enter(f, args, func(inner *translator, results []ast.Expr) {
		inner.jumpOn(results[0], answer, l)
		inner.Jump(otherwise)
	})
	t.Bind(otherwise)
}

func (t *translator) statement(stmt ast.Stmt) {
	if !t.Live() || stmt == nil {
		return
	}
	outer := t.names
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		t.assignment(s)
		return // What it declares stays in scope.
	case *ast.BlockStmt:
		for _, inner := range s.List {
			t.statement(inner)
		}
	case *ast.ExprStmt:
		t.call(s.X.(*ast.CallExpr))
	case *ast.IncDecStmt:
		step := map[token.Token]int64{token.INC: 1, token.DEC: -1}[s.Tok]
		t.target(s.X)(t.value(s.X).Plus(step))
	case *ast.IfStmt:
		otherwise, end := t.NewLabel(), t.NewLabel()
		t.statement(s.Init)
		t.jumpOn(s.Cond, false, otherwise)
		t.statement(s.Body)
		t.Jump(end)
		t.Bind(otherwise)
		t.statement(s.Else)
		t.Bind(end)
	case *ast.ForStmt:
		t.statement(s.Init)
		t.Loop(0, func(done Label) {
			if s.Cond != nil {
				t.jumpOn(s.Cond, false, done)
			}
			t.trip(s.Body, done)
			t.statement(s.Post)
		})
	case *ast.RangeStmt:
		t.rangeLoop(s)
	case *ast.BranchStmt:
		t.Jump(map[token.Token]Label{token.BREAK: t.done, token.CONTINUE: t.next}[s.Tok])
	default:
		t.returned(t, stmt.(*ast.ReturnStmt).Results)
	}
	t.names = outer
}

func (t *translator) trip(body *ast.BlockStmt, done Label) {
	defer func(next, done Label) { t.next, t.done = next, done }(t.next, t.done)
	t.next, t.done = t.NewLabel(), done
	t.Spend(kernelTripFuel)
	t.statement(body)
	t.Bind(t.next)
}

func (t *translator) rangeLoop(s *ast.RangeStmt) {
	over := t.operand(s.X)
	slice, isSlice := over.(Slice)
	if isSlice {
		over = slice.Len
	}
	t.Count(over.(Value), func(i Value, done Label) {
		if s.Key != nil {
			t.bind(s.Key.(*ast.Ident).Name, i)
		}
		if s.Value != nil {
			t.bind(s.Value.(*ast.Ident).Name, t.Load(slice, i))
		}
		t.trip(s.Body, done)
	})
}

func (t *translator) assignment(s *ast.AssignStmt) {
	if s.Tok == token.DEFINE {
		for i, v := range t.values(s.Rhs) {
			t.bind(s.Lhs[i].(*ast.Ident).Name, v)
		}
		return
	}
	values := s.Rhs
	if s.Tok != token.ASSIGN {
		values = []ast.Expr{&ast.BinaryExpr{X: s.Lhs[0], Op: s.Tok - token.ADD_ASSIGN + token.ADD, Y: s.Rhs[0]}}
	}
	var targets []func(Value)
	for _, target := range s.Lhs {
		targets = append(targets, t.target(target))
	}
	for i, v := range t.values(values) {
		targets[i](v)
	}
}

// target works out a place, and returns the function that sets it.
func (t *translator) target(place ast.Expr) func(Value) {
	if item, ok := place.(*ast.IndexExpr); ok {
		slice, i := t.operand(item.X).(Slice), t.value(item.Index)
		return func(v Value) { t.Store(slice, i, v) }
	}
	return func(v Value) { t.Set(t.meaning(place.(*ast.Ident).Name).(Var), v) }
}

func literal(e *ast.BasicLit) Value {
	n, _ := constant.Uint64Val(constant.MakeFromLiteral(e.Value, e.Kind, 0))
	return Int(int64(n))
}
