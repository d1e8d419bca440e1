package match_test

import (
	"math"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/lab/match"
	"quarrel/internal/stats"
)

func TestAGauntletHasOnlyTheFirstBotsPairings(t *testing.T) {
	m := smallMatch(t, 5, "level:2", "random", "classic", "level:1")
	m.Gauntlet = true
	saved := newSavedMatch(t)
	saved.run(m)
	m.Games = 8
	_, report := saved.run(m)
	if report.Games != 24 || len(report.Pairings) != 3 || report.Bots[0].Games() != 24 || report.Bots[3].Games() != 8 {
		t.Errorf("%+v", report)
	}
	m.Gauntlet = false
	_, _, err := saved.try(m, match.Defaults{})
	gametest.WantError(t, err, "--gauntlet")
}

func TestTheRankingExpectsThePointsThatWereScored(t *testing.T) {
	m := smallMatch(t, 40, "level:1", "level:3", "level:2")
	_, report := play(t, match.Runner{Executor: match.Local(2)}, m)
	for i, rank := range report.Ranking {
		expected := 0.0
		for _, other := range report.Ranking {
			if other.Name != rank.Name {
				expected += stats.Expected(rank.Rating.Value-other.Rating.Value) / 2
			}
		}
		inOrder := i == 0 || rank.Score <= report.Ranking[i-1].Score
		if math.Abs(expected-rank.Score) > 1e-6 || !inOrder {
			t.Errorf("%+v is expected to score %g", rank, expected)
		}
	}
	var text strings.Builder
	_ = report.Write(&text)
	if len(report.Ranking) != 3 || !strings.Contains(text.String(), "\n1     level:3  +") {
		t.Error(text.String())
	}
}
