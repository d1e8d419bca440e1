package explain

import (
	"quarrel/internal/game"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/links"
	"quarrel/internal/games/quax/rules"
)

// board is a position, with each color's links once they have been asked for.
type board struct {
	rules.Position
	networks [2]*links.Network
}

func (b *board) network(c game.Color) *links.Network {
	if b.networks[c] == nil {
		b.networks[c] = links.NetworkOf(&b.Position, c)
	}
	return b.networks[c]
}

func (b *board) isOver() bool {
	_, over := b.Winner()
	return over
}

// chain is a color's proven way between its edges, if one is found.
func (b *board) chain(c game.Color) (_ engine.Chain, found bool) {
	if b.isOver() {
		return engine.Chain{}, false
	}
	return engine.ChainOf(&b.Position, c)
}

// step is a move between its two positions.
type step struct {
	move          rules.Move
	name          string
	us, them      game.Color
	before, after *board
}

func (s step) isStone() bool { return s.move != rules.Swap && !s.move.IsTile() }

// line is a run of moves.
type line []step

func newLine(b *board, moves []rules.Move) (l line) {
	for _, m := range moves {
		after := &board{Position: b.Position}
		after.Apply(m)
		l = append(l, step{move: m, name: b.Spell(m), us: b.Turn(), them: b.Turn().Other(), before: b, after: after})
		b = after
	}
	return l
}

// names spells the line's first moves, or as many as it has.
func (l line) names(plies int) []string {
	return game.Map(l[:min(len(l), plies)], func(s step) string { return s.name })
}

// threat is a chain that the opponent of the side to move would make safe by one more move.
func (b *board) threat() (_ engine.Chain, found bool) {
	chain, found := b.chain(b.Turn().Other())
	return chain, found && !chain.Safe && !b.CanSwap()
}
