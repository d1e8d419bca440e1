package live

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

// MaxTables is the number of games that are watched, timed or searched at once. All others are only in the store.
const MaxTables = 500

var (
	errFull     = fault.Busy.Errorf("too busy: %d games are being played at once, which is the limit", MaxTables)
	errStopping = fault.Busy.Errorf("too busy: Quarrel is stopping")
)

// Manager keeps the games in use in memory, and loads the others when they are asked for.
type Manager struct {
	games      game.Catalog
	pool       *bot.Pool
	roster     bot.Roster
	store      Store
	stopUpkeep context.CancelFunc
	upkeep     sync.WaitGroup

	mu     sync.Mutex
	tables map[string]*tableEntry
	closed bool
}

type tableEntry struct {
	*Table
	lastUsed time.Time
}

// NewManager makes a manager for the games of a store.
func NewManager(games game.Catalog, roster bot.Roster, pool *bot.Pool, db Store) *Manager {
	ctx, cancel := context.WithCancel(context.Background())
	m := &Manager{games: games, roster: roster, pool: pool, store: db, stopUpkeep: cancel}
	m.tables = map[string]*tableEntry{}
	m.upkeep.Go(func() { m.keepUp(ctx) })
	return m
}

// Opponents lists the bots that can be played in a game.
func (m *Manager) Opponents(g game.Game) []game.BotKind { return m.roster.Kinds(g) }

// NewNames makes the names of a new game.
func NewNames() gameplay.Names { return gameplay.Names{ID: store.NewID(), Code: store.NewID()} }

// Open starts a game.
func (m *Manager) Open(ctx context.Context, setup gameplay.Setup) (*Table, error) {
	start, err := setup.Start(m.games)
	if err != nil {
		return nil, err
	}
	chance := gameplay.Chance{Names: NewNames(), ExchangeSeats: rand.IntN(2) == 1}
	state, err := gameplay.New(setup, start, m.roster, chance)
	if err != nil {
		return nil, err
	}
	// Room is made first, so that a refusal leaves no game in the store.
	m.mu.Lock()
	err = m.makeRoom()
	m.mu.Unlock()
	if err != nil {
		return nil, err
	}
	if err := m.store.Add(ctx, toStored(state, 0)); err != nil {
		return nil, err
	}
	return m.install(m.newTable(state, 0))
}

// Find returns a table by its ID. A game that has left memory goes on from where it stood.
func (m *Manager) Find(ctx context.Context, id string) (*Table, error) {
	m.mu.Lock()
	t := m.use(id)
	m.mu.Unlock()
	if t != nil {
		return t, t.refresh(ctx)
	}
	// The game is read and replayed outside the manager's lock, which every move needs.
	stored, err := m.store.Load(ctx, id)
	if err != nil {
		return nil, err
	}
	state, err := fromStored(stored, m.games)
	if err != nil {
		return nil, err
	}
	return m.install(m.newTable(state, stored.Saves))
}

// FindInvited returns a table by the code of its invitation.
func (m *Manager) FindInvited(ctx context.Context, code string) (*Table, error) {
	id, err := m.store.Invited(ctx, code)
	if err != nil {
		return nil, err
	}
	return m.Find(ctx, id)
}

// use returns a table if it is in memory, and keeps it there for a while. It needs the lock.
func (m *Manager) use(id string) *Table {
	entry := m.tables[id]
	if entry == nil || entry.closed.Load() {
		return nil
	}
	entry.lastUsed = time.Now()
	return entry.Table
}

// newTable makes a table whose bots and clocks wait until it is installed.
func (m *Manager) newTable(state gameplay.State, saves int) *Table {
	t := &Table{id: state.ID, games: m.games, store: m.store, state: state, saves: saves, watchers: watchers{}}
	t.guestRate = rate.NewLimiter(GuestRate, guestBurst)
	t.bots, t.state.MissingBots = newBotRunner(m.pool, m.roster, state)
	t.state.Version = firstVersion()
	return t
}

// firstVersion is higher than any version of an earlier run, so that a page that stays open takes it for news.
func firstVersion() int { return int(time.Now().UnixMilli()) }

// install starts a table, unless another request has loaded the same game meanwhile.
func (m *Manager) install(t *Table) (*Table, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if earlier := m.use(t.id); earlier != nil {
		return earlier, nil
	}
	if err := m.makeRoom(); err != nil {
		return nil, err
	}
	m.tables[t.id] = &tableEntry{Table: t, lastUsed: time.Now()}
	return t, t.report(gameplay.Start{})
}

// makeRoom closes the table that has been idle longest, if there are too many. It needs the lock.
func (m *Manager) makeRoom() error {
	if m.closed {
		return errStopping
	}
	if len(m.tables) < MaxTables {
		return nil
	}
	byLastUse := func(a, b *tableEntry) int { return a.lastUsed.Compare(b.lastUsed) }
	for _, entry := range slices.SortedFunc(maps.Values(m.tables), byLastUse) {
		if entry.closeIfIdle() {
			delete(m.tables, entry.id)
			return nil
		}
	}
	return errFull
}

func (m *Manager) inMemory() map[string]*Table {
	m.mu.Lock()
	defer m.mu.Unlock()
	tables := make(map[string]*Table, len(m.tables))
	for id, entry := range m.tables {
		tables[id] = entry.Table
	}
	return tables
}

// InProgress shows the host the unfinished games that were played last. It starts none of their clocks.
func (m *Manager) InProgress(ctx context.Context, limit int) ([]gameplay.Snapshot, error) {
	games, _, err := m.store.List(ctx, store.Filter{Played: true, Result: game.Ongoing}, "", limit)
	if err != nil {
		return nil, err
	}
	tables := m.inMemory()
	snapshots := []gameplay.Snapshot{}
	for _, stored := range games {
		if t := tables[stored.ID]; t != nil {
			snapshots = append(snapshots, t.Snapshot(gameplay.Host))
			continue
		}
		state, err := fromStored(stored, m.games)
		if err != nil {
			continue // One game that cannot be read must not hide the others.
		}
		state.Version = firstVersion()
		snapshots = append(snapshots, state.Snapshot(gameplay.Host, nil, time.Now()))
	}
	return snapshots, nil
}

// CloseDeleted closes the table with an ID, or with "" each table, if its game is gone from the store.
func (m *Manager) CloseDeleted(ctx context.Context, id string) {
	for _, t := range m.inMemory() {
		if !t.closed.Load() && (id == "" || id == t.id) {
			_ = t.refresh(ctx) // A table that finds its game gone closes itself.
		}
	}
}

// Close saves the clocks, closes every table, and waits for their bots to stop.
func (m *Manager) Close() {
	m.stopUpkeep()
	m.upkeep.Wait()
	m.saveClocks(context.Background())
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = true
	var stopping []<-chan struct{}
	for _, entry := range m.tables {
		stopping = append(stopping, entry.close())
	}
	for _, stopped := range stopping {
		<-stopped
	}
	clear(m.tables)
}
