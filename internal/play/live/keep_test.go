package live_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/play/live"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

var minuteAndTwo = &live.TimeControl{InitialMS: 60_000, IncrementMS: 2000}

func (s seated) wantClocks(first, second int64) {
	s.t.Helper()
	if got := s.Snapshot(live.Host).Clocks.LeftMS; got != [2]int64{first, second} {
		s.t.Errorf("the clocks show %v, want %d and %d", got, first, second)
	}
}

func TestClocksGoBySeatThroughASwap(t *testing.T) {
	atTable(t, live.Setup{Game: "quax", Clock: minuteAndTwo}, func(s seated) {
		for _, move := range []string{"f6", "swap", "e5", "d4"} {
			time.Sleep(10 * time.Second)
			s.play(move)
		}
		s.wantClocks(52_000, 52_000)
		time.Sleep(52*time.Second - time.Millisecond)
		s.wantClocks(1, 52_000)
		revision := s.revision()
		time.Sleep(time.Millisecond)
		if err := s.Play(live.Host, revision, "a1"); !errors.Is(err, live.ErrStale) {
			t.Errorf("a move after the flag gave %v", err)
		}
		if got := s.settle(4).Outcome; got != game.Win(game.Black, "White ran out of time") {
			t.Errorf("got %v", got)
		}
		s.wantClocks(0, 52_000)
	})
}

func TestAFlagFallsByItself(t *testing.T) {
	atTable(t, live.Setup{Game: "slow", Bots: [2]string{"", "slow"}, Clock: &live.TimeControl{InitialMS: 30_000}}, func(s seated) {
		s.play("a1")
		s.settle(2)
		if stored, err := s.kept.Load(s.ID()); err != nil || stored.Score != store.Lost || stored.Opponent != "slow" {
			t.Errorf("got %+v, %v", stored, err)
		}
	})
}

func TestClocksRestWhileTheProgramDoes(t *testing.T) {
	atTable(t, live.Setup{Game: "quax", Clock: minuteAndTwo}, func(s seated) {
		s.play("f6")
		s.play("e5")
		time.Sleep(7 * time.Second)
		s.hall.Close()
		time.Sleep(time.Hour)
		resting := newHall(s.t, s.kept)
		if listed, err := resting.InProgress(5); err != nil || len(listed) != 1 || listed[0].Clocks.Running {
			t.Errorf("got %+v, %v", listed, err)
		}
		time.Sleep(time.Hour)
		s = s.elsewhere()
		time.Sleep(time.Second)
		s.wantClocks(52_000, 60_000)
	})
}

func TestTwoCopiesNeverOverwriteEachOther(t *testing.T) {
	atTable(t, live.Setup{Game: "quax"}, func(one seated) {
		two := one.elsewhere()
		one.play("f6")
		if err := two.Play(live.Host, 0, "a1"); !errors.Is(err, live.ErrStale) {
			t.Errorf("a move in the other copy gave %v", err)
		}
		two.play("swap")
		_, err := one.hall.Find(one.ID())
		if one.must(err); one.settle(2).Steps[0].Move != "f6" {
			t.Error("the first move was lost")
		}
		deletion, err := two.hall.Delete(store.Filter{ID: two.ID()})
		one.must(err)
		gametest.WantError(t, one.Play(live.Host, one.revision(), "e5"), "no such game")
		one.must(one.kept.Restore(deletion.Stamp))
		one.Table, err = one.hall.Find(one.ID())
		one.must(err)
		one.play("e5")
	})
}

func TestABotThatIsDueMovesOnceAcrossCopies(t *testing.T) {
	atTable(t, live.Setup{Game: "quax", Bots: [2]string{"random", ""}}, func(one seated) {
		two := one.elsewhere()
		if a, b := one.settle(1).Steps[0], two.settle(1).Steps[0]; a != b {
			t.Errorf("one copy has %v, and the other %v", a, b)
		}
	})
}

func TestAMoveThatCannotBeStoredIsNotPlayed(t *testing.T) {
	atTable(t, live.Setup{Game: "quax"}, func(s seated) {
		s.must(s.kept.Close())
		gametest.WantError(t, s.Play(live.Host, 0, "f6"), "closed")
		if s.settle(0).Revision != 0 {
			t.Error("the revision has changed")
		}
	})
}

func TestATakebackReturnsItsIncrements(t *testing.T) {
	atTable(t, live.Setup{Game: "quax", Bots: [2]string{"", "classic:swap=0"}, PaceMS: new(0), Clock: minuteAndTwo}, func(s seated) {
		for _, move := range []string{"a1", "k11"} {
			s.play(move)
			synctest.Wait()
		}
		s.wantClocks(62_000, 62_000)
		s.must(s.Undo(live.Host, s.revision()))
		s.wantClocks(60_000, 60_000)
	})
}

func TestAGameWaitsForAProgramThatIsNoLongerThere(t *testing.T) {
	var roster bot.Roster
	program, _ := bot.Parse(quax.Game{}, "exec:go")
	kept := storetest.Open(t, t.TempDir())
	s := seated{t: t, kept: kept, hall: newHall(t, kept)}
	s.must(roster.Add(quax.Game{}, program))
	earlier := live.NewManager(games, roster, bot.NewPool(1), kept)
	var err error
	s.Table, err = earlier.Open(live.Setup{Game: "quax", Bots: [2]string{"", "program1"}})
	s.must(err)
	earlier.Close()
	s = s.elsewhere()
	s.play("f6")
	if got := s.Snapshot(live.Host); got.BotFailed != "go is not here: start Quarrel with the same --opponent as before" || got.Thinking {
		t.Errorf("got %q", got.BotFailed)
	}
}
