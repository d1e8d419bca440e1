package live_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

func TestABotsMoveNeverLandsInAnotherPosition(t *testing.T) {
	atTable(t, gameplay.Setup{Game: "slow", Bots: [2]string{"", "slow"}}, func(f fixture) {
		f.play("a1")
		synctest.Wait()
		f.must(f.send(host, gameplay.Undo{}))
		f.play("b1")
		if got := f.settle(2).Steps[1].Move; got != "b2" {
			t.Errorf("the bot answered b1 with %s", got)
		}
	})
}

func TestABotThatCrashesLeavesItsGameStanding(t *testing.T) {
	atTable(t, gameplay.Setup{Game: "slow", Bots: [2]string{"", "crashing"}}, func(f fixture) {
		f.play("a1")
		if got := f.settle(1).BotFailed; !strings.Contains(got, "crashed") {
			t.Errorf("got %q", got)
		}
		f.must(f.send(host, gameplay.Undo{}))
	})
}

func TestABotTakesADrawOnlyWhenItStandsWorse(t *testing.T) {
	for pieces, want := range map[string]game.Result{"3IC/5/5/5/ctt2": game.Drawn, "2TTC/5/5/5/ci3": game.Ongoing} {
		position := pieces + " 00000/00000/00000/00000/00000 b - 0"
		atTable(t, gameplay.Setup{Game: "war", Position: position, Bots: [2]string{"", "classic"}}, func(f fixture) {
			f.must(f.send(host, gameplay.OfferDraw{Seat: game.First}))
			if got := f.State().Outcome().Result; got != want {
				t.Errorf("%s: got %s", pieces, got)
			}
		})
	}
}

func TestTwoBotsPlayOnlyWhileWatched(t *testing.T) {
	setup := gameplay.Setup{Game: "quax", Settings: map[string]float64{"size": 4}, Bots: [2]string{"random", "classic"}}
	atTable(t, setup, func(f fixture) {
		f.settle(0)
		_, stop, err := f.Watch(host)
		f.must(err)
		defer stop()
		time.Sleep(time.Hour)
		if !f.State().Outcome().Over() {
			t.Error("the game did not finish")
		}
	})
}

func TestAFlagFallsByItself(t *testing.T) {
	setup := gameplay.Setup{Game: "slow", Bots: [2]string{"", "slow"}, Clock: &gameplay.TimeControl{InitialMS: 30_000}}
	atTable(t, setup, func(f fixture) {
		f.play("a1")
		f.settle(2)
		stored, err := f.db.Load(f.t.Context(), f.id())
		if err != nil || stored.Score != store.Lost || stored.Opponent != "slow" {
			t.Errorf("got %+v, %v", stored, err)
		}
	})
}

func TestSeatsAreDrawnByLotAndOnlyBusyTablesCountToTheLimit(t *testing.T) {
	manager := newManager(t, storetest.Open(t, t.TempDir()))
	finished := "1b1/1b1/1b1 2/2 w -"
	setup := gameplay.Setup{Game: "quax", Bots: [2]string{"", "random"}, Shuffle: true, Position: finished}
	var last *live.Table
	var leave func()
	botFirst := 0
	for range live.MaxTables {
		last, _ = manager.Open(t.Context(), setup)
		_, leave, _ = last.Watch(host)
		if last.State().Players[game.First].Bot != "" {
			botFirst++
		}
	}
	if botFirst < live.MaxTables/4 || botFirst > 3*live.MaxTables/4 {
		t.Errorf("the bot began %d of %d games", botFirst, live.MaxTables)
	}
	if _, err := manager.Open(t.Context(), setup); fault.KindOf(err) != fault.Busy {
		t.Errorf("one game too many gave %v", err)
	}
	leave()
	_, opening := manager.Open(t.Context(), setup)
	_, finding := manager.Find(t.Context(), last.State().ID)
	if opening != nil || finding != nil {
		t.Error(opening, finding)
	}
}
