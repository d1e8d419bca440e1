package engine_test

import (
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/quaxtest"
)

func TestASearchRunsJustTheNodesOfItsLimit(t *testing.T) {
	p := quaxtest.Rules(t, "").Set.Start()
	for _, threads := range []int{1, 3} {
		for _, limit := range []int64{1, 2, 21, 100, 301} {
			player := engine.New(engine.Options{Resources: game.Resources{Threads: threads, Memory: 16}}, 0)
			reported := player.Search(t.Context(), &p, nil, game.Limits{Nodes: limit}, quietly).Nodes
			if run := player.NodesRun(); run != limit || reported != limit {
				t.Errorf("%d threads under a limit of %d ran %d, and reported %d", threads, limit, run, reported)
			}
			player.Release()
		}
	}
}
