// Package hwtest holds the checks that the drivers' tests share.
package hwtest

import (
	"strings"
	"testing"
)

// Must takes a call's results, and returns a function that gives the value or ends the test.
func Must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		Check(t, err)
		return value
	}
}

// Check ends the test on an error.
func Check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ErrOf keeps only the error of a call's results.
func ErrOf[T any](_ T, err error) error { return err }

// WantError fails the test unless the error's message contains want.
func WantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}
