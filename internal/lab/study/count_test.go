package study

import (
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
)

func TestComebacksAndLeadChanges(t *testing.T) {
	const b, w = game.Black, game.White
	blackWins := game.Win(b, "")
	for _, c := range []struct {
		leads              []game.Color
		outcome            game.Outcome
		changes, comebacks float64
	}{
		{nil, blackWins, 0, 0},
		{[]game.Color{b}, blackWins, 0, 0},
		{[]game.Color{w}, blackWins, 0, 1},
		{[]game.Color{b, w, b}, blackWins, 2, 1},
		{[]game.Color{w, b}, game.Draw(""), 1, 0},
	} {
		counts := map[string]float64{}
		observation := metrics.Observation{Counts: counts, Leads: c.leads}
		addCommonCounts(match.Game{Result: match.Result{Outcome: c.outcome}, Observation: observation}, b)
		if counts[leadChanges] != c.changes || counts[comebacks] != c.comebacks {
			t.Errorf("%+v: got %v", c, counts)
		}
	}
}
