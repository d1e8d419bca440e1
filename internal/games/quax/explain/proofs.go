package explain

import (
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// These reasons are about the end of the game, and the pie rule.

func (c comparison) missedWin() game.Reason {
	if !c.best[0].after.isOver() {
		return none
	}
	return because(finishing, c.best[0].wins().Marks, "misses a move that joins %s at once", goalName(c.us))
}

func (c comparison) instantLoss() game.Reason {
	reply, ok := c.reply()
	if !ok || !reply.after.isOver() || c.played[0].move == rules.Swap {
		return none
	}
	return because(mustPlay, reply.wins().Marks, "lets %s join %s with %s", c.them, goalName(c.them), reply.name)
}

func (c comparison) pie() game.Reason {
	reply, _ := c.reply()
	switch {
	case c.played[0].move == rules.Swap:
		return because(opening, c.played[0].swaps().Marks, "takes over a weak first move, and gives the turn away")
	case c.best[0].move == rules.Swap:
		return because(opening, c.best[0].swaps().Marks,
			"leaves Black a strong first move, which a swap would take over")
	case reply.name != "" && reply.move == rules.Swap:
		return because(opening, reply.swaps().Marks,
			"is so strong a first move that the opponent swaps, and takes it over")
	case c.played[0].after.CanSwap() && reply.name != "":
		return because(opening, marks(zoneMark(rules.Cells{}.With(reply.move))),
			"is a weaker first move than it has to be: the opponent declines the swap, and plays %s", reply.name)
	}
	return none
}

// mostListed is the most cells that a sentence names.
const mostListed = 4

func (c comparison) ignoredThreat() game.Reason {
	threat, found := c.before.threat()
	if !found || threat.Carrier.Has(c.played[0].move) {
		return none
	}
	cells := "the marked cells"
	if threat.Carrier.Count() <= mostListed {
		cells = strings.Join(game.Map(slices.Collect(threat.Carrier.All()), c.before.Spell), ", ")
	}
	r := because(mustPlay, chainMarks(c.before, c.them, threat.Carrier),
		"ignores %s's threat to win with %s: every move outside %s loses",
		c.them, c.played[0].after.Spell(threat.Key), cells)
	r.Moves = newLine(c.before, []rules.Move{c.played[0].move, threat.Key}).names(2)
	return r
}

func (c comparison) missedChain() game.Reason {
	won := c.best[0].wins()
	if won.Text == "" || c.played[0].wins().Text != "" {
		return none
	}
	return because(finishing, won.Marks, "misses a sure win: one move would make a chain from %s that cannot be cut",
		goalName(c.us))
}

func (c comparison) allowedChain() game.Reason {
	chain, found := c.played[0].after.chain(c.them)
	if _, anyway := c.best[0].after.chain(c.them); !found || anyway {
		return none
	}
	l := newLine(c.before, []rules.Move{c.played[0].move, chain.Key})
	if l[1].after.isOver() {
		r := because(mustPlay, l[1].wins().Marks, "lets %s join %s with %s", c.them, goalName(c.them), l[1].name)
		r.Moves = l.names(2)
		return r
	}
	r := because(mustPlay, chainMarks(l[1].after, c.them, chain.Carrier),
		"does not stop %s, whose chain from %s cannot be cut after %s", c.them, goalName(c.them), l[1].name)
	r.Moves = l.names(2)
	return r
}
