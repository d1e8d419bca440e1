package rules

import (
	"math/rand/v2"

	"quarrel/internal/game"
)

// cell is what stands on a tile. Its low byte is the piece, and the rest is the ply at which the piece will have
// reloaded. That way no move has to count the counters down, and a counter moves with its piece.
type cell uint32

func (c cell) piece() Piece { return Piece(c) }
func (c cell) readyAt() int { return int(c >> 8) }

// Position is a valid position. It knows nothing of the moves before it.
//
// Some methods mask an index that is always in range, as in c&1. That spares the search a bounds check.
type Position struct {
	rules        *RuleSet
	ground       *terrain
	files, ranks int
	tiles        Set

	turn       game.Color
	ply        int
	quiet      int
	allReadyAt int // no counter runs from this ply on
	pieceKey   uint64
	terrainKey uint64
	royal      [2]Tile // NoTile once destroyed
	byColor    [2]Set
	byKind     [pieceSlots / 2]Set // indexed by Piece>>1
	cells      [TileSlots]cell
}

// Rules is the position's rule set.
func (p *Position) Rules() *RuleSet { return p.rules }

// Size is the number of files and ranks.
func (p *Position) Size() (files, ranks int) { return p.files, p.ranks }

// Tiles is the set of the board's tiles.
func (p *Position) Tiles() Set { return p.tiles }

// Turn is the side to move.
func (p *Position) Turn() game.Color { return p.turn & 1 }

// Quiet is the number of plies since a piece left the board.
func (p *Position) Quiet() int { return p.quiet }

// At is the piece on a tile, or 0.
func (p *Position) At(t Tile) Piece { return p.cells[t.Slot()].piece() }

// KindAt is the rules of the piece on a tile, or nil.
func (p *Position) KindAt(t Tile) *Kind { return p.rules.KindOf(p.At(t)) }

// Army is the set of tiles with a color's pieces.
func (p *Position) Army(c game.Color) Set { return p.byColor[c&1] }

// Occupied is the set of tiles with a piece.
func (p *Position) Occupied() Set { return p.byColor[0].Or(p.byColor[1]) }

// OfKind is the set of tiles with a piece of either color whose index in Kinds is kind.
func (p *Position) OfKind(kind int) Set { return p.byKind[(kind+1)&(pieceSlots/2-1)] }

// Royal is the tile of a color's Commander, or NoTile if it is destroyed.
func (p *Position) Royal(c game.Color) Tile { return p.royal[c&1] }

// Counter is the reload counter of the piece on a tile, in plies.
func (p *Position) Counter(t Tile) int { return max(p.cells[t.Slot()].readyAt()-p.ply, 0) }

// Waits is the number of its own turns that the piece on a tile must sit out before it can fire.
func (p *Position) Waits(t Tile) int {
	if p.At(t).Color() == p.turn {
		return (p.Counter(t) + 1) / 2
	}
	return p.Counter(t) / 2
}

// Clone returns a copy that shares nothing that changes.
func (p *Position) Clone() *Position {
	clone, ground := *p, *p.ground
	clone.ground = &ground
	return &clone
}

// After returns the position after a legal move. Unless the move digs, the two share their terrain,
// so Clone either before applying moves to it.
func (p *Position) After(m Move) *Position {
	var next *Position
	if m.Digs() {
		next = p.Clone()
	} else {
		next = new(*p)
	}
	next.Apply(m, new(Undo))
	return next
}

// Without returns the position without the piece on a tile, unless that is royal.
func (p *Position) Without(t Tile) *Position {
	next := p.Clone()
	if !p.KindAt(t).Royal {
		next.remove(t)
	}
	return next
}

// Key is a hash of all that must be the same for a repetition: pieces, heights, counters and the side to move.
func (p *Position) Key() uint64 {
	key := p.pieceKey ^ p.terrainKey ^ -uint64(p.turn) // White's turn flips every bit.
	if p.ply < p.allReadyAt {
		key ^= p.counterKey()
	}
	return key
}

func (p *Position) counterKey() (key uint64) {
	for _, kind := range p.rules.reloaders {
		for s := p.OfKind(kind); s.Any(); s = s.Rest() {
			t := s.First()
			key ^= counterKeys[t.Slot()] * uint64(p.Counter(t))
		}
	}
	return key
}

// toggle adds a piece to the sets and the hash, or takes it out if it is there.
func (p *Position) toggle(t Tile, piece Piece) {
	only := Only(t)
	p.byColor[piece&1] = p.byColor[piece&1].Xor(only)
	p.byKind[piece%pieceSlots>>1] = p.byKind[piece%pieceSlots>>1].Xor(only)
	p.pieceKey ^= pieceKeys[piece%pieceSlots][t.Slot()]
}

func (p *Position) put(t Tile, c cell) {
	p.cells[t.Slot()] = c
	p.toggle(t, c.piece())
}

func (p *Position) remove(t Tile) cell {
	c := p.cells[t.Slot()]
	p.cells[t.Slot()] = 0
	p.toggle(t, c.piece())
	return c
}

var (
	pieceKeys   [pieceSlots][TileSlots]uint64
	heightKeys  [TileSlots][heightLimit + 1]uint64
	counterKeys [TileSlots]uint64
)

// The keys come from a fixed seed, because a search with a node limit must be the same everywhere.
func init() {
	source := rand.NewPCG(0x9e3779b97f4a7c15, 0x5741520a)
	for t := range TileSlots {
		for piece := range pieceKeys {
			pieceKeys[piece][t] = source.Uint64()
		}
		for height := 1; height <= heightLimit; height++ {
			heightKeys[t][height] = source.Uint64()
		}
		counterKeys[t] = source.Uint64() | 1
	}
}
