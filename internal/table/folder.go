package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
)

// The files of a match are its id with these endings. It exists from when its card does.
const (
	recordFile     = ".jsonl"
	cardFile       = ".table.json"
	checkpointFile = ".checkpoint.json"
)

// folder holds the matches on disk, for their owner's eyes only.
type folder struct {
	path   string
	limits limits
	// matches and bytes count the cards, and the size of the records.
	matches, bytes atomic.Int64
	// refused says that a limit has been met since they were counted.
	refused atomic.Bool
}

func openFolder(path string, limits limits) (*folder, error) {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, fmt.Errorf("cannot keep matches in %s: %w", path, err)
	}
	f := &folder{path: path, limits: limits}
	return f, f.count()
}

func (f *folder) count() error {
	files, err := os.ReadDir(f.path)
	if err != nil {
		return err
	}
	var matches, bytes int64
	for _, file := range files {
		if id, isCard := strings.CutSuffix(file.Name(), cardFile); isCard {
			matches, bytes = matches+1, bytes+f.recordSize(id)
		}
	}
	f.matches.Store(matches)
	f.bytes.Store(bytes)
	return nil
}

// recount notices files that the owner has deleted to get below a limit.
func (f *folder) recount() {
	if f.refused.Swap(false) {
		_ = f.count() // The old counts stand.
	}
}

func (f *folder) file(id, ending string) string { return filepath.Join(f.path, id+ending) }

func (f *folder) recordSize(id string) int64 {
	if info, err := os.Stat(f.file(id, recordFile)); err == nil {
		return info.Size()
	}
	return 0
}

// checkRoom refuses to let a record of this size grow.
func (f *folder) checkRoom(recordBytes int64) error {
	switch {
	case recordBytes >= f.limits.recordBytes:
		return full("this match has reached the limit of %d MiB for a record, and cannot go on", f.limits.recordBytes>>20)
	case f.bytes.Load() >= f.limits.folderBytes:
		f.refused.Store(true)
		return full("the saved matches have reached the limit of %d GiB; delete some from the server's folder to go on", f.limits.folderBytes>>30)
	}
	return nil
}

// admit counts one more match, if there is room.
func (f *folder) admit() error {
	err := f.checkRoom(0)
	if f.matches.Add(1) > int64(f.limits.stored) {
		f.refused.Store(true)
		err = full("the server keeps at most %d matches; delete some from its folder to start another", f.limits.stored)
	}
	if err != nil {
		f.matches.Add(-1)
	}
	return err
}

// remove undoes admit, and deletes whatever files a match has.
func (f *folder) remove(id string) error {
	size := f.recordSize(id)
	for _, ending := range []string{cardFile, recordFile, checkpointFile} {
		if err := os.Remove(f.file(id, ending)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	f.matches.Add(-1)
	f.bytes.Add(-size)
	return nil
}

func (f *folder) read(id, ending string, into any) error {
	data, err := os.ReadFile(f.file(id, ending))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s is damaged: %w", f.file(id, ending), err)
	}
	return nil
}

// write replaces a file whole or not at all, even across a power cut.
func (f *folder) write(id, ending string, value any) error {
	path := f.file(id, ending)
	draft, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err = errors.Join(json.NewEncoder(draft).Encode(value), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	// Not every system can sync a folder, and the file is in place either way.
	if directory, err := os.Open(f.path); err == nil {
		_ = directory.Sync()
		_ = directory.Close()
	}
	return nil
}
