package native

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"sync"
	"unsafe"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// Supported says whether wazero makes machine code for this processor.
const Supported = runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64"

// Allowed reports whether the system also lets that code run.
var Allowed = sync.OnceValue(func() bool {
	_, err := Compile(&Memory{}, Plan{})
	return Supported && err == nil
})

const hostModule, hostFunction, pauseFunction = "host", "call", "pause"

// Module is machine code, which any number of goroutines may make instances of.
type Module struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	static   []byte
	exports  int
}

// Plan says what goes into a module.
type Plan struct {
	// Exports are numbered in this order. The functions that they call come with them.
	Exports []*Func
	// Replace sends the calls of each key to its value.
	Replace map[*Func]*Func
	// Private lists memory that the host looks at only between calls, and not after a bail. Its
	// numbers may be kept elsewhere during a call, which pays if calls are long.
	Private []Slice
}

// Compile makes a module. It fails where the system allows no machine code, or on a fault of ours or of wazero's.
func Compile(memory *Memory, plan Plan) (_ *Module, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot make machine code: %v", cause)
		}
	}()
	ctx := context.Background()
	// A runtime of its own lets the garbage collector free the code with the module.
	m := &Module{runtime: wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigCompiler()), static: memory.static, exports: len(plan.Exports)}
	two := []api.ValueType{api.ValueTypeI64, api.ValueTypeI64}
	_, err = m.runtime.NewHostModuleBuilder(hostModule).
		NewFunctionBuilder().WithGoFunction(api.GoFunc(callHost), two, two[:1]).Export(hostFunction).
		NewFunctionBuilder().WithGoFunction(api.GoFunc(func(context.Context, []uint64) {}), nil, nil).Export(pauseFunction).
		Instantiate(ctx)
	if err == nil {
		m.compiled, err = m.runtime.CompileModule(ctx, link(memory, plan))
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Instance is a module with memory of its own. It serves one goroutine at a time.
type Instance struct {
	// Stack holds a call's arguments, and then its results.
	Stack [16]uint64
	// Fuel is what calls may still spend.
	Fuel *int64

	module api.Module
	funcs  []api.Function
	bytes  []byte
	ctx    context.Context
}

// hostContext carries an instance's Go function through wazero.
type hostContext struct {
	context.Context
	host func(x, y int64) int64
}

func callHost(ctx context.Context, stack []uint64) {
	stack[0] = uint64(ctx.(*hostContext).host(int64(stack[0]), int64(stack[1])))
}

// Instantiate returns an instance whose calls of [Host] go to the given function.
func (m *Module) Instantiate(host func(x, y int64) int64) (*Instance, error) {
	ctx := context.Background()
	module, err := m.runtime.InstantiateModule(ctx, m.compiled, wazero.NewModuleConfig().WithName(""))
	if err != nil {
		return nil, err
	}
	i := &Instance{module: module, funcs: make([]api.Function, m.exports), ctx: &hostContext{ctx, host}}
	i.bytes, _ = module.Memory().Read(0, module.Memory().Size()) // The memory cannot grow, so this stays a view of it.
	copy(i.bytes[HeapEnd:], m.static)
	i.Fuel = &i.Words(Heap)[fuelAt/8]
	runtime.AddCleanup(i, func(module api.Module) { _ = module.Close(ctx) }, module)
	return i, nil
}

// Call runs an exported function, and reports whether it returned rather than bailed.
func (i *Instance) Call(export int) bool {
	if i.funcs[export] == nil {
		i.funcs[export] = i.module.ExportedFunction(strconv.Itoa(export))
	}
	return i.funcs[export].CallWithStack(i.ctx, i.Stack[:]) == nil
}

// Words returns a view of a slice of 64-bit numbers whose place is constant.
func (i *Instance) Words(s Slice) []int64 { return view[int64](i, s) }

// Cells returns a view of a slice of 32-bit numbers whose place is constant.
func (i *Instance) Cells(s Slice) []int32 { return view[int32](i, s) }

func view[N int32 | int64](i *Instance, s Slice) []N {
	bytes := i.bytes[s.At.add:][:s.Len.add*int64(unsafe.Sizeof(N(0)))]
	return unsafe.Slice((*N)(unsafe.Pointer(unsafe.SliceData(bytes))), s.Len.add)
}
