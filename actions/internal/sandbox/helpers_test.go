package sandbox

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// compile fails the test on any problem but undeclared state.
func compile(t testing.TB, file, text string) *Chunk {
	t.Helper()
	chunk, problems := Compile(file, []byte(text))
	if chunk == nil {
		t.Fatalf("does not compile: %v\n%.2000s", problems, text)
	}
	return chunk
}

// run loads a script and returns what it printed.
func run(t testing.TB, text string) (string, *Error) {
	t.Helper()
	var out strings.Builder
	err := newHost(Config{Print: &out}).Load(compile(t, "game.lua", text))
	return out.String(), err
}

// loadHook loads and freezes a script, and returns its global "hook".
func loadHook(t testing.TB, text string) (*VM, lua.LValue) {
	t.Helper()
	vm := newHost(Config{})
	if err := vm.Load(compile(t, "game.lua", text)); err != nil {
		t.Fatal(err)
	}
	vm.Freeze()
	return vm, vm.L.GetGlobal("hook")
}

// callHook returns the first result of a call with a fresh budget.
func callHook(vm *VM, hook lua.LValue) (string, *Error) {
	vm.Refill()
	vm.L.Push(hook)
	if err := vm.Call(0, 1); err != nil {
		return "", err
	}
	defer vm.L.Pop(1)
	return ToString(vm.L.Get(-1)), nil
}

func wantError(t *testing.T, err *Error, line int, fragment string) {
	t.Helper()
	if err == nil || err.File != "game.lua" || err.Line != line || !strings.Contains(err.Message, fragment) {
		t.Errorf("got error %v; want game.lua:%d: …%s…", err, line, fragment)
	}
}

// newHost returns a VM with the declared state of a small game in S: a
// Sequence S.board of three numbers, read through its metatable, and S.pot.
func newHost(config Config) *VM {
	vm := New(config)
	board := &testBoard{Int(0), Int(0), Int(0)}
	metatable := vm.L.NewTable()
	metatable.RawSetString("__index", vm.L.NewFunction(func(L *lua.LState) int {
		L.Push(board.Item(L.CheckInt(2)))
		return 1
	}))
	state := &testState{board: &lua.LUserData{Value: board, Metatable: metatable}, pot: Int(0)}
	vm.SetGlobal("S", &lua.LUserData{Value: state, Metatable: lua.LNil})
	return vm
}

type testBoard [3]lua.LValue

func (b *testBoard) Len() int              { return len(b) }
func (b *testBoard) Item(i int) lua.LValue { return b[i-1] }

func (b *testBoard) Store(l *lua.LState, key, value lua.LValue) {
	i := listIndex(key)
	if i < 1 || i > len(b) {
		l.RaiseError("no cell %s", ToString(key))
	}
	b[i-1] = value
}

type testState struct{ board, pot lua.LValue }

func (s *testState) Keys() []string                           { return []string{"board", "pot"} }
func (s *testState) Store(_ *lua.LState, _, value lua.LValue) { s.pot = value }

func (s *testState) Field(key string) lua.LValue {
	if key == "board" {
		return s.board
	}
	return s.pot
}

func (s *testState) Index(_ *lua.LState, key lua.LValue) lua.LValue {
	name, _ := key.(lua.LString)
	return s.Field(string(name))
}
