package metrics

import (
	"slices"

	"github.com/dustin/go-humanize/english"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/text/spelling"
)

// A sentence names at most so many tiles, or else patches of them. The maps mark them all.
const maxNamedTiles, maxNamedPatches = 6, 4

func listTiles(tiles rules.Set) string {
	names := func(some rules.Set) string {
		return english.WordSeries(game.Map(slices.Collect(some.All()), rules.Tile.String), "and")
	}
	if tiles.Count() <= maxNamedTiles {
		return names(tiles)
	}
	counted := spelling.Counted(tiles.Count(), "tile")
	if middles := middlesOfPatches(tiles); middles.Count() <= maxNamedPatches {
		return counted + " around " + names(middles)
	}
	return counted
}

// middlesOfPatches has a tile for each group of tiles that touch each other.
func middlesOfPatches(tiles rules.Set) (middles rules.Set) {
	for tiles.Any() {
		var files, ranks, count int
		for due := rules.Only(tiles.First()); due.Any(); {
			t := due.First()
			files, ranks, count = files+t.File(), ranks+t.Rank(), count+1
			tiles = tiles.Without(rules.Only(t))
			due = due.Rest().Or(rules.Around(t, 1).And(tiles))
		}
		middles = middles.Or(rules.Only(rules.TileAt((files+count/2)/count, (ranks+count/2)/count)))
	}
	return middles
}
