package text

import "testing"

func TestDecode(t *testing.T) {
	for _, c := range []struct {
		name, data, want string
		unreadable       int
	}{
		{"empty", "", "", -1},
		{"line ends", "a\r\nb\rc\n\r\n", "a\nb\nc\n\n", -1},
		{"UTF-8 mark", "\xef\xbb\xbfя", "я", -1},
		{"UTF-16LE", "\xff\xfe\x4f\x04\r\x00\n\x00", "я\n", -1},
		{"UTF-16BE", "\xfe\xff\x04\x4f\xd8\x3c\xdf\xb2", "я🎲", -1},
		{"UTF-16 cut short", "\xff\xfea\x00b", "a\ufffd", 1},
		{"UTF-16 without a mark", "a\x00b\x00", "a\x00b\x00", 1},
		{"bad byte after a mark", "\ufeffя\xff", "я\ufffd", 2},
		{"bad byte", "я\xff", "я\ufffd", 2},
	} {
		got := Decode([]byte(c.data))
		if at := FirstUnreadable(got); got != c.want || at != c.unreadable {
			t.Errorf("%s: got %q, unreadable at %d; want %q, %d", c.name, got, at, c.want, c.unreadable)
		}
	}
}
