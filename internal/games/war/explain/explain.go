// Package explain says why a move of War was bad, and what a good one does. The engine chooses the moves, but each
// claim about them is worked out on the board.
package explain

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// Line is an engine's line, and how the game stands at its end.
type Line struct {
	Moves   []rules.Move
	Outcome game.Outcome
	Proven  bool // no other play changes that outcome
}

// comparison holds the line that starts with the move that was played, and the one that starts with the best move.
type comparison struct {
	us, them     game.Color
	played, best line
	// These are the same lines, up to where the material stands.
	settledPlayed, settledBest line
}

// Why gives the most important reason that holds. It names each piece by its tile after the move that was played.
func Why(p *rules.Position, played, best Line) game.Reason {
	now := asShown()
	if m := played.Moves[0]; p.EffectOf(m).Lands {
		now[m.From()] = m.To()
	}
	c := comparison{
		us: p.Turn(), them: p.Turn().Other(),
		played: newLine(p, now, played.Moves), best: newLine(p, now, best.Moves),
	}
	c.settledPlayed, c.settledBest = c.played.settled(), c.best.settled()
	r := firstOf(
		func() game.Reason { return c.ending(played, best) },
		c.material, c.wastedShell, c.objective,
		c.unansweredThreat, c.passedUp, c.openCommander, c.airCover, c.allowedThreat, c.missedThreat,
		c.leftHighGround, c.missedDig,
		c.unexplainedLoss,
	)
	if r.Text == "" {
		shown := c.played[:min(len(c.played), horizon)]
		return because(game.NoTheme, shown, "is worse than %s, though only the engine's search shows it",
			c.best[0].move)
	}
	return r
}

// opening is the move that was played, with its answer if it has one.
func (c comparison) opening() line { return c.played[:min(len(c.played), 2)] }
