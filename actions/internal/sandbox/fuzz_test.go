package sandbox

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/turnrun/turnrun/actions/internal/luatest"
	"github.com/turnrun/turnrun/internal/fuzztest"
)

// quickOutcome is outcome with a small budget. It reports whether that was enough.
func quickOutcome(t *testing.T, chunk *Chunk) (printed string, finished bool) {
	t.Helper()
	var out strings.Builder
	vm := New(Config{Print: &out})
	vm.full.steps = 100_000
	err := vm.Load(chunk)
	if err == nil {
		return out.String(), true
	}
	if !err.Raised && (err.Line < 1 || strings.HasPrefix(err.Message, "internal error")) {
		t.Fatal(err)
	}
	return out.String() + err.Error(), !limitMessage.MatchString(err.Message)
}

var (
	lineBreak = regexp.MustCompile(`\r\n|\n\r|\r|\n`)
	// otherSyntax is where docs/lua.md says that the sandbox differs, or Lua 5.1 takes a zero byte into a numeral.
	otherSyntax = regexp.MustCompile(`goto|0[xX][[:xdigit:]]+[pP]|[\d.]\w*\x00`)
)

// Any text is refused at a place within it, or runs to the same end twice. What Lua 5.1 can read is no syntax error.
func FuzzCompileAndLoad(f *testing.F) {
	add := fuzztest.Adder(f, 10)
	for _, text := range []string{
		"local t = {f = ('x'):rep(2), ...} for k, v in pairs(t) do t[k], v = v .. 1, -#t end --[[ ]]",
		"local a <const> = 1e+3, 0x1F, .5; function t.a.b:c(...) return ... end; repeat local x until x",
		"x = [==[\r\n]]]==] .. '\\065\\\n\\q' --[=[ ]=] if not x then elseif x ^ -2 % 3 then else return; end",
		"local function f(a, b) while a do break end return f{ [1] = a; b, }, f'x' end for i = 1, 2, 1 do f() end",
	} {
		add(text)
	}
	reference := luatest.Start(f)
	f.Fuzz(func(t *testing.T, text string) {
		chunk, problems := Compile("game.lua", []byte(text))
		lines := lineBreak.Split(text, -1)
		for _, p := range problems {
			if p.Line < 1 || p.Line > len(lines) || p.Column < 1 || p.Column > 1+utf8.RuneCountInString(lines[p.Line-1]) {
				t.Fatalf("%v lies outside the text", p)
			}
		}
		if chunk != nil {
			first, _ := quickOutcome(t, chunk)
			if second, _ := quickOutcome(t, chunk); first != second {
				t.Fatalf("first %q, then %q", first, second)
			}
			return
		}
		if len(problems) == 0 {
			t.Fatal("refused for no reason")
		}
		if p := problems[0]; p.Rule == ruleSyntax && !otherSyntax.MatchString(text) &&
			reference.Run(t, "print(not loadstring("+luatest.Quote(text)+"))") == "false\n" {
			t.Fatalf("Lua 5.1 has no objection, but: %v", p)
		}
	})
}

// showBytes prints strings as numbers, since print spells some bytes out.
const showBytes = `local function show(...)
  for i = 1, select("#", ...) do
    local v = select(i, ...)
    if type(v) == "string" then print("bytes", v:byte(1, -1)) else print(v) end
  end
end `

var zeroByte = regexp.MustCompile(`\t0\s`)

func expectAsLua51(t *testing.T, reference *luatest.Reference, program string) {
	t.Helper()
	got, finished := quickOutcome(t, compile(t, "game.lua", showBytes+program))
	if !finished {
		return // lua5.1 might never end.
	}
	// Lua 5.1 drops the zero that %c makes.
	if want := reference.Run(t, showBytes+program); got != visible(want) && (!strings.Contains(program, "format") || !zeroByte.MatchString(got)) {
		t.Fatalf("%s\n got %q\nwant %q", program, got, want)
	}
}

// A literal has the value that Lua 5.1 gives it.
func FuzzLiterals(f *testing.F) {
	add := fuzztest.Adder(f, 20)
	for _, text := range []string{`"a\65\0661\n\q\\"`, "'a\\\r\nb'", "[==[\r\na]]\n\r]=]]==]", "0x1F", "1e-3", ".5", `"\270"`, "012", "3.", "[[]]"} {
		add(text)
	}
	reference := luatest.Start(f)
	f.Fuzz(func(t *testing.T, text string) {
		src, _ := scan("game.lua", []byte(text+"\n"))
		if src == nil || len(src.tokens) != 3 || len(text) > 1000 || !strings.ContainsAny(text[:1], `"'[.0123456789`) {
			return
		}
		chunk, _ := Compile("game.lua", []byte(showBytes+"show("+text+"\n)"))
		if chunk == nil {
			return
		}
		got, _ := quickOutcome(t, chunk)
		// With no globals, a text that lua5.1 cuts into other tokens can do nothing.
		want := reference.Run(t, showBytes+"local f, fault = loadstring("+luatest.Quote("return "+text)+") if f then show(setfenv(f, {})()) else print(fault) end")
		if got != want && !strings.Contains(want, "nesting of [[...]] is deprecated") && !strings.Contains(text, "...") {
			t.Fatalf("%q\n got %q\nwant %q", text, got, want)
		}
	})
}

func FuzzPatterns(f *testing.F) {
	add := fuzztest.Adder(f, 20)
	for i, pattern := range []string{"^(%a+)%s*(.-)$", "()[^%d_-]?(o)%2", "%b()", "%f[%w]%w+", "[]a-f%]]*", "(", "%", ".-b", "", "%Z%p%x%U"} {
		add("hello (foo) world_1", pattern, "<%1%0%%>", int8(i-3), uint8(i))
	}
	reference := luatest.Start(f)
	f.Fuzz(func(t *testing.T, subject, pattern, replacement string, from int8, call uint8) {
		// Lua 5.1 ends a pattern at a zero, and reads past the end of a replacement.
		if strings.Contains(pattern, "\x00") || strings.HasSuffix(replacement, "%") {
			return
		}
		calls := []string{
			"show(s:find(p, n))", "show(s:match(p, n))", "show(s:gsub(p, r))", "show(s:gsub(p, r, n))", "show(s:find(p, n, true))",
			"for a, b in s:gmatch(p) do show(a, b) end", "show(s:gsub(p, show))", "show(s:gsub(p, { a = r, [2] = 5, b = false, c = {} }))",
		}
		expectAsLua51(t, reference, fmt.Sprintf("local s, p, r, n = %s, %s, %s, %d %s",
			luatest.Quote(subject), luatest.Quote(pattern), luatest.Quote(replacement), from, calls[int(call)%len(calls)]))
	})
}

func FuzzFormat(f *testing.F) {
	add := fuzztest.Adder(f, 20)
	for _, format := range []string{"%5.2f|%-8s|%+d", "%#x %q %05i", "%g %.3s %c", "%#.0e%%%10s%o", "% 012.4G", "%#g", "%y", "%\xd1", "%100d", "%.0f"} {
		add(format, 1234.5, "a\"b\n", int64(65))
	}
	reference := luatest.Start(f)
	f.Fuzz(func(t *testing.T, format string, x float64, text string, n int64) {
		// C does not define an integer that is too large, and the sandbox has no -0 and no sign for NaN.
		largest := math.MaxFloat64
		if strings.Contains(format, "c") {
			largest = 1 << 29
		} else if strings.ContainsAny(format, "diouxX") {
			largest = 1 << 62
		}
		numeral, _ := parseNumber(text)
		for _, number := range []float64{x, numeral, float64(n)} {
			if !(math.Abs(number) <= largest) || number == 0 && math.Signbit(number) {
				return
			}
		}
		if strings.Contains(format+text, "\x00") {
			return // Lua 5.1 loses what follows.
		}
		expectAsLua51(t, reference, fmt.Sprintf("show(string.format(%s, %v, %s, %d))", luatest.Quote(format), x, luatest.Quote(text), n))
	})
}
