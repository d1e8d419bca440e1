package wartest

import (
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/randomrules"
)

// RandomRules parses randomrules.File.
func RandomRules(t testing.TB, seed uint64) war.Rules {
	t.Helper()
	return gametest.Rules(t, war.Game{}, randomrules.File(seed)).(war.Rules)
}
