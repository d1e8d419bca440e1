package engine

import (
	"math/bits"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

const (
	// border is the depth of the frame around the board, which is filled with stones of each edge's color.
	// Its corners are Black's, since a reply must never take them for empty.
	border = 2
	// tileRows is where the tiles' rows start, after the stones'.
	tileRows = 32
	// evenBits picks Black's bit of every cell.
	evenBits = 0x5555555555555555
)

// board is a position in the form that playouts fill. A row has two bits for each cell: 1 for Black, 2 for White.
type board struct {
	rows    [2 * tileRows]uint64
	empties [rules.Points]rules.Point
	slotOf  [rules.Points]uint8 // each empty octagon's index in empties
	count   int
	size    int
}

// locate gives the row and the shift of a stone or tile.
func locate(m rules.Move) (row, shift uint) {
	file, rank, isTile := uint(m&15), uint(m>>4&15), uint(m>>8&1)
	// Here and in other hot code, a remainder or a mask that changes nothing spares a bounds check.
	return (rank + border + isTile*tileRows) % (2 * tileRows), 2 * (file + border)
}

func (b *board) owner(m rules.Move) uint64 {
	row, shift := locate(m)
	return b.rows[row] >> (shift & 63) & 3
}

func (b *board) mark(m rules.Move, c game.Color) {
	row, shift := locate(m)
	b.rows[row] |= uint64(c+1) << (shift & 63)
}

func (b *board) putStone(p rules.Point, c game.Color) {
	b.mark(rules.Stone(p), c)
	b.count--
	// The last empty octagon takes this one's place in the list.
	moved, slot := b.empties[uint8(b.count)], b.slotOf[p]
	b.empties[slot], b.slotOf[moved] = moved, slot
}

func (b *board) put(m rules.Move, c game.Color) {
	if m.IsTile() {
		b.mark(m, c)
	} else {
		b.putStone(m.Point(), c)
	}
}

func (b *board) load(p *rules.Position) {
	b.rows = [2 * tileRows]uint64{}
	b.count = 0
	b.size = p.Size
	inside := (uint64(1)<<(2*p.Size) - 1) << (2 * border)
	sides := (inside<<(2*border) | inside>>(2*border)) &^ inside
	for y := range p.Size + 2*border {
		if y >= border && y < p.Size+border {
			b.rows[y] = sides &^ evenBits // White's edges
		} else {
			b.rows[y] = evenBits // Black's edges
		}
	}
	for point := range p.EmptyOctagons().All() {
		b.empties[b.count], b.slotOf[point] = point, uint8(b.count)
		b.count++
	}
	for _, c := range game.Colors {
		for point := range p.Stones(c).All() {
			b.mark(rules.Stone(point), c)
		}
		for point := range p.Tiles(c).All() {
			b.mark(rules.Tile(point), c)
		}
	}
}

// blackConnects floods Black's stones from the bottom, a row at a time, trying the highest row first.
func (b *board) blackConnects() bool {
	var reached [tileRows]uint64
	inside := (uint64(1)<<(2*b.size) - 1) << (2 * border) & evenBits
	top := uint(b.size + border - 1)
	reached[border] = b.rows[border] & inside
	// pending has a bit for each row in which new stones have been reached.
	for pending := uint32(1) << border; pending != 0; {
		y := uint(bits.Len32(pending)-1) % tileRows
		pending &^= 1 << y
		row := fillRow(reached[y], b.rows[y]&inside)
		if y == top {
			return row != 0
		}
		reached[y] = row
		above, below := (y+1)%tileRows, (y-1)%tileRows
		fresh := acrossTiles(row, b.rows[tileRows+y]) & b.rows[above] & inside &^ reached[above]
		if fresh != 0 {
			reached[above] |= fresh
			pending |= 1 << above
		}
		fresh = acrossTiles(row, b.rows[tileRows+below]) & b.rows[below] & inside &^ reached[below]
		if fresh != 0 && y > border {
			reached[below] |= fresh
			pending |= 1 << below
		}
	}
	return false
}

// acrossTiles returns the cells of a neighboring row that Black's stones touch, directly or by the tiles in between.
func acrossTiles(stones, tiles uint64) uint64 {
	tiles &= evenBits
	return stones | (stones&tiles)<<2 | (stones>>2)&tiles
}

// fillRow extends seeds along their runs of stones: leftward by doubling steps, and rightward by a carry.
func fillRow(seeds, stones uint64) uint64 {
	open := stones
	for step := uint(2); step <= 16; step *= 2 {
		seeds |= open & (seeds >> step)
		open &= open >> step
	}
	runs := stones | stones<<1
	return ((runs + seeds) ^ runs | seeds) & stones
}
