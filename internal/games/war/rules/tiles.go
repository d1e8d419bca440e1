package rules

import (
	"iter"
	"math/bits"

	"quarrel/internal/games/grid"
)

// Limits of the board. Every board uses the numbering of the largest, so tables serve all sizes.
const (
	MinSide = 5
	MaxSide = 11
	// TileSlots is the length of an array indexed by Tile. As a power of two, it spares bounds checks.
	TileSlots = 128
)

// Tile numbers the tiles a1, b1, … a2, ….
type Tile uint8

// NoTile stands for the absence of a tile.
const NoTile Tile = TileSlots - 1

// TileAt returns the tile of a file and rank, which count from 0.
func TileAt(file, rank int) Tile { return Tile(rank*MaxSide + file) }

// File counts from 0 at the left.
func (t Tile) File() int { return int(t % MaxSide) }

// Rank counts from 0 at the bottom.
func (t Tile) Rank() int { return int(t / MaxSide) }

func (t Tile) String() string { return grid.Name(t.File(), t.Rank()) }

// Slot is the tile as an index that the compiler knows to be below TileSlots.
func (t Tile) Slot() int { return int(t & (TileSlots - 1)) }

// Set is a set of tiles.
type Set struct{ lo, hi uint64 }

// Only is the set of one tile.
func Only(t Tile) Set { return singles[t.Slot()] }

var singles = func() (sets [TileSlots]Set) {
	for i := range 64 {
		sets[i].lo, sets[i+64].hi = 1<<i, 1<<i
	}
	return sets
}()

// And is the intersection.
func (s Set) And(o Set) Set { return Set{s.lo & o.lo, s.hi & o.hi} }

// Or is the union.
func (s Set) Or(o Set) Set { return Set{s.lo | o.lo, s.hi | o.hi} }

// Xor holds the tiles that are in exactly one of the sets.
func (s Set) Xor(o Set) Set { return Set{s.lo ^ o.lo, s.hi ^ o.hi} }

// Without is the difference.
func (s Set) Without(o Set) Set { return Set{s.lo &^ o.lo, s.hi &^ o.hi} }

// Any reports whether the set has a tile.
func (s Set) Any() bool { return s.lo|s.hi != 0 }

// Has reports whether the set has this tile.
func (s Set) Has(t Tile) bool { return s.And(Only(t)).Any() }

// Count is the number of tiles.
func (s Set) Count() int { return bits.OnesCount64(s.lo) + bits.OnesCount64(s.hi) }

// Several reports whether the set has more than one tile.
func (s Set) Several() bool { return s.Rest().Any() }

// First is the lowest tile of a set that is not empty.
func (s Set) First() Tile {
	word, base := s.lo, 0
	if word == 0 {
		word, base = s.hi, 64
	}
	return Tile(base + bits.TrailingZeros64(word))
}

// Last is the highest tile of a set that is not empty.
func (s Set) Last() Tile {
	if s.hi != 0 {
		return Tile(63 + bits.Len64(s.hi))
	}
	return Tile(bits.Len64(s.lo) - 1)
}

// Rest is the set without its first tile.
func (s Set) Rest() Set {
	lo, borrow := bits.Sub64(s.lo, 1, 0)
	return Set{s.lo & lo, s.hi & (s.hi - borrow)}
}

// All yields the tiles in order. Hot loops use First and Rest instead.
func (s Set) All() iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		for rest := s; rest.Any(); rest = rest.Rest() {
			if !yield(rest.First()) {
				return
			}
		}
	}
}
