package sandbox

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// A primitive must behave as the Lua function that does the same.
func TestPrimitivesAreCalledLikeAnyFunction(t *testing.T) {
	const calls = `
local function tail(...) return second(1, (...)) end
local function none() return second() end
local a, b, c = second(1, 2)
local d, e = second()
second(1, 2)
print(a, b, c, d, e, second(1, second(2, 3)), (second()), second(1, 1 + a), second(unpack { 4, 5 }))
print(#{ second(1, 2), second(1, 3) }, #{ 1, second() }, select("#", none()), select("#", tail(6)), tail(7))
print(second(1, second)(1, 8), second(0, 9) + second(0, 1), second())`
	output := func(prefix string, define func(*VM)) string {
		var printed strings.Builder
		vm := New(Config{Print: &printed})
		define(vm)
		chunk, problems := Compile("calls.lua", []byte(prefix+calls))
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		if err := vm.Load(chunk); err != nil {
			t.Fatal(err)
		}
		return printed.String()
	}
	want := output(`function second(...) if select("#", ...) > 0 then return (select(2, ...)) end end`, func(*VM) {})
	got := output("", func(vm *VM) {
		vm.SetGlobal("second", vm.NewPrimitive(func(args Args) lua.LValue {
			if len(args) == 0 {
				return nil
			}
			return args.Get(2)
		}))
	})
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
