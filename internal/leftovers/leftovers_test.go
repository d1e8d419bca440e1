package leftovers_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"quarrel/internal/leftovers"
)

func TestOnlyWhatMatchesAndIsOldIsRemoved(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
	ages := map[string]time.Duration{"ours-old": 2 * time.Hour, "ours-new": time.Minute, "theirs-old": 2 * time.Hour}
	for name, age := range ages {
		path := filepath.Join(folder, name)
		made := time.Now().Add(-age)
		if err := errors.Join(os.MkdirAll(filepath.Join(path, "in"), 0o700), os.Chtimes(path, made, made)); err != nil {
			t.Fatal(err)
		}
	}
	leftovers.Remove("ours-*", time.Hour)
	for name := range ages {
		if _, err := os.Stat(filepath.Join(folder, name)); (err != nil) != (name == "ours-old") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
