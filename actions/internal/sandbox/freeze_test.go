package sandbox

import "testing"

const loadedData = `local list, keyed = {3, 1, 2}, {[{}] = {inner = {}}}
local class = setmetatable({}, {__newindex = list, shared = {}})
local function counter() local n = 0 return function()
n = n + 1 return n end end local count, words = counter(), ("a b"):gmatch("%a")
function hook()
`

func TestLoadedDataIsFrozen(t *testing.T) {
	for _, change := range []string{
		"list[1] = 0", "list[4] = 0", "list.x = nil", "local a a, list[1] = 1, 2", "function list.f() end",
		"table.insert(list, 1)", "table.remove(list)", "table.sort(list)", "rawset(list, 1, 0)", "setmetatable(list, {})",
		"next(keyed).x = 1", "select(2, next(keyed)).inner.x = 1",
		"class.x = 1", "getmetatable(class).shared.x = 1", "setmetatable({}, {__newindex = list}).x = 1",
		"math.pi = 3", "string.rep = nil", "table.x = 1",
		"list = {}", "words()",
	} {
		t.Run(change, func(t *testing.T) {
			_, err := callHook(loadHook(t, loadedData+change+" end"))
			wantError(t, err, 6, "made while the script loaded")
		})
	}
	_, err := callHook(loadHook(t, loadedData+"count() end"))
	wantError(t, err, 4, "cannot assign to 'n'")
	_, err = callHook(loadHook(t, loadedData+"total = 1 end"))
	wantError(t, err, 6, "cannot assign to the global 'total'")
	_, err = callHook(loadHook(t, loadedData+"list[1] = 1 end"))
	wantError(t, err, 6, "cannot change upvalue 'list', a table that")
}

func TestWhatAHookMakesIsItsOwn(t *testing.T) {
	vm, hook := loadHook(t, loadedData+`
		local copy, tick = setmetatable({unpack(list)}, {__index = list}), counter()
		table.sort(copy)
		copy[#copy + 1] = tick() + tick()
		for word in ("x y"):gmatch("%a") do table.insert(copy, word) end
		return table.concat(copy)
	end`)
	for range 2 {
		if got, err := callHook(vm, hook); got != "1233xy" {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestFreezeReachesRoots(t *testing.T) {
	vm := New(Config{})
	if err := vm.Load(compile(t, "game.lua", "local t = {}\nfunction hook() t.x = 1 end")); err != nil {
		t.Fatal(err)
	}
	hook := vm.L.GetGlobal("hook")
	vm.SetGlobal("hook", Int(0))
	vm.Freeze(hook)
	_, err := callHook(vm, hook)
	wantError(t, err, 2, "cannot change")
}
