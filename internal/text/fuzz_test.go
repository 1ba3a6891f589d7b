package text

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/turnrun/turnrun/internal/fuzztest"
)

func addSeeds(f *testing.F) {
	add := fuzztest.Adder(f, 40)
	for _, seed := range []string{
		"", "a\r\nb\r", "\ufeffя", "\xff\xfeO\x04", "\xfe\xff\xd8\x3c", "я\xff\x00", " Новыи\u0306\u00a0Ход ", "Straße １ ǅ ᾳ ℡", "\x1b[2J\u009b\u202e🎲",
	} {
		add(seed)
	}
}

func FuzzDecode(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, data string) {
		decoded := Decode([]byte(data))
		if !utf8.ValidString(decoded) || strings.Contains(decoded, "\r") {
			t.Fatalf("decoded to %q", decoded)
		}
		if piecemeal, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(data)))); err != nil || lineEnds.Replace(string(piecemeal)) != decoded {
			t.Fatalf("%q whole, but %q, %v byte by byte", decoded, piecemeal, err)
		}
		if !strings.HasPrefix(data, "\xff\xfe") && !strings.HasPrefix(data, "\xfe\xff") && !utf8.ValidString(data) && FirstUnreadable(decoded) < 0 {
			t.Fatalf("the bad byte is lost in %q", decoded)
		}
		marked := "\ufeff" + decoded
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			saved, _ := binary.Append(nil, order, utf16.Encode([]rune(marked)))
			if wide, narrow := Decode(saved), Decode([]byte(marked)); wide != decoded || narrow != decoded {
				t.Fatalf("%q comes back from UTF-16 as %q, and from UTF-8 as %q", decoded, wide, narrow)
			}
		}
	})
}

func FuzzForms(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, s string) {
		if name := Name(s); Name(name) != name || Key(name) != Key(s) {
			t.Fatalf("the name %+q has the name %+q and the key %+q, not %+q", name, Name(name), Key(name), Key(s))
		}
		if shown := Printable(s); strings.ContainsFunc(shown, steersTerminal) || !utf8.ValidString(shown) {
			t.Fatalf("shown as %q", shown)
		}
		var line bytes.Buffer
		var read string
		if err := WriteJSON(&line, s); err != nil || json.Unmarshal(line.Bytes(), &read) != nil || read != string([]rune(s)) || bytes.ContainsFunc(line.Bytes(), steersTerminal) {
			t.Fatalf("written as %q, %v", &line, err)
		}
		if hint := Hint(s, "try", []string{"roll", "Бросок"}); hint == "" {
			t.Fatal("no hint")
		}
	})
}
