package study

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/renameio/v2/maybe"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
)

// Errors of a Manager.
var (
	ErrNotFound = fault.NotFound.Errorf("there is no such study")
	ErrBusy     = fault.Busy.Errorf("another study is running: wait for it, or pause it")
)

const (
	entryFile     = "study.json"
	resultsFolder = "results"
	// refreshGap is the least time between two summaries of a running study.
	refreshGap = 2 * time.Second
)

var validID = regexp.MustCompile(`^[a-z0-9]+$`)

// Manager keeps the studies that are started on the page, each in a folder, and runs one at a time.
type Manager struct {
	Games    game.Catalog
	Folder   string
	Executor match.Executor
	Report   ReportWriter

	mu      sync.Mutex
	running string
	stop    context.CancelFunc
	stopped chan struct{}
}

// Entry is what the list of studies shows of one.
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
func (m *Manager) Path(id, name string) (string, error) {
	if !validID.MatchString(id) || !slices.Contains(Files, name) {
		return "", ErrNotFound
	}
	return filepath.Join(m.Folder, id, resultsFolder, name), nil
}

func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return ErrNotFound
	}
	if err != nil {
		return fault.Storage.Wrap(err)
	}
	return fault.Invalid.Wrap(json.Unmarshal(data, value))
}

// Find returns a study's entry.
func (m *Manager) Find(id string) (entry Entry, err error) {
	if !validID.MatchString(id) {
		return entry, ErrNotFound
	}
	// This is asked before the file is read, so that a study which is said to have stopped has its last entry.
	m.mu.Lock()
	running := m.running == id
	m.mu.Unlock()
	err = readJSON(filepath.Join(m.Folder, id, entryFile), &entry)
	entry.Running = running
	if entry.Format > Format {
		err = errNewer
	}
	return entry, err
}

// Summary returns what a study had found when it was last summed up.
func (m *Manager) Summary(id string) (summary Summary, err error) {
	path, err := m.Path(id, SummaryFile)
	if err == nil {
		err = readJSON(path, &summary)
	}
	return summary, err
}

// List returns the studies, the newest first. One whose entry cannot be read is left out.
func (m *Manager) List() []Entry {
	folders, _ := os.ReadDir(m.Folder) // It is made with the first study.
	entries := []Entry{}
	for _, folder := range folders {
		if entry, err := m.Find(folder.Name()); err == nil {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(b.StartedMS, a.StartedMS) })
	return entries
}

// Start begins a study.
func (m *Manager) Start(design Design, extent Extent) (Entry, error) {
	id := strings.ToLower(rand.Text())
	return m.run(Entry{Format: Format, ID: id, Design: design, Extent: extent, StartedMS: time.Now().UnixMilli()})
}

// Resume goes on with a study.
func (m *Manager) Resume(id string) (Entry, error) {
	entry, err := m.Find(id)
	if err != nil || entry.Running {
		return entry, err
	}
	return m.run(entry)
}

// Extend goes on with a study that has stopped, up to more games.
func (m *Manager) Extend(id string, extent Extent) (Entry, error) {
	entry, err := m.Find(id)
	if err != nil {
		return entry, err
	}
	if extent.Games < entry.Extent.Games {
		return entry, fault.Invalid.Errorf("this study is of %d games already", entry.Extent.Games)
	}
	entry.Extent = extent
	entry.Finished = false
	return m.run(entry)
}

func (m *Manager) run(entry Entry) (Entry, error) {
	study, err := New(m.Games, entry.Design, entry.Extent)
	if err != nil {
		return entry, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.running != "" {
		return entry, ErrBusy
	}
	entry.Title = study.title()
	entry.Design = study.design
	entry.Failure = ""
	_, entry.Total = study.Progress()
	if err := m.save(entry); err != nil {
		return entry, err
	}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	m.running, m.stop, m.stopped = entry.ID, stop, stopped
	go func(entry Entry) {
		defer close(stopped)
		defer stop()
		m.play(ctx, study, entry)
		m.mu.Lock()
		defer m.mu.Unlock()
		m.running = ""
	}(entry)
	entry.Running = true
	return entry, nil
}

// play runs a study, and keeps its entry and its summary up to date meanwhile.
func (m *Manager) play(ctx context.Context, study *Study, entry Entry) {
	folder := filepath.Join(m.Folder, entry.ID, resultsFolder)
	due := time.Now()
	refresh := func() {
		began := time.Now()
		// While a checkpoint is being counted again, the summary from the last run says more.
		if began.Before(due) || study.counted <= entry.Played {
			return
		}
		entry.Played = study.counted
		// If these writes fail, the study's own will fail too, and say why.
		_ = saveSummary(folder, study.Summary(), m.Report)
		_ = m.save(entry)
		// Summing up may take at most a tenth of the time.
		due = time.Now().Add(max(refreshGap, 10*time.Since(began)))
	}
	runner := Runner{Executor: m.Executor, Folder: folder, Report: m.Report, OnGame: refresh}
	err := match.CatchPanic(func() error { return runner.Run(ctx, study) })
	entry.Played = max(study.counted, entry.Played)
	entry.Finished = study.finished
	if err != nil && !errors.Is(err, context.Canceled) {
		entry.Failure = err.Error()
	}
	if err := m.save(entry); err != nil {
		slog.Error("a study's state could not be saved", "study", entry.ID, "error", err)
	}
}

func (m *Manager) save(entry Entry) error {
	text, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	folder := filepath.Join(m.Folder, entry.ID)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fault.Storage.Wrap(err)
	}
	return fault.Storage.Wrap(maybe.WriteFile(filepath.Join(folder, entryFile), text, 0o666))
}

// Pause stops a study, or with an empty ID any, and waits for its report.
func (m *Manager) Pause(id string) {
	m.mu.Lock()
	stop, stopped, running := m.stop, m.stopped, m.running
	m.mu.Unlock()
	if running != "" && (id == "" || id == running) {
		stop()
		<-stopped
	}
}

// Delete removes a study with its files.
func (m *Manager) Delete(id string) error {
	if _, err := m.Find(id); err != nil {
		return err
	}
	m.Pause(id)
	return fault.Storage.Wrap(os.RemoveAll(filepath.Join(m.Folder, id)))
}
