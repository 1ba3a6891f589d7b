// Package export writes a game's statistics for other programs.
package export

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// CSV writes statistics to files, one each.
type CSV struct {
	files   []*os.File
	writers map[string]*csv.Writer
}

// NewCSV creates a file for each target: "NAME=FILE", or "FILE" for the game's first statistic.
// It replaces only a file that is an earlier export of the same statistic.
func NewCSV(statistics []interpreter.Statistic, targets []string) (*CSV, error) {
	c := &CSV{writers: map[string]*csv.Writer{}}
	for _, target := range targets {
		if len(statistics) == 0 {
			return nil, errors.New("the game declares no statistic to export")
		}
		statistic, path := statistics[0], target
		for _, s := range statistics {
			if rest, named := strings.CutPrefix(target, s.Name+"="); named {
				statistic, path = s, rest
			}
		}
		if err := c.create(statistic, path); err != nil {
			return nil, errors.Join(err, c.Close())
		}
	}
	return c, nil
}

func (c *CSV) create(statistic interpreter.Statistic, path string) error {
	heading := make([]string, len(statistic.Columns))
	for i, column := range statistic.Columns {
		heading[i] = Cell(column)
	}
	if c.writers[statistic.Name] != nil {
		return fmt.Errorf("statistic %q is exported twice", statistic.Name)
	}
	if holdsSomethingElse(path, heading) {
		return fmt.Errorf("%s already holds something else; export under another name", path)
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	c.files, c.writers[statistic.Name] = append(c.files, file), csv.NewWriter(file)
	return c.writers[statistic.Name].WriteAll([][]string{heading})
}

func holdsSomethingElse(path string, heading []string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	first, err := csv.NewReader(file).Read()
	return err != nil || !slices.Equal(first, heading)
}

// Add writes the rows among some events at once, so that an interrupted run keeps all that it showed.
func (c *CSV) Add(events []interpreter.Event) error {
	for _, event := range events {
		writer := c.writers[event.Text]
		if event.Kind != interpreter.EventStatistic || writer == nil {
			continue
		}
		cells := make([]string, len(event.Args))
		for i, value := range event.Args {
			cells[i] = Cell(value)
		}
		if err := writer.WriteAll([][]string{cells}); err != nil {
			return err
		}
	}
	return nil
}

// Mark is how far each file had been written.
type Mark []int64

// Mark returns the present end of the files.
func (c *CSV) Mark() Mark {
	mark := make(Mark, len(c.files))
	for i, file := range c.files {
		mark[i], _ = file.Seek(0, io.SeekCurrent) // A pipe has no position, and keeps its 0.
	}
	return mark
}

// Rewind takes back the rows since a mark, except those already sent down a pipe.
func (c *CSV) Rewind(mark Mark) error {
	for i, end := range mark {
		if end == 0 {
			continue
		}
		if _, err := c.files[i].Seek(end, io.SeekStart); err != nil {
			return err
		}
		if err := c.files[i].Truncate(end); err != nil {
			return err
		}
	}
	return nil
}

// Cell keeps a spreadsheet from taking a script's text for a formula.
func Cell(value any) string {
	words := text.Printable(text.Plain(value))
	if _, ok := value.(string); ok && strings.IndexAny(strings.TrimSpace(words), "=+-@") == 0 {
		return "'" + words
	}
	return words
}

// Close closes the files.
func (c *CSV) Close() (err error) {
	for _, file := range c.files {
		err = errors.Join(err, file.Close())
	}
	return err
}
