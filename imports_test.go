package turnrun_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/turnrun/turnrun"

// eachSource visits the Go files of every system, apart from tests and the packages that serve them.
func eachSource(t *testing.T, visit func(name, folder string, file *ast.File)) {
	t.Helper()
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (strings.HasSuffix(name, "test") && entry.Name() != "playtest" || entry.Name() == "node_modules" || entry.Name() == "testdata"):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err == nil {
			visit(name, filepath.ToSlash(filepath.Dir(name)), file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// rowsOfPackages reads the table in the manual.
func rowsOfPackages(t *testing.T) map[string]int {
	t.Helper()
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## Packages")
	section, _, _ = strings.Cut(section, "\n## ")
	rows := map[string]int{}
	for i, row := range regexp.MustCompile("(?m)^\\| (`[^|]*)").FindAllStringSubmatch(section, -1) {
		for name := range strings.SplitSeq(row[1], ",") {
			rows[strings.Trim(name, "` ")] = i + 1
		}
	}
	return rows
}

// homes has the only folder that may use each of these libraries.
var homes = map[string]string{
	"github.com/yuin/gopher-lua": "actions", "github.com/beevik/etree": "interpreter",
	"github.com/spf13/cobra": "cmd/turnrun", "github.com/tetratelabs/wazero": "internal/native",
}

func homeOf(imported string) string {
	for library, home := range homes {
		if strings.HasPrefix(imported+"/", library+"/") {
			return home
		}
	}
	return ""
}

func TestImportsRunOneWay(t *testing.T) {
	rows, seen := rowsOfPackages(t), map[string]bool{}
	eachSource(t, func(name, folder string, file *ast.File) {
		if seen[folder] = true; rows[folder] == 0 {
			t.Errorf("%s is not in the table of docs/architecture.md", folder)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if own, ours := strings.CutPrefix(imported, module); ours {
				if row := rows[path.Clean("."+own)]; row == 0 || row >= rows[folder] {
					t.Errorf("%s imports %s, which is not above it", name, imported)
				}
			} else if home := homeOf(imported); home != "" && !strings.HasPrefix(folder+"/", home+"/") {
				t.Errorf("%s imports %s, which only %s may", name, imported, home)
			}
		}
	})
	for folder := range rows {
		if !seen[folder] {
			t.Errorf("docs/architecture.md lists %s, which is not there", folder)
		}
	}
}

func TestNoLibraryShowsInThePublicAPI(t *testing.T) {
	libraries := map[string]bool{"lua": true, "ast": true, "etree": true, "cobra": true, "wazero": true}
	eachSource(t, func(name, folder string, file *ast.File) {
		if strings.Contains(folder, "internal") || !ast.FileExports(file) {
			return
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				node.Body = nil
				return node.Recv == nil || ast.IsExported(receiverOf(node))
			case *ast.SelectorExpr:
				if from, ok := node.X.(*ast.Ident); ok && libraries[from.Name] {
					t.Errorf("%s shows %s.%s", name, from.Name, node.Sel.Name)
				}
			}
			return true
		})
	})
}

func receiverOf(method *ast.FuncDecl) (name string) {
	for node := range ast.Preorder(method.Recv.List[0].Type) {
		if word, ok := node.(*ast.Ident); ok {
			return word.Name
		}
	}
	return ""
}
