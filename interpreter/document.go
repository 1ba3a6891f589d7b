package interpreter

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beevik/etree"
	"github.com/turnrun/turnrun/internal/text"
	"golang.org/x/text/encoding/htmlindex"
)

// document is well-formed XML. etree keeps no positions and lets some faults through, so a token
// pass supplies both; its tags pair with etree's elements in document order.
type document struct {
	text string
	root *etree.Element
	tags map[*etree.Element]tag
}

// tag holds the positions of a start tag and of its attributes, in order.
type tag struct {
	name       string
	at         Position
	attributes []Position
}

var (
	declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)`)
	attributeSyntax  = regexp.MustCompile(`([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')`)
)

// readDocument returns nil if the XML is too broken to have a tree.
func readDocument(name string, data []byte, findings *Findings) *document {
	start := Position{File: name, Line: 1, Column: 1}
	source, err := decodeSpec(data)
	if err != nil {
		findings.Errorf(start, "encoding", "%v", err)
		return nil
	}
	if len(source) > MaxSpecBytes {
		findings.Errorf(start, "limit", "the spec is larger than %d bytes", MaxSpecBytes)
		return nil
	}
	places := &cursor{text: source, at: start}
	if bad := text.FirstUnreadable(source); bad >= 0 {
		findings.Errorf(places.moveTo(bad), "encoding",
			`this is not UTF-8 text; save the file as UTF-8, or declare its encoding, as in <?xml version="1.0" encoding="windows-1251"?>`)
		return nil
	}
	tags := scanTags(places, findings)
	if tags == nil {
		return nil
	}
	tree := etree.NewDocument()
	tree.ReadSettings.CharsetReader = alreadyDecoded
	tree.ReadSettings.PreserveDuplicateAttrs = true
	if err := tree.ReadFromString(source); err != nil {
		findings.Errorf(start, "xml", "%v", err)
		return nil
	}
	doc := &document{text: source, root: tree.Root(), tags: map[*etree.Element]tag{}}
	doc.pair(doc.root, tags)
	return doc
}

func (d *document) pair(node *etree.Element, tags []tag) {
	d.tags[node] = tags[len(d.tags)]
	for _, child := range node.ChildElements() {
		d.pair(child, tags)
	}
}

func alreadyDecoded(_ string, input io.Reader) (io.Reader, error) { return input, nil }

// decodeSpec follows XML's rule: a byte order mark decides, else the declaration, else UTF-8.
func decodeSpec(data []byte) (string, error) {
	declared := declaredEncoding.FindSubmatch(data)
	// A declaration that is legible as single bytes cannot be in the UTF-16 that it claims.
	if declared == nil || bytes.HasPrefix(bytes.ToLower(declared[1]), []byte("utf")) {
		return text.Decode(data), nil
	}
	encoding, err := htmlindex.Get(string(declared[1]))
	if err != nil {
		return "", errors.New("unknown encoding " + string(declared[1]) + "; save the file as UTF-8")
	}
	decoded, err := encoding.NewDecoder().Bytes(data)
	return text.Decode(decoded), err
}

// scanTags returns the start tags in document order, or nil after a fault that ends the reading.
func scanTags(places *cursor, findings *Findings) []tag {
	decoder := xml.NewDecoder(strings.NewReader(places.text))
	decoder.CharsetReader = alreadyDecoded
	var tags, open []tag
	for {
		from := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		to := int(decoder.InputOffset())
		if err != nil {
			return finishScan(err, tags, open, places.moveTo(max(to-1, from)), findings)
		}
		switch token := token.(type) {
		case xml.StartElement:
			t := tag{name: token.Name.Local, at: places.moveTo(from)}
			for _, match := range attributeSyntax.FindAllStringIndex(places.text[from:to], -1) {
				t.attributes = append(t.attributes, places.moveTo(from+match[0]))
			}
			if len(open) == 0 && len(tags) > 0 {
				findings.Errorf(t.at, "xml", "a spec has one root; put <game> … </game> around a sequence of steps")
			}
			if len(open) == MaxNesting {
				findings.Errorf(t.at, "limit", "elements are nested more than %d deep", MaxNesting)
				return nil
			}
			tags, open = append(tags, t), append(open, t)
		case xml.EndElement:
			if len(open) == 0 {
				findings.Errorf(places.moveTo(from), "xml", "</%s> closes nothing", token.Name.Local)
				return nil
			}
			last := open[len(open)-1]
			if last.name != token.Name.Local {
				findings.Errorf(places.moveTo(from), "xml", "</%s> does not match <%s> on line %d; close that first, with </%[2]s> or by ending its tag in />",
					token.Name.Local, last.name, last.at.Line)
				return nil
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if i := strings.IndexFunc(places.text[from:to], func(r rune) bool { return !unicode.IsSpace(r) }); i >= 0 {
				findings.Errorf(places.moveTo(from+i), "xml", "stray text; a remark goes between <!-- and -->")
			}
		}
	}
}

func finishScan(err error, tags, open []tag, at Position, findings *Findings) []tag {
	var syntax *xml.SyntaxError
	switch {
	case errors.As(err, &syntax):
		findings.Errorf(at, "xml", "malformed XML: %s", syntax.Msg)
	case !errors.Is(err, io.EOF):
		findings.Errorf(at, "xml", "malformed XML: %v", err)
	case len(open) > 0:
		findings.Errorf(open[len(open)-1].at, "xml", "<%s> is never closed", open[len(open)-1].name)
	case len(tags) == 0:
		findings.Errorf(at, "xml", "the spec has no element; begin with <round> or <game>")
	default:
		return tags
	}
	return nil
}

// cursor turns ascending byte offsets into positions, in linear time overall.
type cursor struct {
	text   string
	offset int
	at     Position
}

func (c *cursor) moveTo(offset int) Position {
	if c.offset == 0 {
		c.at.Source, _, _ = strings.Cut(c.text, "\n")
	}
	for c.offset < offset {
		r, size := utf8.DecodeRuneInString(c.text[c.offset:])
		c.offset += size
		c.at.Column++
		if r == '\n' {
			c.at.Line, c.at.Column = c.at.Line+1, 1
			c.at.Source, _, _ = strings.Cut(c.text[c.offset:], "\n")
		}
	}
	return c.at
}
