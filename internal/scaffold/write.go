package scaffold

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// CheckFree refuses a folder that holds anything but hidden files, such as .git.
func (p Project) CheckFree() error {
	info, err := os.Stat(p.Folder)
	if err != nil {
		return nil //nolint:nilerr // Writing will say what is wrong, if the folder is not just missing.
	}
	if !info.IsDir() {
		return fmt.Errorf("%s already exists, and is not a folder", p.Folder)
	}
	entries, err := os.ReadDir(p.Folder)
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !strings.HasPrefix(entry.Name(), ".") }) {
		return fmt.Errorf("the folder %s already has files in it; choose a new or empty one", p.Folder)
	}
	return err
}

// Missing parts files into those that a folder lacks, and the paths of those that it has with other contents.
func Missing(folder string, files []File) (missing []File, different []string) {
	for _, file := range files {
		path := filepath.Join(folder, file.Path)
		if info, err := os.Lstat(path); err != nil {
			missing = append(missing, file)
		} else if !info.Mode().IsRegular() || info.Size() != int64(len(file.Text)) || !holds(path, file.Text) {
			different = append(different, file.Path)
		}
	}
	return missing, different
}

func holds(path, text string) bool {
	data, err := os.ReadFile(path)
	return err == nil && string(data) == text
}

// Write creates files, and never replaces one. If it fails or is cancelled, it removes all that it made.
func Write(ctx context.Context, folder string, files []File) error {
	var made creations
	for _, file := range files {
		err := ctx.Err()
		if err == nil {
			err = made.file(filepath.Join(folder, file.Path), file.Text)
		}
		if err != nil {
			return errors.Join(err, made.remove())
		}
	}
	return nil
}

// creations are the paths of new files and folders, in the order made.
type creations []string

func (c *creations) file(path, text string) error {
	if err := c.folder(filepath.Dir(path)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*c = append(*c, path)
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

func (c *creations) folder(path string) error {
	if _, err := os.Stat(path); err == nil || path == filepath.Dir(path) {
		return err
	}
	if err := c.folder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	*c = append(*c, path)
	return nil
}

func (c *creations) remove() (err error) {
	for _, path := range slices.Backward(*c) {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}
