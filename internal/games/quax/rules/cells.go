// Package rules holds Quax's rule sets, positions, moves and notation.
package rules

import (
	"iter"
	"math/bits"

	"quarrel/internal/games/grid"
)

// Limits of the board.
const (
	MinSize = 3
	MaxSize = 15
	// Stride is the distance between two ranks. It leaves a spare file, so a shift never wraps onto the board.
	Stride = 16
	// Points is the length of an array indexed by Point.
	Points = Stride * Stride
)

// Point is an octagon. It also stands for the rhombus to its upper right.
type Point uint8

// PointAt returns the point of a file and rank, which count from 0.
func PointAt(file, rank int) Point { return Point(rank*Stride + file) }

// File counts from 0 at the left.
func (p Point) File() int { return int(p % Stride) }

// Rank counts from 0 at the bottom.
func (p Point) Rank() int { return int(p / Stride) }

func (p Point) String() string { return grid.Name(p.File(), p.Rank()) }

// Rising is the diagonal across the point's rhombus from lower left to upper right.
func (p Point) Rising() (left, right Point) { return p, p + Stride + 1 }

// Falling is the diagonal across the point's rhombus from upper left to lower right.
func (p Point) Falling() (left, right Point) { return p + Stride, p + 1 }

// Set is a set of points, with four ranks to a word.
type Set [4]uint64

// Only is the set of one point.
func Only(p Point) (s Set) {
	s[p>>6] = 1 << (p & 63)
	return s
}

// Has reports whether the set has a point.
func (s Set) Has(p Point) bool { return s[p>>6]>>(p&63)&1 != 0 }

// Any reports whether the set has any point.
func (s Set) Any() bool { return s[0]|s[1]|s[2]|s[3] != 0 }

// And is the intersection.
func (s Set) And(o Set) Set { return Set{s[0] & o[0], s[1] & o[1], s[2] & o[2], s[3] & o[3]} }

// Or is the union.
func (s Set) Or(o Set) Set { return Set{s[0] | o[0], s[1] | o[1], s[2] | o[2], s[3] | o[3]} }

// Without is the difference.
func (s Set) Without(o Set) Set { return Set{s[0] &^ o[0], s[1] &^ o[1], s[2] &^ o[2], s[3] &^ o[3]} }

// Up adds n, from 1 to 63, to every point.
func (s Set) Up(n uint) Set {
	return Set{s[0] << n, s[1]<<n | s[0]>>(64-n), s[2]<<n | s[1]>>(64-n), s[3]<<n | s[2]>>(64-n)}
}

// Down takes n, from 1 to 63, from every point.
func (s Set) Down(n uint) Set {
	return Set{s[0]>>n | s[1]<<(64-n), s[1]>>n | s[2]<<(64-n), s[2]>>n | s[3]<<(64-n), s[3] >> n}
}

// Count is the number of points.
func (s Set) Count() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// All yields the points in order.
func (s Set) All() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Point(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Geometry is the fixed sets of one size of board.
type Geometry struct {
	Size             int
	Octagons, Rhombi Set
	// Edges holds, by color, the two rows of octagons to be joined: bottom and top, then left and right.
	Edges [2][2]Set
}

var geometries = func() (all [MaxSize + 1]Geometry) {
	for size := MinSize; size <= MaxSize; size++ {
		g := &all[size]
		g.Size = size
		for i := range size {
			for side, at := range []int{0, size - 1} {
				g.Edges[0][side] = g.Edges[0][side].Or(Only(PointAt(i, at)))
				g.Edges[1][side] = g.Edges[1][side].Or(Only(PointAt(at, i)))
			}
			for j := range size {
				g.Octagons = g.Octagons.Or(Only(PointAt(i, j)))
			}
		}
		g.Rhombi = g.Octagons.And(g.Octagons.Down(Stride + 1))
	}
	return all
}()
