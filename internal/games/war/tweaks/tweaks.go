// Package tweaks lists the small changes of a rule set of War, among which a search for better rules chooses.
package tweaks

import (
	"slices"

	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
)

// The areas of the rules.
const (
	pieces  = "pieces"
	options = "options"
	endings = "endings"
	army    = "army"
	heights = "heights"
	ground  = "ground"
)

// Of lists the tweaks of a rule set. A short search tries only the first, so those are what most often matters.
// Some of them change nothing, or give rules that are not valid.
func Of(set *rules.RuleSet) []metrics.Tweak {
	b := newBoard(set)
	first := slices.Concat(b.repairs(), endingTweaks(set), climbingTweaks(set))
	lists := [][]metrics.Tweak{b.objectiveTweaks(), b.armyTweaks(), b.heightTweaks(), b.groundTweaks()}
	for _, k := range b.fielded {
		if k.Royal {
			first = append(first, reachTweaks(k)...)
			lists = append(lists, abilityTweaks(k))
		} else {
			lists = append(lists, append(reachTweaks(k), abilityTweaks(k)...))
		}
	}
	return append(first, interleave(lists)...)
}

// interleave takes from each list in turn.
func interleave(lists [][]metrics.Tweak) (all []metrics.Tweak) {
	for i := 0; slices.ContainsFunc(lists, func(list []metrics.Tweak) bool { return i < len(list) }); i++ {
		for _, list := range lists {
			if i < len(list) {
				all = append(all, list[i])
			}
		}
	}
	return all
}
