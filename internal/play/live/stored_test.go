package live_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

func TestClocksRestWhileTheProgramDoes(t *testing.T) {
	atTable(t, gameplay.Setup{Game: "quax", Clock: minuteAndTwo}, func(f fixture) {
		f.play("f6")
		f.play("e5")
		time.Sleep(7 * time.Second)
		f.manager.Close()
		time.Sleep(time.Hour)
		listed, err := newManager(f.t, f.db).InProgress(f.t.Context(), f.db, 5)
		if err != nil || len(listed) != 1 || listed[0].Clocks.Running {
			t.Errorf("got %+v, %v", listed, err)
		}
		time.Sleep(time.Hour)
		f = f.elsewhere()
		time.Sleep(time.Second)
		if got := f.Snapshot(host).Clocks.LeftMS; got != [2]int64{52_000, 60_000} {
			t.Errorf("the clocks show %v", got)
		}
	})
}

func TestTwoCopiesNeverOverwriteEachOther(t *testing.T) {
	atTable(t, gameplay.Setup{Game: "quax"}, func(one fixture) {
		two := one.elsewhere()
		one.play("f6")
		if err := two.send(host, gameplay.Move("a1")); !errors.Is(err, gameplay.ErrStale) {
			t.Errorf("a move in the other copy gave %v", err)
		}
		two.play("swap")
		if one.settle(2).Steps[0].Move != "f6" {
			t.Error("the first move was lost")
		}
		deletion, err := one.db.Delete(one.t.Context(), store.Filter{ID: one.id()})
		one.must(err)
		gametest.WantError(t, one.send(host, gameplay.Move("e5")), "no such game")
		one.must(one.db.Restore(one.t.Context(), deletion.Stamp))
		one.foundAgain().play("e5")
	})
}

func TestABotThatIsDueMovesOnceAcrossCopies(t *testing.T) {
	atTable(t, gameplay.Setup{Game: "quax", Bots: [2]string{"random", ""}}, func(one fixture) {
		two := one.elsewhere()
		if a, b := one.settle(1).Steps[0], two.settle(1).Steps[0]; a != b {
			t.Errorf("one copy has %v, and the other %v", a, b)
		}
	})
}

func TestAMoveThatCannotBeStoredIsNotPlayed(t *testing.T) {
	atTable(t, gameplay.Setup{Game: "quax"}, func(f fixture) {
		f.must(f.db.Close())
		gametest.WantError(t, f.send(host, gameplay.Move("f6")), "closed")
		if f.settle(0).Revision != 0 {
			t.Error("the revision has changed")
		}
	})
}

func TestACommandWhoseSenderHasLeftChangesNothing(t *testing.T) {
	atTable(t, gameplay.Setup{Game: "quax", Clock: minuteAndTwo}, func(f fixture) {
		f.play("f6")
		f.play("e5")
		ctx, cancel := context.WithCancel(f.t.Context())
		cancel()
		err := f.Do(ctx, gameplay.Command{By: host, Revision: 2, Action: gameplay.Move("a1")})
		if !errors.Is(err, context.Canceled) || f.State().Plies() != 2 || !f.State().ClockRuns() {
			t.Errorf("got %v, with %+v", err, f.Snapshot(host).Clocks)
		}
	})
}

func TestARematchIsStoredWithItsGameOrNotAtAll(t *testing.T) {
	withGuest(t, func(f fixture, guest gameplay.Actor) {
		f.must(f.send(guest, gameplay.Resign{Seat: game.Second}))
		f.must(f.send(guest, gameplay.OfferRematch{}))
		// The ID is taken, so the new game cannot be added.
		clashing := gameplay.OfferRematch{Next: gameplay.Names{ID: f.id(), Code: "code"}}
		if f.send(host, clashing) == nil || f.elsewhere().Snapshot(host).Rematch != "" {
			t.Fatal("the game names a rematch that was never stored")
		}
		f.must(f.send(host, gameplay.OfferRematch{Next: live.NewNames()}))
		f = f.elsewhere()
		var err error
		f.Table, err = f.manager.FindInvited(f.t.Context(), f.Snapshot(guest).Rematch)
		f.must(err)
		f.must(f.send(f.guest("token"), gameplay.Move("e1e5")))
	})
}

func TestAGameWaitsForAProgramThatIsNoLongerThere(t *testing.T) {
	f := fixture{t: t, db: storetest.Open(t, t.TempDir())}
	program, err := bot.Parse(quax.Game{}, "exec:go")
	f.must(err)
	var roster bot.Roster
	f.must(roster.Add(quax.Game{}, program))
	earlier := live.NewManager(games, roster, bot.NewPool(1), f.db)
	f.Table, err = earlier.Open(t.Context(), gameplay.Setup{Game: "quax", Bots: [2]string{"", "program1"}})
	f.must(err)
	earlier.Close()

	f = f.elsewhere()
	f.play("f6")
	const want = "go is not here: start Quarrel with the same --opponent as before"
	if got := f.Snapshot(host); got.BotFailed != want || got.Thinking {
		t.Errorf("got %q", got.BotFailed)
	}
}
