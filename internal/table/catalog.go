package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// catalog holds the games on offer. A client names one of these, and never a path.
type catalog struct {
	titles  []*title
	printed io.Writer
	// games lets matches share a loaded game, and with it the script's machines.
	games memo
}

// title is a game on offer.
type title struct {
	name, path string
	// named is a game from the command line, which is watched unless it is built in.
	named, watched bool
	// edition is nil for a built-in game, which never changes.
	edition atomic.Pointer[edition]
}

// edition is a watched game as its files were last saved.
type edition struct {
	revision int
	findings interpreter.Findings
	// sources is nil if the game is broken.
	sources *turnrun.Sources
	// stamp tells these files from later ones.
	stamp string
}

func newCatalog(paths []string, printed io.Writer) (*catalog, error) {
	c := &catalog{printed: printed}
	for _, path := range paths {
		t := &title{name: path, path: path, named: true, watched: !slices.Contains(turnrun.BuiltIn(), path)}
		if slices.ContainsFunc(c.titles, func(other *title) bool { return other.path == path }) {
			continue
		}
		if t.watched {
			if _, err := t.refresh(); err != nil {
				return nil, err
			}
			c.printFindings(t)
			t.name = c.freeName(path)
		}
		c.titles = append(c.titles, t)
	}
	for _, name := range turnrun.BuiltIn() {
		if !slices.Contains(paths, name) {
			c.titles = append(c.titles, &title{name: name, path: name})
		}
	}
	return c, nil
}

func (c *catalog) freeName(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute // The path may be a game's folder, such as ".".
	}
	base := turnrun.ShortName(path)
	for name, n := base, 2; ; name, n = fmt.Sprintf("%s-%d", base, n), n+1 {
		if c.lookUp(name) == nil && !slices.Contains(turnrun.BuiltIn(), name) {
			return name
		}
	}
}

func (c *catalog) lookUp(name string) *title {
	if i := slices.IndexFunc(c.titles, func(t *title) bool { return t.name == name }); i >= 0 {
		return c.titles[i]
	}
	return nil
}

func (c *catalog) find(name string) (*title, error) {
	if t := c.lookUp(name); t != nil {
		return t, nil
	}
	var names []string
	for _, t := range c.titles {
		names = append(names, t.name)
	}
	return nil, notFound("there is no such game here%s", text.Hint(name, "the games are", names))
}

// refresh reads the watched games again where they have changed, and reports whether any has.
func (c *catalog) refresh() (changed bool) {
	for _, t := range c.titles {
		if !t.watched {
			continue
		}
		if fresh, _ := t.refresh(); fresh {
			changed = true
			c.printFindings(t)
		}
	}
	return changed
}

func (c *catalog) printFindings(t *title) {
	if findings := t.edition.Load().findings; len(findings) > 0 {
		fmt.Fprintln(c.printed, text.Printable(findings.Error()))
	}
}

// refresh tries a broken game every time, as the file that will mend it may not exist yet.
// The error says that the spec cannot be read, and is among the findings too.
func (t *title) refresh() (changed bool, err error) {
	old := cmp.Or(t.edition.Load(), &edition{})
	// The stamp comes before the reading, so that a save in between is met next time.
	fresh := &edition{revision: old.revision}
	if old.sources != nil {
		if fresh.stamp = stampOf(old.sources); fresh.stamp == old.stamp {
			return false, nil
		}
	}
	game, err := turnrun.Load(t.path, turnrun.Settings{})
	if findings, ok := errors.AsType[interpreter.Findings](err); ok {
		fresh.findings, err = findings, nil
	} else if err != nil {
		fresh.findings.Errorf(interpreter.Position{File: t.path, Line: 1, Column: 1}, "file", "%v", err)
	} else {
		fresh.findings, fresh.sources = game.Warnings, &game.Sources
	}
	if changed = !slices.Equal(old.findings, fresh.findings) || !sameFiles(old.sources, fresh.sources); changed {
		fresh.revision++
	}
	t.edition.Store(fresh)
	return changed, err
}

func filesOf(sources *turnrun.Sources) []turnrun.File {
	files := []turnrun.File{sources.Spec, sources.Script}
	for _, name := range slices.Sorted(maps.Keys(sources.Modules)) {
		files = append(files, sources.Modules[name])
	}
	return files
}

func stampOf(sources *turnrun.Sources) (stamp string) {
	for _, file := range filesOf(sources) {
		if info, err := os.Stat(file.Name); err == nil {
			stamp += fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
		stamp += ";"
	}
	return stamp
}

// sameFiles passes over a module that only one has, as settings may decide which are read.
func sameFiles(a, b *turnrun.Sources) bool {
	if a == nil || b == nil {
		return a == b
	}
	for name, module := range a.Modules {
		if other, both := b.Modules[name]; both && other.Text != module.Text {
			return false
		}
	}
	return a.Spec.Text == b.Spec.Text && a.Script.Text == b.Script.Text
}

// load returns a game as it is now. With 0 players it has its usual number.
func (c *catalog) load(t *title, players int, options map[string]string) (*sharedGame, error) {
	settings := turnrun.Settings{Players: players, Options: options}
	revision := 0
	if t.watched {
		e := t.edition.Load()
		if e.sources == nil {
			return nil, e.findings
		}
		revision, settings.Print = e.revision, c.printed
	}
	return c.games.get([]any{t.name, revision, players, options}, func() (*turnrun.Game, error) {
		return turnrun.Load(t.path, settings)
	})
}

// recall returns the game of a record.
func (c *catalog) recall(sources turnrun.Sources) (*sharedGame, error) {
	return c.games.get(sources, func() (*turnrun.Game, error) { return sources.Load(c.printed) })
}
