package engine_test

import (
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/quaxtest"
)

func TestAPanicInAHelperThreadEndsOnlyItsSearch(t *testing.T) {
	start := quaxtest.Rules(t, "").Set.Start()
	player := engine.New(engine.Options{Resources: game.Resources{Threads: 2, Memory: 16}}, 1)
	pool := bot.NewPool(1)
	search := func(limits game.Limits) error {
		return pool.Do(t.Context(), func() error {
			player.Search(t.Context(), &start, nil, limits, quietly)
			return nil
		})
	}
	if err := search(game.Limits{Nodes: 100}); err != nil {
		t.Fatal(err)
	}
	player.BreakHelper()
	gametest.WantError(t, search(game.Limits{Infinite: true}), "the search crashed: thread 1", "nil pointer")
	player.Release()
	if err := search(game.Limits{Nodes: 100}); err != nil {
		t.Errorf("after a release: %v", err)
	}
}
