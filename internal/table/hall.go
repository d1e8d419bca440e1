package table

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"quarrel/internal/bots"
	"quarrel/internal/game"
	"quarrel/internal/store"
)

const (
	// MaxTables is the number of games that are watched, timed or thought about at once. All others rest in the store.
	MaxTables = 500
	// restAfter is how long an idle table stays in memory.
	restAfter = time.Minute
)

// ErrBusy refuses what may be tried again later.
var ErrBusy = errors.New("too busy")

var errFull = fmt.Errorf("%w: %d games are being played at once, which is the limit", ErrBusy, MaxTables)

// Hall holds a program's tables.
type Hall struct {
	games  game.Catalog
	pool   *bots.Pool
	roster bots.Roster
	store  *store.Store

	mu     sync.Mutex
	tables map[string]*Table
	closed bool
}

// NewHall makes a hall for the games of a store.
func NewHall(games game.Catalog, roster bots.Roster, pool *bots.Pool, kept *store.Store) *Hall {
	return &Hall{games: games, roster: roster, pool: pool, store: kept, tables: map[string]*Table{}}
}

// Opponents lists the bots that can be played in a game.
func (h *Hall) Opponents(g game.Game) []game.BotKind { return h.roster.Kinds(g) }

// Open starts a game.
func (h *Hall) Open(setup Setup) (*Table, error) {
	start, err := setup.Start(h.games)
	if err != nil {
		return nil, err
	}
	laid, err := h.layTable(setup, start)
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.makeRoom(); err != nil {
		return nil, err
	}
	if err := h.store.Add(laid.stored()); err != nil {
		return nil, err
	}
	return h.wake(laid.id)
}

// Find returns a table by its ID. A game that has rested goes on from where it stood.
func (h *Hall) Find(id string) (*Table, error) {
	h.mu.Lock()
	if t, awake := h.tables[id]; awake && !t.isClosed() {
		h.mu.Unlock()
		return t, t.refresh()
	}
	defer h.mu.Unlock()
	if err := h.makeRoom(); err != nil {
		return nil, err
	}
	return h.wake(id)
}

// FindInvited returns a table by the code of its invitation.
func (h *Hall) FindInvited(code string) (*Table, error) {
	id, err := h.store.Invited(code)
	if err != nil {
		return nil, err
	}
	return h.Find(id)
}

func (h *Hall) wake(id string) (*Table, error) {
	stored, err := h.store.Load(id)
	if err != nil {
		return nil, err
	}
	t, err := h.restore(stored)
	if err != nil {
		return nil, err
	}
	h.tables[id] = t
	t.mu.Lock()
	defer t.mu.Unlock()
	t.publish()
	return t, nil
}

func (t *Table) isClosed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.closed
}

// makeRoom lets the tables rest that have long been idle. In a full hall, the one that has been idle longest does too.
func (h *Hall) makeRoom() error {
	if h.closed {
		return fmt.Errorf("%w: Quarrel is stopping", ErrBusy)
	}
	idle := map[*Table]time.Time{}
	for _, t := range h.tables {
		t.mu.Lock()
		if len(t.watchers) == 0 && t.ticking == nil && t.stopBot == nil {
			idle[t] = t.used
		}
		t.mu.Unlock()
	}
	for _, t := range slices.SortedFunc(maps.Keys(idle), func(a, b *Table) int { return idle[a].Compare(idle[b]) }) {
		if len(h.tables) >= MaxTables || time.Since(idle[t]) > restAfter {
			t.close()
			delete(h.tables, t.id)
		}
	}
	if len(h.tables) >= MaxTables {
		return errFull
	}
	return nil
}

// InProgress shows the unfinished games that were played last. It wakes none of them.
func (h *Hall) InProgress(limit int) ([]Snapshot, error) {
	games, _, err := h.store.List(store.Filter{Played: true, Result: string(game.Ongoing)}, "", limit)
	snapshots := []Snapshot{}
	for _, stored := range games {
		h.mu.Lock()
		t, awake := h.tables[stored.ID]
		h.mu.Unlock()
		if !awake {
			if t, err = h.restore(stored); err != nil {
				return nil, err
			}
		}
		snapshots = append(snapshots, t.Snapshot(Host))
	}
	return snapshots, err
}

// Delete deletes games from the store, and ends their tables.
func (h *Hall) Delete(filter store.Filter) (store.Deletion, error) {
	deletion, err := h.store.Delete(filter)
	h.mu.Lock()
	tables := slices.Collect(maps.Values(h.tables))
	h.mu.Unlock()
	for _, t := range tables {
		if filter.ID == "" || filter.ID == t.id {
			_ = t.refresh() // A table that finds its game gone shuts itself.
		}
	}
	return deletion, err
}

// Close ends every table, and waits for their bots to stop.
func (h *Hall) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for _, ended := range game.Map(slices.Collect(maps.Values(h.tables)), (*Table).close) {
		<-ended
	}
	clear(h.tables)
}
