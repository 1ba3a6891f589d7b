package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)(?: (file|append|from)=(\\S+))?\n(.*?)^```$")
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
)

func pages(t *testing.T) []string {
	t.Helper()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(root, pattern))
		found = append(found, paths...)
	}
	return found
}

// TestDocExamples follows each page from top to bottom. A block marked file= or append= is saved,
// one marked from= must stand in that file, and a console block is run: "> " marks what is typed, and a line "…" stands for any lines.
func TestDocExamples(t *testing.T) {
	commands, root := 0, filepath.Dir(pages(t)[0])
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, block := range fencedBlock.FindAllStringSubmatch(readFile(t, page), -1) {
				switch language, mode, name, body := block[1], block[2], block[3], block[4]; {
				case mode == "file":
					writeFile(t, name, body)
				case mode == "append":
					writeFile(t, name, readFile(t, name)+body)
				case mode == "from":
					checkExcerpt(t, body, filepath.Join(root, name))
				case language == "console":
					for _, transcript := range strings.Split("\n"+body, "\n$ ")[1:] {
						checkTranscript(t, transcript)
						commands++
					}
				case language == "lua" || language == "xml":
					t.Errorf("this example is never run:\n%s", body)
				}
			}
		})
	}
	if commands == 0 {
		t.Error("no example was found")
	}
}

func checkExcerpt(t *testing.T, excerpt, path string) {
	t.Helper()
	unindented := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	rest := unindented(readFile(t, path))
	for part := range strings.SplitSeq(excerpt, "…") {
		var found bool
		if _, rest, found = strings.Cut(rest, unindented(part)); !found {
			t.Errorf("%s does not have:\n%s", path, part)
		}
	}
}

func checkTranscript(t *testing.T, transcript string) {
	t.Helper()
	lines := strings.Split(strings.TrimSuffix(transcript, "\n"), "\n")
	var typed, pattern strings.Builder
	for _, line := range lines[1:] {
		if input, ok := strings.CutPrefix(line, "> "); ok {
			typed.WriteString(input + "\n")
		} else if line == "…" {
			pattern.WriteString(`(.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line) + `\n`)
		}
	}
	words, err := shellquote.Split(lines[0])
	if err != nil || words[0] != "turnrun" {
		t.Fatalf("cannot run %q", lines[0])
	}
	if got := turnrunWith(typed.String(), words[1:]...); !regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(got.stdout + got.stderr) {
		t.Errorf("the page has:\n$ %s\nbut the program gives %v", transcript, got)
	}
}

func TestDocLinks(t *testing.T) {
	for _, page := range pages(t) {
		for _, link := range localLink.FindAllStringSubmatch(readFile(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !strings.Contains(strings.ReplaceAll(strings.ToLower(readFile(t, target)), " ", "-"), "#-"+link[2]+"\n") {
				t.Errorf("%s: %s has no heading for #%s", page, target, link[2])
			}
		}
	}
}
