package engine_test

import (
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/quaxtest"
)

func quietly(engine.Result) {}

// BenchmarkSearch searches the empty board.
func BenchmarkSearch(b *testing.B) {
	p := quaxtest.Rules(b, "pie_rule = false").Set.Start()
	var nodes int64
	for b.Loop() {
		nodes += newEngine().Search(b.Context(), &p, nil, game.Limits{Nodes: 1000}, quietly).Nodes
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
