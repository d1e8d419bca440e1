package review_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
	"quarrel/internal/play/review"
)

func reviewOf(t testing.TB, final game.State, cores int) review.Review {
	t.Helper()
	done := 0.0
	analyzer := review.Analyzer{Pool: bot.NewPool(cores)}
	result, err := analyzer.Review(t.Context(), final, func(share float64) { done = share })
	if err != nil || done != 1 {
		t.Fatalf("got %v after %g of the work", err, done)
	}
	return result
}

func TestAHungBomberIsNamed(t *testing.T) {
	final := wartest.Position(t, `
		. . . . T I C
		. . . . . I I
		. . . . S . .
		. . . . . . .
		. . . . . . .
		i . . . . . .
		. c b . . . .`).Play("c1c3 e5c3").State
	got := reviewOf(t, final, 2)
	const why = "leaves the Bomber on c3 to the Sniper on e5"
	if ply := got.Plies[0]; ply.Verdict != review.Blunder || ply.Why != why || ply.Best == ply.Move {
		t.Errorf("got %+v", ply)
	}
	if got.Sides[0].Blunders != 1 || *got.Sides[0].Accuracy > 0.3 {
		t.Errorf("got %+v", got.Sides[0])
	}
	if got.Plies[1].Verdict != review.Good || *got.Sides[1].Accuracy < 0.9 {
		t.Errorf("got %+v", got)
	}
	if !reflect.DeepEqual(got, reviewOf(t, final, 1)) {
		t.Error("the review depends on the number of cores")
	}
}

func TestASwapFlipsNothing(t *testing.T) {
	// The middle wins, and so goes to the second seat, which keeps its lead to the end.
	got := reviewOf(t, gametest.Play(t, quaxtest.Rules(t, "size = 3").Start(), "b2 swap a1 b1 a2 b3"), 2)
	for ply, chances := range got.Chances[1:] {
		if chances > 0.2 {
			t.Errorf("after ply %d the first seat has %g", ply+1, chances)
		}
	}
	seats := game.Map(got.Plies, func(p review.Ply) game.Seat { return p.Seat })
	if !reflect.DeepEqual(seats, []game.Seat{0, 1, 0, 1, 0, 1}) {
		t.Errorf("the seats moved in the order %v", seats)
	}
	if got.Plies[1].Verdict != review.Good || got.Sides[1].Color != game.Black {
		t.Errorf("got %+v", got)
	}
}

func TestTheShortestGamesCanBeReviewed(t *testing.T) {
	finished, _ := quaxtest.Rules(t, "").SetUp("1b1/1b1/1b1 2/2 w -")
	start := gametest.Standard(t, war.Game{}).Start()
	for final, plies := range map[game.State]int{start: 0, finished: 0, gametest.Play(t, start, "e3e4"): 1} {
		got := reviewOf(t, final, 2)
		if len(got.Plies) != plies || len(got.Chances) != plies+1 {
			t.Errorf("got %+v", got)
		}
		if (got.Sides[0].Accuracy == nil) != (plies == 0) || got.Sides[1].Accuracy != nil {
			t.Errorf("got %+v", got)
		}
	}
}

func TestTheMoveThatIsRecommendedIsBetter(t *testing.T) {
	states := gametest.RandomGame(t, quaxtest.Rules(t, "size = 5"), 1, 16)
	criticized := 0
	for i, ply := range reviewOf(t, states[len(states)-1], 2).Plies {
		if ply.Verdict == review.Good {
			continue
		}
		criticized++
		instead := reviewOf(t, gametest.Play(t, states[i], ply.Best), 2)
		played := reviewOf(t, states[i+1], 2)
		gain := (instead.Chances[i+1] - played.Chances[i+1]) * float64(1-2*ply.Seat)
		if gain < ply.Loss-0.002 || ply.Why == "" {
			t.Errorf("%+v gains %g", ply, gain)
		}
		if criticized == 3 {
			return
		}
	}
	t.Error("random moves drew little criticism")
}

func TestRulesOfOneNameDoNotShareAReview(t *testing.T) {
	one, other := wartest.Rules(t, "").Start(), wartest.Rules(t, "[pieces.tank]\nvalue = 9").Start()
	if reflect.DeepEqual(review.Key(one), review.Key(other)) {
		t.Error("the keys are equal")
	}
}

func TestFollowingGivesWayAndEndsWithItsContext(t *testing.T) {
	analyzer := review.Analyzer{Pool: bot.NewPool(1)}
	start := gametest.Play(t, gametest.Standard(t, quax.Game{}).Start(), "f6 e5")
	ctx, cancel := context.WithCancel(t.Context())
	results, ended := make(chan game.SearchResult, 1000), make(chan error)
	go func() { ended <- analyzer.Follow(ctx, start, func(found game.SearchResult) { results <- found }) }()
	if first := <-results; len(first.Lines) != review.FollowLines {
		t.Errorf("got %+v", first)
	}
	advice, err := analyzer.Advise(t.Context(), start)
	if err != nil || !strings.HasPrefix(advice.Area.Text, "Look between") {
		t.Errorf("got %+v, %v", advice, err)
	}
	// Had it kept its core, it would have ended by itself before the hint came.
	cancel()
	if !errors.Is(<-ended, context.Canceled) {
		t.Error("it did not give way")
	}
}

// BenchmarkReview reviews 100 plies between weak bots, whose moves are the slowest to judge: the engine shares few.
func BenchmarkReview(b *testing.B) {
	for _, g := range []game.Game{war.Game{}, quax.Game{}} {
		states := gametest.RandomGame(b, gametest.Standard(b, g), 1, 100)
		b.Run(g.ID(), func(b *testing.B) {
			for b.Loop() {
				reviewOf(b, states[100], 2)
			}
		})
	}
}
