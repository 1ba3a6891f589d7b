package sandbox

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func describeProblems(problems []Problem) string {
	var lines []string
	for _, p := range problems {
		lines = append(lines, fmt.Sprintf("%d:%d: %s [%s]", p.Line, p.Column, p.Message, p.Rule))
	}
	return strings.Join(lines, "\n")
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		"if x\n  y = 1\nend":                       "2:3: 'then' expected near 'y'",
		"if x = 1 then end":                        "1:6: 'then' expected near '='; to compare, write ==",
		"while x y() end":                          "1:9: 'do' expected near 'y'",
		"for i 1, 2 do end":                        "1:7: '=' or 'in' expected near '1'",
		"for i = 1 do end":                         "1:11: ',' expected near 'do'",
		"function f()\r\n  return 1\r\n":           "2:10: 'end' expected (to close 'function' at line 1) at the end of the file",
		"f(function()\n  x()\n)":                   "3:1: 'end' expected (to close 'function' at line 1) near ')'",
		"repeat x() end":                           "1:12: 'until' expected (to close 'repeat' at line 1) near 'end'",
		"t = {\n  a = 1\n  b = 2\n}":               "3:3: '}' expected (to close '{' at line 1) near 'b'; is a comma missing at the end of the entry on line 2?",
		"t = {\n  a = 1\nb = 2":                    "3:1: '}' expected (to close '{' at line 1) near 'b'",
		"f(function()\n  if x then\n    y()\nend)": "4:4: 'end' expected (to close 'function' at line 1) near ')'; by the indentation, it is the 'if' on line 2 that lacks one",
		"if a then\nelse if b then\nend":           "3:1: 'end' expected (to close 'if' at line 1) at the end of the file; 'else if' on line 2 needs an end of its own, so write elseif",
		"while a do continue end":                  "1:21: '=' expected after 'continue', which Lua lacks; put the rest of the loop in an if",
		"x = 7 // 2":                               "1:8: an expression expected near '//'; a comment begins with --, and whole division is math.floor(a / b)",
		"// note":                                  "1:1: unexpected symbol near '//'; a comment begins with --, and whole division is math.floor(a / b)",
		`print("привет" "мир")`:                    `1:16: ')' expected (to close '(' at line 1) near "мир"`,
		"x = = 1":                                  "1:5: an expression expected near '='",
		"x = 1 +":                                  "1:7: an expression expected at the end of the file",
		"x += 1":                                   "1:3: '=' expected near '+='; Lua writes x = x + 1",
		"local 1":                                  "1:7: a name expected near '1'",
		"x = t.end":                                "1:7: a name expected near 'end'",
		"function f end":                           "1:12: '(' expected near 'end'",
		"x = 1 end":                                "1:7: unexpected symbol near 'end'",
		"x = 1 != 2":                               "1:7: unexpected symbol '!'; Lua writes ~= and not",
		"s = 'é' счёт = 1":                         "1:9: unexpected symbol 'с'; outside strings and comments Lua takes only ASCII",
		"x = 1\n\ts = 'open\n":                     "2:6: unfinished string",
		"x = [[open\n\n":                           "1:5: unfinished long string",
		"x = 1 --[[ open":                          "1:7: unfinished long comment",
		`x = "\\300\255" .. 'caf\303\251'`:         `1:20: the escape \303 is too large; Lua's are decimal, up to \255`,
		"x = 1e":                                   "1:5: malformed number near '1e'",
		"x = 0x":                                   "1:5: malformed number near '0x'",
		"do break end":                             "1:4: no loop to break",
		"function f() return ... end":              "1:21: cannot use '...' outside a vararg function",
		"while x do goto done end":                 "1:12: Lua 5.1 has no goto or labels, and the word is reserved; use break, return or if",
		"#!/usr/bin/lua\n\f::done:: x = 1":         "2:2: Lua 5.1 has no goto or labels, and the word is reserved; use break, return or if",
	} {
		chunk, problems := Compile("game.lua", []byte(text))
		if got := describeProblems(problems); got != want+" [lua-syntax]" || chunk != nil {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestChunkListsItsNames(t *testing.T) {
	chunk := compile(t, "game.lua", "local m = require 'é' a = (b).c\r\n"+
		"function d(e) local require = f return require('no'), e, a end\r\na = {g = h}")
	want := &Chunk{
		File:     "game.lua",
		Reads:    []Use{{"require", 1, 11}, {"b", 1, 28}, {"f", 2, 31}, {"a", 2, 58}, {"h", 3, 10}},
		Defines:  []string{"a", "d"},
		Requires: []Use{{"é", 1, 19}},
		proto:    chunk.proto, sites: chunk.sites,
	}
	if !reflect.DeepEqual(chunk, want) {
		t.Errorf("got %+v\nwant %+v", chunk, want)
	}
}

func TestUndeclaredState(t *testing.T) {
	// Each "@" marks a store that must be reported.
	for _, marked := range []string{
		"local n = 0 function f() @n = n + 1 @g, t.x = 1, 2 end",
		"do local n = 0 hook(function() @n = 1 end) end",
		"hook(function() function @helper() end end)",
		"local n local function unused() @n = 1 end",
		"local n local function bump() @n = 1 end bump() hook(function() bump() end)",
		"local n local function bump() @n = 1 end bump() hook(bump)",
		"local n hook(function() table.sort(t, function() @n = 1 end) end)",
		"local n = 0 local function define() n = n + 1 g = n end local function all() define() end all()",
		"local n = 0; (function() n = 1 end)(); ('ab'):gsub('.', function() n = n + 1 end)",
		"local n function f(n) n = 1 local m return function() m = 2 end end",
	} {
		var want, got []int
		for i, offset := 0, 0; i < len(marked); i++ {
			if marked[i] == '@' {
				want = append(want, i+1-offset)
				offset++
			}
		}
		chunk, problems := Compile("game.lua", []byte(strings.ReplaceAll(marked, "@", "")))
		for _, p := range problems {
			if p.Rule == "undeclared-state" && strings.Contains(p.Message, "`state {…}`") {
				got = append(got, p.Column)
			}
		}
		if chunk == nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %s", marked, describeProblems(problems))
		}
	}
}

// numbered repeats format for the numbers from 1 to count.
func numbered(count int, format string) string {
	var text strings.Builder
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// A largeSource either prints output or is refused with a message that has it.
type largeSource struct {
	name, text, output string
	refused            bool
}

func largeSources() []largeSource {
	repeat := strings.Repeat
	return []largeSource{
		{"size", repeat(" ", MaxSourceBytes+1), "the limit is", true},
		{"parentheses", "x = " + repeat("(", 1e6), "nested", true},
		{"tables", "x = " + repeat("{", 1e6), "nested", true},
		{"blocks", repeat("do ", 3e5), "nested", true},
		{"unary", "x = " + repeat("#", 1e6), "nested", true},
		{"minus", "x = " + repeat("- ", 5e5), "nested", true},
		{"concatenation", "x = " + repeat("a..", 3e5), "nested", true},
		{"sum", "x = a" + repeat("+a", 14e4), "chain", true},
		{"calls", "f" + repeat("()", 14e4), "chain", true},
		{"elseif", "if a then " + repeat("elseif a then ", 7e4) + "end", "chain", true},
		{"name", repeat("a", 1e6) + " = 1", "longer", true},
		{"functions", repeat("f = function() end ", 5e4), "functions", true},
		{"methods", numbered(5e4, "o:m%d() "), "methods", true},
		{"locals", repeat("local a ", 1e5), "locals", true},
		{"targets", "a" + repeat(",a", 14e4) + " = 1", "locals", true},
		{"arguments", "f(a" + repeat(",a", 14e4) + ")", "locals", true},
		{"upvalues", numbered(150, "local a%d ") + "function f() " + numbered(150, "local b%d ") +
			"return function() " + numbered(150, "f(a%[1]d, b%[1]d) ") + "end end", "upvalues", true},
		{"branches", repeat("if a then end ", 7e4), "conditions", true},
		{"loop", "for i = 1, 2 do " + repeat("f() ", 9e4) + "end", "loop", true},
		{"jump", "if a then " + repeat("f() ", 9e4) + "end", "too long", true},
		{"tokens", "t = {" + repeat("1,", 5e5) + "}", "tokens", true},

		{"empty", "", "", false},
		{"list", "local t = {" + numbered(140_000, "%d,") + "unpack{7, 8}} print(#t, t[1], t[25551], t[#t])", "140002\t1\t25551\t8\n", false},
		{"strings", "local t = {" + numbered(60_000, "k%[1]d=%[1]d,") + "} print(t.k1, t.k60000, ('x'):rep(2))", "1\t60000\txx\n", false},
		{"folded", "local n = 0 " + numbered(40_000, "n=n+%d*2 ") + "print(n)", "1600040000\n", false},
		{"long sums", "local a, x = 1 " + repeat("x = a"+repeat("+a", 490)+" ", 300) + "print(x)", "491\n", false},
		{"many names", numbered(2e4, "g%[1]d = %[1]d ") + repeat("g250=g249 ", 7e4) + "print(g250, g20000, g)", "249\t20000\tnil\n", false},
		{"many functions", "local t = {} " + numbered(MaxFunctions, "t[%[1]d] = function() return %[1]d end ") + "print(t[4000]())", "4000\n", false},
		{"many branches", "local n = 0 " + repeat("n = n > 5 and 1 or n + 1 ", 6000) + "print(n)", "6\n", false},
		{"swaps", "local a,b=1,2 " + repeat("a,b=b,a ", 4e4) + "print(a)", "1\n", false},
	}
}

func TestLargeSources(t *testing.T) {
	if testing.Short() {
		t.Skip("each is up to a megabyte")
	}
	for _, c := range largeSources() {
		t.Run(c.name, func(t *testing.T) {
			if !c.refused {
				if got, err := run(t, c.text); got != c.output || err != nil {
					t.Errorf("printed %q, %v; want %q", got, err, c.output)
				}
				return
			}
			chunk, problems := Compile("game.lua", []byte(c.text))
			if chunk != nil || problems[0].Rule != "lua-limit" || problems[0].Line != 1 || !strings.Contains(problems[0].Message, c.output) {
				t.Errorf("got %.300s; want a limit on %s", describeProblems(problems), c.output)
			}
		})
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, c := range largeSources() {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				Compile("game.lua", []byte(c.text))
			}
		})
	}
}
