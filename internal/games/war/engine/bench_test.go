package engine_test

import (
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

func quietly(engine.Result) {}

// BenchmarkSearch searches every tenth position of a game against itself.
func BenchmarkSearch(b *testing.B) {
	var positions []*rules.Position
	player := engine.New(engine.Options{Resources: game.DefaultResources}, 0)
	p := wartest.Rules(b, "").Set.Start()
	for ply := 0; ply < 160 && !p.Outcome(1).Over(); ply++ {
		if ply%10 == 0 {
			positions = append(positions, p)
		}
		result := player.Search(b.Context(), p, nil, game.Limits{Nodes: int64(1000 + ply)}, quietly)
		p = p.After(result.Lines[0].Moves[0])
	}
	var nodes int64
	for b.Loop() {
		for _, p := range positions {
			player.Release()
			nodes += player.Search(b.Context(), p, nil, game.Limits{Nodes: 100_000}, quietly).Nodes
		}
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
