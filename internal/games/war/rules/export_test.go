package rules

// Unhindered reports whether the slow way finds nothing that stops a piece.
func (p *Position) Unhindered(from, to Tile, r *Reach) bool {
	hindrance, _, _ := p.hindranceTo(from, to, r)
	return hindrance == unhindered
}
