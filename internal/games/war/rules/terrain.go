package rules

// terrain is the heights, with tables that are worked out from them.
type terrain struct {
	height [TileSlots]int8
	// open holds the tiles to which each tile has an unbroken line of passable steps, up to the ground range.
	// Where some piece leaps over the ground, it also holds the tiles that the heights let it leap to.
	open [TileSlots]Set
	// atLeast holds, for each height, the tiles that are that high or higher.
	atLeast [heightLimit + 2]Set
}

// CanClimb reports whether the heights of two tiles allow going from one to the other.
func (p *Position) CanClimb(from, to Tile) bool {
	rise := p.Height(to) - p.Height(from)
	return rise <= p.rules.MaxClimb && -rise <= p.rules.MaxDrop
}

// CanStep reports whether the heights allow a step between two neighbors, with any corner that it cuts.
func (p *Position) CanStep(from, to Tile) bool {
	return p.CanClimb(from, to) && (p.rules.CutCorners || p.steepCorner(from, to) == NoTile)
}

// steepCorner returns a tile beside a diagonal step that forbids it, or NoTile.
func (p *Position) steepCorner(from, to Tile) Tile {
	if p.rules.CutCorners || !Beside(from, Diagonal).Has(to) {
		return NoTile
	}
	for _, corner := range [...]Tile{TileAt(from.File(), to.Rank()), TileAt(to.File(), from.Rank())} {
		if !p.CanClimb(from, corner) {
			return corner
		}
	}
	return NoTile
}

// Height is a tile's height.
func (p *Position) Height(t Tile) int { return int(p.ground.height[t.Slot()]) }

// TerrainKey is a hash of the heights alone.
func (p *Position) TerrainKey() uint64 { return p.terrainKey }

// changeHeight raises or lowers a tile by one level.
func (p *Position) changeHeight(t Tile, by int) {
	g, old := p.ground, p.Height(t)
	p.terrainKey ^= heightKeys[t.Slot()][old] ^ heightKeys[t.Slot()][old+by]
	g.height[t.Slot()] = int8(old + by)
	crossed := max(old, old+by)
	g.atLeast[crossed] = g.atLeast[crossed].Xor(Only(t))
}

// dig changes a height, and updates the open lines that it bears on.
func (p *Position) dig(t Tile, by int) {
	p.changeHeight(t, by)
	for d := range directions {
		p.findOpenLinesThrough(t, d)
	}
	if !p.rules.CutCorners {
		// The tile is a corner of the diagonal steps between its straight neighbors.
		for beside := range Beside(t, Straight).And(p.tiles).All() {
			for d := 1; d < directions; d += 2 {
				p.findOpenLinesThrough(beside, d)
			}
		}
	}
	if p.rules.groundLeaps {
		for from := range Beside(t, Knight).And(p.tiles).Or(Only(t)).All() {
			p.findOpenLeaps(from)
		}
	}
}

// findOpenLinesThrough works out the lines in one direction that start at a tile or lead to it.
func (p *Position) findOpenLinesThrough(t Tile, d int) {
	p.findOpenLine(t, d)
	for range p.rules.groundRange {
		t = neighbor[reverse(d)][t.Slot()]
		if !p.tiles.Has(t) {
			return
		}
		p.findOpenLine(t, d)
	}
}

func (p *Position) findOpenLeaps(from Tile) {
	leaps := Beside(from, Knight)
	open := p.ground.open[from.Slot()].Without(leaps)
	for to := range leaps.And(p.tiles).All() {
		if p.CanClimb(from, to) {
			open = open.Or(Only(to))
		}
	}
	p.ground.open[from.Slot()] = open
}

// findOpenLine works out how far the ground is passable from a tile in one direction.
func (p *Position) findOpenLine(from Tile, d int) {
	open := p.ground.open[from.Slot()].Without(rays[d][from.Slot()])
	at, cutsCorners := from, p.rules.CutCorners
	for range p.rules.groundRange {
		next := neighbor[d][at.Slot()]
		// This is CanStep, which is too long for the compiler to inline.
		if !p.tiles.Has(next) || !p.CanClimb(at, next) || !cutsCorners && p.steepCorner(at, next) != NoTile {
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
		if p.rules.groundLeaps {
			p.findOpenLeaps(t)
		}
	}
}

// Open is the set of tiles that can be reached in a line from a tile, if only the heights count and no piece blocks.
func (p *Position) Open(from Tile) Set { return p.ground.open[from.Slot()] }
