// Package nn holds the layers of a small convolutional network, in integers.
//
// A convolution has several kernels: one in plain Go, and others for the vector units of some processors. All give
// the same numbers, so a search that uses them repeats on every machine.
package nn

import "encoding/binary"

const (
	// Channels is the number of activations in a cell.
	Channels = 32
	// MaxSize is the side of the largest grid.
	MaxSize = 15
	// One is the activation that stands for 1.
	One = 16
	// MaxActivation keeps the sum of two products within 16 bits, which the vector units need.
	MaxActivation = 127
)

// Cell is the activations at one place, each from 0 to MaxActivation.
type Cell [Channels]uint8

// Grid is a square of cells, inside a border of zeros. One border cell ends a row and begins the next.
type Grid struct {
	// A kernel works on several cells at once, so there is room for it to run past the last one.
	cells [(MaxSize+2)*(MaxSize+1) + widestTile + 1]Cell
	size  int
}

// Reset makes the grid all zeros, with a side of size cells.
func (g *Grid) Reset(size int) {
	if size != g.size {
		*g = Grid{size: size}
		return
	}
	clear(g.cells[g.origin():g.end()])
}

// At returns a cell.
func (g *Grid) At(x, y int) *Cell { return &g.cells[g.origin()+y*g.stride()+x] }

func (g *Grid) stride() int { return g.size + 1 }

// origin is the index of the first cell, and end is one past the last.
func (g *Grid) origin() int { return g.stride() + 1 }
func (g *Grid) end() int    { return g.origin() + g.size*g.stride() - 1 }

// clearBorder undoes what a kernel has written between the rows and after the last one.
func (g *Grid) clearBorder() {
	for y := range g.size - 1 {
		*g.At(g.size, y) = Cell{}
	}
	clear(g.cells[g.end():][:widestTile])
}

// Summary is each channel's mean over a grid, and then each channel's maximum. SummaryOne stands for 1.
type Summary [2 * Channels]int32

// SummaryOne is finer than One, because a mean can tell more than a cell does.
const SummaryOne = 256

// Summarize pools the grid. It works on eight channels at once, as the bytes of a word.
func (g *Grid) Summarize(summary *Summary) {
	const evenBytes, topBits = 0x00ff00ff00ff00ff, 0x8080808080808080
	cells := g.cells[g.origin():g.end()]
	for first := 0; first < Channels; first += 8 {
		var evenSums, oddSums, most uint64
		for i := range cells {
			word := binary.LittleEndian.Uint64(cells[i][first&(Channels-8):])
			evenSums += word & evenBytes
			oddSums += word >> 8 & evenBytes
			// No activation uses its top bit, so that bit survives the subtraction where the word is not smaller.
			larger := ((word | topBits) - most) & topBits
			most ^= (most ^ word) & (larger - larger>>7)
		}
		sums := [2]uint64{evenSums, oddSums}
		for i := range 8 {
			sum := uint32(uint16(sums[i%2] >> (i / 2 * 16)))
			summary[first+i] = int32(sum * (SummaryOne / One) / uint32(g.size*g.size))
			summary[Channels+first+i] = int32(uint8(most>>(8*i))) * (SummaryOne / One)
		}
	}
}
