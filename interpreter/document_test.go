package interpreter_test

import (
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestMalformedXML(t *testing.T) {
	for _, c := range []struct {
		xml          string
		line, column int
		part         string
	}{
		{"", 1, 1, "no element"},
		{"<!-- later -->", 1, 15, "no element"},
		{"game { players = 2 }", 1, 1, "no element"},
		{"<round>\n  <turn>", 2, 3, "<turn> is never closed"},
		{"<round>\n  <action type=\"a\">\n</round>", 3, 1, "</round> does not match <action> on line 2"},
		{"<round></Round>", 1, 8, "does not match"},
		{"<round></x:round>", 1, 8, "</x:round> does not match"},
		{"<round/></round>", 1, 9, "closes nothing"},
		{"<action type=\"a\"/>\n<action type=\"b\"/>\n<test/>", 2, 1, "one root"},
		{"<action type=\"a\" by=\"game\"/>\n;", 2, 1, "stray text"},
		{"<round\n  name=x/>", 2, 8, "quotes"},
		{"<round name=“x”/>", 1, 13, "quotes"},
		{"<round name/>", 1, 12, `name="value"`},
		{"<round name=\"x>\n<turn/></round>", 2, 1, "closing quote"},
		{"<round name=\"a & b\"/>", 1, 16, "&amp;"},
		{"<round name=\"&nbsp;\"/>", 1, 19, "&nbsp;"},
		{"<round\n<turn/>", 2, 1, "missing >"},
		{"<round>\n  <turn name=\"x", 2, 3, "ends before"},
		{"<round>\n  <!-- remark\n</round>", 2, 3, "ends before"},
		{"<!-- a -- b --><round/>", 1, 10, `"--"`},
		{"< round/>", 1, 2, "element name"},
		{"<?xml version=\"2.0\"?><round/>", 1, 1, "version"},
		{"<!DOCTYPE round [<!ENTITY e SYSTEM \"other.xml\">]><round>&e;</round>", 1, 59, "&e;"},
	} {
		t.Run(c.xml, func(t *testing.T) { checkFindings(t, c.xml, sampleRules(), errorAt(c.line, c.column, "xml", c.part)) })
	}
}

const russianSpec = "<round>\n<turn name=\"ход\"><action type=\"Бросок\"/><phase/></turn>\n</round>\n"

func declaring(encoding string) string {
	return `<?xml version="1.0" encoding="` + encoding + `"?>` + russianSpec
}

func TestEncodingsReadAlike(t *testing.T) {
	utf16 := func(order unicode.Endianness, text string) string {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text))
	}
	for name, xml := range map[string]string{
		"plain":                  russianSpec,
		"BOM":                    "\ufeff" + declaring("UTF-8"),
		"CRLF":                   strings.ReplaceAll(russianSpec, "\n", "\r\n"),
		"CR":                     strings.ReplaceAll(russianSpec, "\n", "\r"),
		"UTF-16LE with CRLF":     utf16(unicode.LittleEndian, strings.ReplaceAll(declaring("UTF-16"), "\n", "\r\n")),
		"UTF-16BE":               utf16(unicode.BigEndian, russianSpec),
		"windows-1251":           must(charmap.Windows1251.NewEncoder().String(declaring("Windows-1251"))),
		"KOI8-R":                 must(charmap.KOI8R.NewEncoder().String(declaring("koi8-r"))),
		"BOM beats declaration":  "\ufeff" + declaring("windows-1251"),
		"UTF-8 that says UTF-16": declaring("utf-16"),
	} {
		t.Run(name, func(t *testing.T) {
			// Records keep a spec's Text, so that must read alike too.
			spec, _ := interpreter.Parse("spec.xml", []byte(xml))
			for _, source := range []string{xml, spec.Text()} {
				checkFindings(t, source, literalRules(russianSpec, 2), expectation{2, 41, interpreter.SeverityWarning, "empty", ""})
			}
		})
	}
}

func TestUnreadableEncodings(t *testing.T) {
	rules := sampleRules()
	checkFindings(t, must(charmap.Windows1251.NewEncoder().String(russianSpec)), rules, errorAt(2, 13, "encoding", "not UTF-8"))
	checkFindings(t, must(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(russianSpec)), rules, errorAt(1, 2, "encoding", "not UTF-8"))
	checkFindings(t, declaring("klingon"), rules, errorAt(1, 1, "encoding", `unknown encoding "klingon"`))
}

func TestScriptAttribute(t *testing.T) {
	spec, _ := interpreter.Parse("spec.xml", []byte(`<game script="my  games/pig.lua"><test/></game>`))
	script, at := spec.Script()
	equal(t, "script", script+" at "+at.String(), "my  games/pig.lua at spec.xml:1:7")
}
