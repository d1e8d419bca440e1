package gameplay_test

import (
	"testing"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
)

func TestClocksGoBySeatThroughASwap(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "quax", Clock: minuteAndTwo})
	for _, move := range []string{"f6", "swap", "e5", "d4"} {
		g.wait(10 * time.Second)
		g.play(move)
	}
	g.wantClocks(52_000, 52_000)
	if want := g.now.Add(52 * time.Second); !g.effects.Alarm.Equal(want) {
		t.Errorf("the alarm is at %v, want %v", g.effects.Alarm, want)
	}
	g.wait(52*time.Second - time.Millisecond)
	g.do(system, gameplay.Tick{})
	g.wantClocks(1, 52_000)
	g.wantOutcome(game.Unfinished)

	g.wait(time.Millisecond)
	g.refuses(host, gameplay.Move("a1"), "moved on")
	g.do(system, gameplay.Tick{})
	g.wantOutcome(game.Win(game.Black, "White ran out of time"))
	g.wantClocks(0, 52_000)
	if !g.effects.Save || !g.effects.Alarm.IsZero() {
		t.Errorf("got %+v", g.effects)
	}
}

func TestAFailedSaveStopsTheClock(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "quax", Clock: minuteAndTwo})
	g.play("f6", "e5")
	g.wait(5 * time.Second)
	g.do(system, gameplay.SaveFailed{})
	g.wait(time.Hour)
	g.play("a1")
	g.wait(time.Second)
	g.wantClocks(57_000, 59_000)
}

func TestABotLosesNoTimeWhileItWaitsForACore(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "quax", Bots: [2]string{"", "random"}, Clock: minuteAndTwo})
	g.play("a1")
	g.botPlays("b1")
	g.play("c1")
	g.wait(time.Hour)
	g.do(system, gameplay.BotStarted{SearchID: g.search.ID})
	g.wait(3 * time.Second)
	g.botPlays("d1")
	g.wantClocks(62_000, 59_000)
}

func TestATakebackReturnsItsIncrements(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "quax", Bots: [2]string{"", "random"}, Clock: minuteAndTwo})
	g.play("a1")
	g.botPlays("b1")
	g.play("c1")
	g.botPlays("d1")
	g.wantClocks(62_000, 62_000)
	g.do(host, gameplay.Undo{})
	g.wantClocks(60_000, 60_000)
}
