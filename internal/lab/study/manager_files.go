package study

import (
	"context"
	"slices"

	"quarrel/internal/fault"
)

var errGamesPending = fault.Busy.Errorf("this study is running: pause it to get its games")

// Summary returns what a study had found when it was last summed up.
func (m *Manager) Summary(id string) (summary Summary, err error) {
	err = m.ReadSummary(id, &summary)
	return summary, err
}

// ReadSummary decodes the last summary of a study or a search.
func (m *Manager) ReadSummary(id string, summary any) error {
	if !validID.MatchString(id) {
		return ErrNotFound
	}
	path, _ := locateResult(m.results(id), SummaryFile)
	return readJSON(path, summary)
}

// Visit returns a study's entry, as Find does. If the study's results lack some of its games, as they do after a kill,
// it starts to rebuild them. It tries that only once, since a damaged checkpoint would fail every time.
func (m *Manager) Visit(id string) (Entry, error) {
	entry, err := m.Find(id)
	if err != nil || entry.Running || entry.Rebuilding {
		return entry, err
	}
	m.mu.Lock()
	size, tried := m.rebuilt[id]
	m.mu.Unlock()
	if !tried || size != checkpointSize(m.results(id)) {
		m.rebuild(id)
	}
	return m.Find(id)
}

// File returns where one of a study's Files is, once that holds all of the study's games. If the results cannot be
// rebuilt, the study's entry says why, and the file is the last one that was saved.
func (m *Manager) File(ctx context.Context, id, name string) (string, error) {
	entry, err := m.Find(id)
	switch {
	case err != nil:
		return "", err
	case name == WeightsFile && entry.Training.Done:
		return m.weightsPath(id), nil
	case !slices.Contains(Files, name):
		return "", ErrNotFound
	case !entry.Running:
		select {
		case <-m.rebuild(id):
		case <-ctx.Done():
			return "", ctx.Err()
		}
		entry, err = m.Find(id)
	}
	path, _ := locateResult(m.results(id), name)
	switch {
	case err != nil:
		return "", err
	case entry.Running && name != SummaryFile && name != ReportFile:
		return "", errGamesPending
	case !exists(path):
		return "", ErrNotFound
	}
	return path, nil
}

// rebuild starts to write a study's results again, if they need that. It returns a channel that is closed at the end.
func (m *Manager) rebuild(id string) <-chan struct{} {
	m.mu.Lock()
	defer m.mu.Unlock()
	// A study has no games until its training is done, and a search saves its results as it goes.
	entry, err := m.read(id)
	needsNone := err == nil && (entry.Training.isDue() || entry.IsSearch())
	if m.tasks[id] == nil && !needsNone && !hasCurrentResults(m.results(id)) {
		put(&m.rebuilt, id, checkpointSize(m.results(id)))
		m.tryRebuild(id)
	}
	if t := m.tasks[id]; t != nil && t.purpose == toRebuild {
		return t.done
	}
	done := make(chan struct{})
	close(done)
	return done
}

// tryRebuild notes in the study's entry why a rebuild cannot start, as on a full disk. The caller holds m.mu.
func (m *Manager) tryRebuild(id string) {
	_, err := m.launch(id, toRebuild, func() (Entry, error) { return m.read(id) })
	var stored Entry
	if err == nil || fault.KindOf(err) == fault.Busy || readJSON(m.entryPath(id), &stored) != nil {
		return
	}
	entry := stored
	entry.Failure = "the study's files may lack its last games, since they cannot be written again: " + err.Error()
	put(&m.unsaved, id, unsavedEntry{entry: entry, stored: stored})
}
