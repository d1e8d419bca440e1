package gameplay_test

import (
	"encoding/json"
	"errors"
	"testing"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/games/quax"
	"quarrel/internal/play/live/gameplay"
)

var againstBot = gameplay.Setup{Game: "quax", Bots: [2]string{"", "random"}}

func TestATakebackOutdatesTheSearch(t *testing.T) {
	g := start(t, againstBot)
	g.play("a1")
	outdated := g.search
	g.refuses(host, gameplay.Move("c1"), "bot's turn")
	g.do(host, gameplay.Undo{})
	if !g.effects.StopSearch {
		t.Error("the search goes on")
	}
	g.play("b1")
	g.refuses(system, gameplay.BotMove{SearchID: outdated.ID, Move: "a2"}, "moved on")
	g.botPlays("b2")
	g.wantPlies(2)
}

func TestUndoReturnsToThePersonsTurnAsItWas(t *testing.T) {
	const position = "3IC/5/1I3/5/ca1e1 00000/00000/00000/00000/00000 b - 0"
	g := start(t, gameplay.Setup{Game: "war", Position: position, Bots: [2]string{"", "random"}})
	// A shot sets a counter, and a dig changes the ground.
	for _, move := range []string{"b1b3", "d1d2+"} {
		g.play(move)
		g.botPlays(g.Current().Moves()[0])
		g.do(host, gameplay.Undo{})
		if got := g.seenBy(host).Frame.Position; got != position {
			t.Errorf("undoing %s gave %s", move, got)
		}
	}

	g = start(t, gameplay.Setup{Game: "quax", Bots: [2]string{"random", ""}})
	g.botPlays("f6")
	g.refuses(host, gameplay.Undo{}, "no move to take back")
	g.play("swap")
	g.botPlays("e5")
	g.do(host, gameplay.Undo{})
	frame := g.seenBy(host).Frame
	var view quax.View
	if err := json.Unmarshal(frame.View.(json.RawMessage), &view); err != nil {
		t.Fatal(err)
	}
	if !view.CanSwap || frame.Colors[game.Second] != game.White {
		t.Errorf("got %+v", frame)
	}
}

func TestTwoBotsSearchOnlyWhileWatchedOrStepped(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "quax", Bots: [2]string{"random", "random"}})
	for i, step := range []struct {
		by        gameplay.Actor
		action    gameplay.Action
		searching bool
	}{
		{system, gameplay.Tick{}, false},
		{host, gameplay.Playback{Step: true}, true},
		{host, gameplay.Playback{Step: true}, true},
		{system, gameplay.BotMove{SearchID: 1, Move: "a1"}, true},
		{system, gameplay.BotMove{SearchID: 2, Move: "b1"}, false},
		{system, gameplay.Watched(true), false},
		{host, gameplay.Playback{Paused: new(false)}, true},
		{system, gameplay.BotMove{SearchID: 3, Move: "a2"}, true},
		{system, gameplay.Watched(false), false},
	} {
		g.do(step.by, step.action)
		if g.seenBy(host).Thinking != step.searching {
			t.Errorf("after step %d, searching is not %t", i, step.searching)
		}
	}
}

func TestABotTriesAgainOnlyAfterAFailureOfTheStore(t *testing.T) {
	for err, retries := range map[error]bool{fault.Storage.Errorf("full"): true, errors.New("crashed"): false} {
		g := start(t, againstBot)
		g.play("a1")
		g.do(system, gameplay.BotFailed{SearchID: g.search.ID, Err: err})
		if seen := g.seenBy(host); seen.BotFailed != err.Error() || seen.Thinking {
			t.Errorf("got %q, and thinking is %t", seen.BotFailed, seen.Thinking)
		}
		if retries {
			g.now = g.effects.Alarm
		}
		g.do(system, gameplay.Tick{})
		if g.seenBy(host).Thinking != retries {
			t.Errorf("after %q, searching is not %t", err, retries)
		}
	}
}
