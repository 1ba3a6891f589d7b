package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/turnrun/turnrun/internal/text"
)

// Writer appends to a record, which it keeps locked against other writers.
type Writer struct{ file *os.File }

// open creates a record for its owner's eyes only, as it holds every secret and the seed.
func open(path string, flags int) (*Writer, int64, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("%s is not a plain file, so it cannot hold a match", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|flags, 0o600)
	if err != nil {
		return nil, 0, err
	}
	if err := lock(file); err != nil {
		return nil, 0, errors.Join(fmt.Errorf("%s is in use by another turnrun: %w", path, err), file.Close())
	}
	info, err := file.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return &Writer{file}, info.Size(), nil
}

// Create begins a record in a new or empty file.
func Create(path string, header Header) (*Writer, error) {
	w, size, err := open(path, os.O_CREATE)
	if err != nil {
		return nil, err
	}
	if size > 0 {
		err = fmt.Errorf("%s already exists and is never overwritten; go on with it by --resume, or save under another name", path)
	} else if err = w.write(header.stamped()); err != nil {
		err = errors.Join(err, w.file.Truncate(0)) // A stub would block the next try.
	}
	if err != nil {
		return nil, errors.Join(err, w.file.Close())
	}
	return w, nil
}

// Write writes a whole record to a stream.
func Write(to io.Writer, header Header, entries iter.Seq[Entry]) error {
	if err := text.WriteJSON(to, header.stamped()); err != nil {
		return err
	}
	for entry := range entries {
		if err := text.WriteJSON(to, entry); err != nil {
			return err
		}
	}
	return nil
}

// Reopen locks a record and returns its reader. Once that has reached the end, [Writer.Continue]
// makes the writer ready.
func Reopen(path string) (*Reader, *Writer, error) {
	w, _, err := open(path, 0)
	if err != nil {
		return nil, nil, err
	}
	r, err := NewReader(path, w.file)
	if err != nil {
		return nil, nil, errors.Join(err, w.file.Close())
	}
	return r, w, nil
}

// Continue drops a torn last line, or ends a whole one that lacks its line end.
func (w *Writer) Continue(r *Reader) error {
	first := make([]byte, 1)
	if _, err := w.file.ReadAt(first, 0); err != nil {
		return err
	}
	if first[0] == 0xFF || first[0] == 0xFE {
		return fmt.Errorf("%s was saved again as UTF-16, so moves cannot be added to it; add --save NEW to go on in a copy", r.name)
	}
	size, err := w.file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	end, err := w.lastLineEnd(size)
	switch {
	case err != nil || end == size:
		return err
	case !r.torn:
		_, err = w.file.WriteString("\n")
		return err
	}
	if err := w.file.Truncate(end); err != nil {
		return err
	}
	_, err = w.file.Seek(end, io.SeekStart)
	return err
}

// lastLineEnd returns the offset just after the file's last newline.
func (w *Writer) lastLineEnd(size int64) (int64, error) {
	block := make([]byte, 4096)
	for end := size; end > 0; {
		start := max(end-int64(len(block)), 0)
		if _, err := w.file.ReadAt(block[:end-start], start); err != nil {
			return 0, err
		}
		if i := bytes.LastIndexByte(block[:end-start], '\n'); i >= 0 {
			return start + int64(i) + 1, nil
		}
		end = start
	}
	return 0, nil
}

// Append hands an entry to the system, after which it survives the end of this process.
func (w *Writer) Append(entry Entry) error { return w.write(entry) }

func (w *Writer) write(value any) error {
	if err := text.WriteJSON(w.file, value); err != nil {
		return fmt.Errorf("cannot save the match: %w", err)
	}
	return nil
}

// Size returns the record's length in bytes.
func (w *Writer) Size() (int64, error) { return w.file.Seek(0, io.SeekCurrent) }

// Sync waits until the entries so far would survive a power cut.
func (w *Writer) Sync() error { return w.file.Sync() }

// Close syncs and unlocks the record.
func (w *Writer) Close() error { return errors.Join(w.Sync(), w.file.Close()) }
