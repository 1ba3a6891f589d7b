package sandbox

import (
	"strings"
	"testing"
)

// compile fails the test on any problem but undeclared state.
func compile(t testing.TB, file, text string) *Chunk {
	t.Helper()
	chunk, problems := Compile(file, []byte(text))
	if chunk == nil {
		t.Fatalf("does not compile: %v", problems)
	}
	return chunk
}

// run loads a script and returns what it printed.
func run(t testing.TB, text string) (string, *Error) {
	t.Helper()
	var out strings.Builder
	err := New(Config{Print: &out}).Load(compile(t, "game.lua", text))
	return out.String(), err
}

func TestPrint(t *testing.T) {
	got, err := run(t, `local a, b, t = 1, 2, {x = "é"} a, b = b, a for k, v in pairs(t) do print(a, b % 2, k .. v, ("%03d"):format(7), nil, t, "\27[2J\r\155") end`)
	if want := "2\t1\txé\t007\tnil\ttable\t\\027[2J\\013\\155\n"; got != want || err != nil {
		t.Errorf("printed %q, %v; want %q", got, err, want)
	}
}
