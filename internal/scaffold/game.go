package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/text"
)

// Game is the text of a game's files, before they have a name.
type Game struct {
	spec, script, scenarios string
	modules, wirings        []File
}

//go:embed starter
var starter embed.FS

// Starter returns a small dice game with the given title.
func Starter(title string) (Game, error) {
	game, err := read(starter, "starter/game.xml", "starter/game")
	game.script = strings.Replace(game.script, "TITLE", strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(title), 1)
	return game, err
}

// BuiltIn returns a built-in game, with every module that its script and scenarios require, and its wiring files.
func BuiltIn(name string) (Game, error) {
	names := turnrun.BuiltIn()
	i := slices.IndexFunc(names, func(builtIn string) bool { return text.Key(builtIn) == text.Key(name) })
	if i < 0 {
		return Game{}, fmt.Errorf("%q is not a built-in game%s", name, text.Hint(name, "the games are", names))
	}
	game, err := read(turnrun.BuiltInFiles(), "specs/"+names[i]+".xml", "scripts/"+names[i])
	if err == nil {
		err = errors.Join(game.addModules(game.script+game.scenarios), game.addWirings(names[i]))
	}
	return game, err
}

// wiredGame is how every built-in wiring file names its game.
var wiredGame = regexp.MustCompile(`(?m)^game = "(.*)"`)

func (g *Game) addWirings(name string) error {
	paths, _ := fs.Glob(turnrun.BuiltInFiles(), "wiring/*.toml") // Only a malformed pattern fails.
	for _, path := range paths {
		data, err := fs.ReadFile(turnrun.BuiltInFiles(), path)
		if err != nil {
			return err
		}
		if named := wiredGame.FindSubmatch(data); named != nil && string(named[1]) == name {
			g.wirings = append(g.wirings, File{path, string(data)})
		}
	}
	return nil
}

func read(from fs.FS, specPath, scriptStem string) (Game, error) {
	spec, specErr := fs.ReadFile(from, specPath)
	script, scriptErr := fs.ReadFile(from, scriptStem+".lua")
	scenarios, scenariosErr := fs.ReadFile(from, scriptStem+".test.lua")
	return Game{spec: string(spec), script: string(script), scenarios: string(scenarios)}, errors.Join(specErr, scriptErr, scenariosErr)
}

// requireCall is how every built-in game names a module. Unlike loading the game, it also finds
// those that only some options need.
var requireCall = regexp.MustCompile(`\brequire\("([^"]+)"\)`)

func (g *Game) addModules(source string) error {
	for _, call := range requireCall.FindAllStringSubmatch(source, -1) {
		path := strings.ReplaceAll(call[1], ".", "/") + ".lua"
		if slices.ContainsFunc(g.modules, func(module File) bool { return module.Path == path }) {
			continue
		}
		data, err := fs.ReadFile(turnrun.BuiltInFiles(), "scripts/"+path)
		if err != nil {
			return err
		}
		g.modules = append(g.modules, File{path, string(data)})
		if err := g.addModules(string(data)); err != nil {
			return err
		}
	}
	return nil
}

// withoutModule frees a name for the script, by moving a module of that name into the folder base.
// Letter case does not count, as some file systems ignore it.
func (g Game) withoutModule(name string) Game {
	i := slices.IndexFunc(g.modules, func(module File) bool { return strings.EqualFold(module.Path, name+".lua") })
	if i < 0 {
		return g
	}
	name = strings.TrimSuffix(g.modules[i].Path, ".lua")
	move := strings.NewReplacer(`require("`+name+`")`, `require("base.`+name+`")`).Replace
	moved := Game{spec: g.spec, script: move(g.script), scenarios: move(g.scenarios), wirings: g.wirings}
	for _, module := range g.modules {
		moved.modules = append(moved.modules, File{module.Path, move(module.Text)})
	}
	moved.modules[i].Path = "base/" + g.modules[i].Path
	return moved
}
