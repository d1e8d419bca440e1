package study

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/workdir"
)

const (
	// refreshGap is the least time between two summaries of a running study.
	refreshGap = 2 * time.Second
	// deletionCheck is how soon a study stops once its folder has been removed by hand.
	deletionCheck = 500 * time.Millisecond
)

// purpose is what a task is for.
type purpose int

const (
	toPlay    purpose = iota
	toRebuild         // write the results of the games that the checkpoint holds, and play none
)

// task is the work of this process on one study. It holds the study's lock until it is done.
type task struct {
	purpose purpose
	stop    context.CancelFunc
	done    chan struct{}
}

// lock takes a study's lock. It creates the folder of the results, but never that of a study which has been deleted.
func (m *Manager) lock(id string) (*flock.Flock, error) {
	err := os.Mkdir(m.results(id), 0o777)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fault.Storage.Wrap(err)
	}
	lock, err := workdir.Lock(m.results(id))
	if fault.KindOf(err) == fault.Busy {
		return nil, ErrElsewhere
	}
	return lock, err
}

// launch starts a task. prepare returns the study's entry, and is called once nobody else can change that.
// The caller holds m.mu.
func (m *Manager) launch(id string, goal purpose, prepare func() (Entry, error)) (_ Entry, err error) {
	if m.tasks[id] != nil || goal == toPlay && m.isPlaying() {
		return Entry{}, ErrBusy
	}
	lock, err := m.lock(id)
	if err != nil {
		return Entry{}, err
	}
	defer func() {
		if err != nil {
			_ = lock.Close()
		}
	}()
	entry, err := prepare()
	if err != nil {
		return Entry{}, err
	}
	work, err := m.workOn(&entry, goal)
	if err != nil {
		return Entry{}, err
	}
	entry.Failure = ""
	if err := m.save(entry); err != nil {
		return Entry{}, err
	}
	delete(m.unsaved, id)

	ctx, stop := context.WithCancel(context.Background())
	t := &task{purpose: goal, stop: stop, done: make(chan struct{})}
	put(&m.tasks, id, t)
	go m.stopIfDeleted(ctx, id, stop)
	go func(entry Entry) {
		defer close(t.done)
		defer stop()
		m.finish(work(ctx, entry), lock)
	}(entry)
	entry.Running = goal == toPlay
	return entry, nil
}

// workOn completes an entry, and returns what a task does for it. That returns the last entry.
func (m *Manager) workOn(entry *Entry, goal purpose) (func(context.Context, Entry) Entry, error) {
	if entry.IsSearch() {
		return m.workOnSearch(entry)
	}
	study, err := m.studyOf(*entry)
	if err != nil {
		return nil, err
	}
	entry.Title = study.title()
	// A trained bot's name does not hold its weights, so the entry keeps the name that it had before.
	if !entry.Training.Done {
		entry.Design = study.design
	}
	if !entry.Finished {
		_, entry.Total = study.Progress()
	}
	return func(ctx context.Context, entry Entry) Entry { return m.work(ctx, study, entry, goal) }, nil
}

func put[Value any](values *map[string]Value, id string, value Value) {
	if *values == nil {
		*values = map[string]Value{}
	}
	(*values)[id] = value
}

func (m *Manager) isPlaying() bool {
	for _, t := range m.tasks {
		if t.purpose == toPlay {
			return true
		}
	}
	return false
}

func (m *Manager) studyOf(entry Entry) (*Study, error) {
	g, err := m.Games.Find(entry.Design.Game)
	if err != nil {
		return nil, fault.Invalid.Wrap(err)
	}
	design := entry.Design
	if design.Bot != "" {
		// An entry may have come in a backup, which must not be able to start a program or read a file.
		spec, err := bot.ParseBuiltIn(g, design.Bot)
		if err != nil {
			return nil, fault.Invalid.Errorf("only a built-in bot can play a study on the page: %w", err)
		}
		if entry.Training.Done {
			spec, err = withWeights(filepath.Join(m.Folder, entry.ID), spec)
			if err != nil {
				return nil, fmt.Errorf("the study's %s: %w", WeightsFile, err)
			}
			design.Bot = spec.InFull()
		}
	}
	return New(m.Games, design.AsBegun(g, m.results(entry.ID), false), entry.Extent)
}

// stopIfDeleted keeps a study that is gone from playing on unseen. Release 1 deletes one without taking its lock.
func (m *Manager) stopIfDeleted(ctx context.Context, id string, stop context.CancelFunc) {
	checks := time.Tick(deletionCheck)
	for {
		select {
		case <-ctx.Done():
			return
		case <-checks:
			if !exists(m.entryPath(id)) {
				stop()
			}
		}
	}
}

// work runs a study, keeps its entry and its summary up to date meanwhile, and returns its last entry.
func (m *Manager) work(ctx context.Context, study *Study, entry Entry, goal purpose) Entry {
	runner := Runner{Executor: m.Executor, Folder: m.results(entry.ID), Report: m.Report, savedOnly: goal == toRebuild}
	due := time.Now()
	runner.OnGame = func() {
		began := time.Now()
		// While a checkpoint is being counted again, the summary from the last run says more.
		if began.Before(due) || !study.resumed {
			return
		}
		entry.Played, entry.Total = study.Progress()
		// These are only for watching. The last ones are written apart from this, and a failure is reported then.
		_ = saveSummary(runner.Folder, study.Summary(), m.Report)
		_ = m.save(entry)
		// Summing up may take at most a tenth of the time.
		due = time.Now().Add(max(refreshGap, 10*time.Since(began)))
	}
	err := match.CatchPanic(func() error {
		if entry.Training.isDue() {
			trained, err := m.train(ctx, study, &entry)
			if err != nil {
				return err
			}
			study = trained
		}
		return runner.runLocked(ctx, study)
	})
	if study.resumed {
		entry.Played, entry.Total = study.Progress()
		// If the results could not be saved, Resume tries that again.
		entry.Finished = study.finished && (err == nil || errors.Is(err, ErrNotReplaced))
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		entry.Failure = err.Error()
	}
	return entry
}

// finish saves a task's last entry, and gives the study up.
func (m *Manager) finish(entry Entry, lock *flock.Flock) {
	err := m.save(entry)
	m.mu.Lock()
	defer m.mu.Unlock()
	var stored Entry
	if err != nil && readJSON(m.entryPath(entry.ID), &stored) == nil {
		slog.Error("a study's state could not be saved", "study", entry.ID, "error", err)
		entry.Finished = false
		entry.Failure = fmt.Sprintf("the study's state could not be saved, so resume it to try again: %v", err)
		put(&m.unsaved, entry.ID, unsavedEntry{entry: entry, stored: stored})
	}
	_ = lock.Close() // At worst, the lock ends with the process.
	delete(m.tasks, entry.ID)
}

// stop ends this process's task on a study, if there is one for that purpose, and waits for it.
func (m *Manager) stop(id string, goal purpose) {
	m.mu.Lock()
	t := m.tasks[id]
	m.mu.Unlock()
	if t != nil && t.purpose == goal {
		t.stop()
		<-t.done
	}
}
