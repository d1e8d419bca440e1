package study

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
)

// Errors of a Shelf.
var (
	ErrNotFound = fault.NotFound.Errorf("there is no such study")
	ErrBusy     = fault.Busy.Errorf("another study is running: wait for it, or pause it")
)

const (
	entryFile = "study.json"
	// refreshGap is the least time between two summaries of a running study.
	refreshGap = 2 * time.Second
)

var validID = regexp.MustCompile(`^[a-z0-9]+$`)

// Manager keeps the studies that are started on the page, each in a folder, and runs one at a time.
type Manager struct {
	Games    game.Catalog
	Folder   string
	Executor match.Executor

	mu      sync.Mutex
	running string
	stop    context.CancelFunc
	stopped chan struct{}
}

// Entry is a study on the shelf.
type Entry struct {
	Format    int    `json:"format"`
	ID        string `json:"id"`
	Title     string `json:"title"`
	Design    Design `json:"design"`
	Extent    Extent `json:"extent"`
	StartedMS int64  `json:"startedMs"`
	Played    int    `json:"played"`
	Total     int    `json:"total"`
	Finished  bool   `json:"finished"`
	Running   bool   `json:"running"`
	Failure   string `json:"failure,omitempty"`
}

// Path is where a study's file is, if the study exists.
func (s *Manager) Path(id, name string) (string, error) {
	if !validID.MatchString(id) || !slices.Contains(Files, name) {
		return "", ErrNotFound
	}
	return filepath.Join(s.Folder, id, "results", name), nil
}

func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return ErrNotFound
	} else if err != nil {
		return fault.Storage.Wrap(err)
	}
	return fault.Invalid.Wrap(json.Unmarshal(data, value))
}

// Find returns a study's entry.
func (s *Manager) Find(id string) (entry Entry, err error) {
	if !validID.MatchString(id) {
		return entry, ErrNotFound
	}
	// First, so that a study that is said to have stopped has its last entry.
	s.mu.Lock()
	running := s.running == id
	s.mu.Unlock()
	err = readJSON(filepath.Join(s.Folder, id, entryFile), &entry)
	if entry.Running = running; entry.Format > Format {
		err = errNewer
	}
	return entry, err
}

// Summary returns what a study had found when it was last summed up.
func (s *Manager) Summary(id string) (summary Summary, err error) {
	path, err := s.Path(id, SummaryFile)
	if err == nil {
		err = readJSON(path, &summary)
	}
	return summary, err
}

// List returns the studies, the newest first. One whose entry cannot be read is left out.
func (s *Manager) List() []Entry {
	folders, _ := os.ReadDir(s.Folder) // It is made with the first study.
	entries := []Entry{}
	for _, folder := range folders {
		if entry, err := s.Find(folder.Name()); err == nil {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(b.StartedMS, a.StartedMS) })
	return entries
}

// Start begins a study.
func (s *Manager) Start(design Design, extent Extent) (Entry, error) {
	return s.run(Entry{Format: Format, ID: strings.ToLower(rand.Text()), Design: design, Extent: extent, StartedMS: time.Now().UnixMilli()})
}

// Resume goes on with a study.
func (s *Manager) Resume(id string) (Entry, error) {
	entry, err := s.Find(id)
	if err != nil || entry.Running {
		return entry, err
	}
	return s.run(entry)
}

// Extend goes on with a study that has stopped, up to more games.
func (s *Manager) Extend(id string, extent Extent) (Entry, error) {
	entry, err := s.Find(id)
	if err != nil {
		return entry, err
	} else if extent.Games < entry.Extent.Games {
		return entry, fault.Invalid.Errorf("this study is of %d games already", entry.Extent.Games)
	}
	entry.Extent, entry.Finished = extent, false
	return s.run(entry)
}

func (s *Manager) run(entry Entry) (Entry, error) {
	study, err := New(s.Games, entry.Design, entry.Extent)
	if err != nil {
		return entry, fault.Invalid.Wrap(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running != "" {
		return entry, ErrBusy
	}
	entry.Title, entry.Total, entry.Design, entry.Failure = study.title(), study.total(), study.design, ""
	if err := cmp.Or(os.MkdirAll(filepath.Join(s.Folder, entry.ID), 0o777), s.save(entry)); err != nil {
		return entry, fault.Storage.Wrap(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	s.running, s.stop, s.stopped = entry.ID, stop, stopped
	go func(entry Entry) {
		defer close(stopped)
		s.follow(ctx, study, entry)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.running = ""
	}(entry)
	entry.Running = true
	return entry, nil
}

func (s *Manager) follow(ctx context.Context, study *Study, entry Entry) {
	folder, due := filepath.Join(s.Folder, entry.ID, "results"), time.Now()
	err := Runner{Folder: folder, Executor: s.Executor, OnGame: func() {
		if began := time.Now(); began.After(due) && study.counted > entry.Played {
			entry.Played = study.counted
			_ = cmp.Or(study.Summary().Save(folder), s.save(entry)) // The study's own writes will fail too, and say why.
			// Summing up must not take much of the time.
			due = time.Now().Add(max(refreshGap, 10*time.Since(began)))
		}
	}}.Run(ctx, study)
	if entry.Played, entry.Finished = max(study.counted, entry.Played), study.finished; err != nil && !errors.Is(err, context.Canceled) {
		entry.Failure = err.Error()
	}
	_ = s.save(entry) // There is nobody left to tell.
}

func (s *Manager) save(entry Entry) error {
	text, _ := json.Marshal(entry) // Its numbers are checked.
	return replaceFile(filepath.Join(s.Folder, entry.ID, entryFile), text)
}

// Pause stops a study, or with an empty ID any, and waits for its report.
func (s *Manager) Pause(id string) {
	s.mu.Lock()
	stop, stopped, running := s.stop, s.stopped, s.running
	s.mu.Unlock()
	if running != "" && (id == "" || id == running) {
		stop()
		<-stopped
	}
}

// Delete removes a study with its files.
func (s *Manager) Delete(id string) error {
	if _, err := s.Find(id); err != nil {
		return err
	}
	s.Pause(id)
	return fault.Storage.Wrap(os.RemoveAll(filepath.Join(s.Folder, id)))
}
