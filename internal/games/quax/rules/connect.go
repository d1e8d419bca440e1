package rules

import (
	"slices"

	"quarrel/internal/game"
)

// Risings is the set of rhombi whose rising diagonal has both ends in stones.
func Risings(stones Set) Set { return stones.And(stones.Down(Stride + 1)) }

// Fallings is the set of rhombi whose falling diagonal has both ends in stones.
func Fallings(stones Set) Set { return stones.Down(1).And(stones.Down(Stride)) }

// Corners is the set of octagons that touch any of the rhombi.
func Corners(rhombi Set) Set {
	row := rhombi.Or(rhombi.Up(1))
	return row.Or(row.Up(Stride))
}

// Beside is the set of rhombi that touch any of the octagons.
func Beside(octagons Set) Set {
	row := octagons.Or(octagons.Down(1))
	return row.Or(row.Down(Stride))
}

// Crossings is the set of rhombi that have a diagonal of each color across them.
func (p *Position) Crossings() Set {
	black, white := p.stones[game.Black], p.stones[game.White]
	return Risings(black).And(Fallings(white)).Or(Fallings(black).And(Risings(white)))
}

// Spread is the set of points one link from a group: across an edge, or across one of the tiles.
func Spread(group, tiles Set) Set {
	up, down, left := group.Up(Stride), group.Down(Stride), group.Down(1)
	return up.Or(down).Or(left).Or(group.Up(1)).
		Or(group.And(tiles).Up(Stride + 1)).Or(group.Down(Stride + 1).And(tiles)).
		Or(left.And(tiles).Up(Stride)).Or(down.And(tiles).Up(1))
}

// Flood is the set of stones that are joined to any of the seeds.
func Flood(seeds, stones, tiles Set) Set {
	group := seeds.And(stones)
	for fresh := group; fresh.Any(); {
		fresh = Spread(fresh, tiles).And(stones).Without(group)
		group = group.Or(fresh)
	}
	return group
}

// Group is the set of a color's stones that are joined to any of the seeds.
func (p *Position) Group(c game.Color, seeds Set) Set { return Flood(seeds, p.stones[c], p.tiles[c]) }

// connected reports whether a color has joined its two edges, which wins the game.
func (p *Position) connected(c game.Color) bool {
	edges := &p.Edges[c]
	return p.stones[c].And(edges[1]).Any() && p.Group(c, edges[0]).And(edges[1]).Any()
}

// Chain is a shortest chain of the winner's stones from one edge to the other, or nil if nobody has won.
func (p *Position) Chain() []Point {
	c, won := p.Winner()
	if !won {
		return nil
	}
	// A breadth-first search goes out from one edge in layers. The chain then walks back through them.
	reached := p.stones[c].And(p.Edges[c][1])
	layers := []Set{reached}
	for fresh := reached; !fresh.And(p.Edges[c][0]).Any(); {
		fresh = Spread(fresh, p.tiles[c]).And(p.stones[c]).Without(reached)
		reached = reached.Or(fresh)
		layers = append(layers, fresh)
	}
	var chain []Point
	next := p.Edges[c][0]
	for _, layer := range slices.Backward(layers) {
		point := layer.And(next).First()
		chain = append(chain, point)
		next = Spread(Only(point), p.tiles[c])
	}
	return chain
}

// NoWay is the Gap between octagons that can never be joined.
const NoWay = 1 << 12

// Gap is the fewest stones and tiles that a color must add to join one set of octagons to another,
// if the opponent never moved.
func (p *Position) Gap(c game.Color, from, to Set) int {
	var octagons, rhombi Set
	grow := func(allowedOctagons, allowedRhombi Set) bool {
		newOctagons := Spread(octagons, Set{}).Or(Corners(rhombi)).Or(from).Without(octagons).And(allowedOctagons)
		newRhombi := Beside(octagons).Without(rhombi).And(allowedRhombi)
		octagons = octagons.Or(newOctagons)
		rhombi = rhombi.Or(newRhombi)
		return newOctagons.Or(newRhombi).Any()
	}
	for gap := 0; ; gap++ {
		// The color's own stones and tiles cost nothing, so take in all that can be reached.
		for grew := true; grew; {
			grew = grow(p.stones[c], p.tiles[c])
		}
		if octagons.Meets(to) {
			return gap
		}
		grew := grow(p.EmptyOctagons(), p.EmptyRhombi())
		if !grew {
			return NoWay
		}
	}
}
