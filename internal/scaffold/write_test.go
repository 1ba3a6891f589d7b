package scaffold

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteLeavesNothingAfterAFailure(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for want, ctx := range map[error]context.Context{fs.ErrExist: t.Context(), context.Canceled: cancelled} {
		root := t.TempDir()
		err := Write(ctx, filepath.Join(root, "a", "b"), []File{{"one", "1"}, {"c/two", "2"}, {"one", "again"}})
		if left, _ := os.ReadDir(root); !errors.Is(err, want) || len(left) > 0 {
			t.Errorf("got %v, want %v; left %v", err, want, left)
		}
	}
}
