package rules

import "quarrel/internal/game"

// Paths measures a color's ways between its edges, in stones that it would have to add.
// A diagonal step is free of cost for its tile, unless the enemy's tile is in the way.
type Paths struct {
	// Usable is the octagons that can still be joined to both edges. The measures hold only for these.
	Usable Set
	// From holds, for each edge, the stones that a path from there to an octagon needs, with that octagon's own.
	From     [2][Points]uint8
	empty    Set
	shortest int
}

// Measure works out the paths of a color.
func (m *Paths) Measure(p *Position, c game.Color) {
	m.Usable, m.empty = p.Octagons, p.EmptyOctagons()
	stones, rhombi := p.stones[c], p.Rhombi.Without(p.tiles[c.Other()])
	m.shortest = NoWay
	for side, edge := range p.Edges[c] {
		var reached Set
		layer := Flood(edge, stones, rhombi)
		for cost := 0; cost == 0 || layer.Any(); cost++ {
			for point := range layer.All() {
				m.From[side][point] = uint8(cost)
			}
			if layer.Meets(p.Edges[c][1-side]) {
				m.shortest = min(m.shortest, cost)
			}
			reached = reached.Or(layer)
			fresh := Spread(layer, rhombi).Or(edge).And(m.empty).Without(reached)
			layer = Flood(fresh, stones.Without(reached).Or(fresh), rhombi)
		}
		m.Usable = m.Usable.And(reached)
	}
}

// Detour is how many more stones the shortest path through a usable octagon needs than the shortest of all.
func (m *Paths) Detour(point Point) int {
	through := int(m.From[0][point]) + int(m.From[1][point])
	if m.empty.Has(point) {
		through-- // Both halves have counted its stone.
	}
	return through - m.shortest
}
