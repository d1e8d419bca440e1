package tweaks

import (
	"slices"
	"unicode"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/grid"
	"quarrel/internal/games/war/rules"
)

// place puts a piece on a tile for Black, and on its mirror image for White. nil clears both.
func (b *board) place(t rules.Tile, k *rules.Kind) metrics.Tweak {
	letter := rune(grid.Empty)
	if k != nil {
		letter = rune(k.Letter)
	}
	return b.paint(army, "setup", grid.Empty, rules.Only(t), unicode.ToLower(letter), letter)
}

// repairs gives each piece that lacks one a twin in the other army, all at once or one by one, or takes it away.
func (b *board) repairs() []metrics.Tweak {
	var twins, removals []metrics.Tweak
	for t := range b.start.Occupied().All() {
		if b.hasTwin(t) {
			continue
		}
		blacks := t
		if b.start.At(t).Color() == game.White {
			blacks = b.mirror(t)
		}
		twins = append(twins, b.place(blacks, b.start.KindAt(t)))
		removals = append(removals, large(b.place(blacks, nil)))
	}
	if len(twins) > 1 {
		all := twins[0]
		all.With = twins[1:]
		twins = append([]metrics.Tweak{all}, twins...)
	}
	return append(twins, removals...)
}

// armyTweaks adds a piece of each kind, takes one away, or puts it in the place of one of the commonest kind.
func (b *board) armyTweaks() []metrics.Tweak {
	own := b.start.Army(game.Black)
	ofKind := func(k *rules.Kind) []rules.Tile { // the foremost first
		tiles := byDistance(own, b.center())
		return slices.DeleteFunc(tiles, func(t rules.Tile) bool { return b.start.KindAt(t) != k })
	}
	commonest := slices.MaxFunc(b.fielded, func(k, l *rules.Kind) int { return len(ofKind(k)) - len(ofKind(l)) })
	free := byDistance(b.start.Tiles().Without(b.start.Occupied()).Without(b.set.Water), b.home())
	free = slices.DeleteFunc(free, func(t rules.Tile) bool { return t == b.mirror(t) || !b.hasTwin(t) })
	var added, removed, replaced []metrics.Tweak
	for _, k := range b.fielded {
		if k.Royal {
			continue
		}
		if len(free) > 0 {
			added = append(added, b.place(free[0], k))
		}
		for _, t := range ofKind(k) {
			removed = append(removed, b.place(t, nil))
		}
		replaced = append(replaced, b.place(ofKind(commonest)[0], k))
	}
	return interleave([][]metrics.Tweak{replaced, added, removed})
}
