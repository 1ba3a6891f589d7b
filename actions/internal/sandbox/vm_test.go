package sandbox

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/turnrun/turnrun/actions/internal/luatest"
	lua "github.com/yuin/gopher-lua"
)

// These answers are the sandbox's own: Lua 5.1 leaves them open, or lacks the feature.
func TestOwnAnswers(t *testing.T) {
	for code, want := range map[string]string{
		`print({}, print, S, ("%s %s"):format(nil, {}))`:                                                      "table\tfunction\tuserdata\tnil table",
		`print("é\27[2J\r\155\226\128\174")`:                                                                  `é\027[2J\013\155\226\128\174`,
		`local z = 0 print(-0, -z, z * -1, math.ceil(-0.5), z / z)`:                                           "0\t0\t0\t0\tnan",
		`print(getmetatable(""), getmetatable(S.board))`:                                                      "nil\tnil",
		`local s = "" for k in pairs{z = 1, 5, [9.5] = 1, a = 1, 6} do s = s .. k .. " " end print(s)`:        "1 2 z 9.5 a ",
		`print((next(math)), (next(string)), (next(table)))`:                                                  "abs\tbyte\tconcat",
		`S.board[2], S.pot = 5, 7 print(#S.board, table.concat(S.board, "-"), unpack(S.board, 2))`:            "3\t0-5-0\t5\t0",
		`for i, v in ipairs(S.board) do S.board[i] = i + v end for i, v in pairs(S.board) do print(i, v) end`: "1\t1\n2\t2\n3\t3",
		`for k, v in pairs(S) do print(k, v) end`:                                                             "board\tuserdata\npot\t0",
	} {
		if got, err := run(t, code); got != want+"\n" || err != nil {
			t.Errorf("%s\n got %q, %v\nwant %q", code, got, err, want)
		}
	}
}

func TestGlobalsAreAnAllowList(t *testing.T) {
	var defined []string
	New(Config{}).L.G.Global.ForEach(func(name, _ lua.LValue) { defined = append(defined, name.String()) })
	if slices.Sort(defined); !slices.Equal(defined, Globals()) {
		t.Errorf("defined %v, listed %v", defined, Globals())
	}
	for name := range strings.FieldsSeq(luatest.Start(t).Run(t, "for name in pairs(_G) do print(name) end")) {
		if slices.Contains(defined, name) == (Missing(name) != "") {
			t.Errorf("Lua 5.1's global %s must be either defined or explained", name)
		}
	}
	_, err := run(t, "\nmath.random(6)")
	wantError(t, err, 2, "use roll(n)")
}

func TestErrorsTellWhereAndWho(t *testing.T) {
	const script = `local function inner(...)
		%s
	end
	local function outer() inner() end
	outer()`
	callers := []Frame{{"game.lua", 4}, {"game.lua", 5}}
	for code, want := range map[string]Error{
		`error("mine")`:        {"game.lua", 2, "mine", true, callers},
		`error("yours", 2)`:    {"game.lua", 4, "yours", true, callers[1:]},
		`error(42)`:            {"game.lua", 2, "42", true, callers},
		`assert(nil, "a\27b")`: {"game.lua", 2, `a\027b`, true, callers},
		`return refuse()`:      {"game.lua", 2, "100% refused", false, callers},
		`S.board[9] = 1`:       {"game.lua", 2, "no cell 9", false, callers},
		`crash()`:              {"game.lua", 2, "internal error: broken", false, callers},
		`return tell("%d")`:    {"game.lua", 2, "bad argument #2 to 'tell' (no value)", false, callers},
		`tell("%03d", 7)`:      {"game.lua", 2, "007 at game.lua:2", false, callers},
		`for k in {} do end`:   {"game.lua", 2, "attempt to call a table value; a for loop needs an iterator, such as ipairs(list)", false, callers},
	} {
		vm := newHost(Config{})
		vm.L.Register("refuse", func(L *lua.LState) int { L.RaiseError("%d%% refused", 100); return 0 })
		vm.L.Register("crash", func(*lua.LState) int { panic("broken") })
		vm.L.Register("tell", func(L *lua.LState) int {
			file, line := vm.Where()
			L.RaiseError("%s at %s:%d", vm.Format(1), file, line)
			return 0
		})
		if got := vm.Load(compile(t, "game.lua", fmt.Sprintf(script, code))); !reflect.DeepEqual(got, &want) {
			t.Errorf("%s\n got %#v\nwant %#v", code, got, want)
		}
		if vm.L.GetTop() != 0 {
			t.Errorf("%s leaves %d values on the stack", code, vm.L.GetTop())
		}
	}
}

func TestAnInnerErrorLeavesTheOuterCallIntact(t *testing.T) {
	vm, hook := loadHook(t, `function hook()
		local n, escaped = 1
		local function bump() n = n + 1 end
		local first = try(function() local own = 10 escaped = function() return own end bump() return nil + 1 end)
		local function deep() deep() end
		local second = try(deep)
		bump()
		return n .. " " .. escaped() .. " " .. first .. " " .. second
	end`)
	vm.L.Register("try", func(L *lua.LState) int {
		L.Push(L.Get(1))
		L.Push(lua.LNumber(vm.Call(0, 0).Line))
		return 1
	})
	if got, err := callHook(vm, hook); got != "3 10 4 5" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCallingWhatIsNoFunction(t *testing.T) {
	vm := New(Config{})
	if _, err := callHook(vm, lua.LNil); err == nil || err.File != "" || vm.L.GetTop() != 0 {
		t.Errorf("got %v with %d values on the stack", err, vm.L.GetTop())
	}
}

func TestTheBudgetLastsUntilRefill(t *testing.T) {
	vm, hook := loadHook(t, "function hook()\nwork() end")
	for _, c := range []struct {
		steps, bytes int
		message      string
	}{{MaxSteps * 2 / 5, 0, "runs too long"}, {0, MaxMemoryBytes * 2 / 5, "too much memory"}} {
		vm.L.Register("work", func(*lua.LState) int { vm.Charge(c.steps, c.bytes); return 0 })
		vm.Refill()
		var errs [3]*Error
		for i := range errs {
			vm.L.Push(hook)
			errs[i] = vm.Call(0, 0)
		}
		if errs[0] != nil || errs[1] != nil {
			t.Errorf("failed early: %v", errs)
		}
		wantError(t, errs[2], 2, c.message)
	}
}

func TestABigDecisionFitsTheBudget(t *testing.T) {
	vm, hook := loadHook(t, `function hook()
		local moves = {}
		for i = 1, 30000 do
			local seen = {}
			seen[i % 700 + 1], seen[i % 300 + 1] = true, true
			moves[#moves + 1] = {from = i, to = i + 1, path = {i, i}, seen = seen}
		end
		return #moves
	end`)
	if got, err := callHook(vm, hook); got != "30000" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestACallDoesNotAllocate(t *testing.T) {
	vm, hook := loadHook(t, "function hook(seat, at) S.board[at] = seat return S.board[at] % 2 == S.pot end")
	allocations := testing.AllocsPerRun(100, func() {
		vm.Refill()
		vm.results(hook, Int(1), Int(2))
		if err := vm.Call(2, 0); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations a call", allocations)
	}
}

func TestVMsShareAChunk(t *testing.T) {
	chunk := compile(t, "game.lua", luatest.RandomProgram(1))
	want := outcome(chunk)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got := outcome(chunk); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
	group.Wait()
}

func TestRequire(t *testing.T) {
	modules := map[string]string{
		"dice":   "print('loading', ...) return {sides = 6}",
		"silent": "",
		"egg":    "require 'hen'",
		"hen":    "\nrequire 'egg'",
	}
	var printed strings.Builder
	load := func(text string) (*VM, *Error) {
		vm := New(Config{Print: &printed, Require: func(name string) (*Chunk, error) {
			if text, ok := modules[name]; ok {
				return compile(t, name+".lua", text), nil
			}
			return nil, errors.New("no such file")
		}})
		return vm, vm.Load(compile(t, "game.lua", text))
	}
	vm, err := load("print(require 'dice' == require 'dice', require 'silent')\nfunction hook() require 'dice' end")
	if want := "loading\tdice\ntrue\ttrue\n"; printed.String() != want || err != nil {
		t.Errorf("printed %q, %v; want %q", printed.String(), err, want)
	}
	_, err = callHook(vm, vm.L.GetGlobal("hook"))
	wantError(t, err, 2, "only while the script loads")
	_, err = load("require 'absent'")
	wantError(t, err, 1, "cannot load module 'absent': no such file")
	_, err = load("require 'egg'")
	want := &Error{"hen.lua", 2, "module 'egg' requires itself, directly or through other modules", false, []Frame{{"egg.lua", 1}, {"game.lua", 1}}}
	if !reflect.DeepEqual(err, want) {
		t.Errorf("got %#v, want %#v", err, want)
	}
}
