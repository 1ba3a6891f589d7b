package record

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/turnrun/turnrun/internal/text"
)

// maxLineBytes leaves room for a header with many modules of the largest size.
const maxLineBytes = 64 << 20

// Reader reads a record an entry at a time, so that a long match needs no more memory than a short one.
type Reader struct {
	Header Header
	name   string
	lines  *bufio.Scanner
	line   int
	// ended says whether the line just read had its line end.
	ended bool
	// torn says that Next has met a last line that was cut short.
	torn bool
}

// NewReader reads the header. The name is for messages.
func NewReader(name string, input io.Reader) (*Reader, error) {
	r := &Reader{name: name, lines: bufio.NewScanner(text.NewReader(input))}
	r.lines.Buffer(nil, maxLineBytes)
	searched := 0
	r.lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		// The scanner offers a long line again after every read; searching it all each time is quadratic.
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		advance, line, err := bufio.ScanLines(data, atEOF)
		r.ended = advance > 0 && data[advance-1] == '\n'
		return advance, line, err
	})
	line, err := r.nextLine()
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s is empty: no match was saved in it", name)
	} else if err != nil {
		return nil, err
	}
	// A field of an unexpected type does not stop the others being read, so the version is known.
	err = json.Unmarshal(line, &r.Header)
	switch {
	case r.Header.Format != formatName && err != nil && bytes.Contains(line, []byte(formatName)):
		return nil, r.Errorf("the record's first line is damaged or cut short: %w", err)
	case r.Header.Format != formatName:
		return nil, r.Errorf("this is not a match saved with --save")
	case r.Header.Version > Version:
		return nil, r.Errorf("the record has format version %d, but this turnrun reads up to %d; use a newer one", r.Header.Version, Version)
	case err != nil:
		return nil, r.Errorf("the record's first line is damaged: %w", err)
	case r.Header.Version < 1:
		return nil, r.Errorf("the record's first line has no format version")
	}
	return r, nil
}

// IsAt reports whether a path names a plain file that begins like a record.
func IsAt(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = NewReader(path, file)
	return err == nil
}

// Next returns the next entry, or io.EOF. A last line that was cut short counts as never written:
// nothing is shown until its line is whole.
func (r *Reader) Next() (Entry, error) {
	line, err := r.nextLine()
	if err != nil {
		return Entry{}, err
	}
	var entry Entry
	if err := json.Unmarshal(line, &entry); err != nil {
		if r.ended || !isCutShort(line) {
			return entry, r.Errorf("this line is damaged: %w", err)
		}
		r.torn = true
		return entry, io.EOF
	}
	return entry, nil
}

// isCutShort reports whether a line is only the start of an entry, or the zeros that a power cut may
// leave in place of the rest. Anything else may hold moves, and must not be dropped.
func isCutShort(line []byte) bool {
	err := json.NewDecoder(bytes.NewReader(bytes.TrimRight(line, "\x00"))).Decode(new(json.RawMessage))
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

// Skip passes over entries without reading them.
func (r *Reader) Skip(entries int) error {
	for range entries {
		if _, err := r.nextLine(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) nextLine() ([]byte, error) {
	for r.lines.Scan() {
		if r.line++; len(bytes.TrimSpace(r.lines.Bytes())) > 0 {
			return r.lines.Bytes(), nil
		}
	}
	if err := r.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("%s:%d: this line is longer than %d bytes", r.name, r.line+1, maxLineBytes)
	} else if err != nil {
		return nil, err
	}
	return nil, io.EOF
}

// Errorf returns an error that names the line last read.
func (r *Reader) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", r.name, r.line, fmt.Errorf(format, args...))
}
