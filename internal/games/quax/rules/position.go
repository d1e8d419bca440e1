package rules

import (
	"context"

	"quarrel/internal/game"
)

// Move is a stone, a tile or the swap. Moves below MoveSlots also number the cells of the board.
type Move uint16

const (
	// Swap exchanges the players' colors.
	Swap Move = 2 * Points
	// MoveSlots is the number of stones and tiles that a Move can name.
	MoveSlots = int(Swap)
)

// Stone is the move that puts a stone on an octagon.
func Stone(p Point) Move { return Move(p) }

// Tile is the move that puts a tile on the rhombus to the upper right of an octagon.
func Tile(p Point) Move { return Points + Move(p) }

// IsTile reports whether the move places a tile.
func (m Move) IsTile() bool { return m&Points != 0 }

// Point is where a stone or tile goes.
func (m Move) Point() Point { return Point(m) }

// Pie is the state of the pie rule.
type Pie uint8

// The states of the pie rule.
const (
	PieClosed  Pie = iota // declined, or not in the rules
	PieOpen               // White has not had its first turn
	PieSwapped            // the second player holds Black
)

var pieNames = []string{"-", "open", "swapped"}

// Position is a valid position. A plain copy of it is independent.
type Position struct {
	*Geometry
	rules         *RuleSet
	stones, tiles [2]Set
	turn          game.Color
	pie           Pie
	over          bool
	winner        game.Color
}

// Rules is the position's rule set.
func (p *Position) Rules() *RuleSet { return p.rules }

// Turn is the side to move.
func (p *Position) Turn() game.Color { return p.turn }

// Pie is the state of the pie rule.
func (p *Position) Pie() Pie { return p.pie }

// Stones is the set of a color's stones.
func (p *Position) Stones(c game.Color) Set { return p.stones[c] }

// Tiles is the set of a color's tiles.
func (p *Position) Tiles(c game.Color) Set { return p.tiles[c] }

// Winner returns the color that has joined its edges, if one has.
func (p *Position) Winner() (game.Color, bool) { return p.winner, p.over }

// Owner returns the color on the cell of a stone or tile, if it is taken.
func (p *Position) Owner(cell Move) (game.Color, bool) {
	sets := p.layer(cell)
	if sets[game.White].Has(cell.Point()) {
		return game.White, true
	}
	return game.Black, sets[game.Black].Has(cell.Point())
}

func (p *Position) layer(cell Move) *[2]Set {
	if cell.IsTile() {
		return &p.tiles
	}
	return &p.stones
}

// EmptyOctagons is the set of octagons without a stone.
func (p *Position) EmptyOctagons() Set { return p.Octagons.Without(p.stones[0].Or(p.stones[1])) }

// EmptyRhombi is the set of rhombi without a tile.
func (p *Position) EmptyRhombi() Set { return p.Rhombi.Without(p.tiles[0].Or(p.tiles[1])) }

// OpenRhombi is the set of rhombi on which a color may put a tile.
func (p *Position) OpenRhombi(c game.Color) Set {
	if p.rules.TilesBetweenStones {
		return p.EmptyRhombi().And(Risings(p.stones[c]).Or(Fallings(p.stones[c])))
	}
	return p.EmptyRhombi()
}

// CanSwap reports whether the swap is legal.
func (p *Position) CanSwap() bool { return p.pie == PieOpen && p.turn == game.White && !p.over }

// AppendMoves adds the legal moves.
func (p *Position) AppendMoves(moves []Move) []Move {
	if p.over {
		return moves
	}
	for point := range p.EmptyOctagons().All() {
		moves = append(moves, Stone(point))
	}
	for point := range p.OpenRhombi(p.turn).All() {
		moves = append(moves, Tile(point))
	}
	if p.CanSwap() {
		moves = append(moves, Swap)
	}
	return moves
}

// Key is a hash of the stones, the tiles and the side to move.
func (p *Position) Key() uint64 {
	// The multiplier spreads the size and the turn over the whole word. Otherwise the turn could cancel a stone on a1.
	start := (uint64(p.Size)<<1 | uint64(p.turn)) * 0x9e3779b97f4a7c15
	return p.tiles[1].Hash(p.tiles[0].Hash(p.stones[1].Hash(p.stones[0].Hash(start))))
}

// Undo holds what Apply cannot work out backwards.
type Undo struct {
	move Move
	pie  Pie
}

// Apply plays a legal move.
func (p *Position) Apply(m Move) Undo {
	undo := Undo{m, p.pie}
	if m == Swap {
		p.pie = PieSwapped
		return undo
	}
	if p.CanSwap() {
		p.pie = PieClosed
	}
	own := &p.layer(m)[p.turn]
	*own = own.Or(Only(m.Point()))
	if p.connected(p.turn) {
		p.over, p.winner = true, p.turn
	}
	p.turn = p.turn.Other()
	return undo
}

// Revert takes back the last move applied.
func (p *Position) Revert(undo Undo) {
	p.pie, p.over, p.winner = undo.pie, false, game.Black
	if m := undo.move; m != Swap {
		p.turn = p.turn.Other()
		own := &p.layer(m)[p.turn]
		*own = own.Without(Only(m.Point()))
	}
}

// Perft counts the continuations of depth plies.
func (p *Position) Perft(ctx context.Context, depth int) (total uint64) {
	switch {
	case depth == 0:
		return 1
	case p.over || depth > 2 && ctx.Err() != nil:
		return 0
	case depth == 1:
		if p.CanSwap() {
			total++
		}
		return total + uint64(p.EmptyOctagons().Count()+p.OpenRhombi(p.turn).Count())
	}
	var buffer [MoveSlots]Move
	next := *p
	for _, m := range p.AppendMoves(buffer[:0]) {
		undo := next.Apply(m)
		total += next.Perft(ctx, depth-1)
		next.Revert(undo)
	}
	return total
}
