package actions

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// library holds a script and its modules, compiled once for every machine. The first machine to
// load fills it; the others ask only for what that one did, so they only read it.
type library struct {
	find     func(name string) (File, error)
	main     *sandbox.Chunk
	modules  map[string]module
	chunks   []*sandbox.Chunk
	lines    map[string][]string
	bytes    int
	findings interpreter.Findings
}

type module struct {
	chunk *sandbox.Chunk
	err   error
}

// errFaultyModule stops the loading of a script whose module has findings of its own.
var errFaultyModule = errors.New("the module has errors")

func newLibrary(script Script) *library {
	lib := &library{find: script.Module, modules: map[string]module{}, lines: map[string][]string{}}
	lib.main = lib.compileWithModules(script.File)
	return lib
}

// compileWithModules also compiles what a file requires, so that those findings do not wait for
// the script to get there.
func (lib *library) compileWithModules(file File) *sandbox.Chunk {
	first := len(lib.chunks)
	chunk := lib.compile(file)
	for i := first; i < len(lib.chunks); i++ {
		for _, use := range lib.chunks[i].Requires {
			_, _ = lib.require(use.Name) // A failure is remembered, and reported where the script meets it.
		}
	}
	return chunk
}

// maxModules is the most modules that a script may have.
const maxModules = 200

func (lib *library) require(name string) (*sandbox.Chunk, error) {
	m, known := lib.modules[name]
	if known {
		return m.chunk, m.err
	}
	if lib.find == nil || len(lib.modules) >= maxModules {
		return nil, fmt.Errorf("no module %q can be loaded: a script has at most %d, and only where it has a folder", name, maxModules)
	}
	var file File
	if file, m.err = lib.find(name); m.err == nil {
		if m.chunk = lib.compile(file); m.chunk == nil {
			m.err = errFaultyModule
		}
	}
	lib.modules[name] = m
	return m.chunk, m.err
}

func (lib *library) compile(file File) *sandbox.Chunk {
	source := file.Text()
	lib.bytes += len(source)
	lib.lines[file.Name] = strings.Split(source[:min(len(source), MaxScriptBytes)], "\n")
	if bad := text.FirstUnreadable(source); bad >= 0 {
		lineStart := strings.LastIndexByte(source[:bad], '\n') + 1
		at := lib.position(file.Name, 1+strings.Count(source[:bad], "\n"), 1+utf8.RuneCountInString(source[lineStart:bad]))
		lib.findings.Errorf(at, "encoding", "this is not UTF-8 text; save the script as UTF-8")
		return nil
	}
	chunk, problems := sandbox.Compile(file.Name, []byte(source))
	for _, p := range problems {
		lib.findings.Errorf(lib.position(p.File, p.Line, p.Column), p.Rule, "%s", p.Message)
	}
	if chunk != nil {
		lib.chunks = append(lib.chunks, chunk)
	}
	return chunk
}

// position returns a place with its source line. Column 0 stands for the line's first word.
func (lib *library) position(file string, line, column int) interpreter.Position {
	at := interpreter.Position{File: file, Line: max(line, 1), Column: column}
	if lines := lib.lines[file]; at.Line <= len(lines) {
		at.Source = lines[at.Line-1]
	}
	if column == 0 {
		at.Column = 1 + max(strings.IndexFunc(at.Source, func(r rune) bool { return !unicode.IsSpace(r) }), 0)
	}
	return at
}

// positionOfKey returns where `key =` first stands from a line on, as Lua only knows a call's line.
func (lib *library) positionOfKey(file string, from int, key string) interpreter.Position {
	const farthest = 200
	pattern := regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.ToValidUTF8(key[:min(len(key), sandbox.MaxNameBytes)], "")) + `\s*=`)
	for line := from; line < from+farthest; line++ {
		source := lib.position(file, line, 1).Source
		if found := pattern.FindStringIndex(source); found != nil {
			return lib.position(file, line, 1+utf8.RuneCountInString(source[:found[0]]))
		}
	}
	return lib.position(file, from, 0)
}

// positionOfWord returns where a word stands on a line, if it does so once, and else the line's start.
func (lib *library) positionOfWord(file string, line int, word string) interpreter.Position {
	at := lib.position(file, line, 0)
	if differs := func(other string) bool { return other != word }; len(slices.DeleteFunc(identifiers(at.Source), differs)) == 1 {
		before := regexp.MustCompile(`\b`+word+`\b`).Split(at.Source, 2)
		if len(before) == 2 {
			at.Column = 1 + utf8.RuneCountInString(before[0])
		}
	}
	return at
}

func (lib *library) reads(global string) bool {
	return slices.ContainsFunc(lib.chunks, func(chunk *sandbox.Chunk) bool {
		return slices.ContainsFunc(chunk.Reads, func(use sandbox.Use) bool { return use.Name == global })
	})
}

// reportFault adds the error that stopped the script loading, unless a finding already explains it.
func (lib *library) reportFault(fault *sandbox.Error) {
	explained := strings.Contains(fault.Message, errFaultyModule.Error()) ||
		slices.ContainsFunc(lib.findings, func(f interpreter.Finding) bool { return f.File == fault.File && f.Line == fault.Line })
	if !explained || lib.findings.Err() == nil {
		at := lib.position(fault.File, fault.Line, 0)
		if key := aboutKey.FindStringSubmatch(fault.Message); key != nil && !fault.Raised {
			at = lib.positionOfKey(fault.File, fault.Line, key[1]+key[2])
		}
		lib.findings.Errorf(at, "script", "%s", fault.Message)
	}
}

// aboutKey matches the messages that begin with a key of the table that a declaration was given.
var aboutKey = regexp.MustCompile(`^(?:the field "(\w+)"|(\w+) must be) `)
