package turnrun

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed specs scripts wiring
var builtIn embed.FS

// BuiltIn returns the names of the games inside the program, with those in folders last.
func BuiltIn() []string {
	var names []string
	for _, pattern := range []string{"specs/*.xml", "specs/*/*.xml"} {
		paths, _ := fs.Glob(builtIn, pattern) // Only a malformed pattern fails.
		for _, path := range paths {
			names = append(names, withoutExtension(strings.TrimPrefix(path, "specs/")))
		}
	}
	return names
}

// BuiltInFiles returns the folders specs, scripts and wiring, which hold the built-in games.
func BuiltInFiles() fs.FS { return builtIn }
