package match_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/lab/match"
)

// lateSetup has Black answer just within its margin. White's second move takes an hour, unless it is stopped.
func lateSetup(t *testing.T) *match.Setup {
	setup := setupOf(t, func(ctx context.Context, s game.State) (string, error) {
		took := 59 * time.Millisecond
		if len(game.States(s)) == 4 {
			took = time.Hour
		}
		select {
		case <-ctx.Done():
		case <-time.After(took):
		}
		return firstMove(ctx, s)
	})
	setup.Limits.MoveTime = 10 * time.Millisecond
	setup.TimeMargin = 50 * time.Millisecond
	return setup
}

func TestAnOverrunIsCountedAndTheGameGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		setup := lateSetup(t)
		got, err := match.Local(1).Play(t.Context(), setup, match.Job{})
		if err != nil || got.Forfeit || got.Plies() <= 4 || *got.Overruns != [2]int{0, 1} {
			t.Fatalf("got %+v, %v", got.Result, err)
		}
		got.Overruns[game.First] = 99
		_, err = got.Verify(setup.Rules, setup.Terms)
		gametest.WantError(t, err, "times are impossible")
	})
}

func TestAnOverrunForfeitsAtOnceIfTheTermsSaySo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, clock := range []time.Duration{0, time.Minute} {
			setup := lateSetup(t)
			setup.ForfeitOverruns = true
			setup.Limits.Clock.Left = clock
			got, err := match.Local(1).Play(t.Context(), setup, match.Job{})
			lost := got.Forfeit && got.Outcome == game.Win(game.Black, "White overran its move time")
			if err != nil || !lost || got.Thinking[game.Second] != (59+60)*time.Millisecond {
				t.Fatalf("got %+v, %v", got.Result, err)
			}
			if _, err := got.Verify(setup.Rules, setup.Terms); err != nil {
				t.Error("the game is refused:", err)
			}
			setup.ForfeitOverruns = false
			if _, err := got.Verify(setup.Rules, setup.Terms); err == nil {
				t.Error("the forfeit is accepted under terms that have none")
			}
		}
	})
}
