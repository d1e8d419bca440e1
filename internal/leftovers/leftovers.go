// Package leftovers clears away the temporary files of processes that were killed before they could do so.
package leftovers

import (
	"os"
	"path/filepath"
	"time"
)

// Remove deletes the files and folders in the temporary folder that match a pattern, and are older than any that is
// still needed. It reports no errors: what it cannot delete belongs to another user, or is tried again next time.
func Remove(pattern string, neededFor time.Duration) {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if matches, _ := filepath.Match(pattern, entry.Name()); !matches {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > neededFor {
			_ = os.RemoveAll(filepath.Join(os.TempDir(), entry.Name()))
		}
	}
}
