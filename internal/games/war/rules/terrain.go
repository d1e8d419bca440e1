package rules

// terrain is the heights, with tables that are worked out from them.
type terrain struct {
	height [TileSlots]int8
	// open holds the tiles to which each tile has an unbroken line of passable steps, up to the ground range.
	open [TileSlots]Set
	// These tiles cannot be raised or lowered any further.
	highest, lowest Set
}

// CanStep reports whether the ground allows a step between two neighbors.
func (p *Position) CanStep(from, to Tile) bool {
	rise := p.Height(to) - p.Height(from)
	return rise <= p.rules.MaxClimb && -rise <= p.rules.MaxDrop
}

// Height is a tile's height.
func (p *Position) Height(t Tile) int { return int(p.ground.height[t.Slot()]) }

// TerrainKey is a hash of the heights alone.
func (p *Position) TerrainKey() uint64 { return p.terrainKey }

func (p *Position) setHeight(t Tile, height int) {
	g := p.ground
	p.terrainKey ^= heightKeys[t.Slot()][g.height[t.Slot()]] ^ heightKeys[t.Slot()][height]
	g.height[t.Slot()] = int8(height)
	g.highest = g.highest.Without(Only(t))
	g.lowest = g.lowest.Without(Only(t))
	if height == p.rules.MaxHeight {
		g.highest = g.highest.Or(Only(t))
	}
	if height == 0 {
		g.lowest = g.lowest.Or(Only(t))
	}
}

// dig changes a height, and updates the open lines that run through its tile.
func (p *Position) dig(t Tile, by int) {
	p.setHeight(t, p.Height(t)+by)
	for d := range directions {
		p.findOpenLine(t, d)
		from := t
		for range p.rules.groundRange {
			from = neighbor[reverse(d)][from.Slot()]
			if !p.tiles.Has(from) {
				break
			}
			p.findOpenLine(from, d)
		}
	}
}

// findOpenLine works out how far the ground is passable from a tile in one direction.
func (p *Position) findOpenLine(from Tile, d int) {
	open := p.ground.open[from.Slot()].Without(rays[d][from.Slot()])
	at := from
	for range p.rules.groundRange {
		next := neighbor[d][at.Slot()]
		if !p.tiles.Has(next) || !p.CanStep(at, next) {
			break
		}
		open = open.Or(Only(next))
		at = next
	}
	p.ground.open[from.Slot()] = open
}

func (p *Position) findAllOpenLines() {
	for t := range p.tiles.All() {
		for d := range directions {
			p.findOpenLine(t, d)
		}
	}
}

// Open is the set of tiles that can be reached in a line from a tile, if only the heights count and no piece blocks.
func (p *Position) Open(from Tile) Set { return p.ground.open[from.Slot()] }
