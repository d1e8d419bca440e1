package rules

import "iter"

// Cells is a set of octagons and rhombi.
type Cells struct{ Octagons, Rhombi Set }

// Empty is the cells without a stone or a tile.
func (p *Position) Empty() Cells { return Cells{p.EmptyOctagons(), p.EmptyRhombi()} }

// Or is the union.
func (c Cells) Or(o Cells) Cells { return Cells{c.Octagons.Or(o.Octagons), c.Rhombi.Or(o.Rhombi)} }

// And is the intersection.
func (c Cells) And(o Cells) Cells { return Cells{c.Octagons.And(o.Octagons), c.Rhombi.And(o.Rhombi)} }

// Has reports whether the set has the cell of a stone or a tile.
func (c Cells) Has(m Move) bool {
	if m.IsTile() {
		return c.Rhombi.Has(m.Point())
	}
	return c.Octagons.Has(m.Point())
}

// Add puts the cell of a stone or a tile into the set.
func (c *Cells) Add(m Move) {
	if m.IsTile() {
		c.Rhombi = c.Rhombi.Or(Only(m.Point()))
	} else {
		c.Octagons = c.Octagons.Or(Only(m.Point()))
	}
}

// With is the set with one more cell.
func (c Cells) With(m Move) Cells {
	c.Add(m)
	return c
}

// Without is the set without one cell.
func (c Cells) Without(m Move) Cells {
	cell := Cells{}.With(m)
	return Cells{c.Octagons.Without(cell.Octagons), c.Rhombi.Without(cell.Rhombi)}
}

// Count is the number of cells.
func (c Cells) Count() int { return c.Octagons.Count() + c.Rhombi.Count() }

// All yields a move for each cell, the stones first.
func (c Cells) All() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for point := range c.Octagons.All() {
			if !yield(Stone(point)) {
				return
			}
		}
		for point := range c.Rhombi.All() {
			if !yield(Tile(point)) {
				return
			}
		}
	}
}
