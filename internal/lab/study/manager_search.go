package study

import (
	"context"
	"errors"

	"quarrel/internal/lab/match"
)

// Wishes is what a designer asks of a search for better rules. Each list has commas between its items.
type Wishes struct {
	Goals string `json:"goals"`
	// Change names the areas and keys that may change, or is empty for all. Keep names those that may not.
	Change string `json:"change,omitempty"`
	Keep   string `json:"keep,omitempty"`
	// MostChanges bounds an answer. 0 stands for the usual.
	MostChanges int `json:"mostChanges,omitempty"`
	// The budget is one of these.
	Seconds int `json:"seconds,omitempty"`
	Games   int `json:"games,omitempty"`
}

// Search is a search for better rules, which a Manager keeps as it does a study. Package suggest has one.
type Search interface {
	Title() string
	// RunLocked works in a folder whose lock the caller holds. It tells onProgress the share that is done.
	RunLocked(ctx context.Context, executor match.Executor, folder string, onProgress func(share float64)) error
}

// IsSearch reports whether the entry is of a search for better rules, and not of a study.
func (e Entry) IsSearch() bool { return e.Wishes != Wishes{} }

// StartSearch begins a search for better rules.
func (m *Manager) StartSearch(design Design, wishes Wishes) (Entry, error) {
	if _, err := m.NewSearch(design, wishes); err != nil {
		return Entry{}, err
	}
	return m.start(Entry{Design: design, Wishes: wishes})
}

func (m *Manager) workOnSearch(entry *Entry) (func(context.Context, Entry) Entry, error) {
	search, err := m.NewSearch(entry.Design, entry.Wishes)
	if err != nil {
		return nil, err
	}
	entry.Title, entry.Total = search.Title(), 100
	return func(ctx context.Context, entry Entry) Entry {
		onProgress := func(share float64) {
			if done := int(share * float64(entry.Total)); done > entry.Played {
				entry.Played = done
				_ = m.save(entry) // It is only for watching.
			}
		}
		err := match.CatchPanic(func() error {
			return search.RunLocked(ctx, m.Executor, m.results(entry.ID), onProgress)
		})
		entry.Finished = err == nil
		if err != nil && !errors.Is(err, context.Canceled) {
			entry.Failure = err.Error()
		}
		return entry
	}, nil
}
