package rules

import (
	"fmt"
	"slices"

	"quarrel/internal/game/rulefile"
)

// The marks of terrain.ground.
const (
	PlainMark     = '.'
	WaterMark     = 'w'
	MudMark       = 'm'
	ObjectiveMark = '*'
)

// GroundTiles is the kinds of ground of a rule set. Unlike the heights, no move changes them.
type GroundTiles struct{ Water, Mud, Objectives Set }

// MarkAt is a tile's mark in terrain.ground.
func (g GroundTiles) MarkAt(t Tile) byte {
	switch {
	case g.Water.Has(t):
		return WaterMark
	case g.Mud.Has(t):
		return MudMark
	case g.Objectives.Has(t):
		return ObjectiveMark
	}
	return PlainMark
}

var groundNames = map[byte]string{WaterMark: "water", MudMark: "mud", ObjectiveMark: "objective"}

// NameAt is the word for a tile's ground. It is empty for plain ground.
func (g GroundTiles) NameAt(t Tile) string { return groundNames[g.MarkAt(t)] }

// HasGround reports whether any tile is other than plain.
func (g GroundTiles) HasGround() bool { return g != GroundTiles{} }

// readGround reads the marks of a board that has the size of the setup.
func readGround(marks, setup rulefile.Grid) (g GroundTiles, err error) {
	if marks == nil {
		return g, nil
	}
	if size, wanted := sizeOf(marks), sizeOf(setup); size != wanted {
		return g, fmt.Errorf("the sizes differ: the ground is %s, and the setup %s", size, wanted)
	}
	if len(marks) > MaxSide || len(marks) > 0 && len(marks[0]) > MaxSide {
		return g, nil // The check of the setup refuses this size.
	}
	for rank, row := range slices.Backward(marks) {
		for file, mark := range row {
			tile := TileAt(file, rank)
			switch mark {
			case PlainMark:
			case WaterMark, 'W':
				g.Water = g.Water.Or(Only(tile))
			case MudMark, 'M':
				g.Mud = g.Mud.Or(Only(tile))
			case ObjectiveMark:
				g.Objectives = g.Objectives.Or(Only(tile))
			default:
				const marks = "write . for plain ground, w for water, m for mud or * for an objective"
				return g, rankErrorf(rank, "%s: %q is no kind of ground: %s", tile, mark, marks)
			}
		}
	}
	return g, nil
}

// grid draws the ground in the shape of a setup. It is nil if all is plain, so that such rules stay in format 1.
func (g GroundTiles) grid(setup rulefile.Grid) rulefile.Grid {
	if !g.HasGround() {
		return nil
	}
	marks := setup.Clone()
	for rank, row := range marks {
		for file := range row {
			row[file] = rune(g.MarkAt(TileAt(file, rank)))
		}
	}
	return marks
}

func sizeOf(rows rulefile.Grid) string {
	if len(rows) == 0 {
		return "0×0"
	}
	return fmt.Sprintf("%d×%d", len(rows[0]), len(rows))
}
