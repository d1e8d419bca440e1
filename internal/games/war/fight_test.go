package war_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
)

// endings are shares of some games, in percent.
type endings struct {
	won      float64
	repeated float64
	unfought float64 // drawn in any way, with over half of the pieces standing
}

// measureEndings has the engine play itself under the standard rules, with the budget of a study.
func measureEndings(t testing.TB, games int) (e endings) {
	set, share := gametest.Standard(t, war.Game{}), 100/float64(games)
	pieces := wartest.Concrete(t, set.Start()).Occupied().Count()
	for seed := range uint64(games) {
		bots := [2]game.Bot{newBot(t, "engine:nodes=150", set, seed), newBot(t, "engine:nodes=150", set, seed)}
		s := set.Opening(rand.New(rand.NewPCG(seed, 0)), 4)
		for !s.Outcome().Over() {
			found, err := bots[s.Turn()].Search(t.Context(), s, game.Limits{}, game.NoProgress)
			if err != nil {
				t.Fatal(err)
			}
			s = gametest.Play(t, s, found.Move())
		}
		if s.Outcome().Result != game.Drawn {
			e.won += share
			continue
		}
		if strings.Contains(s.Outcome().Reason, "the same position") {
			e.repeated += share
		}
		if 2*wartest.Concrete(t, s).Occupied().Count() > pieces {
			e.unfought += share
		}
	}
	return e
}

func TestTheEngineFightsOnAStudysBudget(t *testing.T) {
	gametest.Slow(t)
	if e := measureEndings(t, 20); e.repeated >= 10 || e.unfought >= 10 {
		t.Errorf("got %+v", e)
	}
}

func BenchmarkEndings(b *testing.B) {
	for b.Loop() {
		e := measureEndings(b, 400)
		b.ReportMetric(e.won, "%won")
		b.ReportMetric(e.repeated, "%repeated")
		b.ReportMetric(e.unfought, "%unfought")
	}
}
