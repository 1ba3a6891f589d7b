package sandbox

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

var programCount = flag.Int("programs", 400, "how many random programs to compare with lua5.1")

// reference returns what each program prints on lua5.1, then its error if any.
func reference(t *testing.T, programs []string) []string {
	t.Helper()
	if _, err := exec.LookPath("lua5.1"); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	command := exec.Command("lua5.1", filepath.Join("testdata", "reference.lua"))
	command.Stdin = strings.NewReader(strings.Join(programs, "\x01") + "\x01")
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(out), "\x01")[:len(programs)]
}

// outcome is the sandbox's counterpart of reference.
func outcome(chunk *Chunk) string {
	var out strings.Builder
	if err := New(Config{Print: &out}).Load(chunk); err != nil {
		out.WriteString(err.Error())
	}
	return out.String()
}

// eachRandomProgram works in batches, so that any number fits in memory.
func eachRandomProgram(t *testing.T, check func(seed int, program, want string)) {
	t.Helper()
	const batch = 1000
	for first := 0; first < *programCount; first += batch {
		programs := make([]string, min(batch, *programCount-first))
		for i := range programs {
			programs[i] = randomProgram(uint64(first + i))
		}
		for i, want := range reference(t, programs) {
			check(first+i, programs[i], want)
		}
	}
}

func TestRandomProgramsAgreeWithLua51(t *testing.T) {
	differences, failing := 0, 0
	eachRandomProgram(t, func(seed int, program, want string) {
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
	eachRandomProgram(t, func(_ int, program, want string) {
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
	for _, file := range []string{"compiler", "errors", "library"} {
		text, err := os.ReadFile(filepath.Join("testdata", file+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		programs := strings.Split(strings.TrimSpace(string(text)), "\n")
		for i, want := range reference(t, programs) {
			if got := outcome(compile(t, "game.lua", programs[i])); got != want {
				t.Errorf("%s.txt:%d: %s\n got %q\nwant %q", file, i+1, programs[i], got, want)
			}
		}
	}
}
