package explain

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// themeOfWin is that of a line that ends by a claim, and otherwise the usual one.
func (l line) themeOfWin(usual string) string {
	if l.claimed() != rules.NoTile {
		return objectives
	}
	return usual
}

func (c comparison) ending(played, best Line) game.Reason {
	winner, decided := played.Outcome.Winner()
	lost := decided && winner != c.us
	winner, decided = best.Outcome.Winner()
	won := decided && winner == c.us
	l, first := c.played, c.played[0]
	royal := first.piece(first.before.Royal(c.us))
	switch {
	case won && len(c.best) == 1 && c.best[0].taken() == royalValue:
		return c.passesUp(catching, c.best)
	case lost && len(l) == 1 && l.claimed() != rules.NoTile:
		claimer := pieceOn(l.end(), first.placesAfter(), l.claimed())
		return because(objectives, l, "leaves %s to claim its objective", claimer)
	case lost && len(l) == 1:
		return with(because(commander, l, "loses at once: %s", played.Outcome.Reason), first.arrow(game.Threat))
	case played.Outcome.Result == game.Drawn && len(l) == 1:
		return with(because(catching, l, "ends the game in a draw: %s", played.Outcome.Reason),
			first.arrow(game.Threat))
	case lost && len(l) == 2 && l[1].taken() == royalValue:
		return with(because(commander, l, "leaves %s to %s", l[1].victim(), l[1].actor()), l[1].arrow(game.Threat))
	case lost && played.Proven && l.last().taken() == royalValue:
		r := because(commander, l, "leaves %s too open: %s wins in %s, starting with %s",
			royal, c.them, turns(len(l)/2), l[1].move)
		return with(r, l[1].arrow(game.Threat))
	case lost && played.Proven:
		r := because(l.themeOfWin(commander), l, "lets %s win in %s%s, starting with %s",
			c.them, turns(len(l)/2), l.byClaim(), l[1].move)
		return with(r, l[1].arrow(game.Threat))
	case won && best.Proven:
		r := because(c.best.themeOfWin(catching), c.opening(), "misses a win in %s%s",
			turns((len(c.best)+1)/2), c.best.byClaim())
		return with(r, c.best[0].arrow(game.Plan))
	case lost && l.endsByTiebreak(c.them):
		r := because(trades, l, "lets %s steer for a tiebreak, in which %s", c.them, played.Outcome.Reason)
		return with(r, l[1].arrow(game.Threat))
	case played.Outcome.Result == game.Drawn:
		r := because(catching, l, "lets %s steer for a draw, in which %s", c.them, played.Outcome.Reason)
		return with(r, l[1].arrow(game.Threat))
	}
	return none
}

// objective notices a threat to claim that the move allows and the best one does not, or one that it passes up.
func (c comparison) objective() game.Reason {
	allows := func(l line) bool { return len(l) > 1 && l[1].threatensClaim() }
	switch best := c.best[0]; {
	case allows(c.played) && !allows(c.best):
		reply := c.played[1]
		r := because(objectives, c.opening(), "lets %s threaten to claim %s", reply.actor(), reply.move.To())
		return with(r, reply.arrow(game.Threat))
	case best.threatensClaim() && !c.played[0].threatensClaim():
		r := because(objectives, c.opening(), "misses that %s could have threatened to claim %s",
			best.actor(), best.move.To())
		return with(r, best.arrow(game.Plan))
	}
	return none
}
