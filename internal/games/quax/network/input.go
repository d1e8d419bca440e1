package network

import (
	"quarrel/internal/bot/nn"
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// The planes of the input. Where there are two, the first is for the side to move. tools/train/quax/samples.py
// mirrors them, and so must know their order.
const (
	boardPlane    = 0
	swapPlane     = 1  // the opponent may swap after this move
	stonePlanes   = 2  // 2 and 3
	joinedPlanes  = 4  // 4 and 5: stones that are joined to an edge
	pathPlanes    = 6  // 6 and 7: octagons on or near a shortest path between the edges
	nearPlanes    = 8  // 8 to 11: closeness to the first and last row, and to the first and last column
	tilePlanes    = 12 // 12 and 13
	crossingPlane = 14 // crossings without a tile
	// Planes is the number of channels that the input uses.
	Planes = 15
)

const (
	// An octagon at an edge has this closeness, less closenessStep for each stone that it would take to join them.
	mostCloseness, closenessStep = 45, 3
	// An octagon on a shortest path has this mark, less pathStep for each stone of a detour through it.
	mostPath, pathStep = 32, 8
)

// MaySwapNext reports whether the opponent may answer this move with the swap.
func MaySwapNext(p *rules.Position) bool { return p.Pie() == rules.PieOpen && p.Turn() == game.Black }

// Encode writes a position as the network's input.
func (v View) Encode(p *rules.Position, in *nn.Grid) {
	in.Reset(p.Size)
	v.mark(in, boardPlane, p.Octagons, rules.Stone)
	if MaySwapNext(p) {
		v.mark(in, swapPlane, p.Octagons, rules.Stone)
	}
	v.mark(in, crossingPlane, p.Crossings().And(p.EmptyRhombi()), rules.Tile)
	for side, c := range [2]game.Color{p.Turn(), p.Turn().Other()} {
		v.mark(in, stonePlanes+side, p.Stones(c), rules.Stone)
		v.mark(in, joinedPlanes+side, p.Group(c, p.Edges[c][0].Or(p.Edges[c][1])), rules.Stone)
		v.mark(in, tilePlanes+side, p.Tiles(c), rules.Tile)
		v.markPaths(in, side, p, c)
	}
}

func (v View) mark(in *nn.Grid, plane int, points rules.Set, cellOf func(rules.Point) rules.Move) {
	for point := range points.All() {
		in.At(v.Place(cellOf(point)))[plane] = nn.One
	}
}

// markPaths tells the network what lies too far away for its convolutions to see.
func (v View) markPaths(in *nn.Grid, side int, p *rules.Position, c game.Color) {
	var paths rules.Paths
	paths.Measure(p, c)
	first, last := nearPlanes+2*side, nearPlanes+2*side+1
	if v.mirror&[2]Mirror{reverseRows, reverseColumns}[side] != 0 {
		first, last = last, first
	}
	for point := range paths.Usable.All() {
		cell := in.At(v.Place(rules.Stone(point)))
		cell[first] = uint8(max(mostCloseness-closenessStep*int(paths.From[0][point]), 0))
		cell[last] = uint8(max(mostCloseness-closenessStep*int(paths.From[1][point]), 0))
		cell[pathPlanes+side] = uint8(max(mostPath-pathStep*paths.Detour(point), 0))
	}
}
