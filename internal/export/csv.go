// Package export writes a game's statistics for other programs.
package export

import (
	"encoding/csv"
	"errors"
	"fmt"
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
		heading[i] = cell(column)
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

// Add writes a row at once, so that an interrupted run keeps all that it showed.
func (c *CSV) Add(statistic string, row []any) error {
	writer := c.writers[statistic]
	if writer == nil {
		return nil
	}
	cells := make([]string, len(row))
	for i, value := range row {
		cells[i] = cell(value)
	}
	return writer.WriteAll([][]string{cells})
}

// cell keeps a spreadsheet from taking a script's text for a formula.
func cell(value any) string {
	if words, ok := value.(string); ok && strings.IndexAny(strings.TrimLeft(words, " "), "=+-@\t\r") == 0 {
		return "'" + words
	}
	return text.Plain(value)
}

// Close closes the files.
func (c *CSV) Close() (err error) {
	for _, file := range c.files {
		err = errors.Join(err, file.Close())
	}
	return err
}
