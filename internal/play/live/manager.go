package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/store"
)

const (
	// MaxTables is the number of games that are watched, timed or thought about at once. All others rest in the store.
	MaxTables = 500
	// restAfter is how long an idle table stays in memory.
	restAfter = 30 * time.Second
	// roundGap is how often idle tables are looked for and clocks are saved. A crash gives that much back to the player to move.
	roundGap = 2 * time.Second
)

// ErrBusy refuses what may be tried again later.
var ErrBusy = errors.New("too busy")

var errFull = fmt.Errorf("%w: %d games are being played at once, which is the limit", ErrBusy, MaxTables)

// Manager holds a program's tables.
type Manager struct {
	games     game.Catalog
	pool      *bot.Pool
	roster    bot.Roster
	store     *store.Store
	endRounds func()

	mu     sync.Mutex
	tables map[string]*Table
	closed bool
}

// NewManager makes a hall for the games of a store.
func NewManager(games game.Catalog, roster bot.Roster, pool *bot.Pool, db *store.Store) *Manager {
	ctx, cancel := context.WithCancel(context.Background())
	var rounds sync.WaitGroup
	h := &Manager{games: games, roster: roster, pool: pool, store: db, tables: map[string]*Table{}, endRounds: func() {
		cancel()
		rounds.Wait()
	}}
	rounds.Go(func() { h.makeRounds(ctx) })
	return h
}

// Opponents lists the bots that can be played in a game.
func (h *Manager) Opponents(g game.Game) []game.BotKind { return h.roster.Kinds(g) }

// Open starts a game.
func (h *Manager) Open(setup Setup) (*Table, error) {
	start, err := setup.Start(h.games)
	if err != nil {
		return nil, err
	}
	laid, err := h.layTable(setup, start)
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	err = h.makeRoom()
	h.mu.Unlock()
	if err == nil {
		err = h.store.Add(laid.stored())
	}
	if err != nil {
		return nil, err
	}
	return h.wake(laid.id)
}

// Find returns a table by its ID. A game that has rested goes on from where it stood.
func (h *Manager) Find(id string) (*Table, error) {
	h.mu.Lock()
	t := h.use(id)
	h.mu.Unlock()
	if t == nil {
		return h.wake(id)
	}
	return t, t.refresh()
}

// use returns a table if it is awake, and keeps it so for a while.
func (h *Manager) use(id string) *Table {
	t := h.tables[id]
	if t == nil || t.closed.Load() {
		return nil
	}
	t.used = time.Now()
	return t
}

// FindInvited returns a table by the code of its invitation.
func (h *Manager) FindInvited(code string) (*Table, error) {
	id, err := h.store.Invited(code)
	if err != nil {
		return nil, err
	}
	return h.Find(id)
}

// wake reads and replays a game outside the hall's lock, which every move needs.
func (h *Manager) wake(id string) (*Table, error) {
	stored, err := h.store.Load(id)
	if err != nil {
		return nil, err
	}
	t, err := h.restore(stored)
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if quicker := h.use(id); quicker != nil {
		return quicker, nil
	}
	if err := h.makeRoom(); err != nil {
		return nil, err
	}
	h.tables[id], t.used = t, time.Now()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.publish()
	return t, nil
}

// makeRoom lets the table that has been idle longest rest, if the hall is full.
func (h *Manager) makeRoom() error {
	if h.closed {
		return fmt.Errorf("%w: Quarrel is stopping", ErrBusy)
	}
	if len(h.tables) < MaxTables {
		return nil
	}
	for _, t := range slices.SortedFunc(maps.Values(h.tables), func(a, b *Table) int { return a.used.Compare(b.used) }) {
		if t.rest() {
			delete(h.tables, t.id)
			return nil
		}
	}
	return errFull
}

func (h *Manager) awake() []*Table {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.tables))
}

func (h *Manager) makeRounds(ctx context.Context) {
	for rounds := time.Tick(roundGap); ; {
		select {
		case <-ctx.Done():
			return
		case <-rounds:
		}
		h.saveClocks()
		if h.letIdleRest() {
			// An idle program collects no garbage for minutes.
			debug.FreeOSMemory()
		}
	}
}

// letIdleRest reports whether the last table has just gone.
func (h *Manager) letIdleRest() (emptied bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	before := len(h.tables)
	maps.DeleteFunc(h.tables, func(_ string, t *Table) bool { return time.Since(t.used) > restAfter && t.rest() })
	return before > 0 && len(h.tables) == 0
}

// saveClocks takes one transaction for all, since each waits for the disk, and moves wait behind it.
func (h *Manager) saveClocks() {
	var timed []*Table
	var clocks []store.Details
	for _, t := range h.awake() {
		if details, runs := t.runningClock(); runs {
			timed, clocks = append(timed, t), append(clocks, details)
		}
	}
	if err := h.store.SaveDetails(clocks...); err != nil {
		for _, t := range timed {
			t.mu.Lock()
			_ = t.afterFailedSave(err) // The next command will hear of it.
			t.mu.Unlock()
		}
	}
}

// InProgress shows the unfinished games that were played last. It wakes none of them.
func (h *Manager) InProgress(limit int) ([]Snapshot, error) {
	games, _, err := h.store.List(store.Filter{Played: true, Result: game.Ongoing}, "", limit)
	snapshots := []Snapshot{}
	for _, stored := range games {
		h.mu.Lock()
		t, awake := h.tables[stored.ID]
		h.mu.Unlock()
		if !awake {
			var unreadable error
			if t, unreadable = h.restore(stored); unreadable != nil {
				continue // It must not hide the others.
			}
		}
		snapshots = append(snapshots, t.Snapshot(Host))
	}
	return snapshots, err
}

// Delete deletes games from the store, and ends their tables.
func (h *Manager) Delete(filter store.Filter) (store.Deletion, error) {
	deletion, err := h.store.Delete(filter)
	for _, t := range h.awake() {
		if !t.closed.Load() && (filter.ID == "" || filter.ID == t.id) {
			_ = t.refresh() // A table that finds its game gone shuts itself.
		}
	}
	return deletion, err
}

// Close ends every table, and waits for their bots to stop.
func (h *Manager) Close() {
	h.endRounds()
	h.saveClocks()
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for _, ended := range game.Map(slices.Collect(maps.Values(h.tables)), (*Table).close) {
		<-ended
	}
	clear(h.tables)
}
