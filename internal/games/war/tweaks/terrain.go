package tweaks

import (
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
)

// patches divides Black's half into squares, the nearest to the center first.
func (b *board) patches() (all []rules.Set) {
	const stride = 3
	var middles rules.Set
	for t := range b.start.Tiles().All() {
		onGrid := (t.File()-b.center().File())%stride == 0 && (t.Rank()-b.center().Rank())%stride == 0
		if onGrid && !middles.Has(b.mirror(t)) {
			middles = middles.Or(rules.Only(t))
		}
	}
	for _, middle := range byDistance(middles, b.center()) {
		all = append(all, rules.Around(middle, 1).And(b.start.Tiles()))
	}
	return all
}

// heightTweaks levels each patch, to the ground or to a low hill.
func (b *board) heightTweaks() (tweaks []metrics.Tweak) {
	for _, height := range "01" {
		for _, patch := range b.patches() {
			tweaks = append(tweaks, b.paint(heights, "terrain.heights", '0', patch, height, height))
		}
	}
	return tweaks
}

func (b *board) cover(tiles rules.Set, mark rune) metrics.Tweak {
	return b.paint(ground, "terrain.ground", rules.PlainMark, tiles, mark, mark)
}

// groundTweaks turns each patch into plain ground, water or mud. It leaves the objectives, and no piece in the water.
func (b *board) groundTweaks() (tweaks []metrics.Tweak) {
	for _, patch := range b.patches() {
		patch = patch.Without(b.set.Objectives)
		if covered := patch.And(b.set.Water.Or(b.set.Mud)); covered.Any() {
			tweaks = append(tweaks, b.cover(covered, rules.PlainMark))
		}
		if patch.Any() && !patch.And(b.start.Occupied()).Any() {
			tweaks = append(tweaks, large(b.cover(patch, rules.WaterMark)), b.cover(patch, rules.MudMark))
		}
	}
	return tweaks
}

// objectiveTweaks lets another kind of piece claim. Rules that have no objective get one with it: in the center, or a
// pair at the middle of the sides or in the corners that no army holds.
func (b *board) objectiveTweaks() (tweaks []metrics.Tweak) {
	claims := func(k *rules.Kind) metrics.Tweak { return metrics.Setting(options, keyOf(k, "claims"), !k.Claims) }
	if b.set.Objectives.Any() {
		for _, k := range b.fielded {
			tweaks = append(tweaks, claims(k))
		}
		return append(tweaks, large(b.cover(b.set.Objectives, rules.PlainMark)))
	}
	for _, site := range []rules.Tile{b.center(), rules.TileAt(0, b.center().Rank()), rules.TileAt(0, b.ranks-1)} {
		if b.start.Occupied().Has(site) {
			continue
		}
		for _, k := range b.fielded {
			tweak := b.cover(rules.Only(site), rules.ObjectiveMark)
			tweak.With = []metrics.Tweak{metrics.Setting(options, keyOf(k, "claims"), true)}
			tweaks = append(tweaks, tweak)
		}
	}
	return tweaks
}
