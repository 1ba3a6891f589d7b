package terminal

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
)

// Line is a line of input. After the last one, Err says why there are no more.
type Line struct {
	Text   string
	Number int
	Err    error
}

// Lines returns the input, which is read from the first call on.
func (t *Terminal) Lines() <-chan Line {
	if t.lines == nil {
		t.lines = ReadLines(t.In)
	}
	return t.lines
}

// ReadLines reads in the background. The channel is closed at the end of the input.
func ReadLines(from io.Reader) <-chan Line {
	lines := make(chan Line)
	go readLines(from, lines)
	return lines
}

func readLines(from io.Reader, to chan<- Line) {
	defer close(to)
	buffered := bufio.NewReader(from)
	var decoded io.Reader = buffered
	// The decoder waits for three bytes to look for a byte order mark, and "5\n" has two.
	if first, err := buffered.Peek(1); errors.Is(err, io.EOF) {
		return
	} else if err == nil && first[0] >= 0xEF {
		decoded = text.NewReader(buffered)
	}
	scanner := bufio.NewScanner(decoded)
	number := 1
	for ; scanner.Scan(); number++ {
		for part := range bytes.SplitSeq(scanner.Bytes(), []byte("\r")) {
			to <- Line{Text: strings.TrimSpace(string(part)), Number: number}
		}
	}
	if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		to <- Line{Err: fmt.Errorf("line %d of the input is longer than %d bytes", number, bufio.MaxScanTokenSize)}
	} else if err != nil {
		to <- Line{Err: err}
	}
}
