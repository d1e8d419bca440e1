package gameplay_test

import (
	"encoding/json"
	"errors"
	"testing"
	"time"

	"pgregory.net/rapid"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/play/live/gameplay"
)

var (
	peoplesActions = []gameplay.Action{
		gameplay.Move("e3e4"), gameplay.Undo{}, gameplay.DeclineUndo{},
		gameplay.Resign{}, gameplay.Resign{Seat: game.Second},
		gameplay.OfferDraw{}, gameplay.OfferDraw{Seat: game.Second}, gameplay.DeclineDraw{},
		gameplay.OfferRematch{Next: gameplay.Names{ID: "next", Code: "next code"}}, gameplay.DeclineRematch{},
		gameplay.Join{Name: "Bo"}, gameplay.FreeSeat{NewCode: "code"}, gameplay.Playback{Step: true},
	}
	events = []gameplay.Action{
		gameplay.Tick{}, gameplay.Start{}, gameplay.Saved{}, gameplay.SaveFailed{}, gameplay.Watched(true),
		gameplay.BotStarted{SearchID: 1}, gameplay.BotProgress{SearchID: 1},
		gameplay.BotMove{SearchID: 1, Move: "e3e4"},
	}
)

func TestTheZeroActorMayDoNothing(t *testing.T) {
	var nobody gameplay.Actor
	for _, g := range []*liveGame{start(t, gameplay.Setup{Game: "war"}), startWithGuest(t, "war")} {
		for _, action := range append(peoplesActions, events...) {
			if err := g.try(nobody, action); !errors.Is(err, gameplay.ErrForbidden) {
				t.Errorf("%#v gave %v", action, err)
			}
		}
		if seen := g.seenBy(nobody); g.MayWatch(nobody) || seen.ID != "" || len(seen.Seats) > 0 {
			t.Errorf("nobody sees %q, with the seats %v", seen.ID, seen.Seats)
		}
	}
}

func TestPeopleSendNoEventsAndTheSystemNoMoves(t *testing.T) {
	g := startWithGuest(t, "war")
	for _, event := range events {
		g.refuses(host, event, "not yours")
		g.refuses(guest, event, "not yours")
	}
	for _, action := range peoplesActions {
		g.refuses(system, action, "not yours")
	}
	g.refuses(guest, gameplay.FreeSeat{}, "not yours")
}

func TestAMoveAppliesExactlyOnce(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "war"})
	late := func(move gameplay.Move) error {
		_, _, err := gameplay.Apply(g.State, gameplay.Command{By: host, Revision: 0, Action: move}, g.now)
		return err
	}
	g.play("g1g2+")
	if err := late("e11e10+"); !errors.Is(err, gameplay.ErrStale) {
		t.Errorf("a stale move gave %v", err)
	}
	g.do(host, gameplay.Undo{})
	if err := late("g1g2+"); !errors.Is(err, gameplay.ErrStale) {
		t.Errorf("a move repeated after an undo gave %v", err)
	}
}

func TestNothingStartsBeforeAMoveIsSaved(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "quax", Bots: [2]string{"", "random"}})
	next, effects, err := gameplay.Apply(g.State, gameplay.Command{By: host, Action: gameplay.Move("f6")}, g.now)
	if err != nil || effects != (gameplay.Effects{Save: true}) || next.Version != g.Version {
		t.Fatalf("got %+v, %v", effects, err)
	}
	_, effects, err = gameplay.Apply(next, gameplay.Command{By: system, Action: gameplay.Saved{}}, g.now)
	if err != nil || effects.StartSearch == nil || effects.Save {
		t.Errorf("got %+v, %v", effects, err)
	}
}

func TestAStoppedGameRefusesEverything(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "quax", Bots: [2]string{"random", ""}})
	g.do(system, gameplay.Stop{})
	if !g.effects.StopSearch || !g.effects.ReleaseBots || g.Busy() {
		t.Errorf("got %+v", g.effects)
	}
	g.refuses(host, gameplay.Resign{Seat: game.Second}, "moved on")
	g.refuses(system, gameplay.BotMove{SearchID: g.search.ID, Move: "a1"}, "moved on")
}

// playAtRandom calls check after each of a run of random commands, with the game as it was before.
func playAtRandom(t *testing.T, check func(r *rapid.T, before gameplay.State, after *liveGame, err error)) {
	setups := []gameplay.Setup{
		{Game: "war", Rules: "skirmish", Clock: minuteAndTwo},
		{Game: "war", Rules: "skirmish", Clock: minuteAndTwo, Guest: new(game.Second)},
		{Game: "quax", Settings: map[string]float64{"size": 3}, Bots: [2]string{"", "random"}},
		{Game: "quax", Settings: map[string]float64{"size": 3}, Bots: [2]string{"random", "random"}},
	}
	gametest.Check(t, func(r *rapid.T) {
		g := start(t, rapid.SampledFrom(setups).Draw(r, "setup"))
		for range 40 {
			g.wait(time.Duration(rapid.IntRange(0, 20).Draw(r, "seconds")) * time.Second)
			by := rapid.SampledFrom([]gameplay.Actor{host, guest, system}).Draw(r, "actor")
			action := rapid.SampledFrom(append(peoplesActions, events...)).Draw(r, "action")
			if moves := g.Current().Moves(); len(moves) > 0 && rapid.Bool().Draw(r, "moves") {
				move := rapid.SampledFrom(moves).Draw(r, "move")
				action = gameplay.Move(move)
				if by == system {
					action = gameplay.BotMove{SearchID: g.search.ID, Move: move}
				}
			}
			before := g.State
			err := g.try(by, action)
			check(r, before, g, err)
		}
	})
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func TestEarlierStatesNeverChange(t *testing.T) {
	type seen struct {
		state gameplay.State
		text  string
	}
	describe := func(s gameplay.State) string { return asJSON(s.Details) + asJSON(s.Ref()) }
	var earlier []seen
	playAtRandom(t, func(r *rapid.T, _ gameplay.State, after *liveGame, _ error) {
		for _, old := range earlier {
			if now := describe(old.state); now != old.text {
				r.Fatalf("%s has become %s", old.text, now)
			}
		}
		earlier = append(earlier[max(len(earlier)-3, 0):], seen{after.State, describe(after.State)})
	})
}

func TestEveryRefusalHasAKindAndEveryMoveIsSaved(t *testing.T) {
	playAtRandom(t, func(r *rapid.T, before gameplay.State, after *liveGame, err error) {
		if err != nil && fault.KindOf(err) == fault.Internal {
			r.Fatalf("%v has no kind", err)
		}
		changed := before.Plies() != after.Plies() || before.Outcome() != after.Outcome()
		if changed && (!after.effects.Save || after.Revision != before.Revision+1) {
			r.Fatalf("got %+v, from revision %d to %d", after.effects, before.Revision, after.Revision)
		}
	})
}
