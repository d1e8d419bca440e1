package engine

import (
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// Chain is a proof that a color can join its edges by playing only within the carrier.
type Chain struct {
	// Safe says that it can do so even if the opponent moves first. Otherwise it must begin with the key.
	Safe    bool
	Key     rules.Move
	Carrier rules.Cells
}

// ChainOf looks for a chain of links between a color's edges, in a game that is not over. It does not find all.
func ChainOf(p *rules.Position, c game.Color) (_ Chain, found bool) {
	var k connector
	best := k.connect(p, c)
	return Chain{Safe: best.strength == full, Key: best.key, Carrier: best.carrier}, best.strength != unconnected
}
