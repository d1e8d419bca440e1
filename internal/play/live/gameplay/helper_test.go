package gameplay_test

import (
	"testing"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/play/live/gameplay"
)

var (
	games        = game.Catalog{war.Game{}, quax.Game{}}
	host         = gameplay.Host
	system       = gameplay.System
	guest        = gameplay.Guest("code", "token")
	minuteAndTwo = &gameplay.TimeControl{InitialMS: 60_000, IncrementMS: 2000}
)

// liveGame applies commands as package live does, with a store that never fails and a time that the test sets.
type liveGame struct {
	gameplay.State
	t       testing.TB
	now     time.Time
	effects gameplay.Effects // of the last command, and of its save
	search  gameplay.Search  // the last one that was started
}

func start(t testing.TB, setup gameplay.Setup) *liveGame {
	t.Helper()
	first, err := setup.Start(games)
	if err != nil {
		t.Fatal(err)
	}
	chance := gameplay.Chance{Names: gameplay.Names{ID: "id", Code: "code"}}
	state, err := gameplay.New(setup, first, bot.Roster{}, chance)
	if err != nil {
		t.Fatal(err)
	}
	g := &liveGame{State: state, t: t, now: time.Unix(1000, 0)}
	g.do(system, gameplay.Start{})
	return g
}

// startWithGuest seats the host first, and a guest second.
func startWithGuest(t testing.TB, gameID string) *liveGame {
	t.Helper()
	g := start(t, gameplay.Setup{Game: gameID, Guest: new(game.Second), Name: "Ann"})
	g.do(guest, gameplay.Join{Name: " Bo\x1b\n Lee "})
	return g
}

func (g *liveGame) try(by gameplay.Actor, action gameplay.Action) error {
	command := gameplay.Command{By: by, Revision: g.Revision, Action: action}
	next, effects, err := gameplay.Apply(g.State, command, g.now)
	if err != nil {
		return err
	}
	g.State = next
	if effects.Save {
		g.do(system, gameplay.Saved{})
		g.effects.Save = true
		g.effects.Rematch = effects.Rematch
		g.effects.DrawQuestion = effects.DrawQuestion
		return nil
	}
	g.effects = effects
	if effects.StartSearch != nil {
		g.search = *effects.StartSearch
	}
	return nil
}

func (g *liveGame) do(by gameplay.Actor, action gameplay.Action) {
	g.t.Helper()
	if err := g.try(by, action); err != nil {
		g.t.Fatalf("%#v: %v", action, err)
	}
}

func (g *liveGame) refuses(by gameplay.Actor, action gameplay.Action, phrase string) {
	g.t.Helper()
	gametest.WantError(g.t, g.try(by, action), phrase)
}

func (g *liveGame) play(moves ...string) {
	g.t.Helper()
	for _, move := range moves {
		g.do(host, gameplay.Move(move))
	}
}

func (g *liveGame) botPlays(move string) {
	g.t.Helper()
	g.do(system, gameplay.BotMove{SearchID: g.search.ID, Move: move})
}

func (g *liveGame) wait(d time.Duration) { g.now = g.now.Add(d) }

func (g *liveGame) seenBy(reader gameplay.Actor) gameplay.Snapshot {
	return g.Snapshot(reader, nil, g.now)
}

func (g *liveGame) wantPlies(plies int) {
	g.t.Helper()
	if g.Plies() != plies {
		g.t.Fatalf("got the moves %v, want %d", g.Ref().Moves, plies)
	}
}

func (g *liveGame) wantClocks(first, second int64) {
	g.t.Helper()
	if got := g.seenBy(host).Clocks.LeftMS; got != [2]int64{first, second} {
		g.t.Errorf("the clocks show %v, want %d and %d", got, first, second)
	}
}

func (g *liveGame) wantOutcome(want game.Outcome) {
	g.t.Helper()
	if g.Outcome() != want {
		g.t.Errorf("got %v, want %v", g.Outcome(), want)
	}
}
