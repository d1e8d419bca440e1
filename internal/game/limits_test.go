package game_test

import (
	"testing"
	"time"

	"quarrel/internal/game"
)

func TestABudgetNeverRunsOutTheClock(t *testing.T) {
	for _, increment := range []time.Duration{0, 10 * time.Millisecond, time.Minute} {
		clock := game.Clock{Left: 2 * time.Second, Increment: increment}
		for range 60 {
			usual, most := game.Limits{Clock: clock}.Budget()
			if usual <= 0 || usual > most || most > clock.Left*6/10 {
				t.Fatalf("%+v gives %v and %v", clock, usual, most)
			}
			clock.Left += increment - most
		}
	}
}

func TestTheTighterLimitHolds(t *testing.T) {
	got := game.Limits{Nodes: 10, Depth: 9}.Within(game.Limits{Nodes: 20, Depth: 3, MoveTime: time.Hour})
	if want := (game.Limits{Nodes: 10, Depth: 3, MoveTime: time.Hour, Lines: 1}); got != want {
		t.Errorf("got %+v", got)
	}
	if got := (game.Limits{}).Within(game.Limits{}); got.MoveTime != game.DefaultMoveTime {
		t.Errorf("no limit gives %+v", got)
	}
}
