package train

import (
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
)

func TestAnUnbalancedPositionHasItsLead(t *testing.T) {
	set := gametest.Standard(t, war.Game{})
	for _, u := range []Unbalanced{{Lead: 1, MostArmed: 99}, {Lead: 4, MostArmed: 6}} {
		p := must(u.Position(t.Context(), set, 1))
		black, white := p.Armed(game.Black).Count(), p.Armed(game.White).Count()
		if black-white != u.Lead || black > u.MostArmed || p.Quiet() > 0 {
			t.Errorf("%+v gives %d armed pieces against %d", u, black, white)
		}
	}
}

// conversion is the share of some positions that Black wins when the engine plays both sides.
func conversion(t testing.TB, u Unbalanced, positions int, nodes int64) float64 {
	set, wins := gametest.Standard(t, war.Game{}), 0
	for seed := range uint64(positions) {
		s := must(set.SetUp(must(u.Position(t.Context(), set, seed)).String()))
		kind := gametest.Kind(t, war.Game{}, "engine")
		bots := [2]game.Bot{gametest.NewBot(kind, seed), gametest.NewBot(kind, seed)}
		for !s.Outcome().Over() {
			found := must(bots[s.Turn()].Search(t.Context(), s, game.Limits{Nodes: nodes}, game.NoProgress))
			s = must(s.Play(found.Move()))
		}
		game.Release(bots[0])
		game.Release(bots[1])
		if s.Outcome().Result == game.BlackWon {
			wins++
		}
	}
	return float64(wins) / float64(positions)
}

func BenchmarkConversion(b *testing.B) {
	run := func(name string, mostArmed, positions int) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(100*conversion(b, Unbalanced{Lead: 4, MostArmed: mostArmed}, positions, 5000), "%won")
			}
		})
	}
	run("endings", 6, 200)
	run("middle", 12, 60)
}
