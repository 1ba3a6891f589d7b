package turnrun

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// place is a path on disk or among the built-in files.
type place struct {
	path    string
	builtIn bool
}

// mostRead is enough for any file within the limits, in any encoding, and so shows one that is not.
const mostRead = 5 * max(interpreter.MaxSpecBytes, actions.MaxScriptBytes)

func (p place) read() ([]byte, error) {
	if p.builtIn {
		return builtIn.ReadFile(filepath.ToSlash(p.path))
	}
	file, err := os.Open(p.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, mostRead))
}

// readPlain is for paths that a game's files name: opening a pipe or device could wait for ever.
func (p place) readPlain() ([]byte, error) {
	if info, err := os.Stat(p.path); !p.builtIn && err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a plain file")
	}
	return p.read()
}

func (p place) failure(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%w %s: %w%s", ErrNotFound, p.path, err, p.suggestion())
}

// aroundFolder splits the path at its last folder of the given name, which may lie above the
// working directory.
func (p place) aroundFolder(name string) (above, below string, found bool) {
	whole := p.path
	if absolute, err := filepath.Abs(p.path); err == nil && !p.builtIn {
		whole = absolute
	}
	above = filepath.Dir(p.path)
	below = filepath.Base(p.path)
	for folder := filepath.Dir(whole); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if above = filepath.Join(above, ".."); filepath.Base(folder) == name {
			return above, below, true
		}
		below = filepath.Join(filepath.Base(folder), below)
	}
	return "", "", false
}

func withoutExtension(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// specOfFolder returns the spec that is named after a folder and lies in it, as `new` makes one.
// Any other path is returned as it is.
func specOfFolder(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil || path == "" {
		return path
	}
	for _, below := range []string{".", "specs"} {
		spec := filepath.Join(path, below, filepath.Base(absolute)+".xml")
		if info, err := os.Stat(spec); err == nil && info.Mode().IsRegular() {
			return spec
		}
	}
	return path
}

func findSpec(game string) (place, []byte, error) {
	spec := place{"specs/" + game + ".xml", true}
	if !slices.Contains(BuiltIn(), game) {
		spec = place{path: specOfFolder(game)}
	}
	data, err := spec.read()
	switch {
	case err == nil && strings.EqualFold(filepath.Ext(spec.path), ".lua"):
		return spec, nil, fmt.Errorf("%w %s as a spec: it is a script; name the game's .xml file", ErrNotFound, game)
	case err == nil:
		return spec, data, nil
	case filepath.Ext(game) != "" && !isFolder(game):
		return spec, nil, spec.failure(err)
	case isFolder(game):
		return spec, nil, fmt.Errorf("%w %s: the folder has no spec of its own name%s", ErrNotFound, game, text.Hint("", "it has", filesIn(game, ".xml")))
	}
	nearby := filesIn(filepath.Dir(game), ".xml")
	if hint := text.Suggest(game+".xml", nearby); hint != "" {
		return spec, nil, fmt.Errorf("%w %s: it is neither a built-in game nor a file%s", ErrNotFound, game, hint)
	}
	games := slices.Concat(gameFolders(filepath.Dir(game)), nearby, BuiltIn())
	return spec, nil, fmt.Errorf("%w %s: it is neither a built-in game nor a file%s", ErrNotFound, game, text.Hint(game, "the games are", games))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// filesIn lists the paths in a folder that end in an extension. It serves hints, which can do without.
func filesIn(folder, extension string) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), extension) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

func gameFolders(parent string) []string {
	return slices.DeleteFunc(filesIn(parent, ""), func(path string) bool { return specOfFolder(path) == path })
}

// suggestion names a file beside a missing one that is spelt nearly the same.
func (p place) suggestion() string {
	if _, err := os.Stat(p.path); p.builtIn || !errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	var names []string
	for _, path := range filesIn(filepath.Dir(p.path), filepath.Ext(p.path)) {
		if strings.HasSuffix(path, scenarioSuffix) == strings.HasSuffix(p.path, scenarioSuffix) || strings.HasSuffix(path, "_test.lua") {
			names = append(names, filepath.Base(path))
		}
	}
	return text.Suggest(filepath.Base(p.path), names)
}

// noScript says that a spec names no script, and has none in the usual places.
type noScript struct {
	tried []string
	hint  string
}

func (e *noScript) Error() string {
	return "there is no script at " + strings.Join(e.tried, " or ") + e.hint
}

func findScript(specFile place, spec *interpreter.Spec, chosen string) (place, []byte, error) {
	if chosen != "" {
		return place{path: chosen}.open(place.read)
	}
	if named, _ := spec.Script(); named != "" {
		if named = strings.TrimSpace(named); !filepath.IsAbs(named) {
			named = filepath.Join(filepath.Dir(specFile.path), named)
		}
		return place{named, specFile.builtIn}.open(place.readPlain)
	}
	beside := place{withoutExtension(specFile.path) + ".lua", specFile.builtIn}
	usual := []string{beside.path}
	if above, below, found := beside.aroundFolder("specs"); found {
		usual = append(usual, filepath.Join(above, "scripts", below))
	}
	for _, path := range usual {
		if script, data, err := (place{path, specFile.builtIn}).open(place.readPlain); !errors.Is(err, fs.ErrNotExist) {
			return script, data, err
		}
	}
	return place{}, nil, &noScript{usual, beside.suggestion()}
}

func (p place) open(read func(place) ([]byte, error)) (place, []byte, error) {
	data, err := read(p)
	if err != nil {
		err = p.failure(err)
	}
	return p, data, err
}

// withModules gives the script at this place the folder that `require` looks in.
func (p place) withModules(script actions.File) actions.Script {
	root := filepath.Dir(p.path)
	if above, _, found := p.aroundFolder("scripts"); found {
		root = filepath.Join(above, "scripts")
	}
	return actions.Script{File: script, Module: place{root, p.builtIn}.module}
}

// module reads the file for `require(name)` under this folder. Dots and slashes both separate folders.
func (p place) module(name string) (actions.File, error) {
	relative := strings.ReplaceAll(name, ".", "/") + ".lua"
	if !fs.ValidPath(relative) || !filepath.IsLocal(relative) || strings.Contains(name, `\`) || strings.HasSuffix(name, ".lua") {
		return actions.File{}, fmt.Errorf(`%q is not a module's name; write "cards" for cards.lua, or "rules.cards" for rules/cards.lua, under %s`, name, p.path)
	}
	file := place{filepath.Join(p.path, relative), p.builtIn}
	data, err := file.readPlain()
	if err != nil {
		return actions.File{}, file.failure(err)
	}
	return actions.File{Name: file.path, Data: data}, nil
}
