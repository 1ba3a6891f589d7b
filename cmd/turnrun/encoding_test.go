package main

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const (
		spec   = "<round>\n<turn><action type=\"Ход\"/></turn>\n</round>\n"
		script = "-- Игра\naction(\"Ход\", {\n args = { enum { \"да\", \"нет\" } },\n apply = function() say([[a\nb]]) end })\n"
		typed  = "ХОД ДА\n  нет \n"
		want   = `{"event":"move","seat":1,"action":"Ход","args":["да"]}
{"event":"message","text":"a\nb"}
{"event":"move","seat":2,"action":"Ход","args":["нет"]}
{"event":"message","text":"a\nb"}
{"event":"end","scores":[0,0],"winners":[]}
`
	)
	for _, c := range []struct {
		name, declaration string
		spec, others      encoding.Encoding
	}{
		{"UTF-8 with a mark", "", unicode.UTF8BOM, unicode.UTF8BOM},
		{"UTF-16 LE", `<?xml version="1.0" encoding="UTF-16"?>`, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"UTF-16 BE", "", unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
		{"windows-1251", `<?xml version="1.0" encoding="windows-1251"?>`, charmap.Windows1251, unicode.UTF8},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			save := func(e encoding.Encoding, content string) string {
				encoded, err := e.NewEncoder().String(strings.ReplaceAll(content, "\n", "\r\n"))
				if err != nil {
					t.Fatal(err)
				}
				return encoded
			}
			writeFile(t, "game.xml", save(c.spec, c.declaration+spec))
			writeFile(t, "game.lua", save(c.others, script))
			if got := turnrunWith(save(c.others, typed), "run", "game.xml", "--json", "--save", "match.jsonl"); got != (outcome{stdout: want}) {
				t.Fatal(got)
			}
			writeFile(t, "match.jsonl", save(c.others, readFile(t, "match.jsonl")))
			if got := mustRun(t, "replay", "match.jsonl", "--json"); got != want {
				t.Error(got)
			}
		})
	}
}
