package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// entry is a file in an archive.
type entry struct {
	path string
	data []byte
	mode fs.FileMode
}

// readManual returns the docs and the files that they name. It asks git, so that no stray file is shipped.
func readManual() ([]entry, error) {
	listed, err := output(nil, "git", "ls-files", "-z", "README.md", "CHANGELOG.md", "LICENSE*", "docs", "examples", "specs", "scripts", "wiring")
	if err != nil {
		return nil, err
	} else if listed == "" {
		return nil, errors.New("there is no README.md here")
	}
	var entries []entry
	for path := range strings.SplitSeq(strings.TrimSuffix(listed, "\x00"), "\x00") {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{path, data, 0o644})
	}
	return entries, nil
}

var legalFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// notices returns the licences of Go and of each module in the program, as they ask to go with every copy.
func (p platform) notices() ([]byte, error) {
	const pathAndFolder = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	modules, err := p.goCommand("list", "-deps", "-f", pathAndFolder, "./cmd/turnrun")
	if err != nil {
		return nil, err
	}
	goRoot, err := p.goCommand("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	notices := []byte("turnrun contains the following works.\n")
	for _, line := range slices.Compact(slices.Sorted(strings.Lines("Go " + goRoot + modules))) {
		name, source, _ := strings.Cut(strings.TrimSpace(line), " ")
		files, err := os.ReadDir(source)
		if files = slices.DeleteFunc(files, func(file fs.DirEntry) bool { return file.IsDir() || !legalFile.MatchString(file.Name()) }); len(files) == 0 {
			return nil, errors.Join(fmt.Errorf("the licence of %s is not in %s", name, source), err)
		}
		for _, file := range files {
			terms, err := os.ReadFile(filepath.Join(source, file.Name()))
			if err != nil {
				return nil, err
			}
			notices = fmt.Appendf(notices, "\n==== %s: %s\n\n%s", name, file.Name(), terms)
		}
	}
	return notices, nil
}
