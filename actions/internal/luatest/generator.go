package luatest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes a random program that ends and whose output Lua 5.1
// defines. The first letter of a name tells what it holds: n a number, s a
// string, t a list of numbers, f a function, v any value, i a loop's counter.
// There are few names, so they often hide one another.
type generator struct {
	*rand.Rand
	visible         []string
	inLoop, varargs bool
	depth           int
}

const prelude = `local function show(...)
  local list = {...}
  for i = 1, select("#", ...) do
    local v = list[i]
    if v == 0 then v = 0 elseif v ~= v then v = "nan" elseif type(v) == "table" or type(v) == "function" then v = type(v) end
    list[i] = tostring(v)
  end
  print(table.concat(list, " "))
end
local function same(...) return ... end
local function upto(n) local i = 0 return function(_, last) i = i + 1 if i <= n then return i, last end end end
local saved, fuel = {}, 200
local n1, n2, s1, t1, v1 = 1, 2, "a", {1, 2, 3}, nil
`

// RandomProgram returns a program that prints its results.
func RandomProgram(seed uint64) string {
	g := newGenerator(seed)
	// Some programs have more constants than an instruction can name.
	filler := "do local _ = {"
	for i := range []int{0, 0, 0, 200, 300}[g.IntN(5)] {
		filler += fmt.Sprintf("%d.25,", i)
	}
	return g.program(`local object = setmetatable({x = 1}, {__index = {add = function(self, n) return self.x + n, n end}})
n9, v9 = 9, false ` + filler + "} end\n")
}

// RandomBody is RandomProgram without globals and metatables, so that it can be the body of a hook.
func RandomBody(seed uint64) string {
	return newGenerator(seed).program("local object, n9, v9 = {x = 1, add = function(self, n) return self.x + n, n end}, 9, false\n")
}

func newGenerator(seed uint64) *generator {
	return &generator{Rand: rand.New(rand.NewPCG(seed, 0)), visible: []string{"n1", "n2", "n9", "s1", "t1", "v1", "v9"}}
}

func (g *generator) program(declarations string) string {
	return prelude + declarations + g.statements(4+g.IntN(8)) +
		"show(n1, n2, n9, s1, v1, v9, #t1, object.x, unpack(t1))\nfor i = 1, #saved do show(saved[i](i, 2)) end\n"
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

// name returns a visible name that starts with one of letters.
func (g *generator) name(letters string) string {
	names := slices.DeleteFunc(slices.Clone(g.visible), func(name string) bool { return !strings.Contains(letters, name[:1]) })
	if len(names) == 0 {
		return "same"
	}
	return g.pick(names...)
}

func (g *generator) fresh(letter string) string { return letter + g.pick("1", "2", "3") }

// expand fills in a template, where $ and a letter stand for a random part.
func (g *generator) expand(template string) string {
	g.depth++
	defer func() { g.depth-- }()
	parts := strings.Split(template, "$")
	for i, part := range parts[1:] {
		parts[i+1] = g.part(part[0]) + part[1:]
	}
	return strings.Join(parts, "")
}

// choose expands one of leaves, or of branches while the tree is shallow.
func (g *generator) choose(leaves, branches []string) string {
	if g.IntN(9) > g.depth {
		return g.expand(g.pick(branches...))
	}
	return g.expand(g.pick(leaves...))
}

func (g *generator) part(letter byte) string {
	switch letter {
	case 'N':
		return g.choose([]string{"$n", "$n", "$i", "0", "1", "2", "7", "0.5", "010", "0x1F", "300", "object.x", "(-7)", "2147483647"}, []string{
			"$N + $N", "$N - $N", "($N * $N) % 1000", "$N / 4", "$N % 3", "$N % -2.5", "(- $N)", "($N % 5) ^ 2", "#$t", "#$T",
			"($t[$N] or 5)", "($B and $N or $N)", "($f($N, $N))", "(same($N, $V))", "(object:add($N))", `("12" + $N)`,
			"math.floor($N)", "math.max($N, $N)", `select("#", $L)`, "($N)", "#($S)",
			"$N * $N", "($N) / ($N + 0)", "($N) % ($N)", "math.floor(($N) / ($N + 0))", "math.ceil(($N) / 3)", "math.abs($N)", "math.min($N, $N, $N)",
		})
	case 'S':
		return g.choose([]string{"$s", `"x"`, `""`, `'10'`, "[[b]]"}, []string{
			"$S .. $S", "$S .. math.min(9, $N % 7 + 1)", "($S .. $S) .. $S", "($S):sub(1, 3)", "($B and $S or $S)", "type($V)",
		})
	case 'B':
		return g.choose([]string{"true", "false", "nil", "$v", "$v", "$n < $n"}, []string{
			"$N < $N", "$N >= $N", "$N == $N", "($V) ~= ($V)", "$S <= $S", "not ($V)", "($V and $V)", "($V or $V)",
		})
	case 'V':
		return g.choose([]string{"$v", "$v", "nil", "false", "true", "$n", "1", `"k"`}, []string{
			"$N", "$S", "$B", "$V and $V", "$V or $V", "$V and $V or $V", "($V or $V) and $V", "(same($L))", "($.)", "$t[$N]", "$T",
		})
	case 'L':
		return g.choose([]string{"$V", "$."}, []string{"$V, $L", "same($L)", "$f($N, $N)", "unpack($t, 1, 2)", "object:add($N)"})
	case 'T':
		return g.choose([]string{"{}", "{1, 2}"}, []string{
			"{$N, $N}", "{$N, x = same($V, 1)}", "{[-1] = $V, $N; same($N, $N)}", "{$l same($N, 4)}", "{$l [ $S ] = $N, $N}", "{$l y = $.}",
		})
	case 'l':
		return strings.Repeat("3, ", []int{1, 48, 49, 50, 51, 100}[g.IntN(6)])
	case '.':
		if g.varargs {
			return "..."
		}
		return "same()"
	case 'i':
		return g.name("in")
	case 'X':
		return g.block()
	case 'F':
		return g.function()
	}
	return g.name(string(letter))
}

// with writes a part in which names are visible.
func (g *generator) with(write func() string, names ...string) string {
	outer := len(g.visible)
	g.visible = append(g.visible, names...)
	defer func() { g.visible = g.visible[:outer] }()
	return write()
}

func (g *generator) statements(count int) string {
	var text strings.Builder
	for range count {
		text.WriteString(g.statement() + ";\n")
	}
	return text.String()
}

func (g *generator) block() string {
	return g.with(func() string {
		text := "\n" + g.statements(g.IntN(4))
		if g.inLoop && g.IntN(5) == 0 {
			text += "break\n"
		}
		return text
	})
}

func (g *generator) loop(template string, names ...string) string {
	defer func(outer bool) { g.inLoop = outer }(g.inLoop)
	g.inLoop = true
	return g.with(func() string { return g.expand(template) }, names...)
}

func (g *generator) function() string {
	defer func(inLoop, varargs bool) { g.inLoop, g.varargs = inLoop, varargs }(g.inLoop, g.varargs)
	g.inLoop, g.varargs = false, g.IntN(3) == 0
	parameters := []string{g.fresh("n"), g.fresh("n")}
	head := strings.Join(parameters, ", ")
	if g.varargs {
		head += ", ..."
	}
	return "(" + head + ") fuel = fuel - 1 if fuel < 0 then return 0 end\n" + g.with(func() string {
		return g.statements(g.IntN(3)) + g.expand(g.pick("return $N", "return $N, $L", "return $f($N, $N)")) + "\nend"
	}, parameters...)
}

func (g *generator) declare(letter, template string) string {
	name := g.fresh(letter)
	text := "local " + name + g.expand(template)
	g.visible = append(g.visible, name)
	return text
}

func (g *generator) statement() string {
	counter, value := g.fresh("i"), g.fresh("v")
	kinds := 16
	if g.depth > 3 {
		kinds = 8
	}
	switch g.IntN(kinds) {
	case 0, 1:
		return g.expand(g.pick("show($L)", "show($N, $S, $B)", "show($n, $n, $v, $v)"))
	case 2, 3:
		return g.expand(g.pick("$n = $N", "$n = ($f($n, $n))", "$v = $V", "$v = $L", "$s = ($S):sub(-9)", "$t = $T", "object.x = $N"))
	case 4, 5:
		return g.expand(g.pick("$n, $n = $n, $n", "$n, $v, $v = $N, $L", "$v, $v = $V", "object.x, $n = $N, $N, $V",
			"t1[1], t1[2], $n = $n, $i, $n + 1", "table.insert($t, $N % 9)", "$v = table.remove(same({$N, $N}))"))
	case 6:
		return g.declare("n", g.pick(" = $N", " = $N, $L"))
	case 7:
		return g.declare("v", g.pick("", " = $V", ", _ = $L"))
	case 8:
		return g.expand(g.pick("if $B then $X end", "if $V then $X else $X end", "if $B then $X elseif $B then $X else $X end", "do $X end"))
	case 9:
		return g.expand("for "+counter+g.pick(" = 1, 3", " = 3, 1, -2", " = $B and 1 or 2, (same(2))")) + g.loop(" do $X end", counter)
	case 10:
		iterator := g.pick("upto(2)", "ipairs({$N, $N})", "pairs({$N})", "next, {$N}", "same(upto)(2)", "same({upto})[0 + 1](2), 1, $V")
		return g.expand("for "+counter+", "+value+" in "+iterator) + g.loop(" do $X end", counter, value)
	case 11:
		return "local c = 0 " + g.loop(g.pick(
			"while c < 2 and ($V) do c = c + 1 $X end", "while true do c = c + 1 if c > 2 then break end $X end",
			"while false do $X end", "repeat c = c + 1 local d = c do $X end until d > 1 or $B", "repeat $X until true",
			"while 1 do do $X end break end"))
	case 12:
		return g.declare("f", " = function$F")
	case 13:
		name := g.fresh("f")
		g.visible = append(g.visible, name)
		return "local function " + name + g.expand("$F")
	case 14:
		return g.declare("t", " = $T")
	}
	return g.declare("n", " = $N") + g.expand(fmt.Sprintf(" table.insert(saved, function%s)", g.pick("$F", "() $n = $n + 1 return $n, $i end")))
}
