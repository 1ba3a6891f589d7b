package export

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// ErrOccupied refuses a file whose content would be lost.
var ErrOccupied = errors.New("already holds something else; write under another name")

// Reserve makes sure that a file can be written later, without changing it yet. It accepts a file
// with content only if that has the given start, as an earlier export would. The function that it
// returns removes the file if Reserve made it, and should be called once all paths have been compared.
func Reserve(path, start string) (release func(), err error) {
	info, err := os.Stat(path)
	missing := errors.Is(err, fs.ErrNotExist)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return func() {}, nil // Opening a pipe now would end it for its reader.
	}
	_, noLink := os.Readlink(path)
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	found, err := io.ReadAll(io.LimitReader(file, int64(len(start))))
	if err == nil && len(found) > 0 && string(found) != start {
		err = fmt.Errorf("%s %w", path, ErrOccupied)
	}
	return func() {
		if missing && noLink != nil {
			_ = os.Remove(path) // At worst an empty file stays.
		}
	}, err
}
