// Package workdir keeps the folder of a study or a search safe from a kill, and from a second process.
package workdir

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"quarrel/internal/fault"
)

// RefuseOtherWork refuses a folder that has no checkpoint, and holds other files than those which come before one.
func RefuseOtherWork(path, checkpoint string, earlier ...string) error {
	entries, err := os.ReadDir(path)
	if err != nil {
		return fault.Storage.Wrap(err)
	}
	if Size(filepath.Join(path, checkpoint)) > 0 {
		return nil
	}
	own := append([]string{checkpoint, LockFile, ".DS_Store"}, earlier...)
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return !slices.Contains(own, entry.Name()) }) {
		return fault.Invalid.Errorf("%s holds other work, and is left alone: name a new folder", path)
	}
	return nil
}

// Claim makes a folder if there is none, and locks it unless it holds other work.
func Claim(path, checkpoint string, earlier ...string) (unlock func(), err error) {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, fault.Storage.Wrap(err)
	}
	// This comes first, since the lock would leave a file among the other work.
	if err := RefuseOtherWork(path, checkpoint, earlier...); err != nil {
		return nil, err
	}
	lock, err := Lock(path)
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil // At worst, the lock ends with the process.
}

// Size is 0 for a file that is not there.
func Size(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// WriteJSON replaces a file.
func WriteJSON(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return Replace(path, data)
}
