package live_test

import (
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

var (
	games        = game.Catalog{war.Game{}, quax.Game{}, slowQuax{}}
	host         = gameplay.Host
	minuteAndTwo = &gameplay.TimeControl{InitialMS: 60_000, IncrementMS: 2000}
)

// fixture is a table with its manager and its database.
type fixture struct {
	*live.Table
	t       *testing.T
	manager *live.Manager
	db      *store.Store
}

func newManager(t *testing.T, db live.Store) *live.Manager {
	manager := live.NewManager(games, bot.Roster{}, bot.NewPool(1), db)
	t.Cleanup(manager.Close)
	return manager
}

// atTable runs a test on a fake clock, so that bots' pauses cost nothing.
func atTable(t *testing.T, setup gameplay.Setup, test func(f fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		db := storetest.Open(t, t.TempDir())
		manager := newManager(t, db)
		opened, err := manager.Open(t.Context(), setup)
		if err != nil {
			t.Fatal(err)
		}
		test(fixture{opened, t, manager, db})
	})
}

// withGuest seats the host first, and a guest second.
func withGuest(t *testing.T, test func(f fixture, guest gameplay.Actor)) {
	t.Helper()
	atTable(t, gameplay.Setup{Game: "war", Guest: new(game.Second), Name: "Ann"}, func(f fixture) {
		guest := f.guest("token")
		f.must(f.send(guest, gameplay.Join{Name: "Bo"}))
		test(f, guest)
	})
}

func (f fixture) guest(token string) gameplay.Actor {
	return gameplay.Guest(f.State().Invitation.Code, token)
}

func (f fixture) id() string { return f.State().ID }

// elsewhere finds the same game by another manager, as a second copy of the program or a later run would.
func (f fixture) elsewhere() fixture {
	f.t.Helper()
	f.manager = newManager(f.t, f.db)
	return f.foundAgain()
}

func (f fixture) foundAgain() fixture {
	f.t.Helper()
	var err error
	f.Table, err = f.manager.Find(f.t.Context(), f.id())
	f.must(err)
	return f
}

func (f fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) send(by gameplay.Actor, action gameplay.Action) error {
	return f.Do(f.t.Context(), gameplay.Command{By: by, Revision: f.State().Revision, Action: action})
}

func (f fixture) play(move string) {
	f.t.Helper()
	f.must(f.send(host, gameplay.Move(move)))
}

// settle lets the bots finish, and checks the number of plies.
func (f fixture) settle(plies int) gameplay.Snapshot {
	f.t.Helper()
	// It looks in as a page would, or the table would leave memory.
	for range 12 {
		time.Sleep(20 * time.Second)
		_, _ = f.manager.Find(f.t.Context(), f.id())
	}
	snapshot := f.Snapshot(host)
	if len(snapshot.Steps) != plies {
		f.t.Fatalf("got the moves %v, want %d", snapshot.Steps, plies)
	}
	return snapshot
}
