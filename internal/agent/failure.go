package agent

import (
	"errors"
	"fmt"

	"github.com/turnrun/turnrun/internal/text"
)

// nonsense is a line that the protocol does not allow.
type nonsense struct {
	problem string
	// reason and line may hold the seat's secrets.
	reason, line string
}

func (n *nonsense) Error() string { return n.problem }

// failure is an agent's fault, as an [interpreter.Discloser].
type failure struct {
	who    string
	err    error
	secret bool
}

func (f *failure) Error() string {
	if f.secret && errors.As(f.err, new(*nonsense)) {
		return fmt.Sprintf("%s %v\n  what it wrote may be secret; --view all shows it", f.who, f.err)
	}
	return f.Disclose()
}

func (f *failure) Disclose() string {
	message := fmt.Sprintf("%s %v", f.who, f.err)
	if n, ok := errors.AsType[*nonsense](f.err); ok {
		if n.reason != "" {
			message += fmt.Sprintf(": %.500s", n.reason)
		}
		message += fmt.Sprintf("\n  it wrote: %.200s", text.Printable(n.line))
	}
	return message
}
