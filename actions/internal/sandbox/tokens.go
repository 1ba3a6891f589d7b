package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

type token struct {
	text         string // for a string, its value
	kind         int32
	line, column int32
	opener       int32 // position of the innermost bracket or block open before it, or 0
}

// A source is a file cut into tokens. A position is an index into tokens: they
// start at 1 and end with the end of the file.
type source struct {
	file   string
	tokens []token
}

func (s *source) problem(position int, rule, format string, args ...any) Problem {
	t := s.tokens[position]
	return Problem{s.file, int(t.line), int(t.column), rule, fmt.Sprintf(format, args...)}
}

// scan cuts text into tokens, and refuses what would exhaust the parser.
func scan(file string, text []byte) (*source, []Problem) {
	if bytes.HasPrefix(text, []byte("#!")) {
		text = append([]byte("--"), text[2:]...)
	}
	s := &source{file: file, tokens: []token{{line: 1, column: 1}}}
	scanner := parse.NewScanner(bytes.NewReader(text), file)
	place := cursor{text: text, line: 1, column: 1}
	depth := nesting{levels: []level{{}}}
	var lexer parse.Lexer
	var problems []Problem
	for functions := 0; ; {
		scanned, err := scanner.Scan(&lexer)
		position := len(s.tokens)
		if scanned.Type != parse.EOF {
			place.advance(scanned.Pos)
		}
		if err != nil && skipMisread(scanner, text[place.offset:], place.line) {
			continue
		}
		t := token{scanned.Str, int32(scanned.Type), int32(place.line), int32(place.column), depth.opener()}
		if t.kind == '.' {
			t.text = "."
		}
		s.tokens = append(s.tokens, t)
		refuse := func(rule, format string, args ...any) []Problem {
			return append(problems, s.problem(position, rule, format, args...))
		}
		if t.kind == parse.TFunction {
			functions++
		}
		switch {
		case err != nil:
			return nil, refuse(ruleSyntax, "%s", lexicalMessage(err, text[place.offset:]))
		case t.kind == parse.EOF:
			return s, problems
		case len(problems) == maxLexicalProblems:
			return nil, problems
		case depth.add(t, s.tokens[position-1], position) > MaxNesting:
			return nil, refuse(ruleLimit, "the code is nested more than %d levels deep", MaxNesting)
		case position > MaxTokens:
			return nil, refuse(ruleLimit, "the file has more than %d tokens; split it into modules", MaxTokens)
		case functions > MaxFunctions:
			return nil, refuse(ruleLimit, "the file has more than %d functions; split it into modules", MaxFunctions)
		case t.kind == parse.TIdent && len(t.text) > MaxNameBytes:
			problems = refuse(ruleLimit, "a name is longer than %d characters", MaxNameBytes)
		case t.kind == parse.TGoto, t.kind == parse.T2Colon && s.tokens[max(position-2, 0)].kind != parse.T2Colon:
			problems = refuse(ruleSyntax, "Lua 5.1 has no goto or labels, and the word is reserved; use break, return or if")
		case t.kind == parse.TString:
			if escape := largeEscape(text[place.offset:]); escape != nil {
				problems = refuse(ruleSyntax, "the escape %s is too large; Lua's are decimal, up to \\255", escape)
			}
		case t.kind == parse.TNumber:
			if _, ok := parseNumber(t.text); !ok {
				problems = refuse(ruleSyntax, "malformed number near '%s'", strings.TrimSpace(strings.ToValidUTF8(t.text, "")))
			}
		}
	}
}

const maxLexicalProblems = 50

// largeEscape returns the first escape that is no byte in the string that rest begins with. The
// scanner would keep its low bits.
func largeEscape(rest []byte) []byte {
	for i := 1; rest[0] != '[' && rest[i] != rest[0]; i++ {
		if rest[i] != '\\' {
			continue
		}
		i++
		if d := rest[i:]; isDigit(d[0]) && isDigit(d[1]) && isDigit(d[2]) && string(d[:3]) > "255" {
			return rest[i-1 : i+3]
		}
	}
	return nil
}

var shortComment = regexp.MustCompile(`^--\[=+([^=[]|$)`)

// skipMisread passes over what the scanner wrongly refuses at the start of
// rest: a form feed, or a comment such as --[== heading ==].
func skipMisread(scanner *parse.Scanner, rest []byte, line int) bool {
	if !shortComment.Match(rest) {
		return len(rest) > 0 && (rest[0] == '\f' || rest[0] == '\v')
	}
	for scanner.Pos.Line == line {
		scanner.Next()
	}
	return true
}

// lexicalMessage explains the scanner's error at the start of rest.
func lexicalMessage(err error, rest []byte) string {
	var cause *parse.Error
	if !errors.As(err, &cause) {
		return err.Error()
	}
	switch cause.Message {
	case "unterminated string":
		return "unfinished string"
	case "unterminated multiline string":
		return "unfinished long string"
	case "invalid multiline comment":
		return "unfinished long comment"
	case "invalid multiline string":
		return "invalid long string delimiter"
	case "illegal hexadecimal number":
		return fmt.Sprintf("malformed number near '%s'", cause.Token)
	}
	symbol, _ := utf8.DecodeRune(rest)
	hint := map[rune]string{
		'!': "; Lua writes ~= and not", '~': "; Lua writes ~= and not",
		'&': "; Lua writes and", '|': "; Lua writes or",
	}[symbol]
	if symbol >= utf8.RuneSelf {
		hint = "; outside strings and comments Lua takes only ASCII"
	}
	return fmt.Sprintf("unexpected symbol %q%s", symbol, hint)
}

// A cursor turns the scanner's columns, which count bytes, into characters.
type cursor struct {
	text                            []byte
	offset, lineStart, line, column int
}

func (c *cursor) advance(to ast.Position) {
	for c.offset < len(c.text) && (c.line < to.Line || c.offset-c.lineStart+1 < to.Column) {
		b := c.text[c.offset]
		c.offset++
		switch {
		case b == '\n' || b == '\r':
			if c.offset < len(c.text) && c.text[c.offset] == '\n'+'\r'-b {
				c.offset++
			}
			c.line, c.column, c.lineStart = c.line+1, 1, c.offset
		case utf8.RuneStart(b):
			c.column++
		}
	}
}

// nesting follows how much the parser would have to keep on its stack.
type nesting struct{ levels []level }

type level struct {
	opener      int32
	base, depth int // just after the opener, and with the operators that wait since
}

func (n *nesting) opener() int32 { return n.levels[len(n.levels)-1].opener }

// add takes the next token and returns the depth after it.
func (n *nesting) add(t, previous token, position int) int {
	top := &n.levels[len(n.levels)-1]
	switch t.kind {
	case '(', '[', '{', parse.TFunction, parse.TDo, parse.TIf, parse.TRepeat:
		n.levels = append(n.levels, level{int32(position), top.depth + 1, top.depth + 1})
	case ')', ']', '}', parse.TEnd, parse.TUntil:
		n.levels = n.levels[:max(len(n.levels)-1, 1)]
	case '#', '^', parse.TNot, parse.T2Comma:
		top.depth++
	case '-':
		if !endsOperand(previous) {
			top.depth++
		}
	case ',', '=', parse.TAnd, parse.TOr, parse.TThen, parse.TElseIf, parse.TWhile, parse.TFor, parse.TReturn:
		top.depth = top.base
	}
	return n.levels[len(n.levels)-1].depth
}

func endsOperand(t token) bool {
	switch t.kind {
	case ')', ']', '}', parse.TIdent, parse.TNumber, parse.TString:
		return true
	}
	return false
}
