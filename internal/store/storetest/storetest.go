// Package storetest opens databases for tests.
package storetest

import (
	"testing"

	"quarrel/internal/store"
)

// Open opens the database in a folder until the test ends.
func Open(t testing.TB, folder string) *store.Store {
	t.Helper()
	s, err := store.Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}
