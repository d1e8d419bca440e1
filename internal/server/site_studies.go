package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"quarrel/internal/fault"
	"quarrel/internal/lab/study"
	"quarrel/internal/play/site/account"
	"quarrel/internal/store"
)

// StudyFolders keeps each account's studies in a folder of their own.
type StudyFolders struct {
	Data       string // the data folder
	NewManager func(folder string) *study.Manager
	// Until ends the erasing of deleted studies.
	Until context.Context

	mu       sync.Mutex
	managers map[int64]*study.Manager
}

// StudyFolder is where an owner's studies are, within a data folder.
func StudyFolder(data string, owner int64) string {
	if owner == store.Home {
		return filepath.Join(data, "studies")
	}
	return filepath.Join(data, "members", fmt.Sprint(owner))
}

// MoveStudies gives one owner the studies of another.
func MoveStudies(data string, from, to int64) error {
	source, target := StudyFolder(data, from), StudyFolder(data, to)
	studies, _ := os.ReadDir(source) // It is made with the first study.
	failures := []error{os.MkdirAll(target, 0o777)}
	for _, each := range studies {
		failures = append(failures, os.Rename(filepath.Join(source, each.Name()), filepath.Join(target, each.Name())))
	}
	return errors.Join(failures...)
}

func (f *StudyFolders) of(a store.Account) *study.Manager {
	f.mu.Lock()
	defer f.mu.Unlock()
	if known := f.managers[a.Number]; known != nil {
		return known
	}
	manager := f.NewManager(StudyFolder(f.Data, a.Number))
	// Most people have no studies and can start none, so their manager need not be kept.
	if _, err := os.Stat(manager.Folder); errors.Is(err, fs.ErrNotExist) && !account.Has(a, store.Designer) {
		return manager
	}
	if f.managers == nil {
		f.managers = map[int64]*study.Manager{}
	}
	f.managers[a.Number] = manager
	go manager.KeepErasing(f.Until, store.KeptWhenDeleted)
	return manager
}

func (f *StudyFolders) remove(owner int64) error {
	f.of(store.Account{Number: owner}).Close()
	return fault.Storage.Wrap(os.RemoveAll(StudyFolder(f.Data, owner)))
}

// Close stops all work on studies, and waits for their reports.
func (f *StudyFolders) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, manager := range f.managers {
		manager.Close()
	}
}
