package actions

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// expect compares two values by their contents.
func (t *tester) expect(l *lua.LState) int {
	if l.GetTop() < 2 {
		t.fail("expect needs two values: what the game has, and what it should have")
	}
	got, wanted := t.spell(l.Get(1), 0), t.spell(l.Get(2), 0)
	if got == wanted {
		return 0
	}
	message := fmt.Sprintf("expected %s, but got %s", wanted, got)
	if len(message) > longestComparison {
		message = cmp.Or(t.firstDifference(l.Get(1), l.Get(2)), message)
	}
	if l.GetTop() > 2 {
		message = t.label(l.Get(3)) + ": " + message
	}
	t.fail("%s", message)
	return 0
}

// longestComparison is the most text in which a reader still finds the difference.
const longestComparison = 160

// firstDifference describes the first item in which two tables or containers of one length differ.
func (t *tester) firstDifference(got, wanted lua.LValue) string {
	has, isTable := t.Detach(got).(*lua.LTable)
	should, wantsTable := t.Detach(wanted).(*lua.LTable)
	if !isTable || !wantsTable || has.Len() != should.Len() {
		return ""
	}
	for key, item := should.Next(lua.LNil); key != lua.LNil; key, item = should.Next(key) {
		if its, due := t.spell(has.RawGet(key), 1), t.spell(item, 1); its != due {
			return fmt.Sprintf("at %s, expected %s, but got %s", state.ItemName(got, key), due, its)
		}
	}
	return ""
}

// spell writes a value so that equal contents give equal text.
func (t *tester) spell(value lua.LValue, depth int) string {
	const deepest = 50
	if depth > deepest {
		t.fail("expect cannot compare tables nested more than %d deep", deepest)
	}
	switch value := t.Detach(value).(type) {
	case lua.LNumber:
		return strconv.FormatFloat(float64(value)+0, 'g', -1, 64)
	case lua.LString:
		t.vm.Charge(1, len(value))
		return strconv.Quote(string(value))
	case *lua.LTable:
		var items, fields []string
		for key, item := value.Next(lua.LNil); key != lua.LNil; key, item = value.Next(key) {
			spelt := t.spell(item, depth+1)
			if t.vm.Charge(4, 2*len(spelt)+32); key == lua.LNumber(len(items)+1) {
				items = append(items, spelt)
			} else {
				fields = append(fields, "["+t.spell(key, depth+1)+"] = "+spelt)
			}
		}
		slices.Sort(fields)
		return "{" + strings.Join(append(items, fields...), ", ") + "}"
	case lua.LBool, *lua.LNilType:
		return value.String()
	}
	t.fail("expect cannot compare %s", state.Quote(value))
	return ""
}

// pushView returns all the words of a view as one string, with "?" for what is hidden.
func (t *tester) pushView(view interpreter.View, err error) int {
	t.must(err)
	words := strings.Join(appendWords(nil, view), " ")
	t.vm.Charge(len(words)/8, len(words))
	t.vm.L.Push(lua.LString(words))
	return 1
}

func appendWords(words []string, values []interpreter.Value) []string {
	for _, v := range values {
		if v.Shape == interpreter.ShapeHidden {
			v.Text = "?"
		}
		for _, word := range []string{v.Name, v.Text} {
			if word != "" {
				words = append(words, word)
			}
		}
		if v.Shape != interpreter.ShapeTable {
			words = appendWords(words, v.Items)
			continue
		}
		words = append(words, v.Columns...)
		for i, label := range v.Rows {
			words = appendWords(append(words, label), v.Items[i*len(v.Columns):][:len(v.Columns)])
		}
	}
	return words
}
