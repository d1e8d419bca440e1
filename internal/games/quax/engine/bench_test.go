package engine_test

import (
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/quaxtest"
)

func quietly(engine.Result) {}

// BenchmarkSearch searches the empty board, whose playouts are the longest.
func BenchmarkSearch(b *testing.B) {
	p := quaxtest.Rules(b, "pie_rule = false").Set.Start()
	var playouts int64
	for b.Loop() {
		playouts += newEngine().Search(b.Context(), &p, nil, game.Limits{Nodes: 50_000}, quietly).Playouts
	}
	b.ReportMetric(float64(playouts)/b.Elapsed().Seconds(), "playouts/s")
}
