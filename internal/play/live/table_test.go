package live_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/play/live"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

// slowQuax has a bot that takes a minute, and ignores being canceled.
type slowQuax struct{ quax.Game }

func (slowQuax) ID() string { return "slow" }

func (g slowQuax) ParseRules(text string) (game.Rules, error) {
	rules, err := g.Game.ParseRules(text)
	return slowRules{rules}, err
}

func (slowQuax) Bots() []game.BotKind {
	return []game.BotKind{{Name: "slow", New: func(map[string]float64, uint64) game.Bot { return slowBot{} }}}
}

type slowRules struct{ game.Rules }

func (slowRules) Game() game.Game     { return slowQuax{} }
func (r slowRules) Start() game.State { return slowState{r.Rules.Start(), r} }

func (r slowRules) SetUp(string) (game.State, error) { return r.Start(), nil }

type slowState struct {
	game.State
	rules slowRules
}

func (s slowState) Rules() game.Rules { return s.rules }

func (s slowState) Play(move string) (game.State, error) {
	next, err := s.State.Play(move)
	return slowState{next, s.rules}, err
}

type slowBot struct{}

// Search answers a stone with the one above it, so that a test can tell which position a move was meant for.
func (slowBot) Search(_ context.Context, s game.State, _ game.Limits, _ func(game.SearchResult)) (game.SearchResult, error) {
	time.Sleep(time.Minute)
	return game.Choice(s.Last().Move[:1]+"2", 0.5), nil
}

type seated struct {
	*live.Table
	t    *testing.T
	hall *live.Manager
	kept *store.Store
}

var games = game.Catalog{war.Game{}, quax.Game{}, slowQuax{}}

func newHall(t *testing.T, kept *store.Store) *live.Manager {
	hall := live.NewManager(games, bot.Roster{}, bot.NewPool(1), kept)
	t.Cleanup(hall.Close)
	return hall
}

// atTable runs a test on a fake clock, so that bots' pauses cost nothing.
func atTable(t *testing.T, setup live.Setup, test func(s seated)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		kept := storetest.Open(t, t.TempDir())
		hall := newHall(t, kept)
		opened, err := hall.Open(setup)
		if err != nil {
			t.Fatal(err)
		}
		test(seated{opened, t, hall, kept})
	})
}

// elsewhere finds the same game in another hall, as a second copy of the program or a later run would.
func (s seated) elsewhere() seated {
	s.t.Helper()
	var err error
	s.hall = newHall(s.t, s.kept)
	s.Table, err = s.hall.Find(s.ID())
	s.must(err)
	return s
}

func (s seated) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s seated) revision() int { return s.Snapshot(live.Host).Revision }

func (s seated) play(move string) {
	s.t.Helper()
	s.must(s.Play(live.Host, s.revision(), move))
}

// settle lets the bots finish, and checks the number of plies.
func (s seated) settle(plies int) live.Snapshot {
	s.t.Helper()
	// It looks in as a page would, or the table would rest.
	for range 12 {
		time.Sleep(20 * time.Second)
		_, _ = s.hall.Find(s.ID())
	}
	snapshot := s.Snapshot(live.Host)
	if len(snapshot.Steps) != plies {
		s.t.Fatalf("got the moves %v, want %d", snapshot.Steps, plies)
	}
	return snapshot
}

func TestABotsMoveNeverLandsInAnotherPosition(t *testing.T) {
	atTable(t, live.Setup{Game: "slow", Bots: [2]string{"", "slow"}}, func(s seated) {
		s.play("a1")
		synctest.Wait()
		gametest.WantError(t, s.Play(live.Host, s.revision(), "c1"), "bot's turn")
		s.must(s.Undo(live.Host, s.revision()))
		s.play("b1")
		if got := s.settle(2).Steps[1].Move; got != "b2" {
			t.Errorf("the bot answered b1 with %s", got)
		}
	})
}

func TestAMoveAppliesExactlyOnce(t *testing.T) {
	atTable(t, live.Setup{Game: "war"}, func(s seated) {
		first := s.revision()
		s.play("g1g2+")
		if err := s.Play(live.Host, first, "e11e10+"); !errors.Is(err, live.ErrStale) {
			t.Errorf("a stale move gave %v", err)
		}
		s.must(s.Undo(live.Host, s.revision()))
		if err := s.Play(live.Host, first, "g1g2+"); !errors.Is(err, live.ErrStale) {
			t.Errorf("a move repeated after an undo gave %v", err)
		}
		s.settle(0)
	})
}

func TestUndoReturnsToThePersonsTurnAsItWas(t *testing.T) {
	const position = "3IC/5/1I3/5/ca1e1 00000/00000/00000/00000/00000 b - 0"
	atTable(t, live.Setup{Game: "war", Position: position, Bots: [2]string{"", "classic"}}, func(s seated) {
		for _, move := range []string{"b1b3", "d1d2+"} {
			s.play(move)
			s.settle(2)
			s.must(s.Undo(live.Host, s.revision()))
			if got := s.settle(0).Frame.Position; got != position {
				t.Errorf("undoing %s gave %s", move, got)
			}
		}
	})
	atTable(t, live.Setup{Game: "quax", Bots: [2]string{"classic", ""}}, func(s seated) {
		s.settle(1)
		gametest.WantError(t, s.Undo(live.Host, s.revision()), "no move to take back")
		s.play("swap")
		s.settle(3)
		s.must(s.Undo(live.Host, s.revision()))
		if frame := s.settle(1).Frame; !frame.View.(quax.View).CanSwap || frame.Colors[game.Second] != game.White {
			t.Errorf("got %+v", frame)
		}
	})
}

func TestResigningAfterASwap(t *testing.T) {
	atTable(t, live.Setup{Game: "quax"}, func(s seated) {
		s.play("f6")
		s.play("swap")
		gametest.WantError(t, s.OfferDraw(t.Context(), live.Host, s.revision(), game.First), "no draws")
		gametest.WantError(t, s.Resign(live.Host, s.revision(), 2), "0 or 1")
		s.must(s.Resign(live.Host, s.revision(), game.First))
		if got := s.Snapshot(live.Host).Outcome; got != game.Win(game.Black, "White resigned") {
			t.Errorf("got %v", got)
		}
		gametest.WantError(t, s.Play(live.Host, s.revision(), "a1"), "over")
	})
}

func TestABotTakesADrawOnlyWhenItStandsWorse(t *testing.T) {
	for pieces, want := range map[string]game.Result{"3IC/5/5/5/ctt2": game.Drawn, "2TTC/5/5/5/ci3": game.Ongoing} {
		position := pieces + " 00000/00000/00000/00000/00000 b - 0"
		atTable(t, live.Setup{Game: "war", Position: position, Bots: [2]string{"", "classic"}}, func(s seated) {
			s.must(s.OfferDraw(s.t.Context(), live.Host, s.revision(), game.First))
			if got := s.Snapshot(live.Host).Outcome.Result; got != want {
				t.Errorf("%s: got %s", pieces, got)
			}
		})
	}
}

func TestAMoveEndsADrawOffer(t *testing.T) {
	atTable(t, live.Setup{Game: "war"}, func(s seated) {
		s.must(s.OfferDraw(t.Context(), live.Host, s.revision(), game.Second))
		s.play("e1e5")
		s.must(s.OfferDraw(t.Context(), live.Host, s.revision(), game.First))
		if s.Snapshot(live.Host).Outcome.Over() {
			t.Error("an old offer was accepted")
		}
	})
}

func TestTwoBotsPlayOnlyWhileWatched(t *testing.T) {
	atTable(t, live.Setup{Game: "quax", Settings: map[string]float64{"size": 4}, Bots: [2]string{"random", "classic"}}, func(s seated) {
		s.settle(0)
		s.must(s.Steer(live.Playback{Step: true}))
		_, stop, _ := s.Watch(live.Host)
		defer stop()
		s.settle(1)
		s.must(s.Steer(live.Playback{Paused: new(false)}))
		if time.Sleep(time.Hour); !s.Snapshot(live.Host).Outcome.Over() {
			t.Error("the game did not finish")
		}
	})
}

func TestSeatsAreDrawnByLotAndOnlyBusyTablesFillTheHall(t *testing.T) {
	hall := newHall(t, storetest.Open(t, t.TempDir()))
	setup := live.Setup{Game: "quax", Bots: [2]string{"", "random"}, Shuffle: true, PaceMS: new(0), Position: "1b1/1b1/1b1 2/2 w -"}
	var last *live.Table
	var leave func()
	botFirst := 0
	for range live.MaxTables {
		last, _ = hall.Open(setup)
		if _, leave, _ = last.Watch(live.Host); last.Snapshot(live.Host).Players[game.First].Bot != "" {
			botFirst++
		}
	}
	if botFirst < live.MaxTables/4 || botFirst > 3*live.MaxTables/4 {
		t.Errorf("the bot began %d of %d games", botFirst, live.MaxTables)
	}
	if _, err := hall.Open(setup); !errors.Is(err, live.ErrBusy) {
		t.Errorf("a full hall gave %v", err)
	}
	leave()
	_, opening := hall.Open(setup)
	if _, finding := hall.Find(last.ID()); opening != nil || finding != nil {
		t.Error(opening, finding)
	}
}
