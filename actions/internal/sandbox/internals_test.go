package sandbox

import (
	"reflect"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestInternalsMatchGopherLua(t *testing.T) {
	state := reflect.ValueOf(New(Config{}).L).Elem()
	pointee := func(field string) reflect.Type { return state.FieldByName(field).Type().Elem() }
	stack := state.FieldByName("stack").Elem().Type().Elem()
	for view, original := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[machine]():   state.Type(),
		reflect.TypeFor[registers](): pointee("reg"),
		reflect.TypeFor[frame]():     pointee("currentFrame"),
		reflect.TypeFor[upvalue]():   pointee("uvcache"),
		reflect.TypeFor[callStack](): stack,
		reflect.TypeFor[table]():     reflect.TypeFor[lua.LTable](),
	} {
		for i := range view.NumField() {
			ours, theirs := view.Field(i), original.Field(i)
			if ours.Offset != theirs.Offset || ours.Type.Size() != theirs.Type.Size() {
				t.Errorf("%v: field %d does not lie over %v.%s", view, i, original, theirs.Name)
			}
			if ours.Name != "_" && !strings.EqualFold(ours.Name, theirs.Name) {
				t.Errorf("%v.%s lies over %v.%s", view, ours.Name, original, theirs.Name)
			}
			ownType := strings.Contains(ours.Type.String(), "sandbox.")
			if ours.Name != "_" && !ownType && ours.Type != theirs.Type {
				t.Errorf("%v.%s is a %v, not a %v", view, ours.Name, ours.Type, theirs.Type)
			}
		}
	}
}

// The budget and every guard rest on gopher-lua asking its context once before
// each instruction.
func TestEveryInstructionIsCharged(t *testing.T) {
	vm, hook := loadHook(t, `function hook() local n = 0 while n < 1000 do n = n + 1 end end`)
	vm.L.Push(hook)
	if err := vm.Call(0, 0); err != nil {
		t.Fatal(err)
	}
	if spent := MaxSteps - vm.budget.steps; spent < 3000 || spent > 3010 {
		t.Errorf("1000 rounds of three instructions cost %d steps", spent)
	}
}
