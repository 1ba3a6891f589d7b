package actions

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/editor"
)

// allOf joins the files that match a pattern.
func allOf(t *testing.T, from fs.FS, pattern string) string {
	t.Helper()
	paths, _ := fs.Glob(from, pattern)
	var all strings.Builder
	for _, path := range paths {
		data, err := fs.ReadFile(from, path)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(path, "_test.go") {
			all.WriteString(strings.ReplaceAll(string(data), "\r", "") + "\n")
		}
	}
	return all.String()
}

// captured returns what the first group of a pattern matches, sorted.
func captured(pattern, source string) (words []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(source, -1) {
		words = append(words, match[1])
	}
	return slices.Sorted(slices.Values(words))
}

func expectSame(t *testing.T, what string, defined, actual []string) {
	t.Helper()
	for _, name := range actual {
		if !slices.Contains(defined, name) {
			t.Errorf("editor/lua lacks %s %s", what, name)
		}
	}
	for _, name := range defined {
		if !slices.Contains(actual, name) {
			t.Errorf("editor/lua has %s %s, which scripts do not", what, name)
		}
	}
}

func TestDefinitionsHaveEveryGlobal(t *testing.T) {
	scenarios, err := LoadScenarios(Script{Name: "g.lua"}, File{Name: "g.test.lua", Data: []byte(`scenario("s", function() end)`)}, Settings{})
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := scenarios[0].tester(Settings{})
	if err != nil {
		t.Fatal(err)
	}
	expectSame(t, "the global", captured(`(?m)^(?:function )?(\w+)(?:\(| = )`, allOf(t, editor.Files, "lua/*.lua")), loaded.globals)
}

func TestDefinitionsHaveEverySetting(t *testing.T) {
	// The keys that a call takes stand only in the source, where its table is read.
	source := allOf(t, os.DirFS("."), "*.go") + allOf(t, os.DirFS("internal/state"), "*.go")
	var actual, defined []string
	for _, call := range regexp.MustCompile(`\.(?:table|Settings)\("(?:a )?(\w+)", [\w.]+(?:\(\d\))?((?:,\s+"\w+")+)`).FindAllStringSubmatch(source, -1) {
		for _, key := range captured(`"(\w+)"`, call[2]) {
			actual = append(actual, strings.ReplaceAll(call[1], "_", "")+"."+key)
		}
	}
	definitions := allOf(t, editor.Files, "lua/*.lua")
	for _, class := range regexp.MustCompile(`@class \(exact\) turnrun\.(\w+)Settings\n((?:---@field .*\n)+)`).FindAllStringSubmatch(definitions, -1) {
		for _, key := range captured(`@field (\w+)`, class[2]) {
			defined = append(defined, strings.ToLower(class[1])+"."+key)
		}
	}
	if len(actual) == 0 {
		t.Error("no setting was found in the source")
	}
	expectSame(t, "the setting", defined, actual)
	for alias, choices := range map[string][]string{"DeviceKind": deviceKinds, "Light": lights} {
		lines := strings.Join(captured(`@alias turnrun\.`+alias+`\n((?:---\|.*\n)+)`, definitions), "")
		expectSame(t, "the "+alias, captured(`\| "(\w+)"`, lines), choices)
	}
}

func TestDefinitionsExplainEveryName(t *testing.T) {
	explained := regexp.MustCompile(`\A---[A-Z]`)
	explainedField := regexp.MustCompile(`^---@field (\[\w+\] \S+$|\S+ (\(.*\)|table<.*>|\S+) \S+ \S)`)
	for block := range strings.SplitSeq(allOf(t, editor.Files, "lua/*.lua"), "\n\n") {
		if names := captured(`(?m)^(?:function )?([\w:]+)(?:\(| = )`, block); len(names) > 0 && !explained.MatchString(block) {
			t.Errorf("%v is not explained", names)
		}
		for _, field := range captured(`(?m)^(---@field .*)`, block) {
			if !explainedField.MatchString(field) {
				t.Errorf("%s is not explained", field)
			}
		}
	}
}
