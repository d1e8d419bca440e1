package explain

import (
	"quarrel/internal/game"
	"quarrel/internal/games/quax/links"
	"quarrel/internal/games/quax/rules"
)

// These reasons are about single links, and about moves that do nothing for any.

func (c comparison) idleTile() game.Reason {
	m, own := c.played[0].move, c.before.Stones(c.us)
	if !m.IsTile() || rules.Risings(own).Or(rules.Fallings(own)).Has(m.Point()) {
		return none
	}
	return because(deadCells, marks(zoneMark(rules.Cells{}.With(m))), "spends a turn on a tile that joins no stones")
}

func (c comparison) deadStone() game.Reason {
	if !c.played[0].isDead() {
		return none
	}
	return because(deadCells, marks(stonesMark(c.played[0].move.Point())),
		"fills a cell that no longer matters: it opens no new way for %s", c.us)
}

func (c comparison) unsaved() game.Reason {
	after := c.played[0].after
	if reply, ok := c.reply(); ok {
		l, cuts := reply.cut()
		if cuts && c.before.Stones(c.us).Has(l.From) && l.To != c.played[0].move.Point() && c.bestKeeps(l) {
			return because(saving, marks(linkMark(l)), "does not save %s, which %s now cuts with %s",
				linkName(l), c.them, reply.name)
		}
	}
	l, ok := c.best[0].saved()
	if !ok || after.network(c.us).Spans(l) {
		return none
	}
	return because(saving, marks(linkMark(l)), "does not save %s, which needed a move", linkName(l))
}

// bestKeeps reports whether a link is still whole after the best move and its answer.
func (c comparison) bestKeeps(l links.Link) bool {
	end := c.best[min(len(c.best), 2)-1].after
	return l.In(&end.Position).Strength != links.Cut
}

func (c comparison) missedCut() game.Reason {
	l, ok := c.best[0].cut()
	if !ok || l.In(&c.played[0].after.Position).Strength == links.Cut {
		return none
	}
	return because(cutting, marks(linkMark(l)), "leaves %s, which could be cut, for %s to save", linkName(l), c.them)
}

func (c comparison) needlessAnswer() game.Reason {
	s := c.played[0]
	_, _, bridges := s.bridged()
	_, advances := s.advanced()
	if s.move == rules.Swap || bridges || advances {
		return none
	}
	for _, l := range c.before.network(c.us).Safe {
		if l.Carrier.Has(s.move) && !l.Carrier.Has(c.best[0].move) {
			return because(themeOf(l), marks(linkMark(l), zoneMark(l.Carrier)),
				"fills in %s, which was safe and needed no move", linkName(l))
		}
	}
	return none
}

func themeOf(l links.Link) string {
	if l.Shape == links.Edge {
		return edges
	}
	return safeLinks
}

// looseLink is a new stone that the reply parts from its neighbor.
func (c comparison) looseLink() game.Reason {
	reply, ok := c.reply()
	if !ok || !c.played[0].isStone() {
		return none
	}
	l, cuts := reply.cut()
	if at := c.played[0].move.Point(); !cuts || l.From != at && l.To != at {
		return none
	}
	return because(themeOf(l), marks(linkMark(l)), "counts on %s, which is not safe: %s cuts it with %s",
		linkName(l), c.them, reply.name)
}

func (c comparison) doubleAttack() game.Reason {
	reply, ok := c.reply()
	if !ok {
		return none
	}
	found := reply.attacksTwice()
	if found.Text == "" {
		return none
	}
	return because(forcing, found.Marks, "allows %s, which %s", reply.name, found.Text)
}

func (c comparison) allowedLadder() game.Reason {
	found, ok := ladderIn(c.played[1:])
	if !ok {
		return none
	}
	return found.reason("lets "+c.them.String()+" run", game.Threat, c.played.names(found.plies+1))
}

func (c comparison) missedLadder() game.Reason {
	found, ok := ladderIn(c.best)
	if _, too := ladderIn(c.played); !ok || too {
		return none
	}
	return found.reason("passes up", game.Plan, nil)
}

func (c comparison) futileAttack() game.Reason {
	reply, ok := c.reply()
	if !ok {
		return none
	}
	for _, l := range c.played[0].attacked() {
		if l.In(&reply.after.Position).Strength == links.Safe && !l.Carrier.Has(c.best[0].move) {
			return because(forcing, marks(linkMark(l)), "attacks %s, which is safe: %s just answers %s",
				linkName(l), c.them, reply.name)
		}
	}
	return none
}
