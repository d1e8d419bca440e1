package rules

import "quarrel/internal/game"

// Action is what a move does with its target tile.
type Action uint16

// The actions.
const (
	Go Action = iota
	Attack
	Raise
	Lower
)

// Move is one piece's action. The zero Move is no move.
type Move uint16

// MaxMoves bounds the moves of any position. Two tiles of one line allow one move or attack between them, and the
// largest board has 1,980 such pairs; its 420 pairs of neighbors allow two digs each.
const MaxMoves = 1980 + 2*420

// NewMove makes a move, which need not be legal.
func NewMove(from, to Tile, action Action) Move { return Move(from) | Move(to)<<7 | Move(action)<<14 }

// From is the tile of the piece that acts.
func (m Move) From() Tile { return Tile(m & 127) }

// To is the target tile.
func (m Move) To() Tile { return Tile(m >> 7 & 127) }

// Action is what the move does.
func (m Move) Action() Action { return Action(m >> 14) }

// Digs reports whether the move raises or lowers a tile.
func (m Move) Digs() bool { return m.Action() >= Raise }

// travel is the set of tiles that a piece can get to within a reach. It includes the piece that blocks each line.
func (p *Position) travel(from Tile, k *Kind, reach *Reach, c game.Color) Set {
	tiles := reach.span[from.Slot()]
	blockers := p.Army(c.Other())
	if k.Flies {
		tiles = tiles.And(p.tiles)
	} else {
		tiles = tiles.And(p.ground.open[from.Slot()])
		blockers = p.Occupied()
	}
	if reach.Max == 1 {
		return tiles
	}
	for s := tiles.And(blockers); s.Any(); s = s.Rest() {
		tiles = tiles.Without(behind(from, s.First()))
	}
	return tiles.Without(reach.tooNear[from.Slot()])
}

// Destinations is the set of empty tiles to which the piece on a tile can move.
func (p *Position) Destinations(from Tile) Set {
	piece := p.At(from)
	k := p.rules.KindOf(piece)
	return p.travel(from, k, &k.Move, piece.Color()).Without(p.Occupied())
}

// Covers is the set of tiles on which the piece on a tile could attack an enemy, if one stood there.
// It ignores whether the piece is reloading.
func (p *Position) Covers(from Tile) Set {
	piece := p.At(from)
	k := p.rules.KindOf(piece)
	if k.AttackKind != Charge {
		return k.Attack.From(from).And(p.tiles)
	}
	return p.travel(from, k, &k.Attack, piece.Color())
}

// Targets is the set of enemies that the piece on a tile can attack now.
func (p *Position) Targets(from Tile) Set {
	c := p.cells[from.Slot()]
	enemies := p.rules.KindOf(c.piece()).Attack.span[from.Slot()].And(p.Army(c.piece().Color().Other()))
	if !enemies.Any() || c.readyAt() > p.ply {
		return Set{}
	}
	return enemies.And(p.Covers(from))
}

// Diggable returns the tiles that a digger on a tile can raise and lower.
func (p *Position) Diggable(from Tile) (raise, lower Set) {
	empty := squares[1][from.Slot()].And(p.tiles).Without(p.Occupied())
	return empty.Without(p.ground.highest), empty.Without(p.ground.lowest)
}

func appendMoves(moves []Move, from Tile, targets Set, action Action) []Move {
	base := NewMove(from, 0, action)
	for ; targets.Any(); targets = targets.Rest() {
		moves = append(moves, base|Move(targets.First())<<7)
	}
	return moves
}

// AppendAttacks adds the attacks of the side to move.
func (p *Position) AppendAttacks(moves []Move) []Move { return p.AppendAttacksFrom(moves, p.tiles) }

// AppendAttacksFrom adds the attacks of the side to move by its pieces on some tiles.
func (p *Position) AppendAttacksFrom(moves []Move, tiles Set) []Move {
	for s := p.Army(p.turn).And(tiles); s.Any(); s = s.Rest() {
		from := s.First()
		moves = appendMoves(moves, from, p.Targets(from), Attack)
	}
	return moves
}

// AppendOthers adds the moves and digs of the side to move.
func (p *Position) AppendOthers(moves []Move) []Move {
	for s := p.Army(p.turn); s.Any(); s = s.Rest() {
		from := s.First()
		moves = appendMoves(moves, from, p.Destinations(from), Go)
		if p.KindAt(from).Digs {
			raise, lower := p.Diggable(from)
			moves = appendMoves(moves, from, raise, Raise)
			moves = appendMoves(moves, from, lower, Lower)
		}
	}
	return moves
}

// AppendMoves adds every move of the side to move, whether or not the game has ended.
func (p *Position) AppendMoves(moves []Move) []Move { return p.AppendOthers(p.AppendAttacks(moves)) }

// CountMoves is the number of moves that AppendMoves adds.
func (p *Position) CountMoves() (count int) {
	own, occupied := p.Army(p.turn), p.Occupied()
	for s := own; s.Any(); s = s.Rest() {
		from := s.First()
		k := p.KindAt(from)
		reached := p.travel(from, k, &k.Move, p.turn)
		if k.chargesAsItMoves {
			count += reached.Without(own).Count()
		} else {
			count += reached.Without(occupied).Or(p.Targets(from)).Count()
		}
		if k.Digs {
			raise, lower := p.Diggable(from)
			count += raise.Count() + lower.Count()
		}
	}
	return count
}

func (p *Position) hasMove() bool {
	for from := range p.Army(p.turn).All() {
		if p.Destinations(from).Any() {
			return true
		}
	}
	return p.CountMoves() > 0
}

// Allows reports whether AppendMoves would add a move.
func (p *Position) Allows(m Move) bool {
	from, to := m.From(), m.To()
	if !p.Army(p.turn).Has(from) {
		return false
	}
	switch m.Action() {
	case Go:
		return p.Destinations(from).Has(to)
	case Attack:
		return p.Targets(from).Has(to)
	case Raise:
		raise, _ := p.Diggable(from)
		return p.KindAt(from).Digs && raise.Has(to)
	default:
		_, lower := p.Diggable(from)
		return p.KindAt(from).Digs && lower.Has(to)
	}
}
