package table

import (
	"context"
	"fmt"
	"sync"

	"github.com/turnrun/turnrun/internal/record"
)

// replays finds a match's earlier moments, without holding up its play.
type replays struct {
	mutex sync.Mutex
	// marks are moments from the first on, about stride entries apart.
	marks  []moment
	stride int
	// last is the moment last found, as the next is most likely just after it.
	last moment
}

const (
	maxMarks    = 16
	firstStride = 16
)

func (v *visitor) replay() (any, error) {
	var s *state
	var game *sharedGame
	if _, err := v.lock(func() (any, error) {
		s, game = v.frame(v.viewer()), v.game
		s.Type, s.Steps = "replay", new(v.now.chronicle.version(s.Viewer))
		return nil, nil
	}); err != nil {
		return nil, err
	}
	step, err := numberIn(v.r, "step", *s.Steps)
	if err != nil {
		return nil, err
	}
	v.replays.mutex.Lock()
	defer v.replays.mutex.Unlock()
	reader, file, err := v.readRecord()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if err := v.replays.seek(v.r.Context(), game, reader, s.Viewer, step); v.r.Context().Err() != nil {
		return nil, refused("the request was given up")
	} else if err != nil {
		// The cause is not passed on, as it may quote a secret move.
		return nil, fmt.Errorf("match %s cannot be replayed: %s", v.id, err.Error())
	}
	v.describe(s, v.replays.last)
	return s, nil
}

// seek makes last a moment at which the viewer had that version.
func (r *replays) seek(ctx context.Context, game *sharedGame, reader *record.Reader, viewer, version int) error {
	if r.marks == nil {
		first, err := firstMoment(game, reader)
		if err != nil {
			return err
		}
		r.marks, r.stride, r.last = []moment{first}, firstStride, first.fork()
	}
	nearest := r.marks[0]
	for _, mark := range r.marks {
		if mark.chronicle.version(viewer) <= version {
			nearest = mark
		}
	}
	if c := r.last.chronicle; c.version(viewer) > version || c.Entries < nearest.chronicle.Entries {
		r.last = nearest.fork()
	}
	if err := reader.Skip(r.last.chronicle.Entries); err != nil {
		return err
	}
	for r.last.chronicle.version(viewer) < version && ctx.Err() == nil {
		entry, err := reader.Next()
		if err == nil {
			err = game.run(func() error { return r.last.session.Do(entry) })
		}
		if err != nil {
			return err
		}
		r.mark()
	}
	return nil
}

// mark thins the marks out as the match grows, so that their number has a limit.
func (r *replays) mark() {
	if r.last.chronicle.Entries < r.marks[len(r.marks)-1].chronicle.Entries+r.stride {
		return
	}
	if r.marks = append(r.marks, r.last.fork()); len(r.marks) > maxMarks {
		var kept []moment
		for i := 0; i < len(r.marks); i += 2 {
			kept = append(kept, r.marks[i])
		}
		r.marks, r.stride = kept, 2*r.stride
	}
}
