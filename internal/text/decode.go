package text

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// NewReader reads UTF-8, or what a byte order mark announces. Bad bytes become U+FFFD.
func NewReader(r io.Reader) io.Reader {
	// BOMOverride checks nothing after the mark of UTF-8.
	return transform.NewReader(r, transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder()))
}

// Decode is NewReader for a whole file, with every line ending in \n.
func Decode(data []byte) string {
	// The decoder never fails; FirstUnreadable finds what it could not read.
	decoded, _ := io.ReadAll(NewReader(bytes.NewReader(data)))
	return lineEnds.Replace(string(decoded))
}

// FirstUnreadable returns the offset of the first character that decoding could not read, or -1.
func FirstUnreadable(decoded string) int {
	return strings.IndexFunc(decoded, func(r rune) bool { return r == utf8.RuneError || r == 0 })
}
