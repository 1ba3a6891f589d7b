package text

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// WriteJSON writes a value and a line end in one call. It also escapes what JSON allows raw, but a
// terminal would obey.
func WriteJSON(to io.Writer, value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	line := encoded.Bytes()
	if bytes.ContainsFunc(line, steersTerminal) {
		line = nil
		for _, r := range encoded.String() {
			if steersTerminal(r) {
				line = fmt.Appendf(line, `\u%04x`, r)
			} else {
				line = append(line, string(r)...)
			}
		}
	}
	_, err := to.Write(line)
	return err
}
