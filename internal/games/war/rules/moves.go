package rules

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

// MaxMoves bounds the moves of any position. Two tiles allow one move or attack between them. The largest board has
// 1,980 pairs on one line and 360 that a leap joins, and its 420 pairs of neighbors allow two digs each.
const MaxMoves = 1980 + 360 + 2*420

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

// Diggable returns the tiles that a digger on a tile can raise and lower.
func (p *Position) Diggable(from Tile) (raise, lower Set) {
	empty := squares[1][from.Slot()].And(p.tiles).Without(p.Occupied().Or(p.rules.Water))
	return empty.Without(p.ground.atLeast[p.rules.MaxHeight]), empty.And(p.ground.atLeast[1])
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
		reached := p.lines(from, &k.Move)
		if !k.Move.adjacent { // Most moves are one step, and this spares them a call.
			reached = p.reach(from, &k.Move, p.turn)
		}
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
