package study

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"quarrel/internal/fault"
)

// deletedEntryFile is what a study's entry is renamed to when it is deleted. The number is the deletion's stamp.
const deletedEntryFile = "deleted-%d.json"

// eraseGap is how often a program that keeps running looks for studies whose time is up.
const eraseGap = time.Hour

// ErrNotDeleted refuses to undo a deletion.
var ErrNotDeleted = fault.Invalid.Errorf("that deletion cannot be undone any more: it is undone already, or erased")

// Deleted is a study that can be restored.
type Deleted struct {
	Entry
	Stamp int64 // the time of the deletion, in microseconds since 1970
}

func (m *Manager) deletedPath(id string, stamp int64) string {
	return filepath.Join(m.Folder, id, fmt.Sprintf(deletedEntryFile, stamp))
}

// Delete stops a study and hides it. It returns the stamp that undoes this.
func (m *Manager) Delete(id string) (stamp int64, err error) {
	if _, err := m.Find(id); err != nil {
		return 0, err
	}
	m.stop(id, toPlay)
	m.stop(id, toRebuild)
	lock, err := m.lock(id)
	if err != nil {
		return 0, err
	}
	defer lock.Close()
	stamp = time.Now().UnixMicro()
	// No two deletions share a stamp, however coarse the clock.
	for _, other := range m.ListDeleted() {
		stamp = max(stamp, other.Stamp+1)
	}
	return stamp, fault.Storage.Wrap(robustio.Rename(m.entryPath(id), m.deletedPath(id, stamp)))
}

// ListDeleted returns the studies that can be restored.
func (m *Manager) ListDeleted() (all []Deleted) {
	folders, _ := os.ReadDir(m.Folder) // It is made with the first study.
	for _, folder := range folders {
		files, _ := os.ReadDir(filepath.Join(m.Folder, folder.Name()))
		for _, file := range files {
			var deleted Deleted
			if _, err := fmt.Sscanf(file.Name(), deletedEntryFile, &deleted.Stamp); err != nil {
				continue
			}
			// An entry that cannot be read only lacks its title here.
			_ = readJSON(m.deletedPath(folder.Name(), deleted.Stamp), &deleted.Entry)
			deleted.ID = folder.Name()
			// A backup that was made during a deletion can hold both files. The study then counts as not deleted.
			if !exists(m.entryPath(deleted.ID)) {
				all = append(all, deleted)
			}
		}
	}
	return all
}

// Restore undoes a deletion.
func (m *Manager) Restore(stamp int64) error {
	for _, deleted := range m.ListDeleted() {
		if deleted.Stamp == stamp {
			return fault.Storage.Wrap(robustio.Rename(m.deletedPath(deleted.ID, stamp), m.entryPath(deleted.ID)))
		}
	}
	return ErrNotDeleted
}

// EraseDeleted removes the deleted studies whose stamp is below a bound.
func (m *Manager) EraseDeleted(before int64) (err error) {
	for _, deleted := range m.ListDeleted() {
		if deleted.Stamp >= before {
			continue
		}
		// The results go first. If another program has one open, the study thus stays listed, to be erased later.
		failure := robustio.RemoveAll(m.results(deleted.ID))
		if failure == nil {
			failure = robustio.RemoveAll(filepath.Join(m.Folder, deleted.ID))
		}
		err = errors.Join(err, failure)
	}
	return fault.Storage.Wrap(err)
}

// KeepErasing erases each study once it has been deleted for longer than kept, until ctx ends.
func (m *Manager) KeepErasing(ctx context.Context, kept time.Duration) {
	ticks := time.Tick(eraseGap)
	for {
		_ = m.EraseDeleted(time.Now().Add(-kept).UnixMicro()) // It is tried again at the next tick.
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}
