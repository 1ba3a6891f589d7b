package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"
	"syscall"

	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

const maxBodyBytes = 64 << 10

// problem is an error that a client may read.
type problem struct {
	Code     string    `json:"code"`
	Message  string    `json:"message"`
	Findings []finding `json:"findings,omitempty"`

	status int
	fresh  json.RawMessage
}

func (p *problem) Error() string { return p.Message }

func problemOf(status int, code string) func(format string, args ...any) *problem {
	return func(format string, args ...any) *problem {
		return &problem{status: status, Code: code, Message: fmt.Sprintf(format, args...)}
	}
}

var (
	badRequest = problemOf(http.StatusBadRequest, "bad-request")
	forbidden  = problemOf(http.StatusForbidden, "forbidden")
	notFound   = problemOf(http.StatusNotFound, "not-found")
	stale      = problemOf(http.StatusConflict, "stale")
	tooLarge   = problemOf(http.StatusRequestEntityTooLarge, "too-large")
	refused    = problemOf(http.StatusUnprocessableEntity, "refused")
	gameError  = problemOf(http.StatusUnprocessableEntity, "game-error")
	failed     = problemOf(http.StatusInternalServerError, "failed")
	full       = problemOf(http.StatusServiceUnavailable, "full")
)

// asProblem returns nil for an error that is the server's own, and may hold anything.
func asProblem(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	} else if refusal, ok := errors.AsType[*interpreter.MoveError](err); ok {
		return refused("%s", refusal.Reason)
	} else if setting, ok := errors.AsType[*actions.SettingError](err); ok {
		return badRequest("%s", setting.Reason)
	} else if findings, ok := errors.AsType[interpreter.Findings](err); ok {
		p := gameError("the game has %s", text.Count(findings.Count(interpreter.SeverityError), "error"))
		p.Findings = describeFindings(findings)
		return p
	}
	return nil
}

func isGameFault(err error) bool { return errors.As(err, new(*interpreter.Error)) }

func (p *problem) send(w http.ResponseWriter) {
	sendJSON(w, p.status, struct {
		Error *problem        `json:"error"`
		State json.RawMessage `json:"state,omitempty"`
	}{p, p.fresh})
}

func sendJSON(w http.ResponseWriter, status int, value any) {
	data, err := encode(value)
	if err != nil {
		failed("the answer cannot be written as JSON").send(w)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(data, '\n')) // The client may have gone.
}

// handler returns the answer to send, or nil if it has sent one itself.
type handler func(http.ResponseWriter, *http.Request) (any, error)

func (s *Server) answer(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		value, err := handle(w, r)
		if _, created := value.(links); err != nil {
			s.explain(err).send(w)
		} else if created {
			sendJSON(w, http.StatusCreated, value)
		} else if value != nil {
			sendJSON(w, http.StatusOK, value)
		}
	}
}

func (s *Server) explain(err error) *problem {
	if p := asProblem(err); p != nil {
		return p
	}
	s.log.Print(text.Printable(err.Error()))
	return failed("the match cannot be read or saved%s", publicCause(err))
}

// publicCause ends a message with the system's own words, such as those for a full disk, which name no file.
func publicCause(err error) string {
	if cause, ok := errors.AsType[syscall.Errno](err); ok {
		return " on the server: " + cause.Error()
	}
	return "; the server's terminal says why"
}

// mayPass reports whether an error is for lack of room or the like, so that trying again may help.
func mayPass(err error) bool {
	if p := asProblem(err); p != nil {
		return p.status == http.StatusServiceUnavailable
	}
	return errors.As(err, new(syscall.Errno))
}

// withheld keeps an error for the log alone, as it may quote a secret move.
func withheld(id, what string, err error) error {
	if mayPass(err) {
		return fmt.Errorf("match %s cannot be %s: %w", id, what, err)
	}
	return fmt.Errorf("match %s cannot be %s: %s", id, what, err.Error())
}

func unknownRequest(http.ResponseWriter, *http.Request) (any, error) {
	return nil, notFound("the API has no such request")
}

func readBody(w http.ResponseWriter, r *http.Request, into any) error {
	// A form on another site cannot send this type.
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return badRequest("the Content-Type must be application/json")
	}
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil {
		if _, err = decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = errors.New("more follows the object")
		}
	}
	if errors.As(err, new(*http.MaxBytesError)) {
		return tooLarge("a request may have at most %d KiB", maxBodyBytes>>10)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return badRequest("the field %q cannot be this %s", wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], wrong.Value)
	}
	return badRequest("the body is not the JSON object that this request takes: %s", strings.TrimPrefix(err.Error(), "json: "))
}
