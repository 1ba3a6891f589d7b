package state

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/editor"
)

func TestDefinitionsHaveEveryHelper(t *testing.T) {
	var definitions string
	for _, path := range []string{"lua/types.lua", "lua/containers.lua"} {
		data, err := editor.Files.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		definitions += string(data)
	}
	compare := func(pattern string, want []string) {
		var got []string
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(definitions, -1) {
			got = append(got, match[1])
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("for %s, editor/lua has\n%s\nbut scripts have\n%s", pattern, strings.Join(got, " "), strings.Join(want, " "))
		}
	}
	store := NewStore(sandbox.New(sandbox.Config{}), 2)
	classes := map[kind]string{kindEnum: "Enum|Cards", kindArray: "Array", kindPerSeat: "Array", kindList: "Array|List", kindGrid: "Array|Grid"}
	for k := range store.methods {
		compare(`function (?:`+classes[kind(k)]+`):(\w+)`, store.methodNames(kind(k)))
	}
	compare(`---\| "(\w+)"`, labelStyles)
}
