package game_test

import (
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
)

func TestRulesAreCachedByGameAndText(t *testing.T) {
	const text = "game = 'war'\nbase = 'standard'"
	first, err := game.CachedRules(war.Game{}, text)
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := game.CachedRules(war.Game{}, text); again != first {
		t.Error("the same text was parsed again")
	}
	_, err = game.CachedRules(quax.Game{}, text)
	gametest.WantError(t, err, "not rules for quax")
}
