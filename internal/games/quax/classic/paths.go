package classic

import (
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// closed is the distance of a cell that cannot be reached. It exceeds any sum of real distances.
const closed = 1 << 12

// distances holds, for every cell, the number of empty cells on a shortest path to it from an edge, itself included.
type distances [rules.MoveSlots]int

// fromEdge is Dijkstra's algorithm for costs of 0 and 1: each round floods what the color owns, and then steps
// onto the empty cells beside it. So cells are settled in the order of their distance, a set at a time.
func fromEdge(p *rules.Position, c game.Color, edge rules.Set) *distances {
	var d distances
	for i := range d {
		d[i] = closed
	}
	var octagons, rhombi rules.Set
	// settle gives a distance to the allowed cells beside those reached so far, and reports whether there were any.
	settle := func(distance int, allowedOctagons, allowedRhombi rules.Set) bool {
		beside := rules.Spread(octagons, rules.Set{}).Or(rules.Corners(rhombi)).Or(edge)
		newOctagons := beside.Without(octagons).And(allowedOctagons)
		newRhombi := rules.Beside(octagons).Without(rhombi).And(allowedRhombi)
		for point := range newOctagons.All() {
			d[rules.Stone(point)] = distance
		}
		for point := range newRhombi.All() {
			d[rules.Tile(point)] = distance
		}
		octagons, rhombi = octagons.Or(newOctagons), rhombi.Or(newRhombi)
		return newOctagons.Or(newRhombi).Any()
	}
	for distance := 0; ; {
		if settle(distance, p.Stones(c), p.Tiles(c)) {
			continue
		}
		distance++
		if !settle(distance, p.EmptyOctagons(), p.EmptyRhombi()) {
			return &d
		}
	}
}

// paths holds the distances from all four edges, by color.
type paths [2][2]*distances

func findPaths(p *rules.Position) (all paths) {
	for _, c := range game.Colors {
		for side, edge := range p.Edges[c] {
			all[c][side] = fromEdge(p, c, edge)
		}
	}
	return all
}

// wins reports whether an empty cell is all that a color lacks.
func (all *paths) wins(c game.Color, cell rules.Move) bool {
	return all[c][0][cell] == 1 && all[c][1][cell] == 1
}

// cost is the sum of a cell's four distances. A color that cannot cross there adds closed instead of its two.
func (all *paths) cost(cell rules.Move) (sum int) {
	for _, c := range game.Colors {
		sum += min(all[c][0][cell]+all[c][1][cell], closed)
	}
	return sum
}
