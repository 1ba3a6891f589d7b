package sandbox

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// parse builds the syntax tree. gopher-lua's nodes record only lines, so it is
// given one token a line: a node's Line is then the position of its first token.
func (s *source) parse() ([]ast.Stmt, []Problem) {
	end := len(s.tokens) - 1
	tree, err := parse.Parse(bytes.NewReader(s.textBefore(end)), s.file)
	if err == nil {
		return tree, nil
	}
	position := failurePosition(err)
	if position == parse.EOF {
		position = end
	}
	return nil, []Problem{s.problem(position, ruleSyntax, "%s", s.syntaxMessage(position))}
}

func failurePosition(err error) int {
	if cause, ok := errors.AsType[*parse.Error](err); ok {
		return cause.Pos.Line
	}
	return parse.EOF
}

var stringEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

func (s *source) textBefore(position int) []byte {
	var text bytes.Buffer
	for _, t := range s.tokens[1:position] {
		if t.kind == parse.TString {
			text.WriteString(`"` + stringEscaper.Replace(t.text) + `"`)
		} else {
			text.WriteString(t.text)
		}
		// The comment keeps the parser from minding a line break before "(".
		text.WriteString(" --\n")
	}
	return text.Bytes()
}

var closers = map[string]string{
	"(": ")", "[": "]", "{": "}", "function": "end", "do": "end", "if": "end", "repeat": "until",
}

// syntaxMessage finds what was expected at position by offering the parser
// other tokens in its place, since it says no more than "syntax error".
func (s *source) syntaxMessage(position int) string {
	before := s.textBefore(position)
	accepts := func(candidate string) bool {
		_, err := parse.Parse(bytes.NewReader(append(before, candidate...)), s.file)
		return failurePosition(err) == parse.EOF
	}
	t := s.tokens[position]
	opener := s.tokens[t.opener]
	closer := closers[opener.text]
	unclosed := fmt.Sprintf("'%s' expected (to close '%s' at line %d)", closer, opener.text, opener.line)
	message := "unexpected symbol"
	switch {
	case accepts("local"):
		if closer != "" && (t.kind == parse.EOF || strings.ContainsRune(")]}", t.kind) || t.kind == parse.TEnd || t.kind == parse.TUntil) {
			message = unclosed
		}
	case accepts("nil"):
		message = "an expression expected"
	case accepts("then"):
		message = "'then' expected"
	case accepts("do"):
		message = "'do' expected"
	case closer != "" && accepts(closer):
		message = unclosed
	case accepts("in"):
		message = "'=' or 'in' expected"
	case accepts("="):
		message = "'=' expected"
	case accepts("name"):
		message = "a name expected"
	case accepts(", nil do"):
		message = "',' expected"
	case accepts("("):
		message = "'(' expected"
	}
	if message == unclosed {
		return message + s.near(position) + s.closingHint(position)
	}
	return message + s.near(position)
}

func (s *source) near(position int) string {
	t := s.tokens[position]
	switch previous := s.tokens[position-1]; {
	case previous.text == "continue" && previous.kind == parse.TIdent:
		return " after 'continue', which Lua lacks; put the rest of the loop in an if"
	case t.kind == parse.EOF:
		return " at the end of the file"
	case t.kind == parse.TString:
		return fmt.Sprintf(" near %.30q", t.text)
	case strings.ContainsRune("+-*/", t.kind) && s.tokens[position+1].kind == '=':
		return fmt.Sprintf(" near '%[1]s='; Lua writes x = x %[1]s 1", t.text)
	case t.kind == '/' && (previous.kind == '/' || s.tokens[position+1].kind == '/'):
		return " near '//'; a comment begins with --, and whole division is math.floor(a / b)"
	case t.kind == '=' && s.tokens[t.opener].kind == parse.TIf:
		return " near '='; to compare, write =="
	}
	return fmt.Sprintf(" near '%s'", t.text)
}

// closingHint guesses why a block or bracket is still open at position. Lua blames the outermost
// block, as each inner one takes the end that was meant for the next.
func (s *source) closingHint(position int) string {
	t, previous := s.tokens[position], s.tokens[position-1]
	opener := s.tokens[t.opener]
	if closers[opener.text] != "end" {
		begins := t.kind == '{' || t.kind == parse.TIdent || t.kind == parse.TString || t.kind == parse.TNumber
		if opener.kind == '{' && begins && (t.line == previous.line || s.indent(position) > s.indent(int(t.opener))) {
			return fmt.Sprintf("; is a comma missing at the end of the entry on line %d?", previous.line)
		}
		return ""
	}
	for i := int(t.opener) + 1; i < position; i++ {
		end := s.tokens[i]
		if end.kind != parse.TEnd || s.tokens[i-1].line == end.line || s.indent(i) > s.indent(int(end.opener)) {
			continue
		}
		inner := s.tokens[end.opener]
		if before := s.tokens[end.opener-1]; before.kind == parse.TElse && before.line == inner.line {
			return fmt.Sprintf("; 'else if' on line %d needs an end of its own, so write elseif", inner.line)
		}
		if s.indent(i) < s.indent(int(end.opener)) {
			return fmt.Sprintf("; by the indentation, it is the '%s' on line %d that lacks one", inner.text, inner.line)
		}
	}
	return ""
}

// indent returns the column of the first token on the line of the token at position.
func (s *source) indent(position int) int32 {
	first, _ := slices.BinarySearchFunc(s.tokens[1:], s.tokens[position].line, func(t token, line int32) int { return cmp.Compare(t.line, line) })
	return s.tokens[1+first].column
}
