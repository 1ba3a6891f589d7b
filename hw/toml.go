package hw

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// Problem is something wrong with a wiring file.
type Problem struct {
	Line, Column  int    // from 1; a column counts characters
	Source        string // the line
	Rule, Message string
	Warning       bool
}

type place struct{ line, column int }

// fileStart is where problems go that belong to no line.
var fileStart = place{1, 1}

// source is a file's lines.
type source []string

// place converts a column counted in bytes.
func (s source) place(line, byteColumn int) place {
	if line < 1 || line > len(s) {
		return fileStart
	}
	before := s[line-1][:min(max(byteColumn-1, 0), len(s[line-1]))]
	return place{line, utf8.RuneCountInString(before) + 1}
}

func (s source) problem(at place, rule, message string) Problem {
	problem := Problem{Line: at.line, Column: at.column, Rule: rule, Message: message}
	if at.line >= 1 && at.line <= len(s) {
		problem.Source = s[at.line-1]
	}
	return problem
}

// entry is a TOML value that knows its place and its order, both of which the decoder forgets.
type entry struct {
	key       string
	keyAt, at place
	kind      unstable.Kind
	text      string   // of a single value
	children  []*entry // of a table or an array
	byKey     map[string]*entry
}

// table finds or adds the child with the given key.
func (e *entry) table(key string, at place) *entry {
	if e.byKey == nil {
		e.byKey = map[string]*entry{}
	}
	if e.byKey[key] == nil {
		e.byKey[key] = &entry{key: key, keyAt: at, at: at, kind: unstable.Table}
		e.children = append(e.children, e.byKey[key])
	}
	return e.byKey[key]
}

type treeBuilder struct {
	source     source
	lineStarts []int
}

// readTOML returns the document's root table, or else its syntax error.
func readTOML(document string, lines source) (*entry, []Problem) {
	if err := toml.Unmarshal([]byte(document), new(map[string]any)); err != nil {
		return nil, []Problem{syntaxProblem(err, lines)}
	}
	b := treeBuilder{source: lines, lineStarts: []int{0}}
	for i, line := range lines {
		b.lineStarts = append(b.lineStarts, b.lineStarts[i]+len(line)+1)
	}
	var parser unstable.Parser
	parser.Reset([]byte(document))
	root := &entry{kind: unstable.Table, keyAt: fileStart, at: fileStart}
	current := root
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			b.fill(b.descend(current, node), node.Value())
		} else {
			current = b.descend(root, node)
			current.kind = node.Kind
		}
	}
	return root, nil
}

func syntaxProblem(err error, lines source) Problem {
	at := fileStart
	if decoding, ok := errors.AsType[*toml.DecodeError](err); ok {
		at = lines.place(decoding.Position())
	}
	problem := lines.problem(at, "syntax", "this is not TOML: "+strings.TrimPrefix(err.Error(), "toml: "))
	problem.Message += quotingHint([]rune(problem.Source), at.column-1)
	return problem
}

// quotingHint explains the usual ways to get quotes wrong, given the character that was refused.
func quotingHint(line []rune, refused int) string {
	if refused >= len(line) {
		return ""
	}
	before := string(line[:refused])
	inValue, inWord := strings.Contains(before, "="), unicode.IsLetter(line[refused]) || line[refused] == '/'
	switch {
	case line[refused] == '\\':
		return "; text with backslashes goes in single quotes"
	case inValue && inWord:
		return `; text goes in double quotes, as in "A0"`
	case !inValue && strings.HasSuffix(before, " ") && strings.TrimSpace(before) != "":
		return "; a name with spaces goes in double quotes"
	}
	return ""
}

// descend follows a key, which may be dotted.
func (b *treeBuilder) descend(from *entry, node *unstable.Node) *entry {
	for keys := node.Key(); keys.Next(); {
		from = from.table(string(keys.Node().Data), b.place(keys.Node()))
	}
	return from
}

func (b *treeBuilder) fill(e *entry, value *unstable.Node) {
	e.kind, e.text = value.Kind, string(value.Data)
	if value.Raw.Length > 0 {
		e.at = b.place(value)
	}
	if value.Kind == unstable.InlineTable {
		e.kind = unstable.Table
	}
	for children := value.Children(); children.Next(); {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			b.fill(b.descend(e, child), child.Value())
		} else {
			item := &entry{key: e.key, keyAt: e.keyAt, at: e.at}
			b.fill(item, child)
			e.children = append(e.children, item)
		}
	}
}

func (b *treeBuilder) place(node *unstable.Node) place {
	after := int(node.Raw.Offset) + 1
	line, _ := slices.BinarySearch(b.lineStarts, after)
	return b.source.place(line, after-b.lineStarts[line-1])
}
