package interpreter

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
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
	declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)["']`)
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
	doc := &document{text: declareUTF8(source), root: tree.Root(), tags: map[*etree.Element]tag{}}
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
		return "", fmt.Errorf("unknown encoding %.40q; save the file as UTF-8", declared[1])
	}
	decoded, err := encoding.NewDecoder().Bytes(data)
	return text.Decode(decoded), err
}

// declareUTF8 corrects the declaration of decoded text, so that it reads alike when parsed again.
// Padding keeps the columns.
func declareUTF8(source string) string {
	found := declaredEncoding.FindStringSubmatchIndex(source)
	if found == nil {
		return source
	}
	from, quote, to := found[2], found[3], found[1]
	return fmt.Sprintf("%s%-*s%s", source[:from], to-from, "UTF-8"+source[quote:to], source[to:])
}

// scanTags returns the start tags in document order, or nil after a fault that ends the reading.
func scanTags(places *cursor, findings *Findings) []tag {
	if !strings.Contains(places.text, "<") {
		findings.Errorf(places.moveTo(0), "xml", noElement)
		return nil
	}
	decoder := xml.NewDecoder(strings.NewReader(places.text))
	decoder.CharsetReader = alreadyDecoded
	var tags, open []tag
	for {
		from := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		to := int(decoder.InputOffset())
		if errors.Is(err, io.EOF) {
			return finishScan(tags, open, places.moveTo(to), findings)
		}
		if err != nil {
			offset, message := explainSyntax(err, from, to)
			findings.Errorf(places.moveTo(offset), "xml", "malformed XML: %s", message)
			return nil
		}
		switch token := token.(type) {
		case xml.StartElement:
			t := tag{name: fullName(token.Name), at: places.moveTo(from)}
			for _, match := range attributeSyntax.FindAllStringIndex(places.text[from:to], -1) {
				t.attributes = append(t.attributes, places.moveTo(from+match[0]))
			}
			if len(open) == 0 && len(tags) > 0 {
				findings.Errorf(t.at, "xml", "a spec has one root; put <game> … </game> around a sequence of steps")
				return nil
			}
			if len(open) == MaxNesting {
				findings.Errorf(t.at, "limit", "elements are nested more than %d deep", MaxNesting)
				return nil
			}
			tags, open = append(tags, t), append(open, t)
		case xml.EndElement:
			if len(open) == 0 {
				findings.Errorf(places.moveTo(from), "xml", "</%s> closes nothing", fullName(token.Name))
				return nil
			}
			last := open[len(open)-1]
			if last.name != fullName(token.Name) {
				findings.Errorf(places.moveTo(from), "xml", "</%s> does not match <%s> on line %d; close that first, with </%[2]s> or by ending its tag in />",
					fullName(token.Name), last.name, last.at.Line)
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

func fullName(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

// explainSyntax says where a token that was read between two offsets went wrong, and puts the
// commonest of the decoder's messages in an author's words.
func explainSyntax(err error, from, to int) (offset int, message string) {
	var syntax *xml.SyntaxError
	if !errors.As(err, &syntax) {
		return from, strings.TrimPrefix(err.Error(), "xml: ")
	}
	last := max(to-1, from)
	switch syntax.Msg {
	case "unexpected EOF":
		return from, "the file ends before this is closed"
	case "expected element name after <":
		return to, "an element name must follow < directly"
	case "expected attribute name in element":
		return to, "expected an attribute or the end of the tag; look for a missing > or an extra quote"
	case "attribute name without = in element", "unquoted or missing attribute value in element":
		return last, `an attribute is written name="value", with straight quotes`
	case "unescaped < inside quoted string":
		return last, "an attribute's value cannot hold <; add its closing quote, or write &lt;"
	}
	if strings.HasPrefix(syntax.Msg, "invalid character entity") {
		return last, syntax.Msg + "; write & as &amp;"
	}
	return last, syntax.Msg
}

const noElement = "the spec has no element; begin with <round> or <game>"

func finishScan(tags, open []tag, end Position, findings *Findings) []tag {
	switch {
	case len(open) > 0:
		findings.Errorf(open[len(open)-1].at, "xml", "<%s> is never closed", open[len(open)-1].name)
	case len(tags) == 0:
		findings.Errorf(end, "xml", noElement)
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
