package study

import (
	"cmp"
	"crypto/rand"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/workdir"
)

// Errors of a Manager.
var (
	ErrNotFound  = fault.NotFound.Errorf("there is no such study")
	ErrBusy      = fault.Busy.Errorf("another study is running: wait for it, or pause it")
	ErrElsewhere = fault.Busy.Errorf("this study is running in another copy of Quarrel: pause it there first")
)

const (
	entryFile     = "study.json"
	resultsFolder = "results"
)

var validID = regexp.MustCompile(`^[a-z0-9]+$`)

// Manager keeps the studies that are started on the page, each in a folder, and runs one at a time.
// Other processes may use the same folder, so it changes a study only while it holds that study's lock.
type Manager struct {
	Games    game.Catalog
	Folder   string
	Executor match.Executor
	Report   ReportWriter
	// NewLearner serves the studies whose bot is trained first. It is given the weights to begin with, if any.
	NewLearner func(rules game.Rules, weights string) (selfplay.Learner, error)
	// NewSearch checks the design and the wishes of a search for better rules.
	NewSearch func(Design, Wishes) (Search, error)

	mu sync.Mutex
	// These go by the study's ID.
	tasks   map[string]*task
	unsaved map[string]unsavedEntry
	rebuilt map[string]int64 // the size of the checkpoint when a rebuild was last tried
}

// Entry is what the list of studies shows of one.
type Entry struct {
	Format   int      `json:"format"`
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Design   Design   `json:"design"`
	Extent   Extent   `json:"extent"`
	Training Training `json:"training,omitzero"`
	// Wishes makes the entry that of a search for better rules. Its Played and Total are then in hundredths.
	Wishes    Wishes `json:"wishes,omitzero"`
	StartedMS int64  `json:"startedMs"`
	Played    int    `json:"played"`
	Total     int    `json:"total"`
	Finished  bool   `json:"finished"`
	Running   bool   `json:"running"`
	// Elsewhere says that it is another process in which the study is running.
	Elsewhere bool `json:"elsewhere,omitempty"`
	// Rebuilding says that the study's results are being written again, from its checkpoint.
	Rebuilding bool   `json:"rebuilding,omitempty"`
	Failure    string `json:"failure,omitempty"`
}

// unsavedEntry is an entry that could not be saved. It is shown in place of the stored one, until that changes.
type unsavedEntry struct{ entry, stored Entry }

func (m *Manager) entryPath(id string) string { return filepath.Join(m.Folder, id, entryFile) }
func (m *Manager) results(id string) string   { return filepath.Join(m.Folder, id, resultsFolder) }

func (m *Manager) save(entry Entry) error { return workdir.WriteJSON(m.entryPath(entry.ID), entry) }

// read returns a study's entry, without what anyone is doing with it. The caller holds m.mu.
func (m *Manager) read(id string) (entry Entry, err error) {
	if err := readJSON(m.entryPath(id), &entry); err != nil {
		return entry, err
	}
	if entry.Format > Format {
		return entry, errNewer
	}
	if unsaved, found := m.unsaved[id]; found && unsaved.stored == entry {
		entry = unsaved.entry
	}
	// A folder that was copied by hand is a study of its own.
	entry.ID = id
	return entry, nil
}

// Find returns a study's entry.
func (m *Manager) Find(id string) (Entry, error) {
	if !validID.MatchString(id) {
		return Entry{}, ErrNotFound
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	// This is asked before the file is read, so that a study which is said to have stopped has its last entry.
	own := m.tasks[id]
	elsewhere := own == nil && workdir.IsLocked(m.results(id))
	entry, err := m.read(id)
	entry.Elsewhere = elsewhere
	entry.Running = elsewhere || own != nil && own.purpose == toPlay
	entry.Rebuilding = own != nil && own.purpose == toRebuild
	return entry, err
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
	if _, err := New(m.Games, design, extent); err != nil {
		return Entry{}, err
	}
	return m.start(Entry{Design: design, Extent: extent})
}

func (m *Manager) start(wanted Entry) (Entry, error) {
	id := strings.ToLower(rand.Text())
	folder := filepath.Join(m.Folder, id)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return Entry{}, fault.Storage.Wrap(err)
	}
	entry, err := m.play(id, func() (Entry, error) {
		wanted.Format, wanted.ID, wanted.StartedMS = Format, id, time.Now().UnixMilli()
		return wanted, nil
	})
	if err != nil {
		_ = os.RemoveAll(folder) // Without an entry, it is not listed.
	}
	return entry, err
}

// Resume goes on with a study.
func (m *Manager) Resume(id string) (Entry, error) {
	entry, err := m.Find(id)
	if err != nil || entry.Running {
		return entry, err
	}
	return m.playOnce(id, entry.Extent, func() (Entry, error) { return m.read(id) })
}

// Extend goes on with a study that has stopped, up to more games. One that is playing that many already is left alone.
func (m *Manager) Extend(id string, extent Extent) (Entry, error) {
	if _, err := m.Find(id); err != nil {
		return Entry{}, err
	}
	return m.playOnce(id, extent, func() (Entry, error) {
		entry, err := m.read(id)
		if entry.IsSearch() {
			err = fault.Invalid.Errorf("a search for better rules cannot be given more games: start another")
		}
		if err == nil && extent.Games < entry.Extent.Games {
			err = fault.Invalid.Errorf("this study is of %d games already", entry.Extent.Games)
		}
		entry.Extent = extent
		entry.Finished = false
		return entry, err
	})
}

// playOnce is play for a request that may come twice, as from two tabs.
func (m *Manager) playOnce(id string, extent Extent, prepare func() (Entry, error)) (Entry, error) {
	entry, err := m.play(id, prepare)
	if fault.KindOf(err) != fault.Busy {
		return entry, err
	}
	current, findErr := m.Find(id)
	if findErr != nil || !current.Running {
		return entry, err
	}
	switch {
	case current.Extent.Games >= extent.Games:
		return current, nil
	case current.Elsewhere:
		return Entry{}, ErrElsewhere
	}
	return Entry{}, fault.Busy.Errorf("this study is still running: wait for it, or pause it")
}

func (m *Manager) play(id string, prepare func() (Entry, error)) (Entry, error) {
	m.stop(id, toRebuild) // Playing writes the results too.
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.rebuilt, id)
	return m.launch(id, toPlay, prepare)
}

// Pause stops a study, and waits for its report.
func (m *Manager) Pause(id string) (Entry, error) {
	m.stop(id, toPlay)
	entry, err := m.Find(id)
	if err == nil && entry.Elsewhere {
		err = ErrElsewhere
	}
	return entry, err
}

// Close stops all work on studies, and waits for their reports.
func (m *Manager) Close() {
	m.mu.Lock()
	tasks := maps.Clone(m.tasks)
	m.mu.Unlock()
	for id, t := range tasks {
		m.stop(id, t.purpose)
	}
}
