package wartest

import (
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/randomrules"
)

// RandomRules parses a random rule file. For an odd seed, it has options of format 2.
func RandomRules(t testing.TB, seed uint64) war.Rules {
	t.Helper()
	file := randomrules.File
	if seed%2 == 1 {
		file = randomrules.FileWithOptions
	}
	return gametest.Rules(t, war.Game{}, file(seed)).(war.Rules)
}
