package match_test

import (
	"math"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/lab/match"
	"quarrel/internal/stats"
)

func wantInReport(t *testing.T, report match.Report, phrases ...string) {
	t.Helper()
	var text strings.Builder
	if err := report.Write(&text); err != nil {
		t.Fatal(err)
	}
	for _, phrase := range phrases {
		if !strings.Contains(text.String(), phrase) {
			t.Errorf("the report lacks %q:\n%s", phrase, &text)
		}
	}
}

func TestTheEloIsThatOfAllGames(t *testing.T) {
	m := newMatch(t, quaxtest.Rules(t, "size = 3"), 1200, "engine:nodes=1", "classic")
	m.OpeningPlies = 0
	_, report := play(t, match.Runner{Executor: match.Local(2)}, m)
	p := report.Pairings[0]
	if p.RepeatedPairs < 20 || p.Losses == 0 || math.Abs(p.Elo.Value-stats.Elo(p.Score)) > 1e-9 {
		t.Errorf("got %+v", p)
	}
	wantInReport(t, report, "Repeated pairs count in the Elo, but do not narrow its interval")
}

func TestAnOddGameIsNamed(t *testing.T) {
	m := newMatch(t, gametest.Standard(t, quax.Game{}), 11, "classic", "random")
	_, report := play(t, match.Runner{Executor: match.Local(2)}, m)
	if p := report.Pairings[0]; p.UnpairedGames != 1 || p.Pairs.Count() != 5 {
		t.Errorf("got %+v", p)
	}
	wantInReport(t, report, "100% (+11 =0 -0), Elo no lower than +", "the last is left out of the Elo")
}

func TestNoEloHasASignedZeroOrAMarginOfZero(t *testing.T) {
	for want, pairs := range map[string]stats.Pairs{
		"Elo 0 ± 11 (-11 to +11)":          {502, 0, 1000, 0, 500},
		"Elo -1 ± 11 (-12 to +10)":         {505, 0, 1000, 0, 500},
		"Elo 0.0 ± 0.3 (-0.3 to +0.3)":     {500_000, 0, 1_000_000, 0, 500_001},
		"Elo 0.00 ± 0.01 (-0.01 to +0.01)": {2: 100_000},
	} {
		pairing := match.PairingReport{Elo: stats.PairSample{Pairs: pairs}.Elo()}
		report := match.Report{Pairings: []match.PairingReport{pairing}, SPRT: &match.SPRTReport{LLR: -0.001}}
		wantInReport(t, report, want, "LLR 0.00 ")
	}
}
