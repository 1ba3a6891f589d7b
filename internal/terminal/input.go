package terminal

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
)

// input reads lines, either on request or in the background.
type input struct {
	from  io.Reader
	lines *bufio.Scanner
	// number is that of the line last read.
	number  int
	waiting chan string
}

func (in *input) next() (string, error) {
	if in.lines == nil {
		buffered := bufio.NewReader(in.from)
		var decoded io.Reader = buffered
		// The decoder waits for three bytes to look for a byte order mark, and "5\n" has two.
		if first, err := buffered.Peek(1); err != nil {
			return "", err
		} else if first[0] >= 0xEF {
			decoded = text.NewReader(buffered)
		}
		in.lines = bufio.NewScanner(decoded)
	}
	if in.number++; in.lines.Scan() {
		return strings.TrimSpace(in.lines.Text()), nil
	}
	err := in.lines.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return "", fmt.Errorf("line %d of the input is longer than %d bytes", in.number, bufio.MaxScanTokenSize)
	} else if err == nil {
		err = io.EOF
	}
	return "", err
}

// poll returns a line if one has arrived. After the first poll, next must not be called.
func (in *input) poll() (string, bool) {
	if in.waiting == nil {
		in.waiting = make(chan string)
		go func() {
			for line, err := in.next(); err == nil; line, err = in.next() {
				in.waiting <- line
			}
		}()
	}
	select {
	case line := <-in.waiting:
		return line, true
	default:
		return "", false
	}
}
