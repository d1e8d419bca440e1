package live

import (
	"context"
	"runtime/debug"
	"time"

	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

const (
	// idleTime is how long an idle table stays in memory.
	idleTime = 30 * time.Second
	// upkeepGap is how often clocks are saved and idle tables closed. A crash gives that much time back to a player.
	upkeepGap = 2 * time.Second
)

func (m *Manager) keepUp(ctx context.Context) {
	ticks := time.Tick(upkeepGap)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		m.saveClocks(ctx)
		if emptied := m.closeIdle(); emptied {
			// An idle program collects no garbage for minutes.
			debug.FreeOSMemory()
		}
	}
}

// Resume starts the clocks and deadlines that a failed save has stopped. Call it once the store can be written again.
func (m *Manager) Resume() {
	if !m.stalled.Swap(false) {
		return
	}
	for _, t := range m.inMemory() {
		_ = t.report(gameplay.Saved{}) // Only a closed table refuses it.
	}
}

// closeIdle reports whether the last table has just gone.
func (m *Manager) closeIdle() (emptied bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := len(m.tables)
	for id, entry := range m.tables {
		if time.Since(entry.lastUsed) > idleTime && entry.closeIfIdle() {
			delete(m.tables, id)
		}
	}
	return before > 0 && len(m.tables) == 0
}

// saveClocks takes one transaction for all, since each waits for the disk, and moves wait behind it.
func (m *Manager) saveClocks(ctx context.Context) {
	if m.options.Shared {
		return
	}
	var timed []*Table
	var clocks []store.Details
	for _, t := range m.inMemory() {
		if details, runs := t.runningClock(); runs {
			timed = append(timed, t)
			clocks = append(clocks, details)
		}
	}
	err := m.store.SaveDetails(ctx, clocks...)
	if err == nil || ctx.Err() != nil {
		return
	}
	for _, t := range timed {
		_ = t.report(gameplay.SaveFailed{}) // The next command will hear why.
	}
}

// runningClock returns what must be stored of a clock that runs.
func (t *Table) runningClock() (details store.Details, runs bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.state.ClockRuns() {
		return store.Details{}, false
	}
	return store.Details{ID: t.id, Saves: t.saves, Text: detailsText(t.state.DetailsAt(t.options.Now()))}, true
}

// refresh reloads the game if it was changed or deleted elsewhere.
func (t *Table) refresh(ctx context.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if saves, err := t.store.Saves(ctx, t.id); err == nil && saves == t.saves {
		return nil
	}
	return t.reload(ctx)
}

// closeIfIdle closes the table if nothing goes on at it, and reports whether it is closed.
func (t *Table) closeIfIdle() bool {
	// Whoever holds the lock is using it.
	if !t.mu.TryLock() {
		return false
	}
	defer t.mu.Unlock()
	if !t.state.Busy() || t.options.Shared && t.state.IsLeftAlone() {
		t.stop()
	}
	return t.closed.Load()
}

// close closes the table. The channel is closed once its bots have let go of their memory and processes.
func (t *Table) close() <-chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stop()
	return t.bots.done
}
