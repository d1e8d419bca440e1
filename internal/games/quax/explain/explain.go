// Package explain says why a move of Quax was bad, and what a good one does. It speaks of links, and of the chains
// that they make. The engine chooses the moves, but each claim about them is worked out on the board.
package explain

import (
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// horizon is how many plies of an engine's line are trusted.
const horizon = 8

// comparison holds the line that starts with the move that was played, and the one that starts with the best move.
type comparison struct {
	us, them     game.Color
	before       *board
	played, best line
}

// Why gives the most important reason that holds.
func Why(p rules.Position, played, best []rules.Move) game.Reason {
	before := &board{Position: p}
	c := comparison{
		us: p.Turn(), them: p.Turn().Other(), before: before,
		played: newLine(before, played), best: newLine(before, best),
	}
	r := firstOf(
		// What is proven comes first.
		c.missedWin, c.instantLoss, c.pie, c.ignoredThreat, c.missedChain, c.allowedChain,
		// Then what happens to a link.
		c.idleTile, c.deadStone, c.unsaved, c.missedCut, c.needlessAnswer, c.looseLink, c.doubleAttack,
		c.allowedLadder, c.missedLadder, c.futileAttack,
		// And last, where the chains are heading.
		c.failedBlock, c.missedLink, c.allowedLink, c.shortStep, c.rim, c.wrongEnd, c.missedForcing,
		c.openWay, c.blockAside, c.contest, c.allowedBlock, c.leftCenter, c.missedExtension,
	)
	if r.Text == "" {
		r.Text = "is worse than " + c.best[0].name + ", though only the engine's search shows it"
		r.Moves = c.played.names(horizon)
	}
	if r.Moves == nil {
		r.Moves = c.played.names(2)
	}
	return r
}

// reply is the opponent's best answer to the move that was played.
func (c comparison) reply() (_ step, ok bool) {
	if len(c.played) < 2 {
		return step{}, false
	}
	return c.played[1], true
}
