package tweaks

import (
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/war/rules"
)

// This file holds the tweaks of one key.

const usualQuietPlies, usualRepetitions = 100, 3

func endingTweaks(set *rules.RuleSet) []metrics.Tweak {
	end := func(key string, value any) metrics.Tweak { return metrics.Setting(endings, "end."+key, value) }
	return []metrics.Tweak{
		end("quiet_plies", usualQuietPlies),
		end("bare_commander_loses", !set.BareCommanderLoses),
		end("unarmed_loses", !set.UnarmedLoses),
		end("quiet_plies", 2*set.QuietPlies),
		end("quiet_plies", (set.QuietPlies+1)/2),
		// Of all ways to have fewer draws, this changes the game the most.
		large(end("tiebreak", "material")),
		end("tiebreak", "none"),
		end("repetitions", usualRepetitions),
		end("repetitions", 2*set.Repetitions),
	}
}

func climbingTweaks(set *rules.RuleSet) []metrics.Tweak {
	return []metrics.Tweak{
		metrics.Setting(heights, "terrain.max_climb", min(set.MaxClimb+1, set.MaxHeight)),
		metrics.Setting(heights, "terrain.max_drop", min(set.MaxDrop+1, set.MaxHeight)),
		metrics.Setting(options, "terrain.cut_corners", !set.CutCorners),
	}
}

func large(tweak metrics.Tweak) metrics.Tweak {
	tweak.Large = true
	return tweak
}

func keyOf(k *rules.Kind, name string) string { return "pieces." + k.Name + "." + name }

// reachTweaks changes where a piece moves and attacks.
func reachTweaks(k *rules.Kind) []metrics.Tweak {
	return interleave([][]metrics.Tweak{reachOf(k, "attack", k.Attack), reachOf(k, "move", k.Move)})
}

// reachOf changes one of a piece's two reaches, or gives it one that it lacks.
func reachOf(k *rules.Kind, table string, reach rules.Reach) (tweaks []metrics.Tweak) {
	key := keyOf(k, table)
	if !reach.Exists() {
		for _, lines := range []string{"any", "straight", "diagonal"} {
			edits := []metrics.Edit{{Key: key, Value: true}, {Key: key + ".lines", Value: lines}}
			tweaks = append(tweaks, metrics.Tweak{Area: pieces, Edits: edits, Large: true})
		}
		return tweaks
	}
	lines := func(word string) metrics.Tweak { return metrics.Setting(pieces, key+".lines", word) }
	distances := func(nearest, farthest int) metrics.Tweak {
		return metrics.Setting(pieces, key+".range", rulefile.Range{nearest, farthest})
	}
	return []metrics.Tweak{
		lines("any"), distances(reach.Min, reach.Max+1), lines("diagonal"), lines("straight"),
		large(distances(reach.Min, reach.Max+2)), distances(reach.Min, reach.Max-1), distances(reach.Min-1, reach.Max),
		large(lines("knight")),
	}
}

// abilityTweaks changes what else a piece can do, where that can matter.
func abilityTweaks(k *rules.Kind) (tweaks []metrics.Tweak) {
	add := func(matters bool, area, name string, value any) {
		if matters {
			tweaks = append(tweaks, metrics.Setting(area, keyOf(k, name), value))
		}
	}
	charges := k.Attack.Exists() && k.AttackKind == rules.Charge
	shoots, guards := k.AttackKind != rules.Charge, k.Intercepts > 0
	add(k.Reload > 0, pieces, "reload", max(k.Reload-2, 0))
	add(k.AttackKind == rules.Shell, pieces, "reload", k.Reload+2)
	add(guards, pieces, "intercepts", k.Intercepts+1)
	add(k.Intercepts > 1, pieces, "intercepts", k.Intercepts-1)
	add(k.Move.Exists(), pieces, "flies", !k.Flies)
	add(k.Interceptable, pieces, "interceptable", false)
	add(k.Digs, pieces, "digs", false)
	add(guards, options, "reusable", !k.Reusable)
	add(guards, options, "guards_path", !k.GuardsPath)
	add(charges && !k.Flies, options, "attacks_any_height", !k.AttacksAnyHeight)
	add(shoots, options, "high_ground", 1-min(k.HighGround, 1))
	add(shoots, options, "needs_sight", !k.NeedsSight)
	add(k.Reload > 0, options, "reloads_beside_royal", !k.ReloadsBesideRoyal)
	return tweaks
}
