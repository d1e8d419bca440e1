package study

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"quarrel/internal/fault"
)

// lockFile is held by whoever changes a study, in any process. A kill releases it.
const lockFile = ".lock"

// Taking the lock waits this long, since isLocked holds it for a moment too.
const lockWait, lockRetry = 300 * time.Millisecond, 10 * time.Millisecond

func lockFolder(path string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(path, lockFile))
	_, err := lock.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fault.Busy.Errorf("a study is already running in %s", path)
	}
	return lock, fault.Storage.Wrap(err)
}

// isLocked reports whether someone holds a folder's lock. It creates no file.
func isLocked(path string) bool {
	lock := flock.New(filepath.Join(path, lockFile), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}
