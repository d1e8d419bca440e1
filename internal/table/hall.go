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
)

// MaxTables is the number of games kept at once. Past it, the finished game that has rested longest makes room.
const MaxTables = 500

// Errors of a Hall.
var (
	ErrNotFound = errors.New("there is no such game")
	ErrFull     = fmt.Errorf("%d games are in progress, which is the limit: finish or remove one", MaxTables)
)

// Hall holds a program's tables.
type Hall struct {
	games  game.Catalog
	pool   *bots.Pool
	roster bots.Roster

	mu     sync.Mutex
	tables map[string]*Table
}

// NewHall makes an empty hall.
func NewHall(games game.Catalog, roster bots.Roster, pool *bots.Pool) *Hall {
	return &Hall{games: games, roster: roster, pool: pool, tables: map[string]*Table{}}
}

// Games lists the games that can be played.
func (h *Hall) Games() game.Catalog { return h.games }

// Opponents lists the bots that can be played in a game.
func (h *Hall) Opponents(g game.Game) []game.BotKind { return h.roster.Kinds(g) }

// Open starts a game.
func (h *Hall) Open(setup Setup) (*Table, error) {
	t, err := h.newTable(setup)
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.tables) >= MaxTables {
		finished := h.byRecency(true)
		if len(finished) == 0 {
			return nil, ErrFull
		}
		h.remove(finished[len(finished)-1])
	}
	h.tables[t.id] = t
	t.mu.Lock()
	defer t.mu.Unlock()
	t.publish()
	return t, nil
}

// Find returns a table by its ID.
func (h *Hall) Find(id string) (*Table, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if t, ok := h.tables[id]; ok {
		return t, nil
	}
	return nil, ErrNotFound
}

// InProgress lists the unfinished games, the last one played first.
func (h *Hall) InProgress() []*Table {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.byRecency(false)
}

func (h *Hall) byRecency(over bool) []*Table {
	touched := map[*Table]time.Time{}
	for _, t := range h.tables {
		t.mu.Lock()
		if t.outcome().Over() == over {
			touched[t] = t.touched
		}
		t.mu.Unlock()
	}
	return slices.SortedFunc(maps.Keys(touched), func(a, b *Table) int { return touched[b].Compare(touched[a]) })
}

// Remove ends a table, and forgets it.
func (h *Hall) Remove(t *Table) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.remove(t)
}

func (h *Hall) remove(t *Table) (ended <-chan struct{}) {
	delete(h.tables, t.id)
	return t.close()
}

// Close ends every table, and waits for their bots to stop.
func (h *Hall) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, ended := range game.Map(slices.Collect(maps.Values(h.tables)), h.remove) {
		<-ended
	}
}
