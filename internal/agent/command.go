// Package agent lets an outside program play a seat, over JSON lines on its standard input and
// output. docs/agents.md defines the protocol.
package agent

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/turnrun/turnrun/internal/text"
)

// defaultLimit leaves a program time to load before its first move.
const defaultLimit = 30 * time.Second

// Command is a kind of player written as exec:COMMAND or exec:TIME:COMMAND.
type Command struct {
	line  string
	words []string
	// limit is the time for one move, or 0 for any.
	limit time.Duration
}

// Named reports whether a kind of player is an agent.
func Named(kind string) bool {
	word, _, found := strings.Cut(kind, ":")
	return found && text.Key(word) == "exec"
}

// Parse reads a kind that is [Named], and checks that its program is there.
func Parse(kind string) (c Command, err error) {
	_, c.line, _ = strings.Cut(kind, ":")
	c.limit = defaultLimit
	if written, rest, found := strings.Cut(c.line, ":"); found && looksLikeTime(written) {
		if c.limit, err = time.ParseDuration(strings.TrimSpace(written)); err != nil || c.limit < 0 {
			return c, fmt.Errorf("an agent's time for a move is written as 500ms, 10s or 2m, or 0 for no limit, not %q", written)
		}
		c.line = rest
	}
	c.line = strings.TrimSpace(c.line)
	if c.words, err = splitCommand(c.line); err != nil {
		return c, fmt.Errorf("cannot read the agent's command %q: %w", c.line, err)
	} else if len(c.words) == 0 {
		return c, errors.New("exec: needs a command, as in 'exec:python3 agent.py'")
	}
	if _, err := exec.LookPath(c.words[0]); err != nil {
		hint := ""
		if info, statErr := os.Stat(c.words[0]); statErr == nil && !info.IsDir() {
			hint = "; name the file's interpreter first, or make it executable and write its folder, as in ./agent.py"
		}
		return c, fmt.Errorf("cannot run the agent %q: %w%s", c.words[0], errors.Unwrap(err), hint)
	}
	return c, nil
}

func looksLikeTime(s string) bool {
	s = strings.TrimPrefix(strings.TrimSpace(s), "-")
	return s != "" && '0' <= s[0] && s[0] <= '9' && !strings.ContainsAny(s, ` /\`)
}
