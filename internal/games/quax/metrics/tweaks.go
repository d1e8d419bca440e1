package metrics

import (
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/quax/rules"
)

// Tweaks offers the other value of each rule, and every other size, the nearest first.
func (s Metrics) Tweaks() []metrics.Tweak {
	const area = "settings"
	tweaks := []metrics.Tweak{metrics.Setting(area, "pie_rule", !s.Set.PieRule)}
	for away := 1; away < rules.MaxSize; away++ {
		for _, size := range []int{s.Set.Size - away, s.Set.Size + away} {
			tweak := metrics.Setting(area, "size", size)
			tweak.Large = away > 2
			tweaks = append(tweaks, tweak)
		}
	}
	return append(tweaks, metrics.Setting(area, "tiles", "anywhere"), metrics.Setting(area, "tiles", "between-stones"))
}
