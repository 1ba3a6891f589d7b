package table

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"math"
	"math/bits"
	"os"
	"slices"
	"sync"

	"github.com/turnrun/turnrun/internal/record"
)

// replays finds a match's earlier moments, without holding up its play. A step in either direction
// costs about the same in a long match as in a short one.
type replays struct {
	mutex sync.Mutex
	// marks are from the first moment on, about stride entries apart.
	marks  []mark
	stride int
	// trail leads up to last in ever shorter strides, for stepping back.
	trail []mark
	// last is the moment last found, as the next is most likely just after it.
	last mark
}

// mark is a moment, and where in the record its next entry is.
type mark struct {
	moment
	offset int64
}

func (m mark) fork() mark { return mark{m.moment.fork(), m.offset} }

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
	if err := v.replays.seek(v.r.Context(), game, v.server.folder.file(v.id, recordFile), s.Viewer, step); v.r.Context().Err() != nil {
		return nil, refused("the request was given up")
	} else if err != nil {
		return nil, withheld(v.id, "replayed", err)
	}
	v.describe(s, v.replays.last.moment)
	return s, nil
}

// seek makes last a moment at which the viewer had that version.
func (r *replays) seek(ctx context.Context, game *sharedGame, path string, viewer, version int) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if r.marks == nil {
		if err := r.begin(game, file); err != nil {
			return err
		}
	}
	r.goBefore(viewer, version)
	lines := linesFrom(file, r.last.offset)
	for left := version - r.last.chronicle.version(viewer); left > 0 && ctx.Err() == nil; {
		var entry record.Entry
		line, length, err := nextLine(lines)
		if err == nil {
			err = json.Unmarshal(line, &entry)
		}
		if err == nil {
			err = game.run(func() error { return r.last.session.Do(entry) })
		}
		if err != nil {
			return err
		}
		r.last.offset += length
		r.addMark()
		before := left
		if left = version - r.last.chronicle.version(viewer); left < before && left >= firstStride && bits.OnesCount(uint(left)) == 1 {
			r.trail = append(slices.Delete(r.trail, 0, max(len(r.trail)+1-maxMarks, 0)), r.last.fork())
		}
	}
	return nil
}

func (r *replays) begin(game *sharedGame, file *os.File) error {
	header, length, err := nextLine(linesFrom(file, 0))
	if err != nil {
		return err
	}
	reader, err := record.NewReader(file.Name(), bytes.NewReader(header))
	if err != nil {
		return err
	}
	first, err := firstMoment(game, reader)
	if err == nil {
		r.marks, r.stride, r.last = []mark{{first, length}}, firstStride, mark{first.fork(), length}
	}
	return err
}

// goBefore makes last the latest known moment that is not past a version.
func (r *replays) goBefore(viewer, version int) {
	isPast := func(m mark) bool { return m.chronicle.version(viewer) > version }
	r.trail = slices.DeleteFunc(r.trail, isPast)
	nearest := r.marks[0]
	for _, m := range slices.Concat(r.marks, r.trail) {
		if !isPast(m) && m.offset > nearest.offset {
			nearest = m
		}
	}
	if isPast(r.last) || r.last.offset < nearest.offset {
		r.last = nearest.fork()
	}
}

// linesFrom stands in for a [record.Reader], which can only begin at a record's start.
func linesFrom(file *os.File, offset int64) *bufio.Reader {
	return bufio.NewReader(io.NewSectionReader(file, offset, math.MaxInt64-offset))
}

// nextLine passes over blank ones, which count in the length.
func nextLine(lines *bufio.Reader) (line []byte, length int64, err error) {
	for err == nil && len(bytes.TrimSpace(line)) == 0 {
		line, err = lines.ReadBytes('\n')
		length += int64(len(line))
	}
	return line, length, err
}

// addMark thins the marks out as the match grows, so that their number has a limit.
func (r *replays) addMark() {
	if r.last.chronicle.Entries < r.marks[len(r.marks)-1].chronicle.Entries+r.stride {
		return
	}
	if r.marks = append(r.marks, r.last.fork()); len(r.marks) > maxMarks {
		var kept []mark
		for i := 0; i < len(r.marks); i += 2 {
			kept = append(kept, r.marks[i])
		}
		r.marks, r.stride = kept, 2*r.stride
	}
}
