package engine

import "quarrel/internal/games/war/rules"

// cliffCost is what an edge that is too steep counts for, in steps. It is finite because digging can open it,
// which gives an Excavator a reason to. Water counts the same, since shots and flights cross it.
const cliffCost = 5

// distances holds each tile's steps to one goal: for pieces that go any way, and for those that go only straight.
type distances struct {
	key         uint64
	any, direct [rules.TileSlots]uint8
}

// distanceCache remembers the maps of the goals and terrains that a search meets. Digging changes the key.
type distanceCache [512]distances

func (c *distanceCache) to(p *rules.Position, goal rules.Tile) *distances {
	return c.find(p, goal, rules.Only(goal))
}

func (c *distanceCache) toObjectives(p *rules.Position) *distances {
	return c.find(p, rules.NoTile, p.Rules().Objectives)
}

// find returns the steps to the nearest of some goals, which are filed under one tile.
func (c *distanceCache) find(p *rules.Position, name rules.Tile, goals rules.Set) *distances {
	key := (p.TerrainKey() + uint64(name) + 1) * 0x9e3779b97f4a7c15
	entry := &c[key>>55] // The top nine bits pick one of the 512 entries.
	if entry.key != key {
		entry.key = key
		measure(p, goals, rules.AnyLine, &entry.any)
		measure(p, goals, rules.Straight, &entry.direct)
	}
	return entry
}

// measure is Dijkstra's algorithm with a set of tiles for each distance.
func measure(p *rules.Position, goals rules.Set, lines rules.Lines, steps *[rules.TileSlots]uint8) {
	// due holds the tiles to be reached at each of the next distances, as a ring.
	var due [8]rules.Set
	due[0] = goals
	bothWays := p.Rules().MaxClimb == p.Rules().MaxDrop && p.Rules().CutCorners
	left := p.Tiles()
	for distance := 0; left.Any(); distance++ {
		layer := due[distance%8].And(left)
		var easy, all rules.Set // the layer's neighbors: those with no cliff between, and all of them
		for s := layer; s.Any(); s = s.Rest() {
			t := s.First()
			steps[t.Slot()] = uint8(min(distance, 255))
			around := rules.Beside(t, lines)
			all = all.Or(around)
			if bothWays {
				easy = easy.Or(around.And(p.Open(t)))
				continue
			}
			for from := around.And(left); from.Any(); from = from.Rest() {
				if p.CanStep(from.First(), t) {
					easy = easy.Or(rules.Only(from.First()))
				}
			}
		}
		left = left.Without(layer)
		due[distance%8] = rules.Set{}
		due[(distance+1)%8] = due[(distance+1)%8].Or(easy.Without(p.Rules().Water))
		due[(distance+cliffCost)%8] = all
	}
}
