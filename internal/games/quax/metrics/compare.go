package metrics

import (
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/quax/rules"
)

// Compare says how the rules differ from earlier ones.
func (s Metrics) Compare(earlier *rules.RuleSet) (c metrics.Comparison) {
	c.SayValue(earlier.Size, s.Set.Size, "the board is %[1]d×%[1]d in place of %[2]d×%[2]d")
	c.SaySwitch(earlier.PieRule, s.Set.PieRule,
		"the second player may now swap", "the second player may no longer swap")
	c.SaySwitch(earlier.TilesBetweenStones, s.Set.TilesBetweenStones,
		"a tile may now go only between the mover's own stones", "a tile may now go anywhere")
	c.BoardDiffers = earlier.Size != s.Set.Size
	return c
}
