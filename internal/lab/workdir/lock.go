package workdir

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"quarrel/internal/fault"
)

// LockFile is held by whoever changes a folder, in any process. A kill releases it.
const LockFile = ".lock"

// Taking the lock waits this long, since IsLocked holds it for a moment too.
const lockWait, lockRetry = 300 * time.Millisecond, 10 * time.Millisecond

// Lock takes the lock of a folder that exists.
func Lock(path string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(path, LockFile))
	_, err := lock.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fault.Busy.Errorf("a study is already running in %s", path)
	}
	return lock, fault.Storage.Wrap(err)
}

// IsLocked reports whether someone holds a folder's lock. It creates no file.
func IsLocked(path string) bool {
	lock := flock.New(filepath.Join(path, LockFile), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}
