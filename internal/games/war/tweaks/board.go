package tweaks

import (
	"cmp"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/war/rules"
)

// board makes the tweaks that paint tiles. Each paints their mirror images too, so that the sides stay alike.
type board struct {
	set          *rules.RuleSet
	start        *rules.Position
	fielded      []*rules.Kind
	files, ranks int
	// turned says that White's side is Black's turned around the center, and not its reflection in the middle rank.
	turned bool
}

func newBoard(set *rules.RuleSet) *board {
	b := &board{set: set, start: set.Start()}
	b.files, b.ranks = b.start.Size()
	for i := range set.Kinds {
		if b.start.OfKind(i).Any() {
			b.fielded = append(b.fielded, &set.Kinds[i])
		}
	}
	reflected := b.mismatches()
	b.turned = true
	b.turned = b.mismatches() <= reflected
	return b
}

func (b *board) mirror(t rules.Tile) rules.Tile {
	if b.turned {
		return rules.TileAt(b.files-1-t.File(), b.ranks-1-t.Rank())
	}
	return rules.TileAt(t.File(), b.ranks-1-t.Rank())
}

// mismatches counts the pieces and heights that differ from their mirror images.
func (b *board) mismatches() (count int) {
	for t := range b.start.Tiles().All() {
		if !b.hasTwin(t) {
			count++
		}
		if b.start.Height(t) != b.start.Height(b.mirror(t)) {
			count++
		}
	}
	return count
}

// hasTwin reports whether a tile's mirror image holds the same kind of piece, or is empty too.
func (b *board) hasTwin(t rules.Tile) bool { return b.start.KindAt(t) == b.start.KindAt(b.mirror(t)) }

// paint sets some tiles of a grid and their mirror images. blank is the sign of a grid that the rules leave out.
func (b *board) paint(area, key string, blank rune, tiles rules.Set, sign, mirrored rune) metrics.Tweak {
	grid := make(rulefile.Grid, b.ranks)
	for rank := range grid {
		grid[rank] = slices.Repeat([]rune{blank}, b.files)
	}
	edit := metrics.Edit{Key: key, Value: grid}
	for t := range tiles.All() {
		image := b.mirror(t)
		edit.Marks = append(edit.Marks,
			metrics.Mark{File: t.File(), Rank: t.Rank(), Sign: sign},
			metrics.Mark{File: image.File(), Rank: image.Rank(), Sign: mirrored})
	}
	return metrics.Tweak{Area: area, Edits: []metrics.Edit{edit}}
}

// byDistance sorts tiles by their steps from another, the nearest first.
func byDistance(tiles rules.Set, from rules.Tile) []rules.Tile {
	steps := func(t rules.Tile) int {
		files, ranks := t.File()-from.File(), t.Rank()-from.Rank()
		return files*files + ranks*ranks
	}
	return slices.SortedStableFunc(tiles.All(), func(s, t rules.Tile) int { return cmp.Compare(steps(s), steps(t)) })
}

func (b *board) center() rules.Tile { return rules.TileAt((b.files-1)/2, (b.ranks-1)/2) }

// home is the tile of Black's royal piece.
func (b *board) home() rules.Tile { return b.start.Royal(game.Black) }
