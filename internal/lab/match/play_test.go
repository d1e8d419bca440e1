package match_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/lab/match"
)

// scripted is a bot that does as a function says.
type scripted func(ctx context.Context, s game.State) (move string, err error)

func (b scripted) New(game.Rules, uint64) game.Bot { return b }
func (scripted) String() string                    { return "scripted" }

func (b scripted) Search(
	ctx context.Context, s game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	move, err := b(ctx, s)
	return game.Choice(move, 0.75), err
}

func firstMove(_ context.Context, s game.State) (string, error) { return s.Moves()[0], nil }

// setupOf has one bot play both seats on a small board.
func setupOf(t *testing.T, b scripted) *match.Setup {
	rules := quaxtest.Rules(t, "size = 3\npie_rule = false")
	return &match.Setup{Rules: rules, Bots: match.Makers(b), Terms: match.Terms{MaxPlies: 99}}
}

func TestABotThatFailsForfeits(t *testing.T) {
	for reason, b := range map[string]scripted{
		`Black played the illegal move "z9"`: func(context.Context, game.State) (string, error) { return "z9", nil },
		"Black fell over": func(context.Context, game.State) (string, error) {
			return "", errors.New("fell over")
		},
		"Black ran out of time": func(ctx context.Context, s game.State) (string, error) {
			<-ctx.Done()
			return firstMove(ctx, s)
		},
	} {
		setup := setupOf(t, b)
		if strings.HasSuffix(reason, "time") {
			setup.Limits.Clock.Left = time.Millisecond
		}
		got, err := match.Local(1).Play(t.Context(), setup, match.Job{})
		forfeited := got.Forfeit && got.Outcome.Result == game.WhiteWon
		if err != nil || !forfeited || !strings.HasPrefix(got.Outcome.Reason, reason) {
			t.Errorf("%s: got %+v, %v", reason, got.Result, err)
		}
	}
}

func TestASearchThatPanicsIsAnErrorAndNoForfeit(t *testing.T) {
	setup := setupOf(t, func(context.Context, game.State) (string, error) { panic("a bug") })
	_, err := match.Local(1).Play(t.Context(), setup, match.Job{Index: 6})
	if _, crashed := errors.AsType[*bot.PanicError](err); !crashed || !strings.HasPrefix(err.Error(), "game 7: ") {
		t.Error("got", err)
	}
}

func TestWaitingForACoreCostsNoTimeOnTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := bot.NewPool(1)
		keepCore := func() error {
			time.Sleep(time.Hour)
			return t.Context().Err()
		}
		go func() { _ = pool.Do(t.Context(), keepCore) }()
		synctest.Wait()
		setup := setupOf(t, func(ctx context.Context, s game.State) (string, error) {
			time.Sleep(time.Second)
			return firstMove(ctx, s)
		})
		setup.Limits.Clock.Left = time.Minute
		got, err := match.Play(t.Context(), pool, setup, match.Job{})
		if err != nil || got.Forfeit || got.Thinking[game.First] != time.Duration(got.Turns[game.First])*time.Second {
			t.Errorf("got %+v, %v", got.Result, err)
		}
	})
}

func TestAGameThatIsCanceledHasNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	setup := setupOf(t, func(ctx context.Context, _ game.State) (string, error) {
		cancel()
		return "", ctx.Err()
	})
	if got, err := match.Local(1).Play(ctx, setup, match.Job{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v, %v", got.Result, err)
	}
}

func TestSearchesAreKeptAndMayEndAGame(t *testing.T) {
	setup := setupOf(t, firstMove)
	setup.KeepSearches = true
	setup.Adjudicate = func(searched game.State, _ selfplay.Search) game.Outcome {
		if len(game.States(searched)) == 3 {
			return game.Draw("enough")
		}
		return game.Unfinished
	}
	got, err := match.Local(1).Play(t.Context(), setup, match.Job{Opening: []string{"b2"}})
	if err != nil || got.Outcome != game.Draw("enough") || got.Plies() != 3 || len(got.Searches) != 2 {
		t.Fatalf("got %+v, %v", got.Result, err)
	}
	if first := got.Searches[0]; first.Seat != game.Second || first.Chances != 0.75 {
		t.Errorf("the first search is %+v", first)
	}
}

func TestAClockRunsDownAndGainsItsIncrement(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		setup := setupOf(t, func(ctx context.Context, s game.State) (string, error) {
			time.Sleep(3 * time.Second)
			return firstMove(ctx, s)
		})
		// Each side has 6 seconds, then 4, and then 2, which are too few.
		setup.Limits.Clock = game.Clock{Left: 6 * time.Second, Increment: time.Second}
		got, err := match.Local(1).Play(t.Context(), setup, match.Job{})
		if err != nil || got.Outcome != game.Win(game.White, "Black ran out of time") || got.Plies() != 4 {
			t.Errorf("got %+v, %v", got.Result, err)
		}
		if _, err := got.Verify(setup.Rules, setup.Terms); err != nil {
			t.Error("the game is refused:", err)
		}
		_, err = got.Verify(setup.Rules, match.Terms{MaxPlies: 3})
		gametest.WantError(t, err, "it has 4 plies, and the limit is 3")
	})
}
