package store

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

func (s *Store) siteLock() *flock.Flock { return flock.New(filepath.Join(s.Folder(), ".lock")) }

// LockForSite marks the folder as served by a site, until the lock is closed. Two sites on one folder would each keep
// their own time, and their own list of who is there.
func (s *Store) LockForSite() (io.Closer, error) {
	lock := s.siteLock()
	if locked, err := lock.TryLock(); !locked {
		return nil, cmp.Or(err, errors.New("another 'quarrel host' is serving this data folder"))
	}
	return lock, nil
}

func (s *Store) servesSite() bool {
	lock := s.siteLock()
	if _, err := os.Stat(lock.Path()); s.shared || err != nil {
		return s.shared
	}
	defer lock.Close()
	free, _ := lock.TryRLock()
	return !free
}
