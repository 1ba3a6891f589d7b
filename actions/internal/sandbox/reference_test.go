package sandbox

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/actions/internal/luatest"
	lua "github.com/yuin/gopher-lua"
)

var programCount = flag.Int("programs", 400, "how many random programs to compare with lua5.1")

// outcome is the sandbox's counterpart of luatest.Reference.Run.
func outcome(chunk *Chunk) string {
	var out strings.Builder
	if err := New(Config{Print: &out}).Load(chunk); err != nil {
		out.WriteString(err.Error())
	}
	return out.String()
}

func TestRandomProgramsAgreeWithLua51(t *testing.T) {
	differences, failing := 0, 0
	luatest.Each(t, *programCount, luatest.RandomProgram, func(seed int, program, want string) {
		if strings.Contains(want, "game.lua:") {
			failing++
		}
		if got := outcome(compile(t, "game.lua", program)); got != want {
			if differences++; differences <= 3 {
				t.Errorf("seed %d:\n%s\ngot:\n%s\nwant:\n%s", seed, program, got, want)
			}
		}
	})
	t.Logf("%d of %d programs differ; %d end in an error on lua5.1", differences, *programCount, failing)
}

// The comparison is worth something only if it notices gopher-lua's faults.
func TestRandomProgramsDifferWithoutTheRewrite(t *testing.T) {
	differences := 0
	luatest.Each(t, *programCount, luatest.RandomProgram, func(_ int, program, want string) {
		src, _ := scan("game.lua", []byte(program))
		tree, _ := src.parse()
		proto, err := lua.Compile(tree, src.file)
		if err != nil || newSites(src).link(proto) != nil || outcome(&Chunk{proto: proto}) != want {
			differences++
		}
	})
	t.Logf("%d of %d programs differ", differences, *programCount)
	if differences == 0 {
		t.Error("no program is miscompiled without the rewrite")
	}
}

// Each line of these files is a program. It may end in an error, whose text
// must then be that of Lua 5.1 as well.
func TestCasesAgreeWithLua51(t *testing.T) {
	reference := luatest.Start(t)
	for _, file := range []string{"compiler", "errors", "library"} {
		text, err := os.ReadFile(filepath.Join("testdata", file+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		for i, program := range strings.Split(strings.TrimSpace(string(text)), "\n") {
			if got, want := outcome(compile(t, "game.lua", program)), reference.Run(t, program); got != want {
				t.Errorf("%s.txt:%d: %s\n got %q\nwant %q", file, i+1, program, got, want)
			}
		}
	}
}
