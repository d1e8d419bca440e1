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

func TestAChanceThatIsMissedAgainAndAgainIsToldOnce(t *testing.T) {
	// Both sides shuffle their Commanders, while Black's Infantry could take a Bomber.
	final := wartest.Position(t, `
		. . . . T I C
		. . . . . . .
		. . . . . . .
		. B . . . . .
		i . . . . . .
		. . . . . . .
		. . . t . b c`).Play("g1g2 g7g6 g2f2 g6f6 f2e2 b4b7").State
	got := reviewOf(t, final, 2)
	repeats := game.Map(got.Plies, func(p review.Ply) int { return p.Repeats })
	if !reflect.DeepEqual(repeats, []int{0, 0, 1, 2, 1, 0}) || !reflect.DeepEqual(got.Moments, []int{1, 2}) {
		t.Errorf("the moments are %v, and the repeats %v", got.Moments, repeats)
	}
	if ply := got.Plies[0]; ply.Theme != "captures" || ply.Better != "takes the Bomber on b4 for nothing" {
		t.Errorf("got %+v", ply)
	}
}

func TestAMoveIsAsGoodByPointsOrByOddsOrByProof(t *testing.T) {
	lostIn := func(plies int) game.Line { return game.Line{Mate: -plies} }
	for name, c := range map[string]struct {
		played, best game.Line
		want         bool
	}{
		"near even chances":        {game.Line{Chances: 0.45}, game.Line{Chances: 0.5}, true},
		"an inaccuracy":            {game.Line{Chances: 0.51}, game.Line{Chances: 0.6}, false},
		"still far ahead":          {game.Line{Chances: 0.95}, game.Line{Chances: 0.999}, true},
		"half of a small chance":   {game.Line{Chances: 0.02}, game.Line{Chances: 0.04}, false},
		"most of a small chance":   {game.Line{Chances: 0.036}, game.Line{Chances: 0.04}, true},
		"a loss that was avoided":  {lostIn(6), game.Line{Chances: 0.001}, false},
		"a quicker loss":           {lostIn(2), lostIn(6), false},
		"as slow a loss":           {lostIn(6), lostIn(6), true},
		"a loss of unknown length": {game.Line{}, game.Line{}, false},
		"a slower win":             {game.Line{Chances: 1, Mate: 7}, game.Line{Chances: 1, Mate: 3}, true},
		"a win that is let go":     {game.Line{Chances: 0.99}, game.Line{Chances: 1, Mate: 3}, false},
	} {
		if review.AsGood(c.played, c.best) != c.want {
			t.Error(name)
		}
	}
}

func TestANearlyLostPositionRefusesTheFaultThatItTeaches(t *testing.T) {
	// Black is far behind, so leaving the Bomber to the Infantry costs hardly any points.
	start := wartest.Position(t, `
		B T . B T I C
		. . . . . I I
		A . . . . . .
		. . . I . . .
		. . b . . . .
		i i . . . . .
		c . . . . . i`).Play("").State
	judged, err := review.Analyzer{Pool: bot.NewPool(1)}.Judge(t.Context(), gametest.Play(t, start, "g1g2"))
	if err != nil || judged.Verdict != review.Good || judged.Solves || !strings.Contains(judged.Why, "Bomber on c3") {
		t.Errorf("got %+v, %v", judged, err)
	}
}

func TestAProvenLineGoesToTheEndOfTheGame(t *testing.T) {
	const position = "1t3C/6/6/3c2/6/6 000000/000000/000000/000000/000000/000000 b - 0"
	start, _ := gametest.Standard(t, war.Game{}).SetUp(position)
	lines, err := review.Analyzer{Pool: bot.NewPool(1)}.Lines(t.Context(), start, 1, 1)
	if err != nil || lines[0].Mate != 7 ||
		!gametest.Play(t, start, strings.Join(lines[0].Moves, " ")).Outcome().Over() {
		t.Errorf("got %+v, %v", lines, err)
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
