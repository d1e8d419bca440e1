package live

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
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

var errStopping = fault.Busy.Errorf("too busy: Quarrel is stopping")

// Options are what a site does differently.
type Options struct {
	MaxTables int
	// Shared is for many people's games. No running clock is stored, so a restart gives the time of the current move
	// back. So does leaving a game against a bot, which then takes no room in memory.
	Shared bool
	// Turn, unless it is nil, has an owner's bots search one after another.
	Turn func(ctx context.Context, owner int64) (release func(), err error)
	// Now is the time by which clocks and deadlines go.
	Now func() time.Time
	// Changed hears of a change that the players of a site's game should know of, wherever they are. It must not block.
	Changed func(accounts [2]int64)
	// Meter, unless it is nil, counts the time of an owner's bots.
	Meter func(owner int64) bot.Meter
	// MaxThinking, unless it is 0, cuts a bot's search short.
	MaxThinking time.Duration
}

// Manager keeps the games in use in memory, and loads the others when they are asked for.
type Manager struct {
	games      game.Catalog
	pool       *bot.Pool
	roster     bot.Roster
	store      Store
	options    Options
	stopUpkeep context.CancelFunc
	upkeep     sync.WaitGroup
	stalled    atomic.Bool // a save has failed since the last Resume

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
	return NewManagerWith(games, roster, pool, db, Options{MaxTables: MaxTables, Now: time.Now})
}

// NewManagerWith is NewManager for a site, whose store has everyone's games.
func NewManagerWith(games game.Catalog, roster bot.Roster, pool *bot.Pool, db Store, options Options) *Manager {
	ctx, cancel := context.WithCancel(context.Background())
	m := &Manager{games: games, roster: roster, pool: pool, store: db, options: options, stopUpkeep: cancel}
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
	return m.OpenFor(ctx, store.Home, setup)
}

// OpenFor starts a game of an owner's.
func (m *Manager) OpenFor(ctx context.Context, owner int64, setup gameplay.Setup) (*Table, error) {
	start, err := setup.Start(m.games)
	if err != nil {
		return nil, err
	}
	chance := gameplay.Chance{Names: NewNames(), ExchangeSeats: rand.IntN(2) == 1}
	state, err := gameplay.New(setup, start, m.roster, chance)
	if err != nil {
		return nil, err
	}
	return m.Begin(owner, state, func(g store.Game) error { return m.store.Add(ctx, g) })
}

// Begin has a new game stored, and gives it a table.
func (m *Manager) Begin(owner int64, state gameplay.State, add func(store.Game) error) (*Table, error) {
	// Room is made first, so that a refusal leaves no game in the store.
	m.mu.Lock()
	err := m.makeRoom()
	m.mu.Unlock()
	if err != nil {
		return nil, err
	}
	stored := toStored(state, 0)
	stored.Owner = owner
	if err := add(stored); err != nil {
		return nil, err
	}
	return m.install(m.newTable(state, stored))
}

// Find returns a table by its ID. A game that has left memory goes on from where it stood.
func (m *Manager) Find(ctx context.Context, id string) (*Table, error) {
	return m.FindFor(ctx, store.Home, id)
}

// FindFor is Find for the games that an owner may see: their own, and those between two people of a site.
func (m *Manager) FindFor(ctx context.Context, owner int64, id string) (*Table, error) {
	isVisible := func(theirs int64) bool { return theirs == owner || theirs == store.Site }
	m.mu.Lock()
	t := m.use(id)
	m.mu.Unlock()
	if t != nil {
		err := t.refresh(ctx)
		if !isVisible(t.Owner()) {
			return nil, store.ErrNotFound
		}
		return t, err
	}
	// The game is read and replayed outside the manager's lock, which every move needs.
	stored, err := m.store.Load(ctx, id)
	if err != nil {
		return nil, err
	}
	if !isVisible(stored.Owner) {
		return nil, store.ErrNotFound
	}
	state, err := fromStored(stored, m.games)
	if err != nil {
		return nil, err
	}
	return m.install(m.newTable(state, stored))
}

// Wake loads a site's game unless it is in memory, so that its clock or its deadline takes effect.
func (m *Manager) Wake(ctx context.Context, id string) error {
	m.mu.Lock()
	t := m.use(id)
	m.mu.Unlock()
	if t != nil {
		return nil
	}
	_, err := m.FindFor(ctx, store.Site, id)
	return err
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
func (m *Manager) newTable(state gameplay.State, stored store.Game) *Table {
	t := &Table{
		id: state.ID, games: m.games, store: m.store, options: &m.options, stalled: &m.stalled,
		state: state, saves: stored.Saves, watchers: watchers{},
	}
	t.owner.Store(stored.Owner)
	t.guestRate = rate.NewLimiter(GuestRate, guestBurst)
	t.bots, t.state.MissingBots = newBotRunner(m.pool, m.roster, state)
	t.bots.options, t.bots.owner = &m.options, t.Owner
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
	if len(m.tables) < m.options.MaxTables {
		return nil
	}
	byLastUse := func(a, b *tableEntry) int { return a.lastUsed.Compare(b.lastUsed) }
	for _, entry := range slices.SortedFunc(maps.Values(m.tables), byLastUse) {
		if entry.closeIfIdle() {
			delete(m.tables, entry.id)
			return nil
		}
	}
	return fault.Busy.Errorf("too busy: %d games are being played at once, which is the limit", m.options.MaxTables)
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

// InProgress shows the owner of a store the unfinished games that they played last. It starts none of their clocks.
func (m *Manager) InProgress(ctx context.Context, own Store, limit int) ([]gameplay.Snapshot, error) {
	games, _, err := own.List(ctx, store.Filter{Played: true, Result: game.Ongoing}, "", limit)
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
		snapshots = append(snapshots, state.Snapshot(gameplay.Host, nil, m.options.Now()))
	}
	return snapshots, nil
}

// CloseDeleted closes an owner's table with an ID, or with "" each of them, if its game is gone from the store.
func (m *Manager) CloseDeleted(ctx context.Context, owner int64, id string) {
	for _, t := range m.inMemory() {
		if !t.closed.Load() && t.Owner() == owner && (id == "" || id == t.id) {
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
