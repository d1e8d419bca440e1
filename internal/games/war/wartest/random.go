package wartest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
)

// RandomRules parses RandomRuleFile.
func RandomRules(t testing.TB, seed uint64) war.Rules {
	t.Helper()
	return gametest.Rules(t, war.Game{}, RandomRuleFile(seed)).(war.Rules)
}

// RandomRuleFile returns valid rules that a designer might try: any battlefield, with three pieces redesigned,
// a new piece, and other limits of climbing and ending.
func RandomRuleFile(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 1))
	sets := war.Game{}.BuiltIns()
	var text strings.Builder
	fmt.Fprintf(&text, "game = 'war'\nname = 'Random %d'\nbase = '%s'\n", seed, sets[random.IntN(len(sets))].ID)
	fmt.Fprintf(&text, "[terrain]\nmax_climb = %d\nmax_drop = %d\n", 1+random.IntN(2), 1+random.IntN(3))
	fmt.Fprintf(&text, "[end]\nbare_commander_loses = %t\n", random.IntN(3) == 0)
	names := []string{"bomber", "missile", "air_defense", "artillery", "excavator", "tank", "sniper", "infantry"}
	for _, i := range random.Perm(len(names))[:3] {
		fmt.Fprintf(&text, "[pieces.%s]\n%s", names[i], randomPiece(random))
	}
	fmt.Fprintf(&text, "[pieces.scout]\nletter = 'X'\nvalue = 2\n%s", randomPiece(random))
	return text.String()
}

func randomPiece(random *rand.Rand) string {
	reach := func() string {
		low := 1 + random.IntN(5)/4
		return fmt.Sprintf("lines = '%s', range = [%d, %d]", []string{"straight", "diagonal", "any"}[random.IntN(3)], low, low+random.IntN(3))
	}
	kind, reload := []string{"charge", "charge", "shell", "missile"}[random.IntN(4)], 0
	if kind == "shell" {
		reload = random.IntN(7)
	}
	return fmt.Sprintf("move = { %s }\nattack = { %s, kind = '%s' }\nreload = %d\nflies = %t\ninterceptable = %t\ndigs = %t\nintercepts = %d\n",
		reach(), reach(), kind, reload, random.IntN(4) == 0, random.IntN(2) == 0, random.IntN(6) == 0, max(random.IntN(9)-6, 0))
}
