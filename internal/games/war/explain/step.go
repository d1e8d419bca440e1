package explain

import (
	"fmt"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// royalValue outweighs any army.
const royalValue = 1 << 24

// places gives, for each tile of a position, the tile on which its piece stands on the board that the player sees.
// That tile also tells one piece from another all through a line.
type places [rules.TileSlots]rules.Tile

// asShown is the places of the position that the player sees.
func asShown() *places {
	var same places
	for t := range same {
		same[t] = rules.Tile(t)
	}
	return &same
}

// step is a move in its position.
type step struct {
	before *rules.Position
	places *places
	move   rules.Move
	rules.Effect
}

func newStep(p *rules.Position, at *places, m rules.Move) step { return step{p, at, m, p.EffectOf(m)} }

func (s step) after() *rules.Position { return s.before.After(s.move) }

func (s step) placesAfter() *places {
	next := *s.places
	if s.Lands {
		next[s.move.To()] = s.places[s.move.From()]
	}
	return &next
}

func (s step) then(m rules.Move) step { return newStep(s.after(), s.placesAfter(), m) }

func (s step) us() game.Color { return s.before.Turn() }

// piece is one that a reason speaks of.
type piece struct {
	*rules.Kind
	shownOn rules.Tile
}

func (p piece) String() string { return fmt.Sprintf("the %s on %s", p.Title(), p.shownOn) }

func pieceOn(p *rules.Position, at *places, t rules.Tile) piece { return piece{p.KindAt(t), at[t]} }

func (s step) piece(t rules.Tile) piece { return pieceOn(s.before, s.places, t) }
func (s step) actor() piece             { return s.piece(s.move.From()) }
func (s step) victim() piece            { return s.piece(s.Victim) }

// end is the tile on which the actor stands after the move, unless it is spent.
func (s step) end() rules.Tile {
	if s.Lands {
		return s.move.To()
	}
	return s.move.From()
}

func (s step) destroys() bool { return s.Victim != rules.NoTile }

// fires reports whether the move is a shell or a missile.
func (s step) fires() bool {
	return s.move.Action() == rules.Attack && s.actor().AttackKind != rules.Charge
}

func worth(k *rules.Kind) int {
	if k.Royal {
		return royalValue
	}
	return k.Value
}

// taken is the value of the enemy that the move destroys.
func (s step) taken() int {
	if !s.destroys() {
		return 0
	}
	return worth(s.victim().Kind)
}

// spent is the value of the mover's own piece that it costs.
func (s step) spent() int {
	if s.Spent {
		return s.actor().Value
	}
	return 0
}

// net is what the move gains in material.
func (s step) net() int { return s.taken() - s.spent() }

// stopsClaim reports whether the move destroys an enemy that would otherwise claim its objective.
func (s step) stopsClaim() bool {
	return s.destroys() && s.before.Claiming(s.us().Other()).Has(s.Victim)
}

// threatensClaim reports whether the move puts a piece that claims on an objective.
func (s step) threatensClaim() bool { return s.Lands && s.after().Claiming(s.us()).Has(s.move.To()) }
