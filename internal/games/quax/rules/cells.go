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

// Set is a set of points, with four ranks to a word. It is a struct because Go keeps those in registers, unlike arrays.
type Set struct{ a, b, c, d uint64 }

// Only is the set of one point.
func Only(p Point) Set { return singles[p] }

var singles = func() (sets [Points]Set) {
	for i := range 64 {
		sets[i].a, sets[i+64].b, sets[i+128].c, sets[i+192].d = 1<<i, 1<<i, 1<<i, 1<<i
	}
	return sets
}()

// Has reports whether the set has a point.
func (s Set) Has(p Point) bool { return s.Meets(singles[p]) }

// Any reports whether the set has any point.
func (s Set) Any() bool { return s.a|s.b|s.c|s.d != 0 }

// Meets reports whether two sets share a point.
func (s Set) Meets(o Set) bool { return s.a&o.a|s.b&o.b|s.c&o.c|s.d&o.d != 0 }

// And is the intersection.
func (s Set) And(o Set) Set { return Set{s.a & o.a, s.b & o.b, s.c & o.c, s.d & o.d} }

// Or is the union.
func (s Set) Or(o Set) Set { return Set{s.a | o.a, s.b | o.b, s.c | o.c, s.d | o.d} }

// Without is the difference.
func (s Set) Without(o Set) Set { return Set{s.a &^ o.a, s.b &^ o.b, s.c &^ o.c, s.d &^ o.d} }

// Up adds n, from 1 to 63, to every point.
func (s Set) Up(n uint) Set {
	return Set{s.a << n, s.b<<n | s.a>>(64-n), s.c<<n | s.b>>(64-n), s.d<<n | s.c>>(64-n)}
}

// Down takes n, from 1 to 63, from every point.
func (s Set) Down(n uint) Set {
	return Set{s.a>>n | s.b<<(64-n), s.b>>n | s.c<<(64-n), s.c>>n | s.d<<(64-n), s.d >> n}
}

// Count is the number of points.
func (s Set) Count() int {
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) + bits.OnesCount64(s.c) + bits.OnesCount64(s.d)
}

// First is the lowest point of a set that is not empty.
func (s Set) First() Point {
	switch {
	case s.a != 0:
		return Point(bits.TrailingZeros64(s.a))
	case s.b != 0:
		return Point(64 + bits.TrailingZeros64(s.b))
	case s.c != 0:
		return Point(128 + bits.TrailingZeros64(s.c))
	}
	return Point(192 + bits.TrailingZeros64(s.d))
}

// Hash mixes the set into a hash.
func (s Set) Hash(hash uint64) uint64 {
	for _, word := range [...]uint64{s.a, s.b, s.c, s.d} {
		high, low := bits.Mul64(hash^word^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
		hash = high ^ low
	}
	return hash
}

// All yields the points in order.
func (s Set) All() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for i, word := range [...]uint64{s.a, s.b, s.c, s.d} {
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
