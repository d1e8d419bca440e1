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
	return (uint(m>>4&15) + border + uint(m>>8&1)*tileRows) % (2 * tileRows), 2 * (uint(m&15) + border)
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
	b.rows, b.count, b.size = [2 * tileRows]uint64{}, 0, p.Size
	inside := (uint64(1)<<(2*p.Size) - 1) << (2 * border)
	for y := range p.Size + 2*border {
		if b.rows[y] = evenBits; y >= border && y < p.Size+border {
			b.rows[y] = (inside<<(2*border) | inside>>(2*border)) &^ inside &^ evenBits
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
	for pending := uint32(1) << border; pending != 0; {
		y := uint(bits.Len32(pending)-1) % tileRows
		pending &^= 1 << y
		row := fillRow(reached[y], b.rows[y]&inside)
		if y == top {
			return row != 0
		}
		reached[y] = row
		above, below := (y+1)%tileRows, (y-1)%tileRows
		tiles := b.rows[tileRows+y] & evenBits
		if fresh := (row | (row&tiles)<<2 | row>>2&tiles) & b.rows[above] & inside &^ reached[above]; fresh != 0 {
			reached[above], pending = reached[above]|fresh, pending|1<<above
		}
		tiles = b.rows[tileRows+below] & evenBits
		if fresh := (row | (row&tiles)<<2 | row>>2&tiles) & b.rows[below] & inside &^ reached[below]; fresh != 0 && y > border {
			reached[below], pending = reached[below]|fresh, pending|1<<below
		}
	}
	return false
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
