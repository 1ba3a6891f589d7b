// Package scaffold makes the folder of a new game: a spec, a script, scenarios and an editor's settings.
package scaffold

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/turnrun/turnrun/editor"
	"github.com/turnrun/turnrun/internal/text"
)

// File is one to be written. Its path is relative to the game's folder, with forward slashes.
type File struct {
	Path string
	Text string
}

// Project is the place and name of a game that is to be made.
type Project struct {
	Folder, Name string
	// specs and scripts are the subfolders for those files, each empty or with its slash.
	specs, scripts string
}

// At names a game after its folder. A path such as sticks.xml is taken to mean the folder sticks.
func At(path string) (Project, error) {
	if path = strings.TrimSpace(path); path == "" {
		return Project{}, errors.New("the game needs a name")
	}
	if extension := filepath.Ext(path); slices.Contains([]string{".xml", ".lua"}, strings.ToLower(extension)) && filepath.Base(path) != extension {
		path = strings.TrimSuffix(path, extension)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return Project{}, err
	}
	p := Project{Folder: filepath.Clean(path), Name: filepath.Base(absolute)}
	if !utf8.ValidString(p.Name) || text.Printable(p.Name) != p.Name || strings.ContainsAny(p.Name, "\n\t\\") || !filepath.IsLocal(p.Name) {
		return Project{}, fmt.Errorf("%q cannot be the name of a game's files", p.Name)
	}
	// require looks under the nearest folder named scripts, which must not be somebody else's.
	if slices.Contains(strings.Split(filepath.Dir(absolute), string(filepath.Separator)), "scripts") {
		p.specs, p.scripts = "specs/", "scripts/"
	}
	return p, nil
}

// Spec returns the path of the game's spec, from the working directory.
func (p Project) Spec() string { return filepath.Join(p.Folder, p.specs, p.Name+".xml") }

// Files lays a game out under the project's name.
func (p Project) Files(game Game) ([]File, error) {
	game = game.withoutModule(p.Name)
	schema := schemaPath
	if p.specs != "" {
		schema = "../" + schema
	}
	spec, err := withSchema(game.spec, schema)
	if err != nil {
		return nil, err
	}
	files := []File{
		{p.specs + p.Name + ".xml", spec},
		{p.scripts + p.Name + ".lua", game.script},
		{p.scripts + p.Name + ".test.lua", game.scenarios},
	}
	for _, module := range game.modules {
		files = append(files, File{p.scripts + module.Path, module.Text})
	}
	for _, wiring := range game.wirings {
		own := "game = " + strconv.Quote("../"+p.specs+p.Name+".xml")
		files = append(files, File{wiring.Path, wiredGame.ReplaceAllLiteralString(wiring.Text, own)})
	}
	return files, nil
}

const (
	// supportFolder is also named in the editor's luarc.json.
	supportFolder = ".turnrun"
	schemaPath    = supportFolder + "/turnrun.xsd"
)

// EditorFiles returns the schema, the definitions of the script API, and the settings that find them.
func EditorFiles() ([]File, error) {
	var files []File
	err := fs.WalkDir(editor.Files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := editor.Files.ReadFile(path)
		if path == "luarc.json" {
			path = ".luarc.json"
		} else {
			path = supportFolder + "/" + path
		}
		files = append(files, File{path, string(data)})
		return err
	})
	return files, err
}

// SchemaAttributes are what a spec's root needs for an editor to find the schema beside it.
func SchemaAttributes() []string { return schemaAttributes(schemaPath) }

func schemaAttributes(schema string) []string {
	return []string{`xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"`, `xsi:noNamespaceSchemaLocation="` + schema + `"`}
}

// withSchema adds to the root's start tag, and leaves the rest of the text as it is.
func withSchema(spec, schema string) (string, error) {
	decoder := xml.NewDecoder(strings.NewReader(spec))
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return "", fmt.Errorf("the spec has no root: %w", err)
		}
		if root, ok := token.(xml.StartElement); ok {
			end := len(strings.TrimRight(spec[:decoder.InputOffset()], "/> "))
			newLine := "\n" + strings.Repeat(" ", len("<"+root.Name.Local+" "))
			return spec[:end] + newLine + strings.Join(schemaAttributes(schema), newLine) + spec[end:], nil
		}
	}
}
